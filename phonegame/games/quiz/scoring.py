"""What marked answers earn. Each seat's score is its awards, and all that it is shown to earn."""

from collections.abc import Collection
from statistics import median

from msgspec.structs import replace

from phonegame.core.board import Board, leaders, places
from phonegame.core.cards import Question
from phonegame.core.markbook import MarkedQuestion, Payments
from phonegame.core.points import Points, in_halves

SPEED_POINTS = 1000


def right_items(card: Question, marked: MarkedQuestion) -> dict[int, int]:
    """How many right answers each seat has: one, but for a list. No item counts twice."""
    found: dict[int, set[int]] = {}
    for at, group in enumerate(marked.groups):
        for seat in group.seats if group.verdict == "right" else ():
            found.setdefault(seat, set()).add(-group.item or at)
    return {seat: min(len(items), len(card.items) or 1) for seat, items in found.items()}


def earned(board: Board, marked: MarkedQuestion) -> dict[int, Points]:
    if not marked.shown:
        return {}
    card = board.deck.questions[marked.card]
    worth = card.points if card.kind == "open" else card.worth  # There, the quizmaster accepts.
    jokers = {seat.id for seat in board.match.seats if seat.joker == marked.round}
    points: dict[int, Points] = {}
    for seat, count in right_items(card, marked).items():
        share = in_halves(worth * count / (len(card.items) or 1))
        if marked.lateness is not None:
            share = round(SPEED_POINTS * share * (1 - marked.lateness.get(seat, 0) / 2))
        if share:
            points[seat] = in_halves(2 * share) if seat in jokers else share
    return points


def usual_lateness(timed: Collection[float]) -> float:
    """An answer that has no time of its own, as one on paper has not, takes the room's median."""
    return median(timed) if timed else 0.5


def record(board: Board, marked: MarkedQuestion) -> Payments:
    """Put it in the markbook, and change the scores by as much as that changes what it earns."""
    book = board.match.markbook
    was = book.question(marked.number)
    before, after = earned(board, was) if was else {}, earned(board, marked)
    book.put(marked)
    changes = {seat: in_halves(after.get(seat, 0) - before.get(seat, 0)) for seat in before | after}
    changes = {seat: change for seat, change in changes.items() if change}
    pay(board, changes)
    return {marked.number: changes} if changes else {}


def show_held(board: Board) -> Payments:
    """Whatever is still in doubt counts as wrong, and can yet be accepted."""
    paid: Payments = {}
    for marked in board.match.markbook.held:
        paid |= record(board, replace(marked, shown=True))
    return paid


def pay(board: Board, points: dict[int, Points]) -> None:
    for seat in board.match.seats:
        seat.score = in_halves(seat.score + points.get(seat.id, 0))
    _break_ties(board)


def tied_in_the_lead(board: Board) -> tuple[int, ...]:
    first = leaders(board.contenders or board.seats)
    return first if len(first) > 1 else ()


def _break_ties(board: Board) -> None:
    """A tie-break stands only while all who share the best score are among those it was put to."""
    for seat in board.match.seats:
        seat.tiebreak = 0
    tied = tied_in_the_lead(board)
    asked = [each for each in board.match.markbook.questions if each.among and each.shown]
    while asked and not set(tied) <= set(asked[0].among):
        del asked[0]
    closeness = [{s: 1 / group.item for group in q.groups for s in group.seats} for q in asked]
    ranks = {seat: tuple(each.get(seat, 0.0) for each in closeness) for seat in tied}
    place = places(ranks.values())
    last = max(place.values(), default=0)
    for seat in board.match.seats:
        seat.tiebreak = last - place[ranks[seat.id]] if seat.id in ranks else 0
