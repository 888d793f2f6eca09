"""Many tables playing TRIVIA at a human pace, and how long each reveal takes to leave."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from urllib.parse import urlsplit

from phonegame.cli.startup import calm_the_collector
from phonegame.simulator import guests
from phonegame.store import contacts, keys
from phonegame.store.transaction import Transaction
from testkit.cluster import Cluster
from testkit.processes import wait_until_healthy
from testkit.twilio import Conditions, Delay, Event, StandIn

CARRIER = Conditions(api_latency=0.15, delivery_delay=Delay(1, 3))
THINKING = (4.0, 12.0)  # Reading a question, then answering within the window.
ROUND_SECONDS = 17
UNCAPPED = {"PHONEGAME_TABLE_SEGMENTS": "1000000"}
_AREAS = (212, 213, 214)
_RESULTS = ("You said", "You hosted", "No answer from you", "didn't get through")


class Overloaded(Exception):
    """A table could not be opened, which is itself a result."""


def as_served(**env: str) -> Cluster:
    """Two web workers, a worker, a clock and a Redis that writes to disk, as `serve` runs them."""
    env = UNCAPPED | {"WEB_CONCURRENCY": "2"} | env
    return Cluster(env=env, twilio=partial(StandIn, keep=2))


@dataclass
class Table:
    """At a `dawdling` table somebody is silent in nearly every round, so a deadline ends it."""

    phones: list[str]
    code: str = ""
    dawdling: bool = False
    last_answer: float = 0.0
    results: int = 0
    rounds: int = 0
    reveals: list[float] = field(default_factory=list)


class Crowd:
    def __init__(self, cluster: Cluster, thinking: tuple[float, float] = THINKING) -> None:
        self.cluster, self.tables, self._thinking = cluster, list[Table](), thinking
        self._by_phone: dict[str, Table] = {}
        self._chance, self._tasks = Random(0), set[asyncio.Task[int]]()
        self._silent: dict[str, int] = {}  # The round that each phone, or table, last sat out.
        self.playing = True
        cluster.standin.conditions = CARRIER
        cluster.standin.listeners.append(self._listen)

    async def add(
        self, count: int, players: int, *setup: str, dawdling: bool = False, spread: float = 0.0
    ) -> list[Table]:
        """Open tables and start them, evenly over `spread` seconds."""
        await until_serving(self.cluster)
        added = self._new_tables(count, players, dawdling)
        await self._evenly(added, spread, partial(self._open, (*setup, "GO")))
        return added

    async def add_lobbies(
        self, count: int, players: int, *, dawdling: bool = False, spread: float = 0.0
    ) -> list[Table]:
        await until_serving(self.cluster)
        added = self._new_tables(count, players, dawdling)
        await self._evenly(added, spread, partial(self._open, ()))
        return added

    async def start(self, lobbies: list[Table], spread: float) -> None:
        async def go(table: Table) -> bool:
            return await self.cluster.standin.phone(table.phones[0]).text("GO") == 200

        await self._evenly(lobbies, spread, go)

    @property
    def rounds(self) -> int:
        return sum(table.rounds for table in self.tables)

    def forget(self) -> None:
        for table in self.tables:
            table.reveals.clear()

    async def stop(self) -> None:
        self.playing = False
        await asyncio.gather(*self._tasks)

    def _new_tables(self, count: int, players: int, dawdling: bool) -> list[Table]:
        for _ in range(count):
            first = len(self._by_phone)
            table = Table([number(first + n) for n in range(players)], dawdling=dawdling)
            self._by_phone |= dict.fromkeys(table.phones, table)
            self.tables.append(table)
        return self.tables[-count:]

    async def _evenly(
        self, tables: list[Table], spread: float, work: Callable[[Table], Awaitable[bool]]
    ) -> None:
        async def after(delay: float, table: Table) -> bool:
            await asyncio.sleep(delay)
            return await work(table)

        each = (after(spread * n / len(tables), table) for n, table in enumerate(tables))
        if failed := (await asyncio.gather(*each)).count(False):
            total, alerts = len(self.tables), self.cluster.standin.alerts
            why = f" The stand-in's last alert: {alerts[-1].message}" if alerts else ""
            raise Overloaded(f"On the way to {total} tables, {failed} could not be opened.{why}")
        calm_the_collector()  # Or this process's own pauses would be counted against the product.

    async def _open(self, commands: Sequence[str], table: Table) -> bool:
        owner, *others = map(self.cluster.standin.phone, table.phones)
        await owner.text("NEW")
        if not (
            codes := contacts.tables(Transaction(self.cluster.redis), keys.digest(owner.number))
        ):
            return False
        table.code = codes[-1]
        statuses = {await phone.text(table.code) for phone in others}
        statuses |= {await owner.text(command) for command in commands}
        return statuses == {200}

    def _listen(self, event: Event) -> None:
        if (table := self._by_phone.get(event.phone)) is None:
            return
        if event.kind == "text_in":
            table.last_answer = time.monotonic()  # The loop's own clock may be stale.
        elif event.kind == "text_accepted" and any(words in event.text for words in _RESULTS):
            table.results += 1
            if table.results == len(table.phones):
                table.results, table.rounds = 0, table.rounds + 1
                table.reveals.append(time.monotonic() - table.last_answer)
        elif event.kind == "text_delivered" and (reply := self._reply(table, event)):
            delay = self._chance.uniform(*self._thinking)
            asyncio.get_running_loop().call_later(delay, self._send, event.phone, reply)

    def _reply(self, table: Table, event: Event) -> str | None:
        if "Text AGAIN" in event.text:
            return "AGAIN"
        reply = guests.reply_to(event.text, self._chance)
        if not (reply and table.dawdling):
            return reply
        rested = self._silent.get(event.phone, -9) < table.rounds - 1  # Twice running is away.
        if rested and self._silent.get(table.code) != table.rounds:
            self._silent[table.code] = self._silent[event.phone] = table.rounds
            return None
        return "A"  # So that there are no ties to break.

    def _send(self, phone: str, body: str) -> None:
        if self.playing:
            task = asyncio.create_task(self.cluster.standin.phone(phone).text(body))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)


async def until_serving(cluster: Cluster) -> None:
    """A web process beats a moment before it listens."""
    for origin in cluster.origins:
        await asyncio.to_thread(wait_until_healthy, cluster.processes, urlsplit(origin).port or 0)


def number(index: int) -> str:
    """Well formed, as one that is not takes longer to place. Exchange 555 has no guests in it."""
    area, line = divmod(index, 10_000)
    return f"+1{_AREAS[area]}555{line:04d}"


def reveals(tables: Sequence[Table]) -> list[float]:
    return [seconds for table in tables for seconds in table.reveals]


def round_trips(seconds: Sequence[float], trip: float) -> str:
    if not seconds:
        return "none came"
    median, worst = statistics.median(seconds) / trip, percentile(seconds, 0.99) / trip
    return f"median {median:.2f}, p99 {worst:.2f} round trips, of {len(seconds):,}"


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
