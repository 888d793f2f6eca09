"""Real processes that a test can wait for, look at and kill."""

import http.client
import threading
import time
from contextlib import closing, suppress
from typing import Any

from phonegame.ops import supervisor

PATIENCE = 60  # Seconds.


class Supervisor(supervisor.Supervisor):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.failed = ""  # The last child to have ended with an error of its own.
        self._lock = threading.Lock()

    def pid(self, name: str) -> int:
        return self._children[name].pid

    def kill(self, name: str) -> None:
        """SIGKILL, as in a crash. It is started again at once."""
        with self._lock:
            self._children[name].kill()

    def _start_if_ended(self, name: str) -> None:
        with self._lock:
            super()._start_if_ended(name)
            if name in self._due:  # It is resting before another try.
                self.failed = name


def wait_until_healthy(processes: Supervisor, port: int) -> None:
    """Until /healthz passes on this port of loopback."""
    deadline, processes.failed = time.monotonic() + PATIENCE, ""
    while time.monotonic() < deadline:
        if processes.failed:
            raise RuntimeError(f"The {processes.failed} process cannot start: its log says why.")
        web = http.client.HTTPConnection("127.0.0.1", port, timeout=2)
        with closing(web), suppress(OSError, http.client.HTTPException):
            web.request("GET", "/healthz")
            if web.getresponse().status == http.HTTPStatus.OK:
                return
        time.sleep(0.05)
    raise RuntimeError(f"The web server, worker and clock were not up after {PATIENCE} s.")
