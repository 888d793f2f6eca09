"""What CZAR and SPOT share: hands with fixed numbers, plays, and the ballot made from them."""

from collections.abc import Callable, Collection

from msgspec import Struct

from phonegame.core.ask import Item
from phonegame.core.board import Board, Seat
from phonegame.core.options import SLOW_PLAY, Seconds
from phonegame.core.scene import Entry, voters
from phonegame.core.words import Verbatim, Words

TIME = Seconds("TIME", 90, 5, SLOW_PLAY, live=True, slow=True)


class Play(Struct, frozen=True):
    """The cards that one seat has played.

    `numbers` are places in the seat's hand; `cards` is what they say.
    """

    seat: int
    numbers: tuple[int, ...]
    cards: tuple[Words, ...]


Ballot = tuple[Play, ...]


def in_hands(board: Board) -> set[int]:
    return {card for seat in board.match.seats for card in (*seat.hand.values(), *seat.kept)}


def discard_leavers_hands(board: Board) -> None:
    """Only between rounds: until then a leaver's play may be on the ballot."""
    for seat in board.match.seats:
        if not seat.present:
            seat.hand.clear()


def refill(
    board: Board, pile: str, size: int, hand_size: int, also_held: Collection[int] = ()
) -> None:
    """Deal round the table, one card at a time. Unplayed cards keep their numbers."""
    held = in_hands(board).union(also_held)
    for number in range(1, hand_size + 1):
        for seat in board.seats:
            if number not in seat.hand:
                card = board.pile(pile).draw(size, board.dice, held)
                if card is None:
                    return
                seat.hand[number] = card
                held.add(card)


def take_from_hand(board: Board, play: Play) -> list[int]:
    return [board.seat(play.seat).hand.pop(number) for number in play.numbers]


def unplayed(seat: Seat, ballot: Ballot, item: Callable[[int, int], Item]) -> tuple[Item, ...]:
    played = [number for play in ballot if play.seat == seat.id for number in play.numbers]
    return tuple(item(number, card) for number, card in seat.hand.items() if number not in played)


def key_of(ballot: Ballot, seat: Seat) -> int | None:
    return next((key for key, play in enumerate(ballot, 1) if play.seat == seat.id), None)


def entries(
    board: Board,
    ballot: Ballot,
    *,
    signed: bool,
    votes: dict[int, int] | None = None,
    won: Collection[int] = (),
) -> tuple[Entry, ...]:
    def entry(key: int, play: Play) -> Entry:
        cards = tuple(map(board.say, play.cards))
        author = play.seat if signed else None
        backers = voters(votes or {}, key)
        written = any(isinstance(card, Verbatim) for card in play.cards)
        return Entry(key, " / ".join(cards), cards, author, None, backers, key in won, (), written)

    return tuple(entry(key, play) for key, play in enumerate(ballot, 1))


def rounds_to_reach(score: int, seats: int) -> int:
    """Roughly how many evenly matched rounds pass before someone has won `score` of them."""
    return round(score * float(seats**0.71))
