"""What a page's button or form sends: a command word, and then whatever was in its boxes.

A text is searched for what its writer meant. A box holds exactly that, so it is never read.
"""

import re
from collections.abc import Callable

from phonegame.core import commands as c
from phonegame.games import all_games
from phonegame.parse import commands
from phonegame.parse.normalize import tidy
from phonegame.parse.situation import Situation


def read(line: str, situation: Situation) -> c.Command:
    """A command, even while a text with the same words would be an answer."""
    word, _, typed = " ".join(line.split()).partition(" ")
    boxed = _BOXES[word](typed, situation) if typed and word in _BOXES else None
    return boxed or commands.command(" ".join(tidy(line).split()), situation) or c.Unclear()


def _join(typed: str, _: Situation) -> c.Command | None:
    code, _space, name = typed.partition(" ")
    return c.Join(code, name) if re.fullmatch("[0-9]{4,6}", code := tidy(code)) else None


def _new(typed: str, _: Situation) -> c.Command | None:
    game, _space, name = typed.partition(" ")
    return c.New(game, name) if game in all_games() else None


def _name(typed: str, situation: Situation) -> c.Command:
    """The owner's form for renaming another puts a name from its menu, and " = ", first."""
    known = (*situation.names, *situation.teams) if situation.owner else ()
    whom = max((name for name in known if typed.startswith(f"{name} = ")), key=len, default="")
    return c.Rename(typed.removeprefix(f"{whom} = ") if whom else typed, whom)


def _team(typed: str, _: Situation) -> c.Command:
    return c.Team(int(typed)) if re.fullmatch("[0-9]{1,3}", typed) else c.Team(name=typed)


_AS_IN_A_TEXT = ("ACCEPT", "REJECT", "ANSWER", "KICK", "UNKICK", "MOVE", "OWNER")
_BOXES: dict[str, Callable[[str, Situation], c.Command | None]] = {
    "JOIN": _join,
    "NEW": _new,
    "NAME": _name,
    "TEAM": _team,
    "ADD": lambda typed, situation: c.Add(typed) if not situation.hosted else None,
} | {word: commands.WITH_WORDS[word] for word in _AS_IN_A_TEXT}
