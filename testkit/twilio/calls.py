"""What an account's profile does to its calls."""

import math
from collections.abc import Callable

from phonegame.simulator.twilio import Call, switchboard
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.webhooks import Params, Webhooks
from testkit.twilio.account import Account
from testkit.twilio.errors import refusal

_CALLS_AT_ONCE = {"none": 2, "unapproved": 2, "individual": 3}


class Switchboard(switchboard.Switchboard):
    _account: Account

    def __init__(
        self, account: Account, webhooks: Webhooks, phone: Callable[[str], Handset]
    ) -> None:
        super().__init__(account, webhooks, phone)
        self._known: set[str] = set()  # Every call's SID, to tell 21220 from 20404.

    def dial_in(self, number: str, caller_id: str) -> Call:
        if not self._is_full():
            return super().dial_in(number, caller_id)
        self._account.alert(10004, "Too many calls at once.", "")  # No webhook hears of it.
        call = Call(self._account, number, caller_id, lambda _: None)
        call.end("busy")
        return call

    def create(self, form: Params) -> Call:
        if self._account.conditions.profile == "unapproved":
            raise refusal(21216)
        if self._is_full():
            raise refusal(10004)
        return super().create(form)

    def update(self, form: Params, sid: str) -> Call:
        if sid not in self._known:
            raise ApiError(20404, f"There is no call {sid}", 404)
        return super().update(form, sid)

    def _open(self, number: str, caller_id: str | None, callback: str) -> switchboard.Line:
        line = super()._open(number, caller_id, callback)
        self._known.add(line.call.sid)
        return line

    def _is_full(self) -> bool:
        return len(self._lines) >= _CALLS_AT_ONCE.get(self._account.conditions.profile, math.inf)
