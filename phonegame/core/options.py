"""What an owner can SET. Each option knows its default and how to read and write a value."""

import re
from collections.abc import Mapping
from typing import Any, Generic, Literal, TypeVar, overload

from msgspec import Struct, field

Value = int | str
W = TypeVar("W", bound=str)

MINUTE, HOUR, DAY = 60, 3600, 86400
SLOW_PLAY = 10 * MINUTE  # A window that is longer than this is slow play.
SLOWEST = 3 * DAY

_UNITS = {"SECONDS": 1, "SECS": 1, "MINUTES": MINUTE, "MINS": MINUTE}
_UNITS |= {"HOURS": HOUR, "HRS": HOUR, "DAYS": DAY}


class Number(Struct, frozen=True):
    """A number from `low` to `high`. `special` names the values outside that range, such as OFF.

    A `live` option may change in mid-game.
    """

    name: str
    default: int
    low: int
    high: int
    special: Mapping[str, int] = field(default_factory=dict)
    live: bool = False

    @property
    def off(self) -> bool:
        """Whether 0 is allowed, under whatever name."""
        return 0 in self.special.values()

    def read(self, text: str) -> int | None:
        if text.upper() in self.special:
            return self.special[text.upper()]
        digits = text.upper().removesuffix("SECONDS").removesuffix("S").strip()
        if not digits.isdecimal() or len(digits) > 8:
            return None
        return int(digits) if self.allows(int(digits)) else None

    def allows(self, value: int) -> bool:
        return self.low <= value <= self.high or value in self.special.values()

    def written(self, value: int) -> str:
        return next((word for word, meant in self.special.items() if meant == value), str(value))


class Seconds(Number, frozen=True):
    """A length of time, which may be written in any unit. A `slow` one allows slow play too."""

    slow: bool = False

    def read(self, text: str) -> int | None:
        written = re.fullmatch(r"(AN? |\d{1,6}(?:[.,]\d)?) ?([A-Z]+)", text.upper())
        if written is None:
            return Number.read(self, text)
        count = 1.0 if written[1].startswith("A") else float(written[1].replace(",", "."))
        unit = next((size for name, size in _UNITS.items() if name.startswith(written[2])), 0)
        return round(count * unit) if unit and self.allows(round(count * unit)) else None

    def allows(self, value: int) -> bool:
        return Number.allows(self, value) or (self.slow and SLOW_PLAY < value <= SLOWEST)

    def written(self, value: int) -> str:
        for name in ("DAYS", "HOURS", "MINUTES") if value > SLOW_PLAY else ():
            count, rest = divmod(value, _UNITS[name])
            if count > 1 and not rest:
                return f"{count} {name}"
        return Number.written(self, value)


class Word(Struct, Generic[W], frozen=True):
    """One of a few words. The first is the default."""

    name: str
    words: tuple[W, ...]
    live: bool = False
    conferring: str = ""  # The one, if any, that has people talk to each other from afar.

    @property
    def default(self) -> W:
        return self.words[0]

    def read(self, text: str) -> W | None:
        return next((word for word in self.words if word == text.upper()), None)


class Switch(Word[str], frozen=True):
    """OFF or ON."""

    words: tuple[str, ...] = ("OFF", "ON")


class Someone(Struct, frozen=True):
    """A player, set by name and kept by id; 0 leaves it to the game."""

    name: str
    default: int = 0
    live: bool = False


Option = Number | Word[Any] | Someone


class Options(Struct, frozen=True):
    """The values in force at a table, looked up by their options: `options[TIME]`."""

    values: Mapping[str, Value] = field(default_factory=dict)  # Those that are not the default.

    @overload
    def __getitem__(self, option: Switch) -> bool: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, option: Word[W]) -> W: ...
    @overload
    def __getitem__(self, option: Number | Someone) -> int: ...
    def __getitem__(self, option: Option) -> Value:
        value = self.values.get(option.name, option.default)
        return value == "ON" if isinstance(option, Switch) else value

    def unless_slow(self, time: Seconds, usual: int) -> int:
        """`usual` seconds; but in slow play, every Ask has the `time` that was set."""
        return self[time] if self[time] > SLOW_PLAY else usual


OFF = {"OFF": 0}
OWN_TEAMS = -1  # For a game's `teams` option: players start and name their own.

PACE = Seconds("PACE", 5, 1, 30, live=True)
TEXTS: Word[Literal["NORMAL", "ALL", "FEW"]] = Word("TEXTS", ("NORMAL", "ALL", "FEW"), live=True)
SWAP = Switch("SWAP")  # For a game with `swap`: each player may have one fresh hand.
FAMILY = Switch("FAMILY")
FAMILY_PACK = "family"  # What that has each game start with.
FILTER = Switch("FILTER", ("ON", "OFF"), live=True)  # Of obscenities, in guests' own words.
TABLE_OPTIONS: tuple[Option, ...] = (PACE, TEXTS, FAMILY, FILTER)
