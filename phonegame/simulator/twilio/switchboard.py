"""A call's life: placed by a phone or by REST, rung, answered, redirected, ended and billed."""

import math
from collections.abc import Callable
from typing import NamedTuple

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.conference import Conference
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.interpreter import LONGEST_CALL, Fetch, Interpreter
from phonegame.simulator.twilio.webhooks import Params, Webhooks


class Line(NamedTuple):
    """Twilio's side of a live call. `callback` is told when it ends."""

    call: Call
    interpreter: Interpreter
    callback: str


class Switchboard:
    def __init__(
        self, account: Account, webhooks: Webhooks, phone: Callable[[str], Handset]
    ) -> None:
        self._account = account
        self._webhooks = webhooks
        self._phone = phone
        self._lines: dict[str, Line] = {}
        self._rooms: dict[str, Conference] = {}

    def dial_in(self, number: str, caller_id: str) -> Call:
        line = self._open(number, caller_id, self._webhooks.of_number("StatusCallback"))
        line.interpreter.fallback = self._webhooks.of_number("VoiceFallbackUrl")
        if url := self._webhooks.of_number("VoiceUrl"):
            line.interpreter.start(Fetch(url))
        else:
            line.call.end("failed")
        return line.call

    def create(self, form: Params) -> Call:
        account, phone = self._account, self._phone(form["To"])
        line = self._open(phone.number, None, form.get("StatusCallback", ""))
        line.interpreter.fallback = form.get("FallbackUrl", "")

        async def connect() -> None:
            if await _ring(account, line.call, phone, int(form.get("Timeout", 60))):
                line.interpreter.start(Fetch(form["Url"]))

        account.later(0, lambda: account.spawn(connect(), lasting=True))
        return line.call

    def update(self, form: Params, sid: str) -> Call:
        line = self._lines.get(sid)
        if not line or line.call.answered is None:
            raise ApiError(21220, "The call is not in progress")
        line.interpreter.fallback = form.get("FallbackUrl") or line.interpreter.fallback
        line.interpreter.start(Fetch(form["Url"]))
        return line.call

    def drop_all(self) -> None:
        for line in tuple(self._lines.values()):
            line.call.end()

    def _open(self, number: str, caller_id: str | None, callback: str) -> Line:
        call = Call(self._account, number, caller_id, self._on_status)
        interpreter = Interpreter(self._account, self._webhooks, self._rooms, call)
        self._lines[call.sid] = line = Line(call, interpreter, callback)
        return line

    def _on_status(self, call: Call) -> None:
        if call.status == "in-progress":
            self._account.spawn(_limit(call), lasting=True)
        if call.live:
            return
        line = self._lines.pop(call.sid)
        line.interpreter.stop()
        minutes = math.ceil(call.duration / 60)
        if call.outbound:
            self._account.totals.minutes_out += minutes
        else:
            self._account.totals.minutes_in += minutes
        if line.callback:
            length = {"CallDuration": str(call.duration), "Duration": str(minutes)}
            self._webhooks.notify(line.callback, call.params() | length)


async def _ring(account: Account, call: Call, phone: Handset, seconds: int) -> bool:
    """Returns whether the call was picked up, and is still live."""
    if not call.live:
        return False
    if phone.live_call:
        call.end("busy")
        return False
    phone.call = call
    call.become("ringing")
    account.emit("ringing", call.number, sid=call.sid)
    if phone.on_ring != "no answer":
        call.answer()
    if not await call.until(lambda: call.status != "ringing", seconds):
        call.end("no-answer")
    return call.live


async def _limit(call: Call) -> None:
    await call.until(lambda: not call.live, LONGEST_CALL)
    call.end()
