"""A Redis server of our own, for an operator who has none.

It listens only on a Unix socket in a folder that no other user can enter, and writes each change
to disk before it replies. A lock, which the server itself inherits, keeps a second one off the
same files.
"""

import logging
import math
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

from redis.exceptions import BusyLoadingError, ResponseError

from phonegame.config import SettingError
from phonegame.ops import folder_lock
from phonegame.ops.child import Child
from phonegame.store.connection import AWAY, connect

_LONGEST_SOCKET_PATH = 100  # The kernel's limit is 104 bytes on macOS, 108 on Linux.
_START_SECONDS = 20
_REST_SECONDS = 1  # Between tries, for a server that keeps dying.
_STEADY_SECONDS = 5  # One that has run this long is taken to be well again.
_ROOM_NEEDED = 256 * 1024

log = logging.getLogger(__name__)


def program() -> str | None:
    if sys.platform == "win32":  # No Redis there has Unix sockets. REDIS_URL can name one.
        return None
    return shutil.which("redis-server") or shutil.which("valkey-server")


def too_old(version: str) -> str:
    """Why this Redis will not do, given any text that holds its version; empty if it will."""
    found = re.search(r"(\d+)\.(\d+)\.\d+", version)
    if found and (int(found[1]), int(found[2])) < (6, 2):
        return f"Redis {found[0]} is too old, as phonegame needs 6.2 or later"
    return ""


def installed_version() -> str:
    """What the program says of itself; empty if there is none that runs."""
    with suppress(OSError):
        if server := program():
            return subprocess.run([server, "--version"], capture_output=True, text=True).stdout
    return ""


def disk_trouble(folder: Path) -> str:
    """Why a server under this folder could not write; empty if it could.

    It is found by trying, as the server's own log is on the same disk.
    """
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_ROOM_NEEDED))
    except OSError as error:
        return f"Games cannot be saved ({error.strerror}): make room on PHONEGAME_DATA_DIR's disk"
    return ""


class PrivateRedis:
    """A Redis server that lives as long as its `with` block.

    `with PrivateRedis(folder) as url`. Inside, `kill` and `start` keep the same URL.
    """

    url: str

    def __init__(self, folder: Path, *, persistent: bool = True) -> None:
        self._folder = folder_lock.store_folder(folder)
        self._persistent = persistent
        self._tried, self._complaint = -math.inf, ""

    def __enter__(self) -> str:
        with ExitStack() as stack:
            try:
                self._lock = stack.enter_context(folder_lock.locked(self._folder.parent))
                self._socket = self._folder / "socket"
                if len(bytes(self._socket)) > _LONGEST_SOCKET_PATH:
                    short = tempfile.TemporaryDirectory(prefix="phonegame-", dir="/tmp")
                    self._socket = Path(stack.enter_context(short)) / "socket"
                self.url = f"unix://{quote(str(self._socket))}"
                folder_lock.announce(self._lock, self.url)
                self.start()
            except OSError as error:
                raise SettingError(f"Cannot run Redis in {self._folder}: {error}.") from None
            self._held = stack.pop_all()
        return self.url

    def __exit__(self, *_: object) -> None:
        with self._held:
            self._child.stop()

    @property
    def alive(self) -> bool:
        return self._child.exit_code is None

    @property
    def pid(self) -> int:
        return self._child.pid

    def tend(self) -> None:
        """Call often. A server that has died is started again, as soon as it has room to write."""
        since = time.monotonic() - self._tried
        if self.alive:
            if self._complaint and since > _STEADY_SECONDS:
                log.info("Redis is back.")
                self._complaint = ""
        elif since >= _REST_SECONDS:
            self._tried = time.monotonic()
            self._restart()

    def start(self) -> None:
        """Returns once the server has loaded its data."""
        if not (server := program()):
            raise SettingError(
                "No Redis: install one (`apt install redis-server`, `brew install redis` "
                "or `dnf install valkey`), or set REDIS_URL."
            )
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "save": "",
            "appendonly": "yes" if self._persistent else "no",
            "appendfsync": "always",
            "aof-use-rdb-preamble": "no",  # So that a party can read its log without it.
        }
        command = [server, *(word for name in options for word in (f"--{name}", options[name]))]
        with (self._folder / "log").open("w") as output:
            self._child = Child(
                command,
                cwd=self._folder,
                stdout=output,
                stderr=output,
                pass_fds=[self._lock.fileno()],
            )
        try:
            self._await_ready()
        except BaseException:
            self.kill()
            raise

    def compact(self) -> None:
        """Have it write its log afresh: short, all in commands, and without what was erased."""
        with connect(self.url) as client, suppress(ResponseError):  # It may be doing so already.
            client.bgrewriteaof()

    def kill(self) -> None:
        self._child.kill()

    def _restart(self) -> None:
        self.kill()
        if trouble := disk_trouble(self._folder):
            return self._complain(f"{trouble}. Play waits until then.")
        if self._child.exit_code == -signal.SIGXFSZ:
            self._complain("Games cannot be saved (File too large): raise `ulimit -f`.")
        elif not self._complaint:
            self._complain("Redis died; starting it again.")
        try:
            return self.start()
        except (OSError, SettingError):
            return self._complain(f"Redis does not start: {self._folder / 'log'} says why.")

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            log.warning("%s", complaint)
            self._complaint = complaint

    def _await_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        with connect(self.url) as client:
            while self.alive and time.monotonic() < deadline:
                try:
                    client.ping()
                    return
                except BusyLoadingError:
                    deadline = time.monotonic() + _START_SECONDS
                except AWAY:
                    pass
                time.sleep(0.01)
        why = disk_trouble(self._folder) or f"{self._folder / 'log'} says why"
        raise SettingError(f"Redis did not start: {why}.")
