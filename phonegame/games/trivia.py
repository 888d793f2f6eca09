"""TRIVIA: everyone starts with points and loses one for each wrong, lonely or missing answer."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from phonegame.core.ask import Ask, Choice, Replies, Rest, numbered
from phonegame.core.board import Board, Seat, leaders, most_voted, settled
from phonegame.core.cards import Question
from phonegame.core.game import Game, Phase
from phonegame.core.options import OFF, Number, Options, Seconds, Someone, Switch, Word
from phonegame.core.points import Points
from phonegame.core.scene import Entry, Outcome, Scene, facts, voters

TIE_BREAK_SECONDS = 20

TIME = Seconds("TIME", 10, 6, 60, live=True)
POINTS = Number("POINTS", 10, 3, 20)
ENDING: Word[Literal["FIRST", "MOST", "LAST"]] = Word("ENDING", ("FIRST", "MOST", "LAST"))
TEAMS = Number("TEAMS", 0, 2, 6, OFF)
FAIR = Switch("FAIR")
HOST = Someone("HOST")


class Asking(Phase, frozen=True, tag="asking"):
    host: int
    card: int


class Answers(Struct, frozen=True):
    keys: dict[int, int]
    excused: tuple[int, ...]
    audience: dict[int, int] = field(default_factory=dict)
    settled: bool = False  # The host was silent, and the audience broke the tie.


class TieBreak(Phase, frozen=True, tag="tie_break"):
    host: int
    card: int
    answers: Answers
    tied: tuple[int, ...]


class Reveal(Phase, frozen=True, tag="reveal"):
    host: int
    card: int
    answers: Answers
    safe: tuple[int, ...]
    losers: tuple[int, ...]
    lap_over: bool


Phases = Asking | TieBreak | Reveal


class Trivia(Game[Phases]):
    name = "TRIVIA"
    phases = Phases
    decks = ("trivia",)
    max_seats = 50
    teams = TEAMS
    options = (TIME, POINTS, ENDING, TEAMS, FAIR, HOST)

    def missing_cards(self, board: Board, seats: int) -> int:
        playable = _has_facts(board) if board.options[TEAMS] == 2 else board.deck.questions
        return 0 if playable else 1

    def missing_seats(self, board: Board) -> int:
        fewest = 2 if _has_facts(board) else self.min_seats
        duel = board.options[TEAMS] and len(board.seats) <= 2
        needed = fewest if duel else self.min_seats
        rivals = 2 - len(_rivals(board)) if board.options[ENDING] == "LAST" else 0
        return max(0, needed - len(board.seats), fewest - _in_play(board), rivals)

    def expected_rounds(self, options: Options, seats: int) -> int:
        return options[POINTS] * (3 if options[ENDING] == "LAST" else 2)

    def welcome(self, board: Board, seat: Seat) -> None:
        seat.score, seat.silent = _lowest_live_score(board), True

    def deal(self, board: Board, last: Phases | None) -> Phases:
        hosts = _hosts(board)
        if last is None:
            host = board.named(HOST) or board.dice.choice(hosts)
        else:
            host = board.next_lead(last.host, hosts, skipped=not isinstance(last, Reveal))
        return Asking(host.id, _draw(board))

    def ask(self, board: Board, phase: Phases) -> Ask:
        card = board.deck.questions[phase.card]
        items = numbered(card.options)
        match phase:
            case Asking(host):
                seats = board.seats if card.answer is None else _alive(board)
                asked = {seat.id: items for seat in seats if seat.id != host}
                poll = items if card.answer is None else ()
                return Choice("question", card.text, asked, board.options[TIME], audience=poll)
            case TieBreak(host, tied=tied):
                asked = {host: tuple(item for item in items if item.key in tied)}
                return Choice("question", card.text, asked, TIE_BREAK_SECONDS)
        return Rest()

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        for seat in map(board.seat, replies.given):
            if seat.silent and not (seat.score or seat.out):  # In effect, a latecomer.
                seat.score = _lowest_live_score(board)
            seat.silent = False
        if isinstance(phase, TieBreak):
            safe = tuple(replies.keys.values()) or settled(phase.tied, phase.answers.audience)
            answers = replace(phase.answers, settled=not replies.given and safe != phase.tied)
            return _score(board, phase, answers, safe)
        answers = Answers(replies.keys, replies.excused, replies.audience)
        right = board.deck.questions[phase.card].answer
        safe = most_voted(answers.keys) if right is None else (right + 1,)
        if len(safe) > 1:
            return TieBreak(phase.host, phase.card, answers, safe)
        return _score(board, phase, answers, safe)

    def finished(self, board: Board, last: Phases) -> bool:
        if board.options[ENDING] == "LAST":
            left = [s for s in _alive(board) if not (s.away and board.match.sat_out(s))]
            return len(left) <= 1 and any(seat.out for seat in board.match.seats)
        if board.options[FAIR] and not (isinstance(last, Reveal) and last.lap_over):
            return False
        return bool(_losers(board))

    def outcome(self, board: Board) -> Outcome:
        losers = _losers(board)
        standing = [seat for seat in board.contenders if not (seat.silent and seat.away)]
        if losers and board.options[ENDING] == "FIRST":
            return Outcome(tuple(seat.id for seat in standing), losers)
        return Outcome(leaders(standing), losers)

    def scene(self, board: Board, phase: Phases) -> Scene:
        card = board.deck.questions[phase.card]
        about = facts(majority=card.answer is None)
        if not isinstance(phase, Reveal):
            tied = phase.tied if isinstance(phase, TieBreak) else None
            entries = tuple(e for e in _entries(card, {}, ()) if tied is None or e.key in tied)
            name = "question" if tied is None else "tiebreak"
            return Scene(name, card.text, entries, (phase.host,), card.category, facts=about)
        tie = card.answer is None and len(most_voted(phase.answers.keys)) > 1
        return Scene(
            "reveal",
            card.text,
            _entries(card, phase.answers.keys, phase.safe),
            (phase.host,),
            card.category,
            points=dict.fromkeys(phase.losers, -1),
            excused=phase.answers.excused,
            dropped=tuple(seat for seat in phase.losers if board.seat(seat).out),
            facts=about | facts(tie=tie, settled=phase.answers.settled),
            audience=phase.answers.audience,
        )


def _lowest_live_score(board: Board) -> Points:
    live = [seat.score for seat in board.seats if seat.score and not (seat.silent and seat.away)]
    return min(live, default=board.options[POINTS])


def _losers(board: Board) -> tuple[int, ...]:
    """Someone who never answered runs out of points too, but that decides nothing."""
    return tuple(seat.id for seat in board.match.seats if seat.score == 0 and not seat.silent)


def _alive(board: Board) -> list[Seat]:
    return [seat for seat in board.seats if not seat.out]


def _rivals(board: Board) -> list[Seat]:
    """Those who can lose a point: the score of one who is away stands still."""
    return [seat for seat in _alive(board) if not seat.away]


def _in_play(board: Board) -> int:
    return sum(not seat.away for seat in board.seats)


def _hosts(board: Board) -> list[Seat]:
    """With two left, both must answer, so an eliminated seat hosts."""
    eliminated = [seat for seat in board.seats if seat.out]
    return (len(_rivals(board)) <= 2 and eliminated) or _alive(board)


def _has_facts(board: Board) -> bool:
    """Between two, a majority card can leave nobody outvoted: only a fact can cost a point."""
    return any(card.answer is not None for card in board.deck.questions)


def _draw(board: Board) -> int:
    questions = board.deck.questions
    for _ in range(20):
        card = board.draw("questions", len(questions))
        if _in_play(board) > 2 or questions[card].answer is not None:
            break
    return card


def _score(board: Board, phase: Phases, answers: Answers, safe: tuple[int, ...]) -> Reveal:
    alive = _rivals(board)
    losers = [
        seat
        for seat in alive
        if seat.score
        and seat.id != phase.host
        and seat.id not in answers.excused
        and answers.keys.get(seat.id) not in safe
    ]
    to_the_last = board.options[ENDING] == "LAST"
    if to_the_last and len(losers) == len(alive) and all(seat.score == 1 for seat in losers):
        losers = []  # The final survivors cannot all fall together.
    for seat in losers:
        seat.score -= 1
        seat.out = to_the_last and seat.score == 0
    lap_over = board.pass_lead(phase.host, _hosts(board))
    return Reveal(phase.host, phase.card, answers, safe, tuple(s.id for s in losers), lap_over)


def _entries(card: Question, votes: dict[int, int], safe: tuple[int, ...]) -> tuple[Entry, ...]:
    return tuple(
        Entry(key, text, voters=voters(votes, key), won=key in safe)
        for key, text in enumerate(card.options, 1)
    )


GAME = Trivia()
