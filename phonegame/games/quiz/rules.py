"""A question is asked, closed and marked; then it is held, checked by the quizmaster, or shown."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from phonegame.core.ask import Ask, Choice, Replies, Reply, Request, Rest, Writing, numbered
from phonegame.core.board import Board, leaders
from phonegame.core.cards import Deck, Pack
from phonegame.core.game import Game
from phonegame.core.markbook import MarkedQuestion, Payments
from phonegame.core.options import Options, Value
from phonegame.core.refusal import Why
from phonegame.core.scene import Marking, Outcome, Outline, Scene
from phonegame.core.words import Verbatim
from phonegame.games.quiz import mending, running_order, scenes, scoring
from phonegame.games.quiz.marker import Marker
from phonegame.games.quiz.options import (
    ANSWERS,
    JOKER,
    ORDER,
    PACE,
    PLAY,
    QUESTIONS,
    SPEED,
    TEAMS,
    TIME,
)
from phonegame.games.quiz.phases import Asking, Checking, Held, Phases, Reveal

LONGEST_ANSWER = 60
AUTOMATIC_PACE = 10
AFTER_A_SOUND = 10  # The least time that is left to answer, once it has played.
SAMPLE = 15  # Questions from a pack that was written to be dipped into.
KEPT_WHOLE = 50  # With more seats, the markbook lets go of the answers that were not typed.


class Quiz(Game[Phases]):
    name = "QUIZ"
    phases = Phases
    decks = ("quiz", "trivia")
    min_seats = 1
    max_seats = 2000
    teams = TEAMS
    owner_plays = PLAY
    speed = SPEED
    seats_at_once = True
    follows_packs = True
    options = (TIME, PACE, ORDER, QUESTIONS, TEAMS, PLAY, SPEED, ANSWERS, JOKER)

    def presets(self, options: Options, packs: Sequence[Pack]) -> dict[str, Value]:
        presets: dict[str, Value] = {}
        if any(pack.shipped and pack.game == "trivia" for pack in packs):
            presets |= {ORDER.name: "SHUFFLED", QUESTIONS.name: SAMPLE}
        if options[PLAY]:
            presets[PACE.name] = AUTOMATIC_PACE
        return presets

    def missing_cards(self, board: Board, seats: int) -> int:
        return 0 if running_order.length(board) else 1

    def expected_rounds(self, options: Options, seats: int) -> int:
        return options[QUESTIONS] or SAMPLE

    def outline(self, board: Board) -> Outline:
        cards, length = running_order.as_written(board.deck), running_order.length(board)
        asked = cards[:length] if board.options[ORDER] == "WRITTEN" else cards
        questions = [board.deck.questions[card] for card in asked]
        media = [question.media for question in questions if question.media]
        typed = sum(question.takes_words for question in questions)
        pictures, sounds = sum(bool(m.image) for m in media), sum(bool(m.audio) for m in media)
        return Outline(length, *(min(length, count) for count in (typed, pictures, sounds)))

    def mended(self, board: Board, phase: Phases, edited: Deck) -> Deck:
        dealt = (running_order.card_at(board, phase.order, at) for at in range(phase.position + 1))
        asked = {card for card in dealt if card is not None}
        deck = mending.in_place(board.deck, edited, asked)
        is_settled = phase.order or phase.position >= running_order.length(board)
        return deck if is_settled else mending.in_order(deck, edited, max(asked) + 1)

    def deal(self, board: Board, last: Phases | None) -> Phases:
        if last is None:
            shuffled = board.options[ORDER] == "SHUFFLED"
            return Asking(running_order.shuffled(board) if shuffled else (), 0)
        over = last.position + 1 >= running_order.length(board)
        return Asking(last.order, last.position + 1, scoring.tied_in_the_lead(board) * over)

    def ask(self, board: Board, phase: Phases) -> Ask:
        if isinstance(phase, Reveal):
            return Rest(disputed=_may_be_disputed(board, phase))
        if not isinstance(phase, Asking):
            due = isinstance(phase, Held) and _ends_round(board, phase)
            return Rest(instant=due, disputed=True, checking=isinstance(phase, Checking))
        among = set(phase.among)
        seats = tuple(seat.id for seat in board.seats if not among or seat.id in among)
        return request(board, scenes.card_of(board, phase), seats)

    def agreed(self, board: Board, phase: Phases, replies: Sequence[Reply]) -> Reply:
        return Marker(board, scenes.card_of(board, phase)).commonest(replies)

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        assert isinstance(phase, Asking)
        marker = Marker(board, card := scenes.card_of(board, phase))
        by_round = board.options[ANSWERS] == "ROUND" and not phase.among
        _make_room(board)
        board.match.markbook.put(
            MarkedQuestion(
                phase.position + 1,
                card,
                marker.groups(replies.given),
                running_order.round_at(board, phase.order, phase.position),
                excused=replies.excused,
                owed=replies.owed if by_round or not replies.early else (),
                lateness=_lateness(replies.given) if board.options[SPEED] else None,
                among=phase.among,
            )
        )
        if not by_round:
            return _check_or_show(board, phase)[0]
        return Held(phase.order, phase.position)

    def interlude(self, board: Board, last: Phases) -> tuple[Phases, Payments] | None:
        due = isinstance(last, Checking) or _ends_round(board, last)
        return _check_or_show(board, last) if due and board.match.markbook.held else None

    def settle(self, board: Board) -> Payments:
        return scoring.show_held(board)

    def finished(self, board: Board, last: Phases) -> bool:
        return scenes.is_last(board, last)

    def outcome(self, board: Board) -> Outcome:
        """A tie-break makes a winner even where nobody has scored."""
        broke_the_tie = leaders([seat for seat in board.seats if seat.tiebreak])
        return Outcome(super().outcome(board).winners or broke_the_tie)

    def marking(self, board: Board, phase: Phases | None) -> Marking:
        return scenes.marking(board, phase)

    def scene(self, board: Board, phase: Phases) -> Scene:
        return scenes.scene(board, phase)


def request(board: Board, index: int, seats: tuple[int, ...]) -> Request:
    """A card as it is put to these seats. In slow play, its own time would be no use."""
    card, usual = board.deck.questions[index], board.options[TIME]
    listening = int(card.media.length) + AFTER_A_SOUND if card.media and card.media.audio else 0
    seconds = board.options.unless_slow(TIME, card.seconds or max(usual, listening))
    if card.options:
        choice = partial(
            Choice, "question", card.text, dict.fromkeys(seats, numbered(card.options))
        )
        if card.kind == "order":
            return choice(seconds, len(card.options), several="order")
        return choice(seconds, several="all" if card.kind == "all" else "")
    writing = partial(Writing, seats, card.text, seconds)
    if card.number is not None:
        instruction = "exact" if card.kind == "exact" else ""
        return writing("number", LONGEST_ANSWER, instruction, near=card.number)
    if not card.items:
        longest = max(map(len, card.accepted), default=LONGEST_ANSWER)
        return writing("typed", max(LONGEST_ANSWER, longest + 20), solutions=card.accepted)

    def objection(words: str) -> Why | None:
        """A few too many are only left out."""
        flood = len(Marker(board, index).parts(words)) > 2 * len(card.items)
        return Why.TOO_MANY_ITEMS if flood else None

    limit, items = LONGEST_ANSWER * len(card.items), tuple(chain(*card.items))
    return writing("typed", limit, "list", objection, solutions=items)


def _ends_round(board: Board, phase: Phases) -> bool:
    section = running_order.section_at(board, phase.order, phase.position)
    return section.closes if section else phase.position + 1 >= running_order.length(board)


def _check_or_show(board: Board, phase: Phases) -> tuple[Phases, Payments]:
    held = board.match.markbook.held
    overseen = not (board.options[PLAY] or board.options[PACE] or isinstance(phase, Checking))
    if overseen and any(marked.needs_quizmaster for marked in held):
        return Checking(phase.order, phase.position), {}
    return Reveal(phase.order, phase.position, held[0].number - 1), scoring.show_held(board)


def _may_be_disputed(board: Board, phase: Reveal) -> bool:
    """A round's answers take time to read out. A bot's shrug is nothing to rule on."""
    marked = board.match.markbook.question(phase.position + 1)
    if marked is None or phase.first != phase.position:
        return True
    return board.deck.questions[marked.card].takes_words and any(
        group.verdict != "right" and isinstance(given.words, Verbatim)
        for group in marked.groups
        for given in group.given
    )


def _lateness(given: dict[int, Reply]) -> dict[int, float]:
    usual = scoring.usual_lateness([r.late for r in given.values() if r.late is not None])
    return {seat: usual if reply.late is None else reply.late for seat, reply in given.items()}


def _make_room(board: Board) -> None:
    """The table is written whole with every answer, so a crowd's must not grow without need."""
    book, questions = board.match.markbook, board.deck.questions
    if len(board.match.seats) > KEPT_WHOLE:
        ruled_on = {correction.question for correction in book.corrections}
        book.questions = tuple(
            each
            for each in book.questions
            if questions[each.card].takes_words
            or each.number in ruled_on
            or each.among
            or not each.shown
        )
