"""The store under PHONEGAME_DATA_DIR: a private Redis if one is installed, or else our own.

Whichever opens takes over all that the other has left, so Redis may come and go.
"""

import logging
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from hiredis import ProtocolError
from redis import Redis, RedisError

from phonegame.config import SettingError
from phonegame.ops import folder_lock, private_redis
from phonegame.ops.embedded import append_only
from phonegame.ops.embedded.key_file import KeyFile
from phonegame.store.connection import connect

log = logging.getLogger(__name__)
_COPY_SECONDS = 60


class OwnStore(NamedTuple):
    """`url` is for other processes. Call `tend` every second or so."""

    url: str
    redis: Redis
    tend: Callable[[], None]


@contextmanager
def own_store(folder: Path, *, needs_redis: bool = False) -> Iterator[OwnStore]:
    """Every failure to open it is a SettingError."""
    installed = private_redis.installed_version()
    too_old = private_redis.too_old(installed)
    if needs_redis and too_old:
        raise SettingError(f"{too_old}: install a later one or Valkey, or set REDIS_URL.")
    opening = _on_redis if needs_redis or (installed and not too_old) else _embedded
    with ExitStack() as stack:
        try:
            store = stack.enter_context(opening(folder))
        except (OSError, sqlite3.Error, RedisError) as error:
            why = private_redis.disk_trouble(folder) if folder.is_dir() else ""
            why = why or f"Cannot open the games in {folder_lock.store_folder(folder)}: {error}"
            raise SettingError(f"{why}. Nothing there has been changed.") from None
        yield store


def _key_file(folder: Path) -> Path:
    return folder_lock.store_folder(folder) / "store.sqlite"


@contextmanager
def _on_redis(folder: Path) -> Iterator[OwnStore]:
    server = private_redis.PrivateRedis(folder)
    with server as url, connect(url) as redis:
        if _key_file(folder).exists():
            with closing(KeyFile(_key_file(folder))) as file, connect(url, _COPY_SECONDS) as slowly:
                file.copy_to(slowly)
            _key_file(folder).unlink()
        server.compact()
        yield OwnStore(url, redis, server.tend)


@contextmanager
def _embedded(folder: Path) -> Iterator[OwnStore]:
    from phonegame.ops.embedded.relay import relay

    # fakeredis would load it, in 0.1 s and 15 MB, for commands we never use.
    with _hidden("numpy"):
        from phonegame.ops.embedded.store import EmbeddedStore

    with folder_lock.locked(folder) as lock, closing(KeyFile(_key_file(folder))) as file:
        _take_over_from_redis(folder_lock.store_folder(folder), file)
        store = EmbeddedStore(file)
        with relay(store.redis) as url:
            folder_lock.announce(lock, url)
            yield OwnStore(url, store.redis, store.tend)
        store.sweep()


def _take_over_from_redis(folder: Path, file: KeyFile) -> None:
    from phonegame.ops.embedded.store import in_memory, read

    if not append_only.logs(folder):
        return
    try:
        append_only.replay(folder, redis := in_memory())
    except (append_only.NeedsRedis, ProtocolError, RedisError):
        log.warning(
            "Only Redis can read the games that it left in %s. They are kept, and will be back "
            "once a party has run with redis-server installed.",
            folder,
        )
        return
    file.write(read(redis, list(redis.scan_iter("pg:*", 10_000))))
    (folder / "appendonly.aof").unlink(missing_ok=True)
    for manifest in folder.glob("appendonlydir/*.manifest"):
        manifest.unlink()  # First, so that a kill leaves all of the log or none.
    shutil.rmtree(folder / "appendonlydir", ignore_errors=True)


@contextmanager
def _hidden(module: str) -> Iterator[None]:
    """Importing it fails meanwhile, unless it is loaded already."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault(module, None)
    try:
        yield
    finally:
        if modules[module] is None:
            del modules[module]
