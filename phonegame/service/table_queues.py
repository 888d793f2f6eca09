"""The queue that each table's inputs join, in the process that received them.

Whoever finds a queue idle takes all that waits in it, so a quiet table has batches of one, and a
busy one larger batches. No thread belongs to a table.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

FULL_BATCH = 64  # Of inputs that are in a hurry.
# An input that comes as a rest begins, and is still alone at its end, probably waited for the last
# one's reply. Its sender gains nothing by rests, so there is none for so many seconds.
AS_IT_BEGINS, RESTLESS_FOR = 0.1, 2.0  # The first is a share of the rest.
RECENT = 64  # So many of the last queues to be used are kept while they are idle.

_spare_threads = ThreadPoolExecutor(128, "batch")  # Each is started only when it is needed.


class _Member(NamedTuple):
    """Whoever brought some inputs. One of these is called, once."""

    lead: Callable[[], object]
    release: Callable[[], object]


class TableQueue(Generic[T]):
    """One table's waiting inputs. All times are by the monotonic clock."""

    def __init__(self) -> None:
        self._lock, self._changed = threading.Lock(), threading.Event()
        self._waiting: list[T] = []
        self._members: list[_Member] = []
        self._hurried = 0
        self._gather_until = self._rest_until = self._restless_until = self._last_came = 0.0
        self.busy_since: float | None = None
        self.contended_until = 0.0  # Another process has been writing this table too.
        self.gather_for = 0.0  # While inputs overlap, how long a batch waits for more.
        self.lull = 0.0  # That wait ends when nothing has come for so long.
        self.rest_for = 0.0  # How long after one batch the next waits, if none of it is hurried.
        self.enough = math.inf  # Neither waits for more inputs than these.

    def __len__(self) -> int:
        return len(self._waiting)

    def join(self, inputs: Sequence[T], run: Callable[[list[T]], None]) -> None:
        """Returns once this thread, or another, has `run` the batch that these inputs are in."""
        leads: SimpleQueue[bool] = SimpleQueue()
        self._enter(
            inputs, _Member(partial(leads.put, True), partial(leads.put, False)), hurried=True
        )
        if leads.get():
            self._lead(run)

    def leave(self, unhurried: T, run: Callable[[list[T]], None]) -> None:
        """Returns at once. If it falls to this input to `run` a batch, a spare thread does."""
        lead = partial(_spare_threads.submit, self._lead, run)
        self._enter([unhurried], _Member(lead, lambda: None), hurried=False)

    def _enter(self, inputs: Sequence[T], member: _Member, *, hurried: bool) -> None:
        with self._lock:
            self._waiting += inputs
            self._members.append(member)
            self._last_came = time.monotonic()
            first_to_hurry = hurried and not self._hurried
            self._hurried += hurried * len(inputs)
            if self.busy_since is None:
                self._hand_to(member)
            elif first_to_hurry or self._is_full():
                self._changed.set()

    def _is_full(self) -> bool:
        return len(self._waiting) >= self.enough or self._hurried >= FULL_BATCH

    def _gather(self) -> None:
        while not self._is_full():
            gathered = min(self._gather_until, self._last_came + self.lull)
            left = (gathered if self._hurried else self._rest_until) - time.monotonic()
            if left <= 0:
                break
            if self._changed.wait(left):
                self._changed.clear()

    def _lead(self, run: Callable[[list[T]], None]) -> None:
        self._gather()
        with self._lock:
            batch, members, self._waiting, self._members = self._waiting, self._members, [], []
            hurried, self._hurried, self.busy_since = self._hurried, 0, time.monotonic()
            waited = self.busy_since - self._last_came
            if len(batch) == 1 and not hurried and 0 < (1 - AS_IT_BEGINS) * self.rest_for < waited:
                self._restless_until = self.busy_since + RESTLESS_FOR
        try:
            run(batch)
        finally:
            with self._lock:
                overlapped = self._hurried or (hurried and len(members) > 1)
                now, self.busy_since = time.monotonic(), None
                self._gather_until = now + self.gather_for if overlapped else 0.0
                self._rest_until = now + self.rest_for if now >= self._restless_until else 0.0
                if self._members:
                    self._hand_to(self._members[0])
            for member in members[1:]:  # The first has led.
                member.release()

    def _hand_to(self, member: _Member) -> None:
        self.busy_since = time.monotonic()
        member.lead()


class TableQueues(Generic[T]):
    """One process's queues, by code."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queues: WeakValueDictionary[str, TableQueue[T]] = WeakValueDictionary()
        self._recent: deque[TableQueue[T]] = deque(maxlen=RECENT)

    def of(self, code: str) -> TableQueue[T]:
        """Inputs whose table is not known share the queue that has no code."""
        with self._lock:
            if (queue := self._queues.get(code)) is None:
                queue = self._queues[code] = TableQueue()
            self._recent.append(queue)
            return queue

    def longest_wait(self) -> float:
        """The seconds that the slowest batch under way has taken so far."""
        with self._lock:
            began = [queue.busy_since for queue in self._queues.values()]
        now = time.monotonic()
        return now - min(filter(None, began), default=now)
