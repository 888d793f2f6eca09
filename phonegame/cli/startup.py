"""What a command checks before it starts. Each failure is a SettingError: one line."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from redis import RedisError, ResponseError

from phonegame import config
from phonegame.channels import registry
from phonegame.config import SettingError, Settings
from phonegame.ops.folder_lock import running_url
from phonegame.ops.private_redis import too_old
from phonegame.service.runtime import Runtime
from phonegame.store.connection import connect, describe


def settings_to_run(env: Mapping[str, str] | None = None) -> Settings:
    """The settings, which must turn on at least one channel."""
    return registry.require_one(config.load(env))


def with_redis(settings: Settings) -> Settings:
    """The settings with a Redis that answers: REDIS_URL, or a running `serve`'s or `party`'s."""
    registry.turned_on(settings)  # A half-set channel is the likelier mistake, so it comes first.
    url = settings.redis_url or running_url(config.data_dir())
    if not url:
        raise SettingError(
            "REDIS_URL is not set, and neither `phonegame serve` nor `party` is running: "
            "set it, or start one."
        )
    with explained(url), connect(url) as redis:
        redis.ping()
        with suppress(ResponseError):  # Some hosts turn INFO off, and a party's store has none.
            if why := too_old(str(redis.info("server")["redis_version"])):
                raise SettingError(f"{why}: upgrade the one at {describe(url)}.")
    return replace(settings, redis_url=url)


def offline_runtime(settings: Settings) -> Runtime:
    """A runtime for what the channels say of themselves. It has no Redis to ask."""
    return Runtime.open(replace(settings, redis_url="unix:///unused"))


@contextmanager
def explained(redis_url: str) -> Iterator[None]:
    """Turns a failure of Redis into a SettingError that says what to mend."""
    try:
        yield
    except (RedisError, OSError, UnicodeError) as error:  # The last: a malformed host name.
        cause = str(error).split(" : ")[0].rstrip(".")  # Sentinel goes on to list its clients.
        mend = "Start it, or mend REDIS_URL"
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            mend = f"If its certificate is self-signed, as Heroku's is, set {config.SELF_SIGNED}=on"
        raise SettingError(f"Cannot use Redis at {describe(redis_url)}: {cause}. {mend}.") from None


def calm_the_collector() -> None:
    """Call once loaded. Else every full collection walks all of the libraries and decks again."""
    gc.freeze()
    gc.set_threshold(100_000)  # More than a crowd's table and its views, which are soon gone.
