"""HILL: two players each defend a ridiculous statement, and everyone else votes."""

from functools import partial
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from phonegame.core.ask import Ask, Choice, Replies, Rest, Speaking, SpeakingKind, Writing, numbered
from phonegame.core.board import Board, Seat, leaders, most_voted, settled
from phonegame.core.game import Game, Phase
from phonegame.core.options import Number, Options, Seconds, Someone, Switch, Word
from phonegame.core.refusal import Refusal, Why
from phonegame.core.scene import Entry, Scene, facts, voters
from phonegame.core.words import Verbatim, Words

SIDING_SECONDS = 20
WRITING_SECONDS = 90
VOTING_SECONDS = 60
HILLS_WEIGHT = 11
MAX_LAPS_WITHOUT_A_DROP = 3

ROUNDS = Number("ROUNDS", 3, 1, 12)
TIME = Seconds("TIME", 40, 30, 40, live=True, slow=True)
HILL = Someone("HILL")
KNOCKOUT = Switch("KNOCKOUT")
ARGUE: Word[Literal["ALOUD", "TEXT", "CALL"]] = Word(
    "ARGUE", ("ALOUD", "TEXT", "CALL"), conferring="CALL"
)


class Debate(Struct, frozen=True):
    """One round's statements and who defends them.

    `sides` holds the goofy statement's defender, then the crazy one's.
    """

    hill: int
    card: int
    sides: tuple[int, ...]
    laps: int
    stalled: int
    arguments: tuple[Words | None, ...] = (None, None)


class Siding(Phase, frozen=True, tag="siding"):
    debate: Debate


class Arguing(Phase, frozen=True, tag="arguing"):
    debate: Debate


class Voting(Phase, frozen=True, tag="voting"):
    debate: Debate


class Verdict(Phase, frozen=True, tag="verdict"):
    """A debate's result. Its debate carries the laps as they stand after this one."""

    debate: Debate
    votes: dict[int, int]
    winner: int | None
    lap_over: bool
    dropped: tuple[int, ...]
    audience: dict[int, int] = field(default_factory=dict)


Phases = Siding | Arguing | Voting | Verdict


class Hill(Game[Phases]):
    name = "HILL"
    phases = Phases
    decks = ("hill",)
    max_seats = 12
    options = (ROUNDS, TIME, HILL, KNOCKOUT, ARGUE)

    def missing_cards(self, board: Board, seats: int) -> int:
        return 0 if board.deck.pairs else 1

    def expected_rounds(self, options: Options, seats: int) -> int:
        return options[ROUNDS] * seats

    def check(self, options: Options) -> None:
        if self.is_slow(options) and options[ARGUE] != "TEXT":
            raise Refusal(Why.SLOW_ALOUD)

    def deal(self, board: Board, last: Phases | None) -> Phases:
        hills = _hills(board)
        if last is None:
            hill = board.named(HILL) or hills[0]
        else:
            hill = board.next_lead(last.debate.hill, hills, skipped=not isinstance(last, Verdict))
        sides = tuple(seat.id for seat in _debaters(board, hill.id)[:2])
        laps, stalled = (last.debate.laps, last.debate.stalled) if last else (0, 0)
        card = board.draw("pairs", len(board.deck.pairs))
        return Siding(Debate(hill.id, card, sides, laps, stalled))

    def ask(self, board: Board, phase: Phases) -> Ask:
        debate = phase.debate
        statements = _statements(board, debate)
        prompt = " ".join((*statements, *filter(None, _arguments(board, debate))))
        names = numbered([board.seat(seat).name for seat in debate.sides])
        seconds = partial(board.options.unless_slow, TIME)
        match phase:
            case Siding():
                return Choice("question", prompt, {debate.hill: names}, seconds(SIDING_SECONDS))
            case Arguing():
                unheard = [side for side in (0, 1) if debate.arguments[side] is None]
                if board.options[ARGUE] == "TEXT":
                    return Writing(debate.sides, prompt, seconds(WRITING_SECONDS), "text")
                where: SpeakingKind = "call" if board.options[ARGUE] == "CALL" else "aloud"
                speaker = (debate.sides[unheard[0]],)
                return Speaking(speaker, statements[unheard[0]], board.options[TIME], where)
            case Voting():
                items = {seat.id: names for seat in board.seats if seat.id not in debate.sides}
                return Choice("ballot", prompt, items, seconds(VOTING_SECONDS), audience=names)
        return Rest()

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        debate = phase.debate
        if isinstance(phase, Siding):
            key = replies.keys.get(debate.hill) or board.dice.choice((1, 2))
            return Arguing(debate if key == 1 else replace(debate, sides=debate.sides[::-1]))
        if isinstance(phase, Voting):
            best = settled(_best(debate, replies.keys), replies.audience)
            winner = debate.sides[best[0] - 1] if len(best) == 1 else None
            return replace(_verdict(board, debate, replies.keys, winner), audience=replies.audience)
        words = {seat: reply.said for seat, reply in replies.given.items()}
        if board.options[ARGUE] == "TEXT":
            debate = replace(debate, arguments=tuple(words.get(seat) for seat in debate.sides))
            if len(words) < 2:
                winner = None if replies.excused else next(iter(words), None)
                return _verdict(board, debate, {}, winner)
            return Voting(debate)
        side = debate.arguments.index(None)
        speaker = debate.sides[side]
        debate = _with_side(debate, side, speaker, words.get(speaker, Verbatim("")))
        return Arguing(debate) if None in debate.arguments else Voting(debate)

    def seat_left(self, board: Board, phase: Phases) -> Phases:
        if not isinstance(phase, Siding | Arguing):
            return phase
        debate = phase.debate
        for side, seat in enumerate(debate.sides):
            spare = [s for s in _debaters(board, debate.hill) if s.id not in debate.sides]
            if spare and not board.seat(seat).present:
                debate = _with_side(debate, side, spare[0].id, None)
        return replace(phase, debate=debate)

    def finished(self, board: Board, last: Phases) -> bool:
        contenders = _contenders(board)
        if last.debate.laps < board.options[ROUNDS]:
            return False
        if not board.options[KNOCKOUT] or len(contenders) < 2:
            return True
        settled = len(leaders(contenders)) == 1 or last.debate.stalled >= MAX_LAPS_WITHOUT_A_DROP
        return isinstance(last, Verdict) and last.lap_over and settled

    def scene(self, board: Board, phase: Phases) -> Scene:
        debate = phase.debate
        verdict = phase if isinstance(phase, Verdict) else None
        entries = tuple(
            Entry(
                key,
                statement,
                seat=seat,
                argument=argument,
                voters=voters(verdict.votes, key) if verdict else (),
                won=verdict is not None and verdict.winner == seat,
                written=bool(argument),
            )
            for key, statement, seat, argument in zip(
                (1, 2),
                _statements(board, debate),
                debate.sides,
                _arguments(board, debate),
                strict=True,
            )
        )
        scene = partial(Scene, entries=entries, leads=(debate.hill,))
        match phase:
            case Siding():
                rivals = tuple(replace(e, text=board.seat(e.seat or 0).name) for e in entries)
                return scene("sides", entries=rivals, context=_statements(board, debate))
            case Verdict(winner=winner):
                overtime = phase.lap_over and debate.laps >= board.options[ROUNDS]
                return scene(
                    "verdict",
                    points={} if winner is None else {winner: 1},
                    dropped=phase.dropped,
                    audience=phase.audience,
                    facts=facts(
                        forfeit=None in debate.arguments,
                        settled=bool(winner and phase.audience)
                        and len(_best(debate, phase.votes)) != 1,
                        stalemate=overtime and not self.finished(board, phase),
                    ),
                )
        return scene("argue" if isinstance(phase, Arguing) else "vote")


