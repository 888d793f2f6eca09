"""BLUFF: everyone fills an odd fact's blank with a lie, then looks for the truth among the lies."""

from collections import Counter
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from phonegame.core import marking, show
from phonegame.core.ask import Ask, Replies, Rest, Writing
from phonegame.core.board import Board, Seat
from phonegame.core.cards import BLANK, CardFault, listed
from phonegame.core.game import Game, Phase
from phonegame.core.options import SLOW_PLAY, Number, Options, Seconds
from phonegame.core.refusal import Why
from phonegame.core.scene import Entry, Scene, Section, facts
from phonegame.core.words import CardRef, Verbatim, Words, plain
from phonegame.games import ballots, lines
from phonegame.games.lines import Ballot, Line

LONGEST_LIE = 40
FEWEST_ITEMS = 5
GUESSING_SECONDS = 45
FOR_THE_TRUTH = 2

TIME = Seconds("TIME", 60, 5, SLOW_PLAY, live=True, slow=True)
QUESTIONS = Number("QUESTIONS", 6, 1, 20)


class Card(Struct, frozen=True):
    """An odd fact. `also` has other spellings of the truth, and the `decoys` are false."""

    fact: str
    truth: str
    decoys: tuple[str, ...]
    also: tuple[str, ...] = ()
    source: str = ""

    def __post_init__(self) -> None:
        if self.fact.count(BLANK) != 1:
            raise CardFault("a fact has one blank, written as {blank}", blank=BLANK)
        if len(set(self.decoys) - set(self.spellings)) < FEWEST_ITEMS - 1:
            raise CardFault("it needs {count} different decoys", count=FEWEST_ITEMS - 1)
        if any(len(item) > LONGEST_LIE for item in (self.spellings[0], *self.decoys)):
            raise CardFault(
                "the truth and each decoy have {most} characters at most", most=LONGEST_LIE
            )

    @property
    def spellings(self) -> tuple[str, ...]:
        """Of the truth. The first is the one shown."""
        return (*(listed(self.truth) or (self.truth,)), *self.also)


class Lying(Phase, frozen=True, tag="lying"):
    number: int
    card: int


class Guessing(Phase, frozen=True, tag="guessing"):
    """The ballot is fixed in the table's language, or only the lies would go untranslated."""

    number: int
    card: int
    ballot: Ballot
    truth: int


class Reveal(Guessing, frozen=True, tag="reveal"):
    votes: dict[int, int]
    audience: dict[int, int]
    points: dict[int, int]


Phases = Lying | Guessing | Reveal


