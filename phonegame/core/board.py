"""What a game's rules may touch: seats, options, cards and dice. Never a phone or a clock."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct, field

from phonegame.core.cards import Deck, OwnCard, listed
from phonegame.core.chance import Dice, Pile
from phonegame.core.language import SOURCE, language_for
from phonegame.core.markbook import Markbook
from phonegame.core.options import Options, Someone
from phonegame.core.points import Points
from phonegame.core.words import Canned, Verbatim, Words

Rank = TypeVar("Rank", int, float, tuple[float, ...])


class Seat(Struct, omit_defaults=True):
    """A score and a hand, held by one player or a team. It outlasts them, so they may return."""

    id: int
    name: str
    score: Points = 0
    hand: dict[int, int] = field(default_factory=dict)  # Number -> card, oldest first.
    kept: list[int] = field(default_factory=list)
    present: bool = True
    away: bool = False
    out: bool = False
    led: bool = False
    swapped: bool = False
    silent: bool = False  # It has yet to give an answer, in a game that minds.
    left: bool = False  # Nobody at the table has a claim to it, or had when the game ended.
    rounds_missed: int = 0  # Those that went by without being put to it.
    joker: int = 0  # The round that it has doubled.
    tiebreak: int = 0  # Among those who share the best score, more is better.

    @property
    def merit(self) -> tuple[float, ...]:
        """What seats are ordered by. More is better."""
        return (self.score, self.tiebreak)


class Match(Struct, omit_defaults=True):
    """One playing of one game. `phase` is one of that game's phase types."""

    seats: list[Seat]
    phase: Any = None
    round: int = 0
    added: Deck = Deck()
    rounds_played: int = 0  # A skipped one is not.
    last_played: int = 0
    struck: tuple[tuple[int, int], ...] = ()  # The round and key of each answer lately struck out.
    feats: dict[str, dict[int, int]] = field(default_factory=dict)  # Each one's counts, by seat.
    markbook: Markbook = field(default_factory=Markbook)

    def struck_keys(self, rounds_ago: int = 0) -> set[int]:
        return {key for number, key in self.struck if number == self.round - rounds_ago}

    def sat_out(self, seat: Seat) -> bool:
        """Whether it has missed over a third of the rounds, with its score standing still."""
        return 3 * seat.rounds_missed > self.rounds_played


@dataclass
class Board:
    """A match with its cards. For a view, the deck and `language` are those of the reader."""

    match: Match
    options: Options
    deck: Deck
    dice: Dice
    piles: dict[str, Pile]
    language: str = SOURCE
    translations: tuple[Deck, ...] = ()  # For `resolve`: the deck as each player has read it.
    at_table: "Board | None" = None  # For `resolve`: this board in the table's language.
    censor: Callable[[str], str] = str  # What a guest's words go through, on their way to a reader.

    @property
    def seats(self) -> list[Seat]:
        """The seats in play, in join order."""
        return [seat for seat in self.match.seats if seat.present]

    @property
    def contenders(self) -> list[Seat]:
        """The seats that may win. One that sat out may only if no other has a point."""
        scorers = [s for s in self.match.seats if s.score > 0 and not (s.left or s.out)]
        return [seat for seat in scorers if not self.match.sat_out(seat)] or scorers

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.match.seats if seat.id == seat_id)

    def named(self, option: Someone) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == self.options[option]), None)

    def say(self, words: Words) -> str:
        if isinstance(words, Verbatim):
            return self.censor(words.text)
        if isinstance(words, Canned):
            return language_for(self.language).say(words.message)
        card = getattr(self.deck, words.kind)[words.index]
        if isinstance(card, OwnCard):
            items = listed(dict(card.fields)[words.side]) or ("",)
            return items[words.item % len(items)]  # A translation may have fewer.
        return str(getattr(card, words.side) if words.side else card)

    def pile(self, name: str) -> Pile:
        return self.piles.setdefault(name, Pile())

    def draw(self, pile: str, size: int, held: Collection[int] = ()) -> int:
        """A card from a pile that cannot run dry, as `held` is less than all of it."""
        card = self.pile(pile).draw(size, self.dice, held)
        assert card is not None, f"every card of the {pile} pile is held"
        return card

    def left_of(self, seat_id: int, among: Sequence[Seat]) -> list[Seat]:
        """`among`, going left from a seat that need not be one of them. The away come last."""
        order = [seat.id for seat in self.match.seats]
        start = order.index(seat_id) + 1
        return sorted(among, key=lambda s: (s.away, (order.index(s.id) - start) % len(order)))

    def next_lead(self, last: int, among: Sequence[Seat], *, skipped: bool) -> Seat:
        """The seat to the left of `last`. A skipped card does not use up a turn."""
        again = skipped and self.seat(last) in among
        return self.seat(last) if again else self.left_of(last, among)[0]

    def pass_lead(self, lead: int, among: Sequence[Seat]) -> bool:
        """Note that `lead` has had its turn; say whether that completes a lap of `among`."""
        self.seat(lead).led = True
        if among and not self.left_of(lead, among)[0].led:
            return False
        for seat in self.match.seats:
            seat.led = False
        return True


def leaders(seats: Sequence[Seat]) -> tuple[int, ...]:
    best = max((seat.merit for seat in seats), default=())
    return tuple(seat.id for seat in seats if seat.merit == best)


def places(ranks: Iterable[Rank]) -> dict[Rank, int]:
    """The place of each rank, from 1 for the greatest. Equals share one; the next is left out."""
    placed: dict[Rank, int] = {}
    for place, rank in enumerate(sorted(ranks, reverse=True), 1):
        placed.setdefault(rank, place)
    return placed


def most_voted(votes: dict[int, int], weights: dict[int, int] | None = None) -> tuple[int, ...]:
    """The keys with most votes. A vote weighs 10 unless `weights` says otherwise."""
    totals: dict[int, int] = {}
    for seat, key in votes.items():
        totals[key] = totals.get(key, 0) + (weights or {}).get(seat, 10)
    most = max(totals.values(), default=0)
    return tuple(sorted(key for key, total in totals.items() if total == most))


def settled(best: tuple[int, ...], audience: dict[int, int]) -> tuple[int, ...]:
    """The audience's one favourite among tied keys, or else the tie as it was.

    Where no player voted, every key is tied.
    """
    votes = {key: count for key, count in audience.items() if key in best or not best}
    most = max(votes.values(), default=0)
    favourites = tuple(key for key, count in votes.items() if count == most)
    return favourites if len(favourites) == 1 else best
