"""The lock that keeps a second phonegame off a data folder, and says where its store is.

The system frees it when its holder ends, however that happens.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from phonegame.config import SettingError

_PATIENCE = 1  # Seconds. The Redis of a parent that was just killed needs a moment to end.
_LOCKED_BYTE = 65_536  # On Windows, where what is locked cannot be read: one past any URL.


def store_folder(folder: Path) -> Path:
    return folder.absolute() / "redis"


@contextmanager
def locked(folder: Path) -> Iterator[IO[str]]:
    """Yields the lock's file. No other user can enter the folder that holds it."""
    store_folder(folder).mkdir(parents=True, exist_ok=True)
    store_folder(folder).chmod(0o700)
    with (store_folder(folder) / "lock").open("a") as lock:
        deadline = time.monotonic() + _PATIENCE
        while not _take(lock):
            if time.monotonic() > deadline:
                raise SettingError(
                    f"Another phonegame is using {folder}: "
                    "stop it, or set PHONEGAME_DATA_DIR to another folder."
                )
            time.sleep(0.05)
        lock.truncate(0)
        yield lock


def announce(lock: IO[str], url: str) -> None:
    lock.write(url)
    lock.flush()


def running_url(folder: Path) -> str | None:
    """The URL of the store that some process is running under this folder, if any is."""
    path = store_folder(folder) / "lock"
    with suppress(OSError), path.open() as lock:
        if not _take(lock, shared=True):
            return path.read_text() or None
    return None


def _take(lock: IO[str], *, shared: bool = False) -> bool:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(lock.fileno(), _LOCKED_BYTE, os.SEEK_SET)
        with suppress(OSError):
            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            return True
    else:
        import fcntl

        with suppress(BlockingIOError):
            fcntl.flock(lock, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
            return True
    return False
