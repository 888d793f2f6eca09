"""A QUIZ for 500 texters in 100 named teams, beside tables of six, on real processes.

First the crowd and the small tables take turns to answer at the same rate, and each time one
answer is kept back at each table, so that no reveal is counted in. Then the crowd plays whole
questions while TRIVIA tables play briskly beside it.
"""

import asyncio
import statistics
import time
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.speed import baselines, usage
from benchmarks.speed.crowd import Crowd, as_served, number, reveals, round_trips, until_serving
from phonegame.simulator import guests
from phonegame.store import contacts, keys, tables
from phonegame.store.transaction import Transaction
from phonegame.table.state import Table, Wait
from testkit.cluster import Cluster
from testkit.twilio import Phone

PLAYERS, TEAMS, RUSH_SECONDS = 500, 100, 2.0
QUESTIONS, NEIGHBOURS = 3, 40
SIZES = (200, 2000)
_FIRST_NUMBER = 10_000  # Past the neighbours'.


class _Quiz:
    """The first phone hosts."""

    def __init__(self, cluster: Cluster, first: int, players: int) -> None:
        self._cluster, self._chance = cluster, Random(first)
        numbers = (number(_FIRST_NUMBER + first + n) for n in range(players + 1))
        self.host, *self.players = map(cluster.standin.phone, numbers)

    async def open(self, teams: int = 0) -> None:
        await self.host.text("NEW QUIZ Host")
        self._code = contacts.tables(
            Transaction(self._cluster.redis), keys.digest(self.host.number)
        )[-1]
        if teams:
            await self.host.text("SET TEAMS ON")
        for n, phone in enumerate(self.players):
            await phone.text(f"{self._code} {guests.name(n)}")
            if teams:
                await phone.text(f"TEAM Club {n % teams}")
        for command in ("SET TIME 300", "SET PACE MANUAL"):
            await self.host.text(command)

    @property
    def table(self) -> Table:
        table = tables.load(Transaction(self._cluster.redis), self._code, time.time())
        assert table
        return table

    @property
    def wait(self) -> Wait:
        wait = self.table.wait
        assert wait
        return wait

    async def answer(self, phone: Phone, after: float = 0.0) -> None:
        await asyncio.sleep(after)
        reply = guests.reply_to(phone.inbox[-1].body, self._chance)
        assert reply, phone.inbox[-1].body
        assert await phone.text(reply) == 200

    async def reveal(self) -> float:
        """From sending the last answer until its webhook, which commits the reveal, is answered."""
        ask = self.wait.id
        began = time.perf_counter()
        await self.answer(self.players[0])
        took = time.perf_counter() - began
        assert self.wait.id != ask
        return took


def run() -> Iterator[str]:
    yield from asyncio.run(_measure())


def by_size() -> Iterator[str]:
    small, big = (1000 * asyncio.run(_answer_cost(players)) for players in SIZES)
    yield (
        f"Processor time for a texted answer: {small:.2f} ms among {SIZES[0]}, and {big:.2f} ms "
        f"among {SIZES[1]:,}: {big / small:.2f} times (target 1.5)."
    )


async def _answer_cost(players: int) -> float:
    """At the same number of answers a second, whatever the size."""
    async with as_served() as cluster:
        await until_serving(cluster)
        crowd = _Quiz(cluster, 0, players)
        await crowd.open()
        await _settled(cluster)
        await crowd.host.text("GO")
        await _settled(cluster)
        cost = await _rush(cluster, [crowd], RUSH_SECONDS * players / PLAYERS)
        assert len(crowd.wait.replies) == players - 1
        return cost


async def _measure() -> list[str]:
    async with as_served() as cluster:
        neighbours = Crowd(cluster, thinking=(0.5, 3.0))
        trip = await baselines.round_trip(cluster)
        await until_serving(cluster)
        crowd = _Quiz(cluster, 0, PLAYERS)
        sixes = [_Quiz(cluster, 1000 + 10 * n, 6) for n in range(PLAYERS // 5)]
        await crowd.open(TEAMS)
        for quiz in sixes:
            await quiz.open()
        assert len(crowd.table.team_names) == TEAMS
        await _settled(cluster)
        for quiz in (crowd, *sixes):
            await quiz.host.text("GO")
        costs, commits, counted = [], [], []
        for _ in range(QUESTIONS):
            await _settled(cluster)
            costs.append((await _rush(cluster, [crowd]), await _rush(cluster, sixes)))
            counted.append(len(crowd.wait.replies))
            commits.append(await crowd.reveal())
            for quiz in sixes:
                await quiz.reveal()
            await _settled(cluster)
            for quiz in (crowd, *sixes):
                await quiz.host.text("NEXT")
        others = await neighbours.add(NEIGHBOURS, 6, "SET PACE 2", "SET POINTS 20", spread=5)
        for _ in range(QUESTIONS):
            await _until_arrived(crowd)
            await _rush(cluster, [crowd])
            counted.append(len(crowd.wait.replies))
            commits.append(await crowd.reveal())
            await asyncio.sleep(7)  # For the results to arrive.
            await crowd.host.text("NEXT")
        await neighbours.stop()
    big, small = (statistics.median(each) * 1000 for each in zip(*costs, strict=True))
    lost = sum(PLAYERS - 1 - count for count in counted)
    return [
        f"{len(counted)} rushes of {PLAYERS} answers in {RUSH_SECONDS:.0f} s: {lost} lost.",
        f"Processor time for an answer: {big:.2f} ms, and {small:.2f} ms at a table of six: "
        f"{big / small:.2f} times (target 1.5).",
        f"The reveal commits in a median of {statistics.median(commits) * 1000:.0f} ms, and at "
        f"worst {max(commits) * 1000:.0f} ms (target 250).",
        f"{NEIGHBOURS} other tables' reveals: {round_trips(reveals(others), trip)} (target 2).",
    ]


async def _rush(cluster: Cluster, quizzes: Sequence[_Quiz], seconds: float = RUSH_SECONDS) -> float:
    """All but the first player at each table answer. Returns the processor time for each answer."""
    players = [(quiz, phone) for quiz in quizzes for phone in quiz.players[1:]]
    Random(0).shuffle(players)
    before, gap = usage.cpu_seconds(cluster), seconds / len(players)
    await asyncio.gather(*(quiz.answer(phone, n * gap) for n, (quiz, phone) in enumerate(players)))
    return sum(usage.cpu_since(cluster, before).values()) / len(players)


async def _settled(cluster: Cluster) -> None:
    """Until every text has been sent and delivered, and its receipts taken."""
    while cluster.redis.exists(keys.MAILBOXES):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    await cluster.standin.idle()


async def _until_arrived(quiz: _Quiz) -> None:
    while any(clock.state != "arrived" for clock in quiz.wait.clocks.values()):  # noqa: ASYNC110
        await asyncio.sleep(1)