def _best(debate: Debate, votes: dict[int, int]) -> tuple[int, ...]:
    return most_voted(votes, {debate.hill: HILLS_WEIGHT})


def _statements(board: Board, debate: Debate) -> tuple[str, str]:
    pair = board.deck.pairs[debate.card]
    return pair.goofy, pair.crazy


def _arguments(board: Board, debate: Debate) -> tuple[str | None, ...]:
    """None for a side that has yet to be heard, and empty for one that was only spoken."""
    return tuple(None if words is None else board.say(words) for words in debate.arguments)


def _contenders(board: Board) -> list[Seat]:
    return [seat for seat in board.seats if not seat.out]


def _hills(board: Board) -> list[Seat]:
    """With two left, both must debate, so a knocked-out seat is the Hill."""
    contenders = _contenders(board)
    return (len(contenders) <= 2 and [seat for seat in board.seats if seat.out]) or contenders


def _debaters(board: Board, hill: int) -> list[Seat]:
    return board.left_of(hill, [seat for seat in _contenders(board) if seat.id != hill])


def _with_side(debate: Debate, side: int, seat: int, argument: Words | None) -> Debate:
    sides, arguments = list(debate.sides), list(debate.arguments)
    sides[side], arguments[side] = seat, argument
    return replace(debate, sides=tuple(sides), arguments=tuple(arguments))


def _verdict(board: Board, debate: Debate, votes: dict[int, int], winner: int | None) -> Verdict:
    if winner is not None:
        board.seat(winner).score += 1
    lap_over = board.pass_lead(debate.hill, _hills(board))
    dropped: list[Seat] = []
    if lap_over and debate.laps >= board.options[ROUNDS]:
        contenders = _contenders(board)
        lowest = min((seat.score for seat in contenders), default=0)
        if any(seat.score > lowest for seat in contenders):
            dropped = [seat for seat in contenders if seat.score == lowest]
        for seat in dropped:
            seat.out = True
        debate = replace(debate, stalled=0 if dropped else debate.stalled + 1)
    debate = replace(debate, laps=debate.laps + lap_over)
    return Verdict(debate, votes, winner, lap_over, tuple(seat.id for seat in dropped))


GAME = Hill()
