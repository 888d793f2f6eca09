"""What the room may see of a quiz, and what only its quizmaster may."""

from collections.abc import Iterator

from msgspec.structs import replace

from phonegame.core import exhibit
from phonegame.core.ask import label
from phonegame.core.board import Board
from phonegame.core.cards import Question
from phonegame.core.markbook import Given, Group, MarkedQuestion
from phonegame.core.points import in_halves
from phonegame.core.scene import Entry, MarkedAnswer, MarkedAnswers, Marking, Scene, facts
from phonegame.core.words import Canned
from phonegame.games.quiz import running_order, scoring
from phonegame.games.quiz.options import ANSWERS, JOKER, SPEED
from phonegame.games.quiz.phases import Asking, Checking, Held, Phases, Reveal


def card_of(board: Board, phase: Phases) -> int:
    """One that has been marked stays the same, whatever is SET once the game is over."""
    marked = board.match.markbook.question(phase.position + 1)
    card = marked.card if marked else running_order.card_at(board, phase.order, phase.position)
    return card or 0


def is_last(board: Board, phase: Phases) -> bool:
    """Whether no question follows this one, as the scores stand."""
    if phase.position + 1 < running_order.length(board):
        return False
    spare = running_order.card_at(board, phase.order, phase.position + 1)
    return spare is None or not scoring.tied_in_the_lead(board)


def joker_round(board: Board, phase: Phases) -> int:
    """The round that a joker would double now; 0 once that round's first question has closed."""
    position = phase.position + (not isinstance(phase, Asking))
    if not board.options[JOKER] or position >= running_order.length(board):
        return 0
    number = running_order.round_at(board, phase.order, position)
    return 0 if any(each.round == number for each in board.match.markbook.questions) else number


def scene(board: Board, phase: Phases) -> Scene:
    card = board.deck.questions[card_of(board, phase)]
    section = running_order.section_at(board, phase.order, phase.position)
    shown, closed = isinstance(phase, Reveal), isinstance(phase, Held | Checking)
    frame = Scene(
        "question",
        number=phase.position + 1,
        rounds=running_order.length(board),
        section=section and replace(section, closes=section.closes and not closed),
        facts=facts(speed=board.options[SPEED], last=shown and is_last(board, phase)),
        joker=joker_round(board, phase),
    )
    if isinstance(phase, Asking):
        options = tuple(Entry(key, text) for key, text in enumerate(card.options, 1))
        media = exhibit.of_question(board, card, answered=False)
        return replace(_about(frame, card), entries=options, among=phase.among, exhibit=media)
    if not isinstance(phase, Reveal):
        name = "checking" if isinstance(phase, Checking) else "held"
        by_round = board.options[ANSWERS] == "ROUND" and name == "checking"
        return replace(frame, phase=name, prompt="" if by_round else card.text)
    due = (each for each in board.match.markbook.questions if each.number > phase.first)
    parts = tuple(_result(board, frame, marked) for marked in due)
    if phase.first != phase.position:
        return _read_out(frame, parts)
    return replace(parts[0], exhibit=exhibit.of_question(board, card, answered=True))


def marking(board: Board, phase: Phases | None) -> Marking:
    """With the last result's answers, and any that are held."""
    book = board.match.markbook
    latest = book.questions[-1:]
    if latest and board.options[ANSWERS] == "ROUND" and not latest[0].among:
        latest = tuple(q for q in book.questions if q.round == latest[0].round and not q.among)
    found = Marking(
        questions=tuple(_answers(board, marked) for marked in latest),
        earlier=tuple(marked.number for marked in book.questions if marked not in latest),
    )
    if phase is None:
        return found
    card = board.deck.questions[card_of(board, phase)]
    found = replace(found, solutions=_solutions(card), keys=card.right_keys)
    following = running_order.card_at(board, phase.order, phase.position + 1)
    if following is None or is_last(board, phase):
        return found
    coming = board.deck.questions[following]
    return replace(found, next_prompt=coming.text, next_solution=coming.solution)


def text_of(board: Board, marked: MarkedQuestion, given: Given) -> str:
    options = board.deck.questions[marked.card].options
    chosen = (options[key - 1] for key in given.keys if key <= len(options))
    return board.say(given.words) if given.words else ", ".join(chosen)


