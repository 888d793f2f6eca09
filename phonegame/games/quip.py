"""QUIP: everyone writes answers to prompts, and the others vote for the funniest.

Each prompt to write and each vote is dealt by itself, so a round of the rules is here a `lap`.
"""

import unicodedata
from functools import partial
from math import ceil

from msgspec import Struct, field
from msgspec.structs import replace

from phonegame.core import marking, show
from phonegame.core.ask import Ask, Replies, Rest, Writing
from phonegame.core.board import Board, Seat, most_voted, settled
from phonegame.core.cards import BLANK, CardFault
from phonegame.core.game import Game, Phase
from phonegame.core.language import message
from phonegame.core.options import SLOW_PLAY, Number, Options, Seconds
from phonegame.core.scene import Scene, Section, facts, voters
from phonegame.core.words import Canned, CardRef, Words
from phonegame.games import ballots, lines
from phonegame.games.lines import Ballot

LONGEST_ANSWER = 80
DUEL_SECONDS, LAST_VOTE_SECONDS = 30, 60
LAST_WORTH = 3
FEWEST_FOR_A_SWEEP = 3

TIME = Seconds("TIME", 90, 5, SLOW_PLAY, live=True, slow=True)
ROUNDS = Number("ROUNDS", 3, 1, 9)

# These fit any prompt, so a host's cards need no answers of their own.
_STOCK = (message("a very tired goose"), message("my browser history"), message("soup, again"))


class Card(Struct, frozen=True):
    """A prompt, and ready answers for those who do not write one."""

    prompt: str
    answers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.prompt.count(BLANK) > 1:
            raise CardFault("a prompt has one blank at most")
        if any(len(answer) > LONGEST_ANSWER for answer in self.answers):
            raise CardFault("an answer has {most} characters at most", most=LONGEST_ANSWER)


class Duel(Struct, frozen=True):
    """A prompt and its writers, who answer in turn. The last lap's is put to everyone at once."""

    card: int
    writers: tuple[int, ...]
    answers: dict[int, Words] = field(default_factory=dict)
    ballot: Ballot = ()


class Answering(Phase, frozen=True, tag="answering"):
    lap: int
    duels: tuple[Duel, ...]
    turn: int = 0


class Answered(Phase, frozen=True, tag="answered"):
    lap: int
    duels: tuple[Duel, ...]
    turn: int


class Result(Phase, frozen=True, tag="result"):
    """That of the first of `duels`. The others are still to come."""

    lap: int
    duels: tuple[Duel, ...]
    votes: dict[int, int]
    audience: dict[int, int]
    won: tuple[int, ...]
    points: dict[int, int]


class Voting(Phase, frozen=True, tag="voting"):
    """On the first of `duels`."""

    lap: int
    duels: tuple[Duel, ...]
    earlier: Result | None = None


Phases = Answering | Answered | Voting | Result


class Quip(Game[Phases]):
    name = "QUIP"
    phases = Phases
    decks = ("quip",)
    card = Card
    max_seats = 8
    options = (ROUNDS, TIME)

    def missing_cards(self, board: Board, seats: int) -> int:
        return max(0, seats - len(board.deck.own))

    def expected_rounds(self, options: Options, seats: int) -> int:
        return (options[ROUNDS] - 1) * (2 + seats) + 2

    def deal(self, board: Board, last: Phases | None) -> Phases:
        match last:
            case None:
                return _new_lap(board, 1)
            case Answered(turn=0) if not _is_last(board, last):
                return Answering(last.lap, last.duels, turn=1)
            case Answered():
                return Voting(last.lap, last.duels)
            case Result() if _is_carried(last):
                return Voting(last.lap, last.duels[1:], replace(last, duels=last.duels[:1]))
            case Voting() | Result() if last.duels[1:]:
                return Voting(last.lap, last.duels[1:])
        again = isinstance(last, Answering) or _is_last(board, last)  # It was skipped.
        return _new_lap(board, last.lap + (not again))

    def ask(self, board: Board, phase: Phases) -> Ask:
        match phase:
            case Answering():
                duels = {s: d for s, d in _to_write(board, phase).items() if board.seat(s).present}
                return Writing(
                    tuple(duels),
                    self.scene(board, phase).prompt,
                    board.options[TIME],
                    "line",
                    LONGEST_ANSWER,
                    instruction="quip",
                    prompts={seat: _card(board, duel).prompt for seat, duel in duels.items()},
                    ready={seat: _ready(board, duel, seat) for seat, duel in duels.items()},
                )
            case Voting(duels=[duel, *_]):
                last, contested = _is_last(board, phase), len(duel.ballot) > 1
                vote = ballots.vote(
                    _card(board, duel).prompt,
                    lines.signed(duel.ballot, board.say, {}, ()) if contested else (),
                    _voters(board, phase) if contested else (),
                    board.options.unless_slow(TIME, LAST_VOTE_SECONDS if last else DUEL_SECONDS),
                )
                return replace(vote, anonymous=not last)
            case Result():
                return Rest(carried=_is_carried(phase))
        return Rest(instant=True)

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        if isinstance(phase, Voting):
            return _result(board, phase, replies)
        assert isinstance(phase, Answering)
        asked, duels = _to_write(board, phase), []
        for duel in phase.duels:
            given = {s: r.said for s, r in replies.given.items() if asked[s].card == duel.card}
            duels.append(replace(duel, answers=duel.answers | given))
        if phase.turn or _is_last(board, phase):
            duels = [_with_ballot(board, duel) for duel in board.dice.shuffled(duels)]
        return Answered(phase.lap, tuple(duels), phase.turn)

    def finished(self, board: Board, last: Phases) -> bool:
        return isinstance(last, Result) and _is_last(board, last)

    def beats(self, board: Board, phase: Phases, closed: Ask) -> tuple[show.Beat, ...]:
        """A duel's prompt is new to the room."""
        usual = super().beats(board, phase, closed)
        if not isinstance(phase, Voting) or _is_last(board, phase):
            return usual
        seconds = show.reading(_card(board, phase.duels[0]).prompt, show.LONGEST_ANSWER)
        return (show.Beat("prompt", seconds), *usual)

    def own_entry(self, phase: Phases, seat: Seat) -> int | None:
        voted_on = isinstance(phase, Voting | Result)
        return lines.key_of(phase.duels[0].ballot, seat) if voted_on else None

    def scene(self, board: Board, phase: Phases) -> Scene:
        duel, last = phase.duels[0], _is_last(board, phase)
        section = Section("", phase.lap, board.options[ROUNDS], opens=False, closes=False)
        scene = Scene("write", _card(board, duel).prompt, section=section, facts=facts(last=last))
        match phase:
            case Voting(earlier=earlier):
                entries = lines.unsigned(duel.ballot, board.say)
                before = earlier and self.scene(
                    board, replace(earlier, duels=(*earlier.duels, duel))
                )
                return replace(scene, phase="vote", entries=entries, earlier=before)
            case Result(votes=votes, won=won):
                return replace(
                    scene,
                    phase="result",
                    entries=lines.signed(duel.ballot, board.say, votes, won),
                    points=phase.points,
                    audience=phase.audience,
                    facts=facts(
                        last=last,
                        carried=_is_carried(phase),
                        more=len(phase.duels) > 1,
                        sweep=not last and _is_sweep(votes),
                        settled=len(won) == 1
                        and len(most_voted(votes)) != 1
                        and bool(phase.audience),
                    ),
                )
        return scene if last else replace(scene, prompt="", facts=facts(second=phase.turn > 0))