class Bluff(Game[Phases]):
    name = "BLUFF"
    phases = Phases
    decks = ("bluff",)
    card = Card
    min_seats = 2
    max_seats = 8
    options = (QUESTIONS, TIME)

    def missing_cards(self, board: Board, seats: int) -> int:
        return max(0, board.options[QUESTIONS] - len(board.deck.own))

    def expected_rounds(self, options: Options, seats: int) -> int:
        return options[QUESTIONS]

    def deal(self, board: Board, last: Phases | None) -> Phases:
        number = last.number + isinstance(last, Reveal) if last else 1
        return Lying(number, board.draw("own", len(board.deck.own)))

    def ask(self, board: Board, phase: Phases) -> Ask:
        card, seats = _card(board, phase), tuple(seat.id for seat in board.seats)
        if isinstance(phase, Reveal):
            return Rest()
        if isinstance(phase, Lying):
            return Writing(
                seats,
                card.fact,
                board.options[TIME],
                "line",
                LONGEST_LIE,
                instruction="lie",
                objection=partial(_objection, card),
                ready=_ready(board, phase),
            )
        signed = lines.signed(phase.ballot, partial(_shown, board), {}, ())
        seconds = board.options.unless_slow(TIME, GUESSING_SECONDS)
        return ballots.vote(card.fact, signed, seats, seconds)

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        if isinstance(phase, Lying):
            return _guessing(board.at_table or board, phase, replies)
        points = dict.fromkeys((seat.id for seat in board.match.seats), 0)
        worth = _worth(board, phase)
        for seat, key in replies.keys.items():
            if key == phase.truth:
                points[seat] += FOR_THE_TRUTH * worth
            for liar in phase.ballot[key - 1].authors:
                points[liar] += worth
        asked = phase.number, phase.card, phase.ballot, phase.truth
        return Reveal(*asked, replies.keys, replies.audience, lines.award(board, points))

    def finished(self, board: Board, last: Phases) -> bool:
        return isinstance(last, Reveal) and last.number >= board.options[QUESTIONS]

    def beats(self, board: Board, phase: Phases, closed: Ask) -> tuple[show.Beat, ...]:
        """The lies that fooled most, the best last: who fell for it, then whose it was."""
        if not isinstance(phase, Reveal):
            return super().beats(board, phase, closed)
        picks = Counter(key for key in phase.votes.values() if key != phase.truth)
        acts: dict[show.Act, float] = {"backers": show.BACKERS, "author": show.AUTHOR}
        best = picks.most_common(show.MOST_ALONE)[::-1]
        lies = (show.Beat(act, acts[act], key) for key, _ in best for act in acts)
        return (*lies, show.Beat("suspense", show.SUSPENSE))

    def earnings(self, board: Board, phase: Phases, entry: Entry) -> int:
        return len(entry.voters) * _worth(board, phase)

    def own_entry(self, phase: Phases, seat: Seat) -> int | None:
        return lines.key_of(phase.ballot, seat) if isinstance(phase, Guessing) else None

    def scene(self, board: Board, phase: Phases) -> Scene:
        card, double = _card(board, phase), _worth(board, phase) > 1
        section = Section("", phase.number, board.options[QUESTIONS], opens=False, closes=False)
        scene = Scene("lie", card.fact, section=section, facts=facts(double=double))
        if isinstance(phase, Reveal):
            truth = card.spellings[0]
            entries = lines.signed(phase.ballot, partial(_shown, board), phase.votes, [phase.truth])
            in_full = [board.say(line.words) for line in phase.ballot]
            in_full[phase.truth - 1] = truth
            return replace(
                scene,
                phase="reveal",
                entries=tuple(replace(e, cards=(in_full[e.key - 1],)) for e in entries),
                points=phase.points,
                solution=truth,
                audience=phase.audience,
            )
        if isinstance(phase, Guessing):
            entries = lines.unsigned(phase.ballot, partial(_shown, board))
            return replace(scene, phase="guess", entries=entries)
        return scene


def _card(board: Board, phase: Phases) -> Card:
    return board.deck.own[phase.card].read_as(Card)


def _worth(board: Board, phase: Phases) -> int:
    return 2 if phase.number >= board.options[QUESTIONS] else 1


def _objection(card: Card, lie: str) -> Why | None:
    if not plain(lie):
        return Why.NO_WORDS
    return None if marking.mark(lie, card.spellings, card.fact) == "wrong" else Why.TOO_CLOSE


def _shown(board: Board, words: Words) -> str:
    return plain(board.say(words))


def _gist(board: Board, words: Words) -> tuple[str, str]:
    """What two lies share when they are the same. Shown twice, a lie would give itself away."""
    text = _shown(board, words)
    return marking.gist(text), marking.telling_accents(text)


def _decoys(board: Board, phase: Lying) -> list[Words]:
    places = range(len(_card(board, phase).decoys))
    return [CardRef("own", phase.card, "decoys", item) for item in places]


def _ready(board: Board, phase: Lying) -> dict[int, tuple[Words, ...]]:
    """All from the same few decoys, which leaves one that no caller has heard."""
    decoys = _decoys(board, phase)[: lines.READY_CHOICES]
    seats = enumerate(board.match.seats)
    return {seat.id: lines.ready_for(place, decoys) for place, seat in seats if seat.present}


def _guessing(board: Board, phase: Lying, replies: Replies) -> Guessing:
    ready = {s: words for s, words in _ready(board, phase).items() if not board.seat(s).away}
    gist = partial(_gist, board)
    lies = lines.gathered({s: reply.said for s, reply in replies.given.items()}, ready, gist)
    told = {gist(lie.words) for lie in lies}
    spare = [Line(decoy) for decoy in _decoys(board, phase) if gist(decoy) not in told]
    lies += spare[::-1][: max(0, FEWEST_ITEMS - 1 - len(lies))]
    truth = Line(Verbatim(_card(board, phase).spellings[0]))
    fixed = (Line(Verbatim(board.say(lie.words)), lie.authors) for lie in lies)
    ballot = tuple(board.dice.shuffled((truth, *fixed)))
    return Guessing(phase.number, phase.card, ballot, ballot.index(truth) + 1)


GAME = Bluff()
