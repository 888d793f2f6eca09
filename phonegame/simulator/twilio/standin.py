"""The stand-in itself: one account with one number, and the parts that serve it."""

from collections.abc import Mapping
from typing import Self

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.conditions import Conditions
from phonegame.simulator.twilio.inbound import Inbound
from phonegame.simulator.twilio.outbound import Outbound
from phonegame.simulator.twilio.phone import Phone
from phonegame.simulator.twilio.posters import Poster
from phonegame.simulator.twilio.rest import Auth, Json, RestApi
from phonegame.simulator.twilio.switchboard import Switchboard
from phonegame.simulator.twilio.webhooks import Webhooks

_FAULTLESS = Conditions()


class StandIn(Account):
    """A simulated Twilio account with one number. Each of its `listeners` is given every Event.

    The same `seed` gives the same SIDs, which a product that outlives the stand-in takes for
    duplicates. Pass None there.
    """

    # A subclass may give any part a stricter or less reliable one.
    webhooks_class: type[Webhooks] = Webhooks
    outbound_class: type[Outbound] = Outbound
    inbound_class: type[Inbound] = Inbound
    switchboard_class: type[Switchboard] = Switchboard
    rest_class: type[RestApi] = RestApi
    phone_class: type[Phone] = Phone

    def __init__(
        self,
        account_sid: str,
        auth_token: str,
        number: str,
        post: Poster,
        conditions: Conditions = _FAULTLESS,
        seed: int | None = 0,
    ) -> None:
        super().__init__(account_sid, auth_token, number, conditions, seed)
        self.cleanups.push_async_callback(post.close)
        self.phones: dict[str, Phone] = {}
        webhooks = self.webhooks_class(self, post)
        outbound = self.outbound_class(self, webhooks, self.phone)
        self._inbound = self.inbound_class(self, webhooks)
        self._switchboard = self.switchboard_class(self, webhooks, self.phone)
        self._rest = self.rest_class(self, outbound, self._switchboard)

    def point_at(self, public_url: str, overrides: str = "") -> None:
        """Set the number's webhooks. `overrides` is a URL fragment, such as `rc=2&rp=ct,5xx`."""
        base = f"{public_url.rstrip('/')}/twilio"
        fragment = f"#{overrides.removeprefix('#')}" if overrides else ""
        self.webhooks |= {
            "SmsUrl": f"{base}/sms{fragment}",
            "VoiceUrl": f"{base}/voice{fragment}",
            "StatusCallback": f"{base}/voice/status{fragment}",
        }

    def phone(self, number: str) -> Phone:
        if number not in self.phones:
            self.phones[number] = self.phone_class(number, self, self._inbound, self._switchboard)
        return self.phones[number]

    async def request(
        self, method: str, path: str, form: Mapping[str, object] | None = None, auth: Auth = None
    ) -> tuple[int, Json]:
        """One REST request; `form` is its body or its query. Returns the HTTP status and JSON."""
        flat = {
            name: " ".join(value) if isinstance(value, list) else str(value)
            for name, value in (form or {}).items()
        }
        return await self._rest.request(method.upper(), path, flat, auth)

    async def close(self) -> None:
        self.closed.set()
        self._switchboard.drop_all()
        await super().close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
