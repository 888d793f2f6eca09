"""What a channel may add to `phonegame setup` and `phonegame doctor`, in its own `admin.py`."""

import time
from collections.abc import Callable, Iterator
from typing import Literal, Protocol

from phonegame.config import Settings

# "check" is for what may well be wrong, but only the operator can find out.
Findings = Iterator[tuple[Literal["ok", "note", "check", "FAIL"], str]]


class Console(Protocol):
    """The operator's terminal. `attended` is whether someone seems to be at it."""

    attended: bool

    def say(self, text: str) -> None: ...

    def confirm(self) -> None:
        """Ask whether to make the change just described. If not, the command ends here."""


class Admin(Protocol):
    """An `admin.py`. Either function may raise a SettingError that says what to mend.

    It may also have `discover(settings)`, for settings that only its provider knows. That returns
    them by name, quickly, and never fails.
    """

    def set_up(self, settings: Settings, console: Console) -> None:
        """Make the provider ready, showing any change first."""

    def check(self, settings: Settings, console: Console) -> Findings:
        """Change nothing, and send no text."""


def wait_for(condition: Callable[[], object], seconds: float, every: float = 0.1) -> bool:
    """Returns whether it came in time."""
    give_up = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < give_up:
        time.sleep(every)
    return bool(met)
