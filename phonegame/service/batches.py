"""The one way to write a table.

Each input is a piece of work, and joins its table's queue. A batch of them runs in one unit of
work, afresh until that commits. The commit compares what was read, so any number of processes may
run: a queue only saves work.
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from redis import RedisError

from phonegame.service.runtime import Runtime
from phonegame.service.table_queues import TableQueue
from phonegame.service.unit_of_work import UnitOfWork, Work
from phonegame.store import keys, tables
from phonegame.store.transaction import Slot
from phonegame.table.state import Table

T = TypeVar("T")

PATIENCE = 10.0  # Providers wait about 15 s for a webhook.
LONGEST_NAP, TURNS_FOR = 0.005, 2.0
# Reading and writing a table costs more the larger it is, so a crowd's inputs are gathered longer.
GATHER_A_PLAYER, LONGEST_GATHER = 0.0004, 0.5
LULL_A_PLAYER, SHORTEST_LULL = 0.00005, 0.025
REST_A_PLAYER, LONGEST_REST = 0.008, 0.25


class Contended(Exception):
    """Other commits kept getting in first."""


class Input(NamedTuple, Generic[T]):
    """Work, what it will read, and the table that it will probably open."""

    work: Work[T]
    prefetch: Sequence[Slot] = ()
    table: str = ""


@dataclass(eq=False)
class _Waiting:
    """An input in a queue. It is made only when its batch begins, and may then prove to be none."""

    make: Callable[[], Input[Any] | None]
    came: float
    give_up: float  # By the monotonic clock.
    outcome: Future[Any] = field(default_factory=Future)
    input: Input[Any] = field(init=False)

    def is_made(self) -> bool:
        if not self.outcome.set_running_or_notify_cancel():
            return False
        try:
            if made := self.make():
                self.input = made
            else:
                self.outcome.set_result(None)
        except Exception as error:
            self.outcome.set_exception(error)
        return not self.outcome.done()


def commit(
    runtime: Runtime, work: Work[T], *prefetch: Slot, table: str = "", patience: float = PATIENCE
) -> T:
    """Run `work` afresh, on any thread, until it commits. It must have no other effect.

    `table` is the one that it will probably open. Work that raises changes nothing.
    """
    return commit_each(runtime, [work], *prefetch, table=table, patience=patience)[0]


def table_of(runtime: Runtime, identity: str) -> str:
    """A guest's request joins the queue of the table that they were last at."""
    return runtime.last_table.get(keys.digest(identity), "")


def input_for(runtime: Runtime, identity: str, work: Work[T], *prefetch: Slot) -> Input[T]:
    contact = keys.contact(keys.digest(identity))
    return Input(work, (contact, *prefetch), table_of(runtime, identity))


def commit_input(runtime: Runtime, given: Input[T]) -> T:
    return commit(runtime, given.work, *given.prefetch, table=given.table)


def commit_for(runtime: Runtime, identity: str, work: Work[T]) -> T:
    return commit_input(runtime, input_for(runtime, identity, work))


def hand_in(runtime: Runtime, make: Callable[[], Input[T] | None], table: str) -> Future[T | None]:
    """`commit`, for a caller that will not wait, and an input that may wait a moment for others.

    `make` runs on the batch's thread, so it must commit nothing itself.
    """
    queue, waiting = (
        runtime.queues.of(table),
        _Waiting(make, runtime.now(), time.monotonic() + PATIENCE),
    )
    queue.leave(waiting, partial(_run, runtime, table, queue))
    return waiting.outcome


def commit_each(
    runtime: Runtime,
    works: Sequence[Work[T]],
    *prefetch: Slot,
    table: str = "",
    patience: float = PATIENCE,
) -> list[T]:
    """`commit`, for several inputs that have come at once."""
    give_up, queue = time.monotonic() + patience, runtime.queues.of(table)
    now = runtime.now()
    inputs = [
        _Waiting(partial(Input, work, () if n else prefetch), now, give_up)
        for n, work in enumerate(works)
    ]
    queue.join(inputs, partial(_run, runtime, table, queue))
    return [each.outcome.result(timeout=0) for each in inputs]


def _run(runtime: Runtime, code: str, queue: TableQueue[_Waiting], batch: list[_Waiting]) -> None:
    """Give each input its outcome.

    A slow step could lose to other processes' quick ones for ever. So after a commit has failed,
    the processes take turns at that table. A turn is only a courtesy, and lapses by itself.
    """
    contested = code if time.monotonic() < queue.contended_until else ""
    batch = [each for each in batch if each.is_made()]
    batches, turn = [batch] if batch else [], ""
    while batches:
        batch = batches.pop(0)
        try:
            if contested and not turn and tables.take_turn(runtime.redis, contested):
                turn = contested
            if turn or not contested:
                ahead = [slot for each in batch for slot in each.input.prefetch]
                unit = UnitOfWork(runtime, (*ahead, *(tables.slots(code) if code else ())), turn)
                smaller = _try(unit, batch)
                _pace(queue, unit.opened)
                if smaller is not None:
                    batches[:0] = smaller
                    continue
                if unit.opened and not contested:
                    contested, queue.contended_until = (
                        unit.opened[0].code,
                        time.monotonic() + TURNS_FOR,
                    )
                    batches.insert(0, batch)
                    continue
            batches[:0] = _after_a_nap(batch)
        except Exception as error:
            for each in batch:
                each.outcome.set_exception(error)
    if turn:
        tables.end_turn(runtime.redis, turn)


def _try(unit: UnitOfWork, batch: list[_Waiting]) -> list[list[_Waiting]] | None:
    """Step over each input, and commit. Returns the batches left to run; None if it lost a race.

    An input that fails, or must not follow others, is run apart from those around it.
    """
    results: list[Any] = []
    try:
        for each in batch:
            result = unit.take(each.input.work, each.came, last=each is batch[-1])
            if unit.must_be_first and results:
                break
            results.append(result)
        else:
            if not unit.commit():
                return None
            for each, result in zip(batch, results, strict=True):
                each.outcome.set_result(result)
            return []
    except Exception as error:
        if len(batch) == 1 or isinstance(error, RedisError):
            raise
    n = min(len(results), len(batch) - 1)
    return [part for part in (batch[:n], batch[n : n + 1], batch[n + 1 :]) if part]


def _pace(queue: TableQueue[_Waiting], opened: list[Table]) -> None:
    """The answer that may close a question is not kept waiting."""
    players = sum(len(table.players) for table in opened)
    awaited = sum(len(each.wait.clocks) - len(each.wait.replies) for each in opened if each.wait)
    queue.gather_for = min(players * GATHER_A_PLAYER, LONGEST_GATHER)
    queue.lull = max(players * LULL_A_PLAYER, SHORTEST_LULL)
    queue.rest_for = min(players * REST_A_PLAYER, LONGEST_REST)
    queue.enough = awaited if awaited > 0 else math.inf


def _after_a_nap(batch: list[_Waiting]) -> list[list[_Waiting]]:
    """Those that still have patience, as a batch."""
    now = time.monotonic()
    for each in batch:
        if now >= each.give_up:
            each.outcome.set_exception(Contended())
    if not (patient := [each for each in batch if now < each.give_up]):
        return []
    time.sleep(random.uniform(0, LONGEST_NAP))  # At random, so that rivals do not meet again.
    return [patient]
