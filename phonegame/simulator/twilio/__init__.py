"""A local stand-in for as much of Twilio as a game uses, and the phones on its network.

It follows Twilio's documentation and OpenAPI description; it was never compared with live Twilio.
It is asyncio, seeded, and takes all time from the running loop, whose thread alone may use it.

On a virtual clock (`phonegame.simulator.virtual_time.run`), with no sockets:

    async with StandIn(sid, token, number, WsgiPoster(flask_app)) as standin:
        standin.point_at("https://game.example")
        client = twilio.rest.Client(sid, token, http_client=InProcessClient(standin))
        ann = standin.phone("+12025550101")
        await ann.text("NEW")
        print((await ann.next_text()).body)

Against a real server:

    standin = StandIn(sid, token, number, HttpPoster("http://127.0.0.1:8000"))
    api_url = await serve(standin)  # For PHONEGAME_TWILIO_API_URL.

It trusts what the product sends it, and only its carriers ever fail. Tests use `testkit.twilio`,
which extends each part with Twilio's checks, its faults and the rest of the account.
"""

from phonegame.simulator.twilio.access import InProcessClient, serve
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.conditions import Conditions, Delay
from phonegame.simulator.twilio.phone import Phone
from phonegame.simulator.twilio.posters import HttpPoster, WsgiPoster
from phonegame.simulator.twilio.records import Event, Totals
from phonegame.simulator.twilio.standin import StandIn

__all__ = [
    "Call",
    "Conditions",
    "Delay",
    "Event",
    "HttpPoster",
    "InProcessClient",
    "Phone",
    "StandIn",
    "Totals",
    "WsgiPoster",
    "serve",
]
