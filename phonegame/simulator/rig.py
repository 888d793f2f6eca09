"""The whole product in one process, on the running loop's clock, with the stand-in for Twilio.

Webhooks go through Flask and texts through the SDK. Only the waiting differs from production: the
clock and the dispatcher are woken by each request instead of looking for themselves.
"""

import asyncio
import contextlib
from collections.abc import Iterable
from random import Random
from typing import Self
from wsgiref.types import StartResponse, WSGIEnvironment

from redis import Redis

from phonegame.channels.base import Channel
from phonegame.channels.twilio import settings as twilio_settings
from phonegame.channels.twilio.channel import TwilioChannel
from phonegame.config import Settings
from phonegame.service import deadlines
from phonegame.service.delivery.dispatcher import Dispatcher
from phonegame.service.runtime import Runtime
from phonegame.simulator.twilio import Conditions, InProcessClient, StandIn, WsgiPoster
from phonegame.store import contacts, keys, tables
from phonegame.store.transaction import Transaction
from phonegame.table.state import Table
from phonegame.web.app import create_app

EPOCH = 1_800_000_000.0
SETTINGS = Settings(
    public_url="https://games.example",
    env={
        "TWILIO_ACCOUNT_SID": "AC" + "0" * 32,
        "TWILIO_AUTH_TOKEN": "stand-in",
        "TWILIO_PHONE_NUMBER": "+12025550100",
        # Never reached: the SDK's requests stay in the process.
        "PHONEGAME_TWILIO_API_URL": "http://127.0.0.1:9",
    },
)
TWILIO = twilio_settings.read(SETTINGS)


class Rig:
    """The product and the stand-in for Twilio, wired together in this process."""

    standin_class: type[StandIn] = StandIn

    def __init__(
        self,
        redis: Redis,
        seed: int,
        conditions: Conditions,
        settings: Settings = SETTINGS,
        twilio: twilio_settings.TwilioSettings = TWILIO,
    ) -> None:
        loop = asyncio.get_running_loop()
        self.runtime = Runtime(settings, redis, lambda: EPOCH + loop.time(), Random(seed))
        login = (twilio.account_sid, twilio.auth_token, twilio.number)
        self.standin = self.standin_class(*login, WsgiPoster(self._serve), conditions, seed)
        self.standin.point_at(settings.public_url)
        self.runtime.channels.update(self._channels_in_process())
        self.app = create_app(self.runtime)
        self._dispatcher = Dispatcher(self.runtime)
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        self.runtime.redis.set(keys.DRAINING, 1)
        self._tasks = [asyncio.create_task(self._carry()), asyncio.create_task(self._tick())]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await self.standin.close()
        for task in self._tasks:
            with contextlib.suppress(asyncio.CancelledError):
                await task
        for channel in self.runtime.channels.values():
            await channel.close()

    def table(self, code: str) -> Table | None:
        return tables.load(Transaction(self.runtime.redis), code, self.runtime.now())

    def code_of(self, phone: str) -> str:
        return contacts.tables(Transaction(self.runtime.redis), keys.digest(phone))[-1]

    def nudge(self) -> None:
        """Call after changing Redis by any way but a webhook."""
        self._dispatcher.wake()
        self._changed.set()

    def _channels_in_process(self) -> dict[str, Channel]:
        return {"twilio": TwilioChannel(self.runtime.resources, InProcessClient(self.standin))}

    def _serve(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        self.nudge()
        return self.app(environ, start)

    async def _carry(self) -> None:
        while True:
            self._changed.set()  # The turn may tell a table that its texts have left.
            self._dispatcher.wake()  # Nobody listens for the bell.
            await self._dispatcher.turn(keys.DAY)

    async def _tick(self) -> None:
        while True:
            self._changed.clear()
            due = deadlines.tick(self.runtime)
            wait = keys.DAY if due is None else due - self.runtime.now()
            if wait <= 0:
                self._dispatcher.wake()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(wait, 0.001)):
                    await self._changed.wait()
