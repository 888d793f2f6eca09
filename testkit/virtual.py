"""The real product on a virtual clock, for figures that do not depend on this machine's speed."""

import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from redis import Redis

from phonegame.ops.private_redis import PrivateRedis
from phonegame.simulator import virtual_time
from phonegame.store.connection import connect
from testkit.rig import Rig
from testkit.twilio import Conditions

T = TypeVar("T")
NO_CAP = 10**9


@contextmanager
def scratch_redis() -> Iterator[Redis]:
    with (
        tempfile.TemporaryDirectory() as folder,
        PrivateRedis(Path(folder), persistent=False) as url,
        connect(url, timeout=10) as redis,
    ):
        yield redis


def on_rig(
    redis: Redis,
    seed: int,
    play: Callable[[Rig], Awaitable[T]],
    carrier: Conditions | None = None,
    **settings: Any,
) -> T:
    uncapped: dict[str, Any] = {"table_segments": NO_CAP, "daily_segments": NO_CAP}

    async def main() -> T:
        async with Rig(redis, seed, carrier, **uncapped, **settings) as rig:
            return await play(rig)

    redis.flushall()
    return virtual_time.run(main())
