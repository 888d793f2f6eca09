"""The stand-in, made of the extended parts."""

from typing import cast

from phonegame.simulator import twilio
from phonegame.simulator.twilio.posters import Poster
from testkit.twilio.account import Account
from testkit.twilio.calls import Switchboard
from testkit.twilio.conditions import Conditions
from testkit.twilio.rest import RestApi
from testkit.twilio.texts import Inbound, Outbound, Phone
from testkit.twilio.webhooks import Webhooks

_FAULTLESS = Conditions()


class StandIn(twilio.StandIn, Account):
    """Make `keep`, the length of each history, small for a soak."""

    webhooks_class = Webhooks
    outbound_class = Outbound
    inbound_class = Inbound
    switchboard_class = Switchboard
    rest_class = RestApi
    phone_class = Phone

    def __init__(
        self,
        account_sid: str,
        auth_token: str,
        number: str,
        post: Poster,
        conditions: Conditions = _FAULTLESS,
        seed: int | None = 0,
        *,
        service_sid: str = "",
        keep: int = Account.keep,
    ) -> None:
        super().__init__(account_sid, auth_token, number, post, conditions, seed)
        self.service_sid, self.keep = service_sid, keep

    def phone(self, number: str) -> Phone:
        return cast(Phone, super().phone(number))
