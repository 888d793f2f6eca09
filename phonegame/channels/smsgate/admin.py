"""SMSGate's part of `phonegame setup` and `phonegame doctor`."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct, field

from phonegame.channels.admin import Console, Findings, wait_for
from phonegame.channels.base import Unreachable
from phonegame.channels.sms.numbers import international
from phonegame.channels.smsgate import sims
from phonegame.channels.smsgate.api import Api, decode
from phonegame.channels.smsgate.sent import receipt_of
from phonegame.channels.smsgate.settings import ANDROIDS_LIMIT, RATE, SmsGateSettings, read
from phonegame.channels.smsgate.watch import SendingWatch
from phonegame.config import SettingError, Settings

T = TypeVar("T")

OLDEST_VERSION = (1, 66, 2)  # The one before could record a text twice.
RECENTLY = 15 * 60
WAIT_ATTENDED, WAIT_UNATTENDED = 90.0, 5.0
NO_TEXT_CAME = (
    "No text has reached the app. Turn RCS off in the phone's messaging app, give SMSGate the SMS "
    "permission, text {number} from another phone, and try again."
)


class _Health(Struct):
    version: str = ""
    status: str = "pass"


class _AppSettings(Struct):
    messages: dict[str, Any] = field(default_factory=dict)


def set_up(settings: Settings, console: Console) -> None:
    """Make the app send texts in the order that it is given them. By default it is the reverse."""
    gateway = read(settings)
    if (order := _ask(gateway, _order)) != "FIFO":
        console.say(f"To make {gateway.number} send its texts in order:\n")
        console.say(f"  processing_order\n    now: {order}\n    new: FIFO")
        console.confirm()
        change = {"messages": {"processing_order": "FIFO"}}
        _ask(gateway, lambda api: api.call("PATCH", "/settings", json=change))
        if _ask(gateway, _order) != "FIFO":
            raise SettingError("SMSGate did not change its order: set FIFO in the app's settings.")
        console.say("Restart the SMSGate app if it asks you to.")
    console.say(f"{gateway.number} sends its texts in order.")


def check(settings: Settings, console: Console) -> Findings:
    gateway = read(settings)
    health = _ask(gateway, _health)
    version = tuple(int(part) for part in re.findall(r"[0-9]+", health.version)[:3])
    shown, oldest = ".".join(map(str, version)), ".".join(map(str, OLDEST_VERSION))
    if version >= OLDEST_VERSION:
        yield "ok", f"SMSGate {shown} answers at {gateway.login.origin}."
    else:
        yield "FAIL", f"SMSGate {shown or 'of no version'} is too old: install {oldest} or later."
    if health.status == "fail":
        yield "check", "The app judges itself to be failing: look at its battery, signal and log."
    _ask(gateway, lambda api: api.call("GET", "/"))
    yield "ok", "SMSGate accepts the password."
    if _ask(gateway, _order) != "FIFO":
        yield "FAIL", "SMSGate sends the newest text first: run `phonegame setup`."
    if gateway.segments_per_minute > ANDROIDS_LIMIT:
        yield "note", f"{RATE} is over Android's {ANDROIDS_LIMIT}: raise the phone's limit too."
    if sim := _ask(gateway, partial(sims.ours, settings=gateway)):
        yield "ok", f"The game has SIM {sim}. Texts to any other are left alone."
    yield from _outgoing(gateway)
    yield from _incoming(gateway, console, sim)


def _outgoing(gateway: SmsGateSettings) -> Findings:
    """What the texts that it was lately given say of it, whether or not a server is running."""
    now, watch = time.time(), SendingWatch()
    latest = _ask(gateway, lambda api: api.submitted(20, 0))
    lately = [text for text in reversed(latest) if text.since(now) > now - RECENTLY]
    for text in lately:
        watch.hear(receipt_of(text), text.since(now), text.since(now))
    if fault := watch.fault([text.since(now) for text in lately if text.is_unsent], now):
        yield "FAIL", fault.advice


def _incoming(gateway: SmsGateSettings, console: Console, sim: int | None) -> Findings:
    """Only a real text shows that RCS or a missing permission is not swallowing them."""
    since = time.time() - RECENTLY

    async def any_from_a_phone(api: Api) -> bool:
        rows, _ = await api.inbox(since, 50)
        ours = (row for row in rows if row.is_for(sim))
        return any(international(row.sender, gateway.number) for row in ours)

    if not (came := _ask(gateway, any_from_a_phone)):
        seconds = WAIT_ATTENDED if console.attended else WAIT_UNATTENDED
        console.say(f"      Text anything to {gateway.number} now. Waiting {seconds:.0f} s...")
        came = wait_for(lambda: _ask(gateway, any_from_a_phone), seconds, min(0.5, seconds))
    if came:
        yield (
            "ok",
            f"A real text has reached {gateway.number} in the last {RECENTLY // 60} minutes.",
        )
    else:  # With nobody there to send one, that proves nothing.
        yield "FAIL" if console.attended else "note", NO_TEXT_CAME.format(number=gateway.number)


async def _health(api: Api) -> _Health:
    """The app answers 500 when it judges itself to be failing, with the same body."""
    return decode(await api.request("GET", "/health"), _Health)


async def _order(api: Api) -> str:
    found = decode(await api.call("GET", "/settings"), _AppSettings)
    return "FIFO" if found.messages.get("processing_order") == "FIFO" else "LIFO"


def _ask(gateway: SmsGateSettings, question: Callable[[Api], Awaitable[T]]) -> T:
    async def ask() -> T:
        api = Api(gateway.login)
        try:
            return await question(api)
        except Unreachable as error:
            raise SettingError(error.problem.advice) from None
        finally:
            await api.transport.close()

    return asyncio.run(ask())
