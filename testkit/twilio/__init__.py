"""The stand-in for Twilio of tests and benchmarks: the product's own, with each part extended.

It adds Twilio's checks on every request and document, the faults in `Conditions`, and what `setup`
and `doctor` read of an account. It is stricter than Twilio: any fault in TwiML rejects the whole
document, and any verb, attribute or parameter that it cannot simulate is refused.

    standin = StandIn(sid, token, number, HttpPoster())
    api_url = await serve(standin)  # For PHONEGAME_TWILIO_API_URL.
    standin.point_at("http://127.0.0.1:8000", "rc=2&rp=ct,rt,5xx&rt=4000")
    standin.conditions = Conditions(rate_429=0.1, delivery_delay=Delay(median=2, p99=15))
    standin.phone("+12025550101").fail_next(30007, in_callback=True)
"""

from phonegame.simulator.twilio import Delay, Event, InProcessClient, WsgiPoster, serve
from phonegame.simulator.twilio.posters import Reply
from testkit.twilio.conditions import Conditions
from testkit.twilio.posters import HttpPoster
from testkit.twilio.standin import StandIn
from testkit.twilio.texts import Phone

__all__ = [
    "Conditions",
    "Delay",
    "Event",
    "HttpPoster",
    "InProcessClient",
    "Phone",
    "Reply",
    "StandIn",
    "WsgiPoster",
    "serve",
]
