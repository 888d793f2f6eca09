"""How the installation is doing, for /healthz, /metrics and `doctor`."""

from typing import NamedTuple

from phonegame import config
from phonegame.ops import folder_lock, heartbeat, private_redis
from phonegame.service.delivery import alerts
from phonegame.service.runtime import Runtime
from phonegame.store import keys, outbox
from phonegame.store.connection import AWAY, trouble

STALE_MAIL = 15.0


class Health(NamedTuple):
    """What a health check found.

    `alerts` is the last hour's advice from the channels' errors.

    `redis_trouble` says why Redis cannot be used, and `failing` why a channel cannot be just now.
    """

    redis_trouble: str = ""
    workers: int = 0
    clocks: int = 0
    oldest_mail: float = 0.0
    alerts: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()

    @property
    def problems(self) -> list[str]:
        if self.redis_trouble:
            return [self.redis_trouble]
        checks = {
            "no worker is running": not self.workers,
            "no clock is running": not self.clocks,
            "texts are waiting for a worker": self.oldest_mail > STALE_MAIL,
        }
        return [*(problem for problem, found in checks.items() if found), *self.failing]


def health(runtime: Runtime) -> Health:
    redis, now = runtime.redis, runtime.now()
    try:
        redis.set(keys.PROBE, 1, ex=1)
        alive, oldest = heartbeat.alive(redis, now), outbox.overdue(redis, runtime.channels, now)
        recent: list[bytes]
        recent = redis.zrangebyscore(keys.ALERTS, now - keys.HOUR, "+inf")  # type: ignore[assignment]
        failing = alerts.failures(runtime)
    except AWAY as error:
        return Health(disk_trouble(runtime.settings) or trouble(error))
    advice = tuple(alert.decode() for alert in recent)
    return Health("", alive["worker"], alive["clock"], oldest, advice, failing)


def disk_trouble(settings: config.Settings) -> str:
    """Why our private Redis cannot save; empty if it can, or if these settings name another."""
    folder = config.data_dir(settings.env)
    private = folder_lock.running_url(folder)
    ours = private is not None and settings.redis_url in ("", private)
    return private_redis.disk_trouble(folder) if ours else ""
