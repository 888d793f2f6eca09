"""A quizmaster's corrections: rulings, awards, answers entered for others, and taking them back.

Each check comes before any change.
"""

import math
import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from phonegame.core import marking
from phonegame.core.ask import Reply, key_for
from phonegame.core.board import Board
from phonegame.core.markbook import Correction, Given, Group, MarkedQuestion, Payments, Verdict
from phonegame.core.points import Points
from phonegame.core.refusal import Refusal, Why
from phonegame.core.scene import Ruling
from phonegame.core.words import Verbatim
from phonegame.games.quiz import scenes, scoring
from phonegame.games.quiz.marker import Marker

MOST_UNDONE = 100


def rule(board: Board, verdict: Verdict, words: str, question: int = 0) -> Ruling:
    """`words` are an answer, or its number after #. The latest question is tried first."""
    marked, meant = _find(board, words, question)
    if not (changing := [at for at in meant if marked.groups[at].verdict != verdict]):
        why = Why.ALREADY_RIGHT if verdict == "right" else Why.ALREADY_WRONG
        raise Refusal(why, number=marked.number)
    _remember(board, Correction(marked.number, {at: marked.groups[at].verdict for at in changing}))
    return _change(board, marked, dict.fromkeys(changing, verdict))


def award(board: Board, seat: int, points: Points) -> None:
    _remember(board, Correction(seat=seat, points=points))
    scoring.pay(board, {seat: points})


def undo(board: Board) -> Ruling | Correction:
    """The ruling that is back in force, or the award that is no more."""
    book = board.match.markbook
    if not book.corrections:
        raise Refusal(Why.NOTHING_TO_UNDO)
    last, book.corrections = book.corrections[-1], book.corrections[:-1]
    if marked := book.question(last.question):
        return _change(board, marked, last.verdicts)
    scoring.pay(board, {last.seat: -last.points})
    return last


def closed(board: Board, question: int) -> MarkedQuestion:
    if (marked := board.match.markbook.question(question)) is None:
        raise Refusal(Why.NO_SUCH_QUESTION, number=question)
    return marked


def enter(board: Board, marked: MarkedQuestion, seat: int, reply: Reply) -> Payments:
    """Give a seat another answer to a closed question. Any ruling on that answer holds for it."""
    marker = Marker(board, marked.card)
    groups = [_without(group, seat) for group in marked.groups]
    for new in marker.groups({seat: reply}):
        at = next((at for at, old in enumerate(groups) if _is_same(old, new)), len(groups))
        old = groups[at] if at < len(groups) else replace(new, given=())
        groups[at : at + 1] = [replace(old, given=(*old.given, *new.given))]
    if marker.card.kind in ("number", "tiebreak"):
        groups = marker.ranked([(group, _guess(group)) for group in groups])
    if marked.lateness is not None and seat not in marked.lateness:
        usual = scoring.usual_lateness(marked.lateness.values())
        marked = replace(marked, lateness=marked.lateness | {seat: usual})
    owed = tuple(other for other in marked.owed if other != seat)
    return scoring.record(board, replace(marked, groups=tuple(groups), owed=owed))


def _remember(board: Board, correction: Correction) -> None:
    book = board.match.markbook
    book.corrections = (*book.corrections, correction)[-MOST_UNDONE:]


def _change(board: Board, marked: MarkedQuestion, verdicts: dict[int, Verdict]) -> Ruling:
    groups = tuple(
        replace(group, verdict=verdicts.get(at, group.verdict))
        for at, group in enumerate(marked.groups)
    )
    paid = scoring.record(board, replace(marked, groups=groups))
    first = groups[min(verdicts)]
    text = scenes.text_of(board, marked, first.given[0]) if first.given else ""
    return Ruling(marked.number, text, first.verdict, paid.get(marked.number, {}))


def _find(board: Board, words: str, question: int) -> tuple[MarkedQuestion, list[int]]:
    """One who names an answer exactly does not mean its near neighbours too."""
    questions = [closed(board, question)] if question else board.match.markbook.questions
    ruled = [q for q in questions if board.deck.questions[q.card].kind not in ("poll", "tiebreak")]
    if not ruled:
        raise Refusal(Why.NOTHING_TO_RULE_ON)
    ruled.sort(key=lambda q: (not q.needs_quizmaster, q.number * (1 if q.needs_quizmaster else -1)))
    for at, marked in enumerate(ruled):
        for matches in _ways_to_name(board, marked, words, in_hand=at == 0):
            groups = enumerate(marked.groups)
            if meant := [at for at, group in groups if any(matches(at, g) for g in group.given)]:
                return marked, meant
    raise Refusal(Why.NO_SUCH_ANSWER)


def _ways_to_name(
    board: Board, marked: MarkedQuestion, words: str, *, in_hand: bool
) -> Iterator[Callable[[int, Given], bool]]:
    """The strictest first. Only for the question `in_hand` will a letter, slip or number do."""

    def text(given: Given) -> str:
        typed = given.words.text if isinstance(given.words, Verbatim) else ""
        return typed if given.words else scenes.text_of(board, marked, given)

    number = re.fullmatch(r"(#?) ?([0-9]{1,4})", words)
    if not (number and number[1]):
        letters = re.sub(r"[ ,]", "", words.upper()) if in_hand else ""
        keys = tuple(map(key_for, letters)) if re.fullmatch("[A-F]{1,6}", letters) else None
        yield lambda _, given: given.keys == keys
        yield lambda _, given: text(given) == words
        yield lambda _, given: marking.gist(text(given)) == marking.gist(words)
        if in_hand:
            yield lambda _, given: marking.mark(words, [text(given)]) == "right"
    if number and in_hand and (number[1] or board.deck.questions[marked.card].takes_words):
        yield lambda at, _: at + 1 == int(number[2])


def _without(group: Group, seat: int) -> Group:
    given = (replace(g, seats=tuple(s for s in g.seats if s != seat)) for g in group.given)
    return replace(group, given=tuple(each for each in given if each.seats))


def _is_same(old: Group, new: Group) -> bool:
    def gist(given: Given) -> object:
        return marking.gist(given.words.text) if isinstance(given.words, Verbatim) else given.keys

    return any(gist(given) == gist(new.given[0]) for given in old.given)


def _guess(group: Group) -> float:
    """One that has been erased or replaced is as far off as can be."""
    words = group.given[0].words if group.given else None
    return float(words.text) if isinstance(words, Verbatim) else math.inf
