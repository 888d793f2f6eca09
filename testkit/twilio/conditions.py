"""How badly Twilio itself behaves, and what kind of account it is. The defaults are faultless."""

from dataclasses import dataclass
from typing import Literal

from phonegame.simulator import twilio
from phonegame.simulator.twilio import Delay

_NO_DELAY = Delay()


@dataclass(frozen=True, kw_only=True)
class Conditions(twilio.Conditions):
    """Times are seconds; rates and shares run from 0 to 1."""

    api_latency: float = 0.0  # Before a REST request is acted on and answered.
    rate_429: float = 0.0
    rate_5xx: float = 0.0
    rate_hang: float = 0.0
    hang_seconds: float = 60.0
    hang_accepts: float = 0.5  # The share of hung requests that were acted on all the same.

    # As on most US local numbers: "delivered" comes this long after "sent", wherever the text is.
    carrier_receipts: float | None = None

    webhook_delay: Delay = _NO_DELAY  # Before every webhook, receipts included.
    receipt_delay: Delay = _NO_DELAY  # Further, before a text's status callback.
    duplicate_webhooks: float = 0.0  # Receipts included. The reply to a copy is ignored.
    bad_gateway: float = 0.0  # The share of webhook tries that a proxy answers with 502.

    loop_streak: bool = False  # 14107: more than 30 texts to one phone with no gap of 30 s.
    loop_guard: bool = False  # 14107: more than 30 texts to one phone in 30 s.
    advanced_opt_out: bool = False
    trial: bool = False  # The account says so, and refuses every text with 572006.
    # "none" and "individual" allow 2 and 3 calls at once. "unapproved" can neither text nor ring.
    profile: Literal["business", "individual", "none", "unapproved"] = "business"
    unapproved_code: Literal[21608, 20003] = 21608  # Both have been reported.
    registration: Literal["approved", "pending", "rejected", "none"] = "approved"
    service_defers: bool = True  # Its Messaging Service passes texts to the number's webhook.
    takes_texts: bool = True  # Otherwise the number is for calls alone.
    refuses_empty_sids: bool = False  # As the pattern in the API description would.

    def __post_init__(self) -> None:
        rates = (self.rate_429, self.rate_5xx, self.rate_hang, self.hang_accepts)
        shares = (self.loss, self.no_receipts, self.duplicate_webhooks, self.bad_gateway)
        if not all(0 <= each <= 1 for each in rates + shares):
            raise ValueError("Rates and shares run from 0 to 1.")
        if self.segments_per_second <= 0:
            raise ValueError("Segments per second must be above 0.")
