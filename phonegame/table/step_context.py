"""A table at one moment, with its cards to hand and a record of what happens to it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeVar

from phonegame.core import word_filter
from phonegame.core.ask import Ask, Rest, is_ballot
from phonegame.core.board import Board
from phonegame.core.cards import Deck, Pack
from phonegame.core.events import Event, Overrun
from phonegame.core.language import SOURCE
from phonegame.core.markbook import Payments
from phonegame.core.options import FILTER, PACE, TEXTS, Number, Options, Someone
from phonegame.core.profile import Profile
from phonegame.table.records import Record, Scored
from phonegame.table.state import Player, Table, decode, encode

T = TypeVar("T")

LAST_RESULT_STANDS = 10  # Seconds before a screen shows the winners, when the pace is manual.


class DeckSource(Protocol):
    """Where a table gets its cards."""

    allow_adult: bool
    at_a_party: bool

    def packs(self) -> list[Pack]:
        """What is on offer now."""

    def unread(self) -> set[str]:
        """The names of packs that will be on offer once they have been read."""

    def deck(self, pins: tuple[str, ...], language: str = "") -> Deck:
        """The cards of the packs with these digests, whatever has become of their files.

        With a language, the same cards at the same indexes, translated where they can be.
        """

    def translations(self, pins: tuple[str, ...]) -> tuple[str, ...]:
        """More pins, for the translations that these packs have now. Each has a colon in it."""

    def keep(self, deck: Deck) -> str:
        """A pin for cards that are in no one pack."""


def _always_day(identity: str, moment: float) -> float:
    return moment


def _none_seen(table: Table) -> list[str]:
    return []


@dataclass
class StepContext:
    """A table, the time, and the events so far.

    `down_at` is when the service was last known to be down.
    """

    table: Table
    decks: DeckSource
    now: float
    down_at: float = 0.0
    events: list[Event] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # To be added to the table's results.
    profiles: Mapping[str, Profile] = field(default_factory=dict)  # By channel.
    backlogs: Mapping[str, float] = field(default_factory=dict)  # Seconds that a new text waits.
    overrun: Callable[["StepContext"], Overrun | None] | None = None  # Weighs a game's cost.
    morning: Callable[[str, float], float] = _always_day  # A phone's first daytime from a moment.
    seen_cards: Callable[[Table], list[str]] = _none_seen  # By its host's tables.
    actor: int = 0  # The player whose text or call this step answers.
    more_to_come: bool = False  # Other inputs follow at this same moment, before any commit.
    waited: float = 0.0  # Seconds since this input came. Its player is timed by that moment.
    unsettled: bool = False  # Some of them have left it to a later one to see what is due.
    # What is dear to work out for a crowd, and holds while only answers and receipts come.
    kept: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def copy(self) -> "StepContext":
        """For trying a step, which then changes nothing here."""
        return replace(self, table=decode(encode(self.table)), events=[], records=[])

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def keep(self, name: Hashable, work_out: Callable[[], T]) -> T:
        key = name, self.table.asks, self.table.wait is None
        if key not in self.kept:
            self.kept[key] = work_out()
        value: T = self.kept[key]
        return value

    def note(self, paid: Payments) -> None:
        """Add to the results what was scored for questions that had closed already."""
        self.records += [Scored(number, points=points) for number, points in paid.items() if points]

    def profile(self, player: Player) -> Profile:
        return self.profiles.get(player.channel) or Profile()

    @property
    def board(self) -> Board:
        """What the rules play on: the cards as they were written."""
        return self.board_in("")

    @property
    def marking_board(self) -> Board:
        """The same board, with the cards as each player has read them."""
        board, table = self.board, self.table
        read = sorted({player.language for player in table.people})
        board.translations = tuple(self.decks.deck(table.pins, language) for language in read)
        board.at_table = replace(self.board_in(table.language), censor=board.censor)
        return board

    def board_in(self, language: str) -> Board:
        """The same board, for showing to a reader of this language."""
        table = self.table
        deck = self.decks.deck(table.pins, language) if table.pins else Deck()
        values = dict(table.chosen.values)
        for option in table.game.options:
            if isinstance(option, Someone) and (player := table.player(table.chosen[option])):
                values[option.name] = player.seat or 0  # The rules know seats, not players.
        piles = table.piles.get(self.stack, {})
        board = Board(table.match, Options(values), deck, table.dice, piles, language or SOURCE)
        if language and table.chosen[FILTER]:
            board.censor = self._without_obscenities
        return board

    def _without_obscenities(self, text: str) -> str:
        return word_filter.masked(text, *self.languages, obscene=True)

    @property
    def languages(self) -> tuple[str, ...]:
        """Those in which guests may have written here."""
        players = self.table.players
        return self.keep("languages", lambda: tuple(sorted({each.language for each in players})))

    @property
    def pace(self) -> int:
        """How many seconds a result stands, where no owner moves it on."""
        return self.chosen_pace or LAST_RESULT_STANDS

    @property
    def chosen_pace(self) -> int | None:
        """The seconds that PACE is set to. None: a result stands until the owner moves on."""
        option = self.table.game.all_options[PACE.name]
        assert isinstance(option, Number)
        return self.table.chosen[option] or None

    @property
    def stack(self) -> str:
        """Names the piles of this game with these packs, which outlast the game."""
        packs = (pin[:8] for pin in self.table.pins if ":" not in pin)
        return ":".join((self.table.game_name, *packs))

    @property
    def ask(self) -> Ask:
        return self.ask_in("")

    def ask_in(self, language: str) -> Ask:
        """The open Ask, as a reader of this language has it."""
        if self.table.wait is None or self.table.wait.show:
            return Rest()
        ask = self.table.game.ask(self.board_in(language), self.table.match.phase)
        struck = self.table.match.struck_keys()
        return ask.without(struck) if struck and is_ballot(ask) else ask

    def standing_ask(self, language: str = "") -> Ask:
        """`ask_in`, for reading and checking an answer, which cannot change it."""
        return self.keep(("ask", language), lambda: self.ask_in(language))

    @property
    def on_screen(self) -> bool:
        """Whether a screen, and not texts, carries what is public."""
        table = self.table
        return self.now < table.screen_until and table.chosen[TEXTS] == "FEW" and not table.slow

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.table.players if not player.gone)

    def asked(self, ask: Ask) -> list[Player]:
        seats = set(ask.seats)
        return [player for player in self.table.present if player.seat in seats]
