"""What the demo does with a phone on its user's behalf. All of it is real texts and keys."""

import asyncio
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from phonegame.games import all_games
from phonegame.simulator.twilio import Call, Event, Phone, StandIn, Totals

_CODE = r"\b[Cc]ode(?: is)?:? ((?:[0-9],? ?){4,6})"  # Speech spells it out.
_SEATS = 4
_REPLY_SECONDS = 10
_DELIVERY_SECONDS = 1.5


async def start_game(
    standin: StandIn, game: str, names: Mapping[Phone, str], *, lobby_seconds: float | None = None
) -> bool:
    """The first phone opens a table, the rest join, and bots fill it. False if none opened.

    With `lobby_seconds`, it also asks for the screen, and lets it show the lobby for that long.
    """
    rules = all_games()[game]
    most = rules.max_seats
    host, *friends = phones = [*names][:most]
    callers = [phone for phone in phones if phone.live_call]
    for phone in phones:
        if phone.call:
            phone.call.hang_up()
        if phone.opted_out:
            await phone.text("START")
    wanted = game if rules.solitaire else _CODE
    if not (opened := await _exchange(standin, host, f"NEW {game} {names[host]}", wanted)):
        return False
    code = code_in(opened[0])
    await asyncio.gather(*(_exchange(standin, each, f"{code} {names[each]}") for each in friends))
    if (bots := min(_SEATS, most) - len(phones)) > 0:
        await _exchange(standin, host, f"BOT {bots}")
    if rules.owner_plays and not friends:  # A lone visitor would rather answer than ask bots.
        await _exchange(standin, host, f"SET {rules.owner_plays.name} ON")
    if lobby_seconds is not None:
        await _exchange(standin, host, "TV", "/tv/")
    for phone in callers:
        await phone.dial()
    if not rules.solitaire:
        await asyncio.sleep(lobby_seconds or 0)
        await host.text("GO")
    return True


async def press(call: Call, keys: str) -> bool:
    """A key that falls between two documents would be lost, so it waits a moment for the next."""
    await call.until(lambda: call.gathering or call.conference or not call.live, 2)
    return call.press(keys)


def code_in(text: str) -> str:
    match = re.search(_CODE, text)
    return re.sub("[^0-9]", "", match[1]) if match else ""


def bill(standin: StandIn) -> Totals:
    """The stand-in's totals, with the minutes that live calls have begun."""
    totals = replace(standin.totals)
    for call in (phone.live_call for phone in standin.phones.values()):
        if call and call.answered is not None:
            minutes = max(1, math.ceil((standin.now() - call.answered) / 60))
            if call.outbound:
                totals.minutes_out += minutes
            else:
                totals.minutes_in += minutes
    return totals


async def _exchange(
    standin: StandIn, phone: Phone, body: str, wanted: str = ""
) -> re.Match[str] | None:
    """Text, and read the reply as it leaves Twilio: a lossy carrier must not spoil the opening."""
    reply: asyncio.Future[re.Match[str]] = asyncio.get_running_loop().create_future()
    landed = asyncio.Event()

    def listen(event: Event) -> None:
        if event.phone == phone.number and (match := re.search(wanted, event.text)):
            if event.kind == "text_accepted" and not reply.done():
                reply.set_result(match)
            elif event.kind in ("text_delivered", "text_failed"):
                landed.set()

    standin.listeners.append(listen)
    try:
        await phone.text(body)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(reply), _REPLY_SECONDS)
            await asyncio.wait_for(landed.wait(), _DELIVERY_SECONDS)
    finally:
        standin.listeners.remove(listen)
    return reply.result() if reply.done() else None
