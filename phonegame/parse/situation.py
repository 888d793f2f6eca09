"""What the sender of a text is in the middle of, as far as it bears on what they mean."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from phonegame.core.ask import Ask, Item
from phonegame.core.language import SOURCE, Language, language_for
from phonegame.parse.normalize import fold
from phonegame.parse.vocabulary import Vocabulary, vocabulary_for

Moment = Literal["cold", "lobby", "playing", "paused", "over"]


@dataclass(frozen=True)
class Situation:
    """What a text's sender is in the middle of. By default, a phone that is at no table."""

    language: Language = field(default_factory=lambda: language_for(SOURCE))
    moment: Moment = "cold"
    game: str = ""
    ask: Ask | None = None
    ask_id: int = 0
    seat: int | None = None
    answered: bool = False
    recent: tuple[Item, ...] = ()  # What the table is looking at, for one who is not asked.
    owner: bool = False
    alone: bool = True  # No other person is at the table.
    code: str = ""  # The table's.
    name: str = ""  # Their own.
    missing: int = 0  # How many more players the lobby needs.
    unnamed: bool = False  # We have asked for their name.
    pending: str = ""  # The command that we have asked whether they meant.
    names: tuple[str, ...] = ()  # Everyone at the table.
    teams: tuple[str, ...] = ()  # Those that have a name.
    options: tuple[str, ...] = ()  # What SET can change.
    adding: bool = False  # ADD would add a card.
    hosted: bool = False  # The game has a quizmaster.
    jokers: bool = False  # They are in play.
    guessing: bool = False  # A question that took words or a number has just closed.
    was_writing: bool = False  # They were asked for a line until a moment ago.

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for(self.language)

    @property
    def asked(self) -> bool:
        return self.ask is not None and self.seat in self.ask.seats

    @cached_property
    def facts(self) -> frozenset[str]:
        """What a wish's `when` may require."""
        conditions = {
            "seated": self.moment != "cold",
            "started": self.moment in ("playing", "paused"),
            "owner": self.owner,
            "hosted": self.hosted,
            "guest": not self.owner,
            "due": self.asked and not self.answered,
            "answered": self.asked and self.answered,
        }
        return frozenset([self.moment, self.game, *(k for k, holds in conditions.items() if holds)])

    def player(self, words: str) -> str | None:
        """The one name at the table that is these words, or begins with them."""
        wanted = fold(words)
        exact = [name for name in self.names if fold(name) == wanted]
        found = exact or [name for name in self.names if fold(name).startswith(f"{wanted} ")]
        return found[0] if len(found) == 1 else None
