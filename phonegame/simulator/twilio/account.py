"""What every part of the stand-in shares: the account, its clock, its dice and its background work.

All time comes from the running loop and all chance from one seed, so a run replays exactly.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from random import Random
from typing import Any, TypeVar

from phonegame.simulator.twilio.conditions import Conditions
from phonegame.simulator.twilio.records import Alert, Event, Kind, Totals

API_VERSION = "2010-04-01"
T = TypeVar("T")

_log = logging.getLogger(__name__)


class Account:
    keep = 1000  # The length of each history: a phone's inbox, a call's speech, the alerts.

    def __init__(
        self,
        account_sid: str,
        auth_token: str,
        number: str,
        conditions: Conditions,
        seed: int | None,
    ) -> None:
        self.account_sid = account_sid
        self.auth_token = auth_token
        self.number = number
        self.conditions = conditions
        self.random = Random(seed)
        self.number_sid = self.new_sid("PN")
        self.toll_free = bool(re.match(r"\+18(00|33|44|55|66|77|88)", number))
        self.webhooks: dict[str, str] = {}  # By REST parameter: SmsUrl, VoiceUrl and so on.
        self.listeners: list[Callable[[Event], object]] = []
        self.alerts: list[Alert] = []
        self.totals = Totals(self.toll_free)
        self.closed = asyncio.Event()
        self.cleanups = AsyncExitStack()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._due: dict[float, list[tuple[Callable[..., object], tuple[object, ...]]]] = {}
        self._under_way = 0
        self._idle = asyncio.Event()
        self._crash: BaseException | None = None

    def now(self) -> float:
        return asyncio.get_running_loop().time()

    def new_sid(self, prefix: str) -> str:
        return f"{prefix}{self.random.getrandbits(128):032x}"

    def happens(self, rate: float) -> bool:
        return rate > 0 and self.random.random() < rate

    def remember(self, history: list[T], item: T) -> None:
        history.append(item)
        if len(history) > self.keep:
            del history[0]

    def emit(
        self,
        kind: Kind,
        phone: str,
        text: str = "",
        sid: str = "",
        segments: int = 0,
        code: int = 0,
    ) -> None:
        if not self.listeners:
            return
        event = Event(kind, self.now(), phone, text, sid, segments, code)
        for listener in tuple(self.listeners):
            try:
                listener(event)
            except Exception as error:
                self._crashed(error)

    def alert(self, code: int, message: str, url: str) -> None:
        self.remember(self.alerts, Alert(code, message, url, self.now()))
        self.emit("alert", "", message, code=code)

    def later(self, seconds: float, step: Callable[..., object], *args: object) -> None:
        """Take a step after a while. Steps that fall due together keep their order."""
        self._under_way += 1
        loop = asyncio.get_running_loop()
        if seconds <= 0:
            loop.call_soon(self._step, step, args)
            return
        when = loop.time() + seconds
        if when not in self._due:  # asyncio fires timers of equal time in no set order.
            loop.call_at(when, self._fall_due, when)
        self._due.setdefault(when, []).append((step, args))

    def spawn(
        self, work: Coroutine[Any, Any, object], *, lasting: bool = False
    ) -> asyncio.Task[Any]:
        """Work in the background until `close`. `idle` does not wait for `lasting` work."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        if not lasting:
            self._under_way += 1
            task.add_done_callback(self._one_less)
        if self.closed.is_set():
            task.cancel()
        return task

    async def idle(self) -> None:
        """Wait until no text, status callback or queued call is on its way."""
        while self._under_way and not self.closed.is_set():
            self._idle.clear()
            await self._idle.wait()

    async def close(self) -> None:
        """Drop what is on its way, and raise the first exception met in the background."""
        self.closed.set()
        self._idle.set()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.cleanups.aclose()
        crash, self._crash = self._crash, None
        if crash:
            raise crash

    def _fall_due(self, when: float) -> None:
        for step, args in self._due.pop(when):
            self._step(step, args)

    def _step(self, step: Callable[..., object], args: tuple[object, ...]) -> None:
        try:
            if not self.closed.is_set():
                step(*args)
        except Exception as error:
            self._crashed(error)
        self._one_less()

    def _one_less(self, _task: object = None) -> None:
        self._under_way -= 1
        if not self._under_way:
            self._idle.set()

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._crashed(error)

    def _crashed(self, error: BaseException) -> None:
        _log.error("The Twilio stand-in met an exception", exc_info=error)
        self._crash = self._crash or error
