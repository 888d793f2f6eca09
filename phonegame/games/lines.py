"""What QUIP and BLUFF share: lines that guests write, and the ballot made from them."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from phonegame.core.board import Board, Seat
from phonegame.core.scene import Entry, voters
from phonegame.core.words import Words

READY_CHOICES = 3


class Line(Struct, frozen=True):
    """One item of a ballot. Several seats may have written it, or none."""

    words: Words
    authors: tuple[int, ...] = ()


Ballot = tuple[Line, ...]


def gathered(
    given: dict[int, Words], ready: dict[int, tuple[Words, ...]], gist: Callable[[Words], object]
) -> list[Line]:
    """One line for each `gist`.

    A seat in `ready` that gave none gets one of those, unused if it can be.
    """
    lines: dict[object, Line] = {}

    def add(seat: int, words: Words) -> None:
        same = lines.get(gist(words), Line(words))
        lines[gist(words)] = Line(same.words, (*same.authors, seat))

    for seat, words in given.items():
        add(seat, words)
    for seat, offered in ready.items():
        if seat not in given:
            add(seat, min(offered, key=lambda words: gist(words) in lines))
    return list(lines.values())


def ready_for(place: int, stock: Sequence[Words]) -> tuple[Words, ...]:
    """A few of a card's ready lines. Neighbours start at different ones."""
    start = place % len(stock)
    return (*stock[start:], *stock[:start])[:READY_CHOICES]


def key_of(ballot: Ballot, seat: Seat) -> int | None:
    return next((key for key, line in enumerate(ballot, 1) if seat.id in line.authors), None)


def unsigned(ballot: Ballot, shown: Callable[[Words], str]) -> tuple[Entry, ...]:
    texts = (shown(line.words) for line in ballot)
    return tuple(Entry(key, text, (text,), written=True) for key, text in enumerate(texts, 1))


def signed(
    ballot: Ballot, shown: Callable[[Words], str], votes: dict[int, int], won: Sequence[int]
) -> tuple[Entry, ...]:
    return tuple(
        replace(
            entry,
            seat=next(iter(line.authors), None),
            with_seats=line.authors[1:],
            voters=voters(votes, entry.key),
            won=entry.key in won,
        )
        for entry, line in zip(unsigned(ballot, shown), ballot, strict=True)
    )


def award(board: Board, points: dict[int, int]) -> dict[int, int]:
    """Add these to the scores. Returns those that are not zero."""
    for seat, gain in points.items():
        board.seat(seat).score += gain
    return {seat: gain for seat, gain in points.items() if gain}
