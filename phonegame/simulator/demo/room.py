"""The browser's room: its phones, what each has sent and heard, and the orders that move them.

The room lives here, not in the page, so a reload or a second tab shows the same evening.
"""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from phonegame.games import all_games
from phonegame.present.games import wording_for
from phonegame.simulator import guests
from phonegame.simulator.demo import moves
from phonegame.simulator.twilio import Delay, Event, Phone, StandIn

MOST_PHONES = 8  # Every party game seats this many.
_LINES_KEPT = 200
_LOBBY_SECONDS = 2
_SLOWEST = 4  # One text in a hundred takes this many times the usual delay.

Json = dict[str, Any]
Words = Annotated[str, Meta(max_length=1600)]


class Order(Struct, tag=str.lower, forbid_unknown_fields=True):
    """What the page asks of the room. Its tag is its class's name."""


class Start(Order):
    game: str


class Carrier(Order):
    """Make the carrier slower, or lossy."""

    delay: Annotated[int, Meta(ge=0, le=10)]  # Seconds, as a median.
    loss: Annotated[int, Meta(ge=0, le=50)]  # Percent.


class Add(Order):
    dial: bool = False


class OnPhone(Order):
    phone: int


class Text(OnPhone):
    body: Words


class Press(OnPhone):
    keys: Annotated[str, Meta(pattern=r"^[0-9*#]{1,20}\Z")]


class Say(OnPhone):
    words: Words


class Dial(OnPhone):
    """Or answer, if the phone is ringing."""


class HangUp(OnPhone):
    pass


class Remove(OnPhone):
    pass


AnyOrder = Start | Carrier | Add | Text | Press | Say | Dial | HangUp | Remove


class Declined(Exception):
    """An order that cannot be carried out. Its message is for the room's user."""


@dataclass
class _Handset:
    id: int
    name: str
    phone: Phone
    lines: deque[Json] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))
    on_the_way: dict[str, float] = field(default_factory=dict)  # A text's SID -> when it left.

    def state(self) -> Json:
        call = self.phone.live_call
        return {
            "id": self.id,
            "name": self.name,
            "call": call.status if call else "",
            "floor": bool(call and call.conference and not call.conference.muted),
            "onTheWay": len(self.on_the_way),
        }


class Room:
    """The demo's phones, as every open tab sees them."""

    def __init__(self, standin: StandIn) -> None:
        self.standin = standin
        self.watchers: list[Callable[[Json], object]] = []
        self._handsets: dict[int, _Handset] = {}
        self._ids = count()
        self._carrier = Carrier(0, 0)
        self._screen = self._code = self._starting = ""
        standin.listeners.append(self._hear)
        self._add()

    def everything(self) -> Json:
        return {
            "number": self.standin.number,
            "mostPhones": MOST_PHONES,
            "games": [{"name": game, "blurb": wording_for(game).blurb} for game in all_games()],
            "state": self._state(),
            "history": [line for handset in self._handsets.values() for line in handset.lines],
        }

    async def obey(self, order: AnyOrder) -> None:
        try:
            match order:
                case Start(game):
                    await self._start(game)
                case Carrier(delay, loss):
                    self._carrier = order
                    self.standin.conditions = replace(
                        self.standin.conditions,
                        delivery_delay=Delay(delay, delay * _SLOWEST),
                        loss=loss / 100,
                    )
                case Add(dial):
                    handset = self._add()
                    if dial:
                        await handset.phone.dial()
                case OnPhone(phone) if phone in self._handsets:
                    await self._use(self._handsets[phone], order)
                case _:
                    raise Declined("That phone has left the room.")
        except Declined as declined:
            self._tell(problem=str(declined))
        else:
            self._tell()

    async def _use(self, handset: _Handset, order: OnPhone) -> None:
        phone, call = handset.phone, handset.phone.live_call
        match order:
            case Text(body=body):
                await phone.text(body)
            case Dial() if call:
                call.answer()
            case Dial():
                await phone.dial()
            case Press(keys=keys) if call:
                await moves.press(call, keys)
            case Say(words=words) if call:
                call.say(words)
            case HangUp() if call:
                call.hang_up()
            case Remove():
                if len(self._handsets) == 1:
                    raise Declined("The room needs one phone.")
                del self._handsets[handset.id]
                if call:
                    call.hang_up()
                await phone.text("LEAVE")  # Or the table would wait for it.

    async def _start(self, game: str) -> None:
        if game not in all_games():
            raise Declined("There is no such game.")
        if self._starting:
            raise Declined(f"{self._starting} is just starting.")
        self._starting, self._screen = game, ""
        self._tell()
        try:
            names = {handset.phone: handset.name for handset in self._handsets.values()}
            if not await moves.start_game(self.standin, game, names, lobby_seconds=_LOBBY_SECONDS):
                raise Declined("No table opened. The terminal may say why.")
        finally:
            self._starting = ""

    def _add(self) -> _Handset:
        if len(self._handsets) >= MOST_PHONES:
            raise Declined(f"The room holds {MOST_PHONES} phones.")
        index, taken = next(self._ids), {handset.name for handset in self._handsets.values()}
        name = next(name for name in guests.NAMES if name not in taken)
        handset = self._handsets[index] = _Handset(
            index, name, self.standin.phone(guests.number(index))
        )
        handset.phone.on_ring = "no answer"
        return handset

    def _hear(self, event: Event) -> None:
        if event.kind == "alert":
            return self._tell(problem=f"Twilio would report error {event.code}: {event.text}")
        if event.kind in ("text_accepted", "speech"):
            self._follow_table(event.text)
        handset = next((h for h in self._handsets.values() if h.phone.number == event.phone), None)
        if handset and event.kind == "text_accepted":
            handset.on_the_way[event.sid] = event.at
        elif handset:
            left = handset.on_the_way.pop(event.sid, event.at)
            line = {
                "phone": handset.id,
                "kind": event.kind,
                "text": event.text,
                "segments": event.segments,
                "seconds": round(event.at - left, 1),
                "left": left,
            }
            handset.lines.append(line)
            return self._tell(line=line)
        return self._tell()

    def _follow_table(self, text: str) -> None:
        """The screen shows the last link that anyone asked for; new phones get the last code."""
        if link := re.search(r"https?://[^/\s]+(/tv/[\w-]+)", text):
            self._screen = link[1]
        if code := moves.code_in(text):
            self._code = code

    def _tell(self, **news: object) -> None:
        message = {"state": self._state(), **news}
        for watcher in self.watchers:
            watcher(message)

    def _state(self) -> Json:
        totals = moves.bill(self.standin)
        return {
            "phones": [handset.state() for handset in self._handsets.values()],
            "screen": self._screen,
            "code": self._code,
            "starting": self._starting,
            "delay": self._carrier.delay,
            "loss": self._carrier.loss,
            "dollars": totals.dollars,
            "segmentsOut": totals.segments_out,
            "segmentsIn": totals.segments_in,
            "callMinutes": totals.call_minutes,
        }
