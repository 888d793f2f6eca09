"""Runs `phonegame` commands as child processes, and starts again any that dies.

A child's settings are `env` and any `.env` in `folder`, never this process's own: a test
cannot pick up the operator's real account. No child outlives this process.
"""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Self

from phonegame.ops.child import Child

log = logging.getLogger(__name__)
_SETTINGS = ("TWILIO_", "PHONEGAME_", "REDIS_URL")
_REST_SECONDS = 1  # Between tries, for one that keeps failing by itself.


def one_of_each(port: int, host: str = "127.0.0.1") -> dict[str, list[str]]:
    """In the order to stop them: the worker last, to send what the others wrote."""
    web = ["web", "--host", host, "--port", str(port)]
    return {"web": web, "clock": ["clock"], "worker": ["worker"]}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def without_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}


class Supervisor:
    """Keeps some `phonegame` commands running.

    `commands` gives each child a name and its arguments. They stop in that order.
    """

    def __init__(
        self,
        env: Mapping[str, str],
        commands: Mapping[str, Sequence[str]],
        folder: Path,
        output: IO[Any] | None = None,
    ) -> None:
        env = without_settings() | dict(env)
        self._popen = {"env": env, "cwd": folder, "stdout": output, "stderr": output}
        self._commands = commands
        self._children: dict[str, Child] = {}
        self._due: dict[str, float] = {}  # When to start each that has ended.
        self._stopping = threading.Event()
        self._supervisor = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> Self:
        for name in self._commands:
            self._start(name)
        self._supervisor.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._supervisor.join()
        for child in self._children.values():
            child.stop()

    def _start(self, name: str) -> None:
        # -P: a file in `folder` must not stand in for a module.
        command = [sys.executable, "-P", "-m", "phonegame", *self._commands[name]]
        self._children[name] = Child(command, **self._popen)

    def _supervise(self) -> None:
        while not self._stopping.wait(0.05):
            for name in self._commands:
                self._start_if_ended(name)

    def _start_if_ended(self, name: str) -> None:
        if (code := self._children[name].exit_code) is None:
            return
        if name not in self._due:
            log.warning("%s ended with status %d; starting it again.", name, code)
            self._children[name].kill()
            self._due[name] = time.monotonic() + (_REST_SECONDS if code > 0 else 0)
        if time.monotonic() >= self._due[name]:
            del self._due[name]
            try:
                self._start(name)
            except OSError as error:
                log.error("Cannot start %s: %s.", name, error.strerror)
                self._due[name] = time.monotonic() + _REST_SECONDS