def worth(lap: int, laps: int) -> int:
    """The points for one vote."""
    return LAST_WORTH if lap >= laps else min(lap, 2)


def _card(board: Board, duel: Duel) -> Card:
    return board.deck.own[duel.card].read_as(Card)


def _is_last(board: Board, phase: Phases) -> bool:
    return phase.lap >= board.options[ROUNDS]


def _is_carried(result: Result) -> bool:
    """Whether a ballot follows it."""
    return len(result.duels) > 1 and len(result.duels[1].ballot) > 1


def _is_sweep(votes: dict[int, int]) -> bool:
    return len(votes) >= FEWEST_FOR_A_SWEEP and len(set(votes.values())) == 1


def _new_lap(board: Board, lap: int) -> Answering:
    """The players stand in a ring, and each two neighbours share a prompt."""
    size, cards = len(board.deck.own), list[int]()
    if lap >= board.options[ROUNDS]:
        everyone = tuple(seat.id for seat in board.seats)
        return Answering(lap, (Duel(board.draw("own", size), everyone),))
    ring = board.dice.shuffled(seat.id for seat in board.seats if not seat.away)
    for _ in ring:
        cards.append(board.draw("own", size, cards))
    pairs = zip(ring, [*ring[1:], ring[0]], strict=True)
    return Answering(lap, tuple(map(Duel, cards, pairs)))


def _to_write(board: Board, phase: Answering) -> dict[int, Duel]:
    """By seat."""
    if _is_last(board, phase):
        return dict.fromkeys(phase.duels[0].writers, phase.duels[0])
    return {duel.writers[phase.turn]: duel for duel in phase.duels}


def _ready(board: Board, duel: Duel, seat: int) -> tuple[Words, ...]:
    places = range(len(_card(board, duel).answers))
    stock: list[Words] = [CardRef("own", duel.card, "answers", item) for item in places]
    stock += map(Canned, _STOCK[len(stock) :])
    return lines.ready_for(duel.card + duel.writers.index(seat), stock)


def _gist(board: Board, words: Words) -> tuple[str, ...]:
    """What two answers share when they are the same. An accent or an emoji may be the joke."""
    text = board.say(words)
    emoji = (each for each in text if unicodedata.category(each) == "So")
    return marking.gist(text), *marking.accented(text), *emoji


def _with_ballot(board: Board, duel: Duel) -> Duel:
    """A duel needs both its answers. In the last lap, none is made up for one who has gone."""
    here = [seat.id for seat in board.seats if seat.id in duel.writers and not seat.away]
    owed = here if len(duel.writers) > 2 and here else duel.writers
    ready = {seat: _ready(board, duel, seat) for seat in owed}
    written = lines.gathered(duel.answers, ready, partial(_gist, board))
    return Duel(duel.card, duel.writers, ballot=tuple(board.dice.shuffled(written)))


def _voters(board: Board, phase: Voting) -> list[int]:
    rivals = () if _is_last(board, phase) else phase.duels[0].writers
    return [seat.id for seat in board.seats if seat.id not in rivals]


def _result(board: Board, phase: Voting, replies: Replies) -> Result:
    """The audience's favourite among tied answers gets one more vote. Co-authors split theirs."""
    ballot, votes = phase.duels[0].ballot, replies.keys
    counts = {key: len(voters(votes, key)) for key in range(1, len(ballot) + 1)}
    won = settled(most_voted(votes), replies.audience)
    if len(ballot) == 1:
        counts[1], won = len(_voters(board, phase)), (1,)
    elif won != most_voted(votes) or (_is_sweep(votes) and not _is_last(board, phase)):
        counts[won[0]] += 1
    each = worth(phase.lap, board.options[ROUNDS])
    points = {
        seat: ceil(counts[key] * each / len(line.authors))
        for key, line in enumerate(ballot, 1)
        for seat in line.authors
    }
    return Result(phase.lap, phase.duels, votes, replies.audience, won, lines.award(board, points))


GAME = Quip()