def _about(frame: Scene, card: Question) -> Scene:
    scale = scoring.SPEED_POINTS if "speed" in frame.facts else 1
    return replace(
        frame,
        prompt=card.text,
        topic=card.category,
        pick=len(card.items) or (len(card.options) if card.kind == "order" else 1),
        facts=frame.facts | {card.kind} | facts(written=not card.options),
        worth=card.worth if scale == 1 else round(card.worth * scale),
    )


def _result(board: Board, frame: Scene, marked: MarkedQuestion) -> Scene:
    card = board.deck.questions[marked.card]
    said: dict[int, str] = {}
    for group in sorted(marked.groups, key=lambda group: group.verdict != "right"):
        for given in group.given:
            text = text_of(board, marked, given)
            said |= {
                seat: f"{said[seat]}, {text}" if seat in said else text for seat in given.seats
            }
    return replace(
        _about(frame, card),
        phase="reveal",
        number=marked.number,
        entries=tuple(_entries(board, card, marked)),
        points=scoring.earned(board, marked),
        excused=marked.excused,
        solution=card.solution,
        explanation=card.explanation,
        said=said,
        right=scoring.right_items(card, marked),
        among=marked.among,
        exhibit=exhibit.of_question(board, card, answered=True) if card.answer_media else None,
    )


def _read_out(frame: Scene, parts: tuple[Scene, ...]) -> Scene:
    """A whole round's results. Its entries are their answers."""
    seats = {seat for part in parts for seat in part.points}
    totals = {seat: sum(part.points.get(seat, 0) for part in parts) for seat in sorted(seats)}
    return replace(
        frame,
        phase="read_out",
        entries=tuple(
            Entry(part.number, part.solution, argument=part.prompt)
            for part in parts
            if part.solution
        ),
        points={seat: in_halves(total) for seat, total in totals.items()},
        facts=frame.facts | {"written"},
        parts=parts,
    )


def _entries(board: Board, card: Question, marked: MarkedQuestion) -> Iterator[Entry]:
    groups = [group for group in marked.groups if group.given]
    if card.kind == "order":
        yield from (Entry(index + 1, card.options[index], won=True) for index in card.answers)
    elif card.options:
        accepted = {g.given[0].keys for g in groups if g.verdict == "right"}
        rejected = {g.given[0].keys for g in groups} - accepted
        for key, text in enumerate(card.options, 1):
            voters = tuple(seat for g in groups if key in g.given[0].keys for seat in g.seats)
            right = key in card.right_keys and (card.kind == "all" or (key,) not in rejected)
            yield Entry(key, text, voters=voters, won=right or (key,) in accepted)
    else:
        guessed = card.number is not None
        numbered = [(key, group) for key, group in enumerate(marked.groups, 1) if group.given]
        numbered.sort(key=lambda each: _for_the_room(each[1], guessed=guessed))
        for key, group in numbered:  # A key stays the same whatever is ruled, so STRIKE holds.
            text, won = text_of(board, marked, group.given[0]), group.verdict == "right"
            yield Entry(key, text, voters=group.seats, won=won, written=not guessed)


def _for_the_room(group: Group, *, guessed: bool) -> tuple[int, ...]:
    """The right answers first; then guesses by closeness, and words by how many gave them."""
    return group.verdict != "right", group.item * guessed, -len(group.seats)


def _answers(board: Board, marked: MarkedQuestion) -> MarkedAnswers:
    card = board.deck.questions[marked.card]
    answers = tuple(
        MarkedAnswer(
            number,
            tuple(text_of(board, marked, given) for given in group.given),
            len(group.seats),
            group.verdict,
        )
        for number, group in enumerate(marked.groups, 1)
        if group.given and not isinstance(group.given[0].words, Canned)
    )
    return MarkedAnswers(
        marked.number,
        card.text,
        card.solution,
        answers if card.kind not in ("poll", "tiebreak") else (),
        typed=card.takes_words,
        shown=marked.shown,
        owed=marked.owed,
    )


def _solutions(card: Question) -> tuple[str, ...]:
    if card.options and card.solution:
        letters = " ".join(label("question", key) for key in card.right_keys)
        return (f"{letters}, {card.solution}",)
    return card.accepted or tuple(filter(None, [card.solution]))
