"""What a process keeps of the tables that its pages show.

A crowd's table takes megabytes once it is read, so only the latest reading of each is kept, and
only while it is in use.
"""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

SWEEP_EVERY = 20.0  # An open page looks more often than this.


class Readings(Generic[T]):
    """By code, for any number of threads. A race between them loses one, which is read again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._swept = clock, clock()
        self._in_use: dict[str, T] = {}
        self._earlier: dict[str, T] = {}  # Those not asked for since the last sweep.

    def get(self, code: str) -> T | None:
        if (now := self._clock()) >= self._swept + SWEEP_EVERY:
            self._swept, self._in_use, self._earlier = now, {}, self._in_use
        if (reading := self._earlier.pop(code, None)) is not None:
            self._in_use.setdefault(code, reading)
        return self._in_use.get(code)

    def keep(self, code: str, reading: T) -> None:
        self._in_use[code] = reading
