"""How evenly speed points fall to guests who think equally fast: by browser, by call and by text.

All three take in each question, a reader at 20 characters a second and a caller by hearing it out.
They then think for the same time, drawn from the first half of the window, and answer rightly. The
baseline times those same answers from when the question opened.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from benchmarks.fairness import CARRIER, CASES, TOLL_FREE, Case
from phonegame.core.ask import Choice, label
from phonegame.core.language import SOURCE
from phonegame.simulator import guests
from phonegame.table.fair_window import seconds_to_read
from phonegame.table.step_context import StepContext
from testkit.rig import Rig
from testkit.twilio import Delay
from testkit.virtual import on_rig, scratch_redis

QUESTIONS, WINDOWS = 200, (30, 10)
PAGE_DELAY = Delay(0.1, 1.0)  # Each way.
SLOW_RECEIPTS = Case(
    "Handset receipts a second late", TOLL_FREE, replace(CARRIER, receipt_delay=Delay(1, 5))
)


def run(questions: int = QUESTIONS) -> Iterator[str]:
    for case in (CASES[0], SLOW_RECEIPTS, *CASES[1:]):
        for window in WINDOWS:
            with scratch_redis() as redis:
                play = partial(_play, window, questions)
                ours, baseline = on_rig(
                    redis, 1, play, case.carrier, number=case.number, browser=True
                )
            yield (
                f"Speed points, {case.name.lower()}, {window} s: {_against_a_browser(ours)}. "
                f"Timed from the question's opening: {_against_a_browser(baseline)}."
            )


def _against_a_browser(points: Counter[str]) -> str:
    return ", ".join(
        f"a {name.lower()} {points[name] / points['Browser'] - 1:+.1%}"
        for name in ("Caller", "Texter")
    )


async def _play(window: int, questions: int, rig: Rig) -> tuple[Counter[str], Counter[str]]:
    room, chance = _Room(rig, window), Random(1)
    await room.gather()
    for number in range(questions):
        await room.ask("NEXT" if number else "GO", chance)
    return Counter({s.name: int(s.score) for s in room.context.table.match.seats}), room.baseline


class _Room:
    """A quizmaster and a guest in browsers, a caller and a texter."""

    def __init__(self, rig: Rig, window: int) -> None:
        self._rig, self._window, self._taps = rig, window, 0
        self._pages = {name: rig.app.test_client() for name in ("Host", "Browser")}
        self._caller, self._texter = (rig.standin.phone(guests.number(n)) for n in (0, 1))
        self.baseline: Counter[str] = Counter()

    @property
    def context(self) -> StepContext:
        table = self._rig.table(self._code)
        assert table is not None
        return StepContext(table, self._rig.runtime.decks, self._rig.runtime.now())

    async def gather(self) -> None:
        for page in self._pages.values():
            page.get("/play")
        self._tap("Host", command="NEW QUIZ Host")
        self._code: str = self._pages["Host"].get("/play/frame").get_json()["code"]
        for order in ("PACKS trivia-base", "SPEED ON", f"TIME {self._window}", "QUESTIONS ALL"):
            self._tap("Host", command=f"SET {order}")
        self._tap("Browser", command=f"JOIN {self._code} Browser")
        await self._texter.text(f"{self._code} Texter")
        await self._caller.text(f"{self._code} Caller")
        self._call = await self._caller.dial()
        await asyncio.sleep(30)

    async def ask(self, order: str, chance: Random) -> None:
        speeches = len(self._call.heard)
        self._tap("Host", self.context.table.asks, command=order)
        context = self.context
        ask = context.ask
        marking = context.table.game.marking(context.board, context.table.match.phase)
        assert isinstance(ask, Choice)
        assert marking is not None
        key, thinking = (marking.keys or (1,))[0], chance.uniform(0, self._window / 2)
        reading = seconds_to_read(ask.prompt, next(iter(ask.items.values())), SOURCE)
        asked = context.table.asks

        def answered(name: str) -> None:
            late = (self._rig.runtime.now() - context.now - reading) / self._window
            self.baseline[name] += round(1000 * (1 - min(1, late) / 2)) if marking.keys else 0

        async def browse() -> None:
            await asyncio.sleep(PAGE_DELAY.draw(chance))
            seen = asyncio.create_task(asyncio.sleep(reading + thinking))
            await asyncio.sleep(PAGE_DELAY.draw(chance))
            self._pages["Browser"].post("/play/shown", json=asked)
            await seen
            await asyncio.sleep(PAGE_DELAY.draw(chance))
            self._tap("Browser", asked, picks=[[key]])
            answered("Browser")

        async def text() -> None:
            while "\nA) " not in (await self._texter.next_text()).body:
                pass
            await asyncio.sleep(reading + thinking)
            await self._texter.text(label("question", key))
            answered("Texter")

        async def call() -> None:
            def heard_out() -> bool:
                read = any("press 1." in each.text for each in self._call.heard[speeches:])
                return read and bool(self._call.gathering and self._call.gathering.prompted)

            await self._call.until(heard_out, 300)
            await asyncio.sleep(thinking)
            self._call.press(str(key))
            answered("Caller")

        await asyncio.wait_for(asyncio.gather(browse(), text(), call()), 300)
        await asyncio.sleep(30)  # The result is texted and read out.

    def _tap(self, name: str, ask: int = 0, **tap: object) -> None:
        self._taps += 1
        self._pages[name].post("/play/tap", json={"id": str(self._taps), "ask": ask} | tap)
        self._rig.nudge()


if __name__ == "__main__":
    for line in run():
        print(line, flush=True)
