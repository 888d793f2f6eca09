"""SPOT: everyone plays, everyone votes, and the cards that you win with say who you are."""

from functools import lru_cache, partial

from msgspec import field

from phonegame.core.ask import Ask, Choice, Item, Replies, Rest
from phonegame.core.board import Board, Seat, most_voted, settled
from phonegame.core.cards import TRAITS, Deck, Trait
from phonegame.core.game import Game, Phase
from phonegame.core.options import Number, Options, Switch
from phonegame.core.scene import Outcome, Scene, facts
from phonegame.core.words import CardRef
from phonegame.games import ballots, plays
from phonegame.games.plays import Ballot, Play

SCORE = Number("SCORE", 5, 1, 10)
HAND = Number("HAND", 6, 3, 10)
NAMES = Switch("NAMES")


class Playing(Phase, frozen=True, tag="playing"):
    prompt: int


class Voting(Phase, frozen=True, tag="voting"):
    prompt: int
    ballot: Ballot
    runoff: tuple[int, ...] = ()


class Result(Phase, frozen=True, tag="result"):
    """A vote's result. `winner` is a ballot key; None after a deadlock."""

    prompt: int
    ballot: Ballot
    votes: dict[int, int]
    winner: int | None
    next_prompt: int
    audience: dict[int, int] = field(default_factory=dict)


class Void(Phase, frozen=True, tag="void"):
    prompt: int


Phases = Playing | Voting | Result | Void


class Spot(Game[Phases]):
    name = "SPOT"
    phases = Phases
    decks = ("spot", "czar")
    max_seats = 8
    target = SCORE
    options = (SCORE, HAND, plays.TIME, NAMES)

    def missing_cards(self, board: Board, seats: int) -> int:
        in_hands = seats * board.options[HAND]
        kept = seats * (board.options[SCORE] - 1)
        kept += sum(len(seat.kept) for seat in board.match.seats if not seat.present)
        return max(0, in_hands + kept + 1 - len(_cards(board.deck)))

    def expected_rounds(self, options: Options, seats: int) -> int:
        return plays.rounds_to_reach(options[SCORE], seats)

    def deal(self, board: Board, last: Phases | None) -> Phases:
        size = len(_cards(board.deck))
        if last is not None:
            board.pile("cards").under.append(last.prompt)
        if isinstance(last, Result):
            prompt = last.next_prompt
        else:
            prompt = board.draw("cards", size, plays.in_hands(board))
        plays.discard_leavers_hands(board)
        plays.refill(board, "cards", size, board.options[HAND], [prompt])
        return Playing(prompt)

    def ask(self, board: Board, phase: Phases) -> Ask:
        prompt, _ = _cards(board.deck)[phase.prompt]
        match phase:
            case Playing():
                hands = {seat.id: self.hand(board, phase, seat) for seat in board.seats}
                return Choice("hand", prompt, hands, board.options[plays.TIME])
            case Voting(ballot=ballot, runoff=runoff):
                signed = plays.entries(board, ballot, signed=True)
                running = [entry for entry in signed if not runoff or entry.key in runoff]
                seats = (seat.id for seat in board.seats)
                return ballots.vote(prompt, running, seats, board.options[plays.TIME])
        return Rest()

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        if isinstance(phase, Voting):
            best = most_voted(replies.keys)
            if len(best) > 1 and not phase.runoff:
                return Voting(phase.prompt, phase.ballot, best)
            best = settled(best, replies.audience)
            return _score(board, phase, replies, best[0] if len(best) == 1 else None)
        if len(replies.given) < 2:
            return Void(phase.prompt)
        made = [
            Play(seat, (key,), (_answer(board.deck, board.seat(seat).hand[key]),))
            for seat, key in replies.keys.items()
        ]
        return Voting(phase.prompt, tuple(board.dice.shuffled(made)))

    def finished(self, board: Board, last: Phases) -> bool:
        return any(seat.score >= board.options[SCORE] for seat in board.seats)

    def outcome(self, board: Board) -> Outcome:
        traits = {seat.id: count_traits(board.deck, seat.kept) for seat in board.seats}
        known = {seat: counts for seat, counts in traits.items() if any(counts.values())}
        return Outcome(super().outcome(board).winners, traits=known)

    def hand(self, board: Board, phase: Phases, seat: Seat) -> tuple[Item, ...]:
        pending = phase.ballot if isinstance(phase, Voting) else ()
        return plays.unplayed(seat, pending, partial(_item, board))

    def own_entry(self, phase: Phases, seat: Seat) -> int | None:
        return plays.key_of(phase.ballot, seat) if isinstance(phase, Voting | Result) else None

    def scene(self, board: Board, phase: Phases) -> Scene:
        prompt, _ = _cards(board.deck)[phase.prompt]
        match phase:
            case Voting(ballot=ballot, runoff=runoff):
                entries = plays.entries(board, ballot, signed=board.options[NAMES])
                shown = tuple(entry for entry in entries if not runoff or entry.key in runoff)
                return Scene("runoff" if runoff else "vote", prompt, shown)
            case Result(ballot=ballot, votes=votes, winner=winner):
                won = [winner] if winner else []
                entries = plays.entries(board, ballot, signed=True, votes=votes, won=won)
                return Scene(
                    "result",
                    prompt,
                    entries,
                    points={ballot[k - 1].seat: 1 for k in won},
                    facts=facts(settled=bool(won) and len(most_voted(votes)) != 1),
                    audience=phase.audience,
                )
            case Void():
                return Scene("void", prompt, facts=frozenset({"few_plays"}))
        return Scene("play", prompt)


def count_traits(deck: Deck, kept: list[int]) -> dict[Trait, int]:
    traits = [deck.two_sided[card].trait for card in kept if card < len(deck.two_sided)]
    return {trait: traits.count(trait) for trait in TRAITS}


@lru_cache(maxsize=8)
def _cards(deck: Deck) -> tuple[tuple[str, str], ...]:
    """Prompt and answer sides. A CZAR answer is backed with a one-card prompt, and has no trait."""
    own = tuple((card.prompt, card.answer) for card in deck.two_sided)
    backs = [prompt.text for prompt in deck.prompts if prompt.pick == 1]
    answers = deck.answers if backs else ()
    return own + tuple((backs[index % len(backs)], text) for index, text in enumerate(answers))


def _answer(deck: Deck, card: int) -> CardRef:
    own = len(deck.two_sided)
    return CardRef("two_sided", card, "answer") if card < own else CardRef("answers", card - own)


def _item(board: Board, number: int, card: int) -> Item:
    return Item(number, _cards(board.deck)[card][1])


def _score(board: Board, phase: Voting, replies: Replies, winner: int | None) -> Result:
    losing = []
    for key, play in enumerate(phase.ballot, 1):
        cards = plays.take_from_hand(board, play)
        if key == winner:
            board.seat(play.seat).kept += cards
            board.seat(play.seat).score += 1
        else:
            losing += cards
    next_prompt, *others = board.dice.shuffled(losing)
    board.pile("cards").under += others
    return Result(phase.prompt, phase.ballot, replies.keys, winner, next_prompt, replies.audience)


GAME = Spot()
