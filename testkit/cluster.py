"""The product as real processes, on a private Redis, with the Twilio stand-in on this loop.

    async with Cluster(webs=2, workers=2, clocks=2) as cluster:
        await cluster.standin.phone("+12025550101").text("NEW")

The stand-in spreads its webhooks over the web processes, as a load balancer would. Everything is on
loopback and in a temporary folder, and none of it outlives the block.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from phonegame.channels.twilio.errors import RETRIES
from phonegame.ops import heartbeat
from phonegame.ops.private_redis import PrivateRedis
from phonegame.ops.supervisor import free_port
from phonegame.simulator.rig import TWILIO
from phonegame.store.connection import connect
from testkit.processes import Supervisor
from testkit.twilio import HttpPoster, StandIn, serve

_START_SECONDS = 60
_ENV = {
    "TWILIO_ACCOUNT_SID": TWILIO.account_sid,
    "TWILIO_AUTH_TOKEN": TWILIO.auth_token,
    "TWILIO_PHONE_NUMBER": TWILIO.number,
    "PHONEGAME_SEGMENTS_PER_SECOND": "10000",
    "PHONEGAME_DAILY_SEGMENTS": "100000000",
    "WEB_CONCURRENCY": "1",
    # As when installed. Compiling every library at each start takes four times as long.
    "PYTHONDONTWRITEBYTECODE": "",
}


class Cluster:
    """Its processes are named web1, web2, clock1, worker1 and so on. Any that dies starts again.

    `env` adds to their settings; with a REDIS_URL there, no private Redis is started.
    `twilio` and `poster` may alter the stand-in.
    """

    def __init__(
        self,
        webs: int = 1,
        workers: int = 1,
        clocks: int = 1,
        *,
        persistent: bool = True,
        env: Mapping[str, str] | None = None,
        seed: int = 0,
        twilio: Callable[..., StandIn] = StandIn,
        poster: Callable[..., HttpPoster] = HttpPoster,
    ) -> None:
        self._poster = poster
        self.counts = Counter(web=webs, clock=clocks, worker=workers)
        self._persistent, self._env, self._seed, self._twilio = persistent, env or {}, seed, twilio

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self.folder = Path(stack.enter_context(TemporaryDirectory(prefix="phonegame-")))
            self.server = PrivateRedis(self.folder, persistent=self._persistent)
            self.redis_url = self._env.get("REDIS_URL") or stack.enter_context(self.server)
            self.redis = stack.enter_context(connect(self.redis_url, timeout=10))
            ports = self._ports()
            self.origins = [f"http://127.0.0.1:{port}" for port in ports]
            login = (TWILIO.account_sid, TWILIO.auth_token, TWILIO.number)
            self.standin = self._twilio(*login, self._poster(*self.origins), seed=self._seed)
            await stack.enter_async_context(self.standin)
            self.api_url = await serve(self.standin)
            self.env = _ENV | {
                "REDIS_URL": self.redis_url,
                "PHONEGAME_DATA_DIR": str(self.folder),
                "PHONEGAME_PUBLIC_URL": self.origins[0],
                "PHONEGAME_TWILIO_API_URL": self.api_url,
                **self._env,
            }
            self.standin.point_at(self.env["PHONEGAME_PUBLIC_URL"], RETRIES)
            commands = {name: [role] for role in self.counts for name in self.names(role)}
            for name, port in zip(self.names("web"), ports, strict=True):
                commands[name] += ["--port", str(port)]
            log = stack.enter_context((self.folder / "log").open("a"))
            self.processes = Supervisor(self.env, commands, self.folder, log).__enter__()
            # On a thread, as a worker that is stopping still needs the stand-in.
            stack.push_async_callback(asyncio.to_thread, self.processes.__exit__)
            await self.all_up()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def log(self) -> str:
        """All that the processes have printed."""
        return (self.folder / "log").read_text()

    def names(self, role: str) -> list[str]:
        return [f"{role}{n + 1}" for n in range(self.counts[role])]

    async def all_up(self) -> None:
        """A process that has just died counts as up until its last beat is `SILENCE` old."""
        give_up = time.monotonic() + _START_SECONDS
        while missing := self.counts - heartbeat.alive(self.redis, time.time()):
            if time.monotonic() > give_up:
                raise RuntimeError(f"Not up: {', '.join(missing)}.\n{self.log}")
            await asyncio.sleep(0.05)

    def _ports(self) -> list[int]:
        ports: set[int] = set()
        while len(ports) < self.counts["web"]:
            ports.add(free_port())
        return list(ports)
