"""What an account, a carrier or a test's script does to texts, on their way out and in."""

from collections.abc import Callable
from typing import Any

from phonegame.simulator import twilio
from phonegame.simulator.twilio import inbound, outbound
from phonegame.simulator.twilio.account import API_VERSION
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.outbound import TEN_HOURS, Message
from phonegame.simulator.twilio.webhooks import Params, Webhooks
from testkit.twilio.account import Account
from testkit.twilio.errors import refusal

_GUARD_TEXTS, _GUARD_SECONDS = 30, 30
# These are the carrier's word, and follow "sent". With any other code a text never leaves Twilio.
_UNDELIVERED = frozenset({30003, 30004, 30005, 30006, 30007, 30008, 30022, 30023, 30032, 30034})


class Phone(twilio.Phone):
    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self.faults: list[tuple[int, bool]] = []
        self.texted_at: list[float] = []
        self.guarded_until = 0.0

    def fail_next(self, code: int, *, in_callback: bool = False, times: int = 1) -> None:
        """Make the next text to this phone fail, in the REST reply or else in its callback."""
        self.faults += [(code, in_callback)] * times


class Outbound(outbound.Outbound):
    _account: Account

    def __init__(
        self, account: Account, webhooks: Webhooks, phone: Callable[[str], Handset]
    ) -> None:
        super().__init__(account, webhooks, phone)
        self._confirmed: set[str] = set()  # The carrier gave the receipt, so the phone gives none.

    def _fate(self, phone: Handset, form: Params) -> int:
        assert isinstance(phone, Phone)
        conditions = self._account.conditions
        if conditions.trial:
            raise refusal(572006)
        if conditions.profile == "unapproved":
            raise refusal(conditions.unapproved_code)
        if not conditions.takes_texts:
            raise ApiError(21606, "'From' cannot send texts")
        if phone.opted_out or self._queue_ends - self._account.now() > TEN_HOURS:
            if form.get("MessagingServiceSid"):
                return 21610 if phone.opted_out else 30001
            if not phone.opted_out:
                raise refusal(21611)
            return super()._fate(phone, form)
        if conditions.loop_guard or conditions.loop_streak:
            self._guard(phone)
        if conditions.registration != "approved":  # Blocked by the carrier, and billed.
            return 30032 if self._account.toll_free else 30034
        if phone.faults:
            code, in_callback = phone.faults.pop(0)
            if not in_callback:
                raise refusal(code)
            return code
        return super()._fate(phone, form)

    def _guard(self, phone: Phone) -> None:
        now = self._account.now()
        if now < phone.guarded_until:
            raise refusal(14107)
        recent = [at for at in phone.texted_at if at > now - _GUARD_SECONDS]
        if not (recent and self._account.conditions.loop_streak):
            phone.texted_at = recent
        if len(phone.texted_at) >= _GUARD_TEXTS:
            phone.guarded_until = now + _GUARD_SECONDS
            raise refusal(14107)
        phone.texted_at.append(now)

    def _queue(self, message: Message) -> None:
        if message.code and message.code not in _UNDELIVERED:
            self._account.later(0, self._fail, message, "failed", message.code)
        else:
            super()._queue(message)

    def _report(self, message: Message, status: str, code: int = 0) -> None:
        if status == "delivered" and message.sid in self._confirmed:
            self._confirmed.remove(message.sid)
            return
        super()._report(message, status, code)
        after = self._account.conditions.carrier_receipts
        if status == "sent" and after is not None and message.phone.receipts and not message.code:
            self._confirmed.add(message.sid)
            self._account.later(after, super()._report, message, "delivered")


class Inbound(inbound.Inbound):
    _account: Account

    async def _arrive(self, phone: Handset, params: Params) -> int:
        if not self._account.conditions.takes_texts:
            return 0
        return await super()._arrive(phone, {**params, **self._media(params)})

    async def _forward(self, params: Params, keyword: str) -> int:
        account = self._account
        if account.service_sid and not account.conditions.service_defers:
            return 0
        if keyword and account.conditions.advanced_opt_out:
            return await super()._forward({**params, "OptOutType": keyword}, "")
        return await super()._forward(params, keyword)

    def _media(self, params: Params) -> dict[str, str]:
        account, sid = self._account, f"MM{params['MessageSid'][2:]}"
        path = f"{API_VERSION}/Accounts/{account.account_sid}/Messages/{sid}/Media"
        fields: dict[str, str] = {}
        for n in range(int(params["NumMedia"])):
            fields["MessageSid"] = sid
            fields[f"MediaUrl{n}"] = f"https://media.invalid/{path}/{account.new_sid('ME')}"
            fields[f"MediaContentType{n}"] = "image/jpeg"
        return fields
