"""How many answers are given within the window, yet cost a point for silence.

Six people play TRIVIA. Each reads a question at 20 characters a second from when it reaches
them, then answers at a random moment in the ten seconds. The baseline judges those same answers
by a clock that starts at sending, with the same reading time, window and grace; and again with
the hidden allowance added.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from phonegame.simulator import guests
from phonegame.simulator.rig import EPOCH
from phonegame.table.fair_window import ALLOWANCE, GRACE, TYPICAL_DELIVERY
from phonegame.table.step_context import StepContext
from testkit.rig import Rig
from testkit.twilio import Conditions, Delay, Event, Phone
from testkit.virtual import on_rig, scratch_redis

CARRIER = Conditions(segments_per_second=3, delivery_delay=Delay(2, 15), return_delay=Delay(1, 5))
TOLL_FREE, LOCAL = "+18885550100", "+12025550100"
PLAYERS, WINDOW, ANSWERS, BUSY_TABLES = 6, 10, 3000, 21
LOOK_EVERY = 4  # A result stands for five seconds.
LONGEST_GAME = 3 * 3600


class Case(NamedTuple):
    name: str
    number: str
    carrier: Conditions


CASES = (
    Case("Handset receipts", TOLL_FREE, CARRIER),
    Case("Carrier receipts", LOCAL, replace(CARRIER, carrier_receipts=0.5)),
    Case("No receipts", LOCAL, replace(CARRIER, no_receipts=1.0)),
)


@dataclass
class Tally:
    wanted: int
    given: int = 0
    penalised: int = 0
    excused: int = 0
    baseline: int = 0
    baseline_with_allowance: int = 0
    waits: list[float] = field(default_factory=list)  # Each question's, beyond reading and window.


def run() -> Iterator[str]:
    for case in CASES:
        for tables in (1, BUSY_TABLES):
            tally = _measure(case, tables, ANSWERS)
            yield (
                f"{case.name}, {tables} on the sender: {tally.penalised / tally.given:.2%} of "
                f"{tally.given:,} timely answers cost a point, and "
                f"{tally.excused / tally.given:.2%} "
                f"were excused. By a clock started at sending, {tally.baseline / tally.given:.1%}; "
                f"with our allowance too, {tally.baseline_with_allowance / tally.given:.1%}."
            )
        waits = _measure(case, 1, ANSWERS // 10, silent=True).waits
        yield (
            f"{case.name}: with a silent player, a question stays open a median of "
            f"{median(waits):.1f} s beyond its reading time and window."
        )


def _measure(case: Case, tables: int, answers: int, *, silent: bool = False) -> Tally:
    tally, seed = Tally(answers), 0
    with scratch_redis() as redis:
        while tally.given < answers:
            seed += 1
            play = partial(_play, tally, Random(seed), case.carrier, tables, silent)
            on_rig(redis, seed, play, number=case.number)
    return tally


async def _play(
    tally: Tally, chance: Random, carrier: Conditions, tables: int, silent: bool, rig: Rig
) -> None:
    rig.standin.conditions = carrier
    parties = [_Party(rig, tally, chance, index, silent) for index in range(tables)]
    for party in parties:
        await party.gather()
    async with asyncio.TaskGroup() as tasks:
        for party in parties:
            rig.standin.listeners.append(partial(party.hear, tasks))
            tasks.create_task(party.play())
    await rig.standin.idle()


class _Party:
    """One table's guests. With `silent`, one sits out each question, by turns."""

    def __init__(self, rig: Rig, tally: Tally, chance: Random, index: int, silent: bool) -> None:
        self._rig, self._tally, self._chance, self._silent = rig, tally, chance, silent
        self._numbers = [guests.number(index * PLAYERS + seat) for seat in range(PLAYERS)]
        self._owner, self._code, self._over = rig.standin.phone(self._numbers[0]), "", False
        self._questions: dict[str, tuple[float, float]] = {}  # By text: when sent, its reading.
        self._allowed: dict[int, float] = {}  # By round: when its reading and window end.

    async def gather(self) -> None:
        await self._owner.text("NEW")
        self._code = self._rig.code_of(self._owner.number)
        for number in self._numbers[1:]:
            await self._rig.standin.phone(number).text(self._code)
        await self._owner.text("SET POINTS 20")

    async def play(self) -> None:
        await self._owner.text("GO")
        scored = 0
        for _ in range(LONGEST_GAME // LOOK_EVERY):
            await asyncio.sleep(LOOK_EVERY)
            table = self._rig.table(self._code)
            if table is None or table.wait is None:
                break
            context = StepContext(table, self._rig.runtime.decks, self._rig.runtime.now())
            scene = table.game.scene(context.board, table.match.phase)
            if scene.phase == "reveal" and table.match.round > scored:
                scored = table.match.round
                answered = {seat for entry in scene.entries for seat in entry.voters}
                self._tally.penalised += len(scene.points.keys() - answered)
                self._tally.excused += len(scene.excused)
                if scored in self._allowed and "majority" not in scene.facts:
                    self._tally.waits.append(table.wait.opened - self._allowed[scored])
                if self._tally.given >= self._tally.wanted:
                    await self._owner.text("FINISH")
        self._over = True

    def hear(self, tasks: asyncio.TaskGroup, event: Event) -> None:
        if event.phone not in self._numbers or self._over:
            return
        if event.kind == "text_accepted" and guests.reply_to(event.text, self._chance):
            self._note_question(event)
        elif event.kind == "text_delivered" and event.sid in self._questions:
            phone = self._rig.standin.phone(event.phone)
            tasks.create_task(self._answer(phone, *self._questions[event.sid]))

    def _note_question(self, event: Event) -> None:
        table = self._rig.table(self._code)
        player = table.with_phone(event.phone) if table else None
        if not (table and table.wait and player and player.id in table.wait.clocks):
            return
        clocks = table.wait.clocks
        if len(clocks) == 1:  # The host's tie-break, which costs nobody a point.
            return
        reading = clocks[player.id].reading
        self._allowed[table.match.round] = table.wait.opened + reading + WINDOW
        if not (self._silent and player.id == list(clocks)[table.match.round * 2 % len(clocks)]):
            self._questions[event.sid] = (EPOCH + event.at, reading)

    async def _answer(self, phone: Phone, sent: float, reading: float) -> None:
        await asyncio.sleep(reading + self._chance.uniform(0, WINDOW))
        await phone.text(self._chance.choice("ABCD"))
        late = self._rig.runtime.now() - (sent + reading + WINDOW + GRACE)
        self._tally.given += 1
        self._tally.baseline += late > 0
        self._tally.baseline_with_allowance += late > TYPICAL_DELIVERY + ALLOWANCE


if __name__ == "__main__":
    for line in run():
        print(line, flush=True)
