"""CZAR: fill the prompt's blanks from your hand, and a judge picks the best.

A card is its index in the deck. Cards that guests added count down from -1, and write-in cards
from WRITE_IN.
"""

from collections.abc import Collection
from functools import partial
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from phonegame.core.ask import Ask, Choice, Item, Pick, Replies, Rest
from phonegame.core.board import Board, Seat, most_voted, settled
from phonegame.core.cards import Prompt
from phonegame.core.game import Game, Phase
from phonegame.core.options import OFF, SWAP, Number, Options, Switch, Word
from phonegame.core.refusal import Refusal, Why
from phonegame.core.scene import Scene, facts
from phonegame.core.words import CardRef, Verbatim, Words
from phonegame.games import ballots, plays
from phonegame.games.plays import Ballot, Play

WRITE_IN = -1000
VOTING_SECONDS = 60

SCORE = Number("SCORE", 7, 3, 20)
HAND = Number("HAND", 10, 5, 15)
CZAR: Word[Literal["ROTATE", "RANDOM", "WINNER"]] = Word("CZAR", ("ROTATE", "RANDOM", "WINNER"))
JUDGES = Number("JUDGES", 1, 1, 3)
VOTE = Switch("VOTE")
BLANKS = Number("BLANKS", 0, 1, 50, OFF)


class Playing(Phase, frozen=True, tag="playing"):
    judges: tuple[int, ...]
    prompt: int


class Judging(Phase, frozen=True, tag="judging"):
    judges: tuple[int, ...]
    prompt: int
    ballot: Ballot


class Voting(Phase, frozen=True, tag="voting"):
    judges: tuple[int, ...]
    prompt: int
    ballot: Ballot


class Won(Phase, frozen=True, tag="won"):
    judges: tuple[int, ...]
    prompt: int
    ballot: Ballot
    votes: dict[int, int]
    audience: dict[int, int] = field(default_factory=dict)


class Void(Phase, frozen=True, tag="void"):
    judges: tuple[int, ...]
    prompt: int
    cause: Literal["few_plays", "no_judge", "no_votes"]


Phases = Playing | Judging | Voting | Won | Void


class Czar(Game[Phases]):
    name = "CZAR"
    phases = Phases
    decks = ("czar",)
    max_seats = 10
    takes_added_cards = True
    target = SCORE
    options = (SCORE, HAND, CZAR, JUDGES, plays.TIME, VOTE, BLANKS, SWAP)

    def missing_cards(self, board: Board, seats: int) -> int:
        answers = max(0, seats * board.options[HAND] - len(board.deck.answers))
        return answers + (0 if board.deck.prompts else 1)

    def expected_rounds(self, options: Options, seats: int) -> int:
        return plays.rounds_to_reach(options[SCORE], seats)

    def deal(self, board: Board, last: Phases | None) -> Phases:
        if last is None:
            _stack_extra_cards(board)
        plays.discard_leavers_hands(board)
        _refill(board)
        return Playing(_judges(board, last), board.draw("prompts", len(board.deck.prompts)))

    def ask(self, board: Board, phase: Phases) -> Ask:
        prompt = _prompt(board, phase.prompt)
        others = [seat for seat in board.seats if seat.id not in phase.judges]
        match phase:
            case Playing():
                hands = {seat.id: self.hand(board, phase, seat) for seat in others}
                return Choice("hand", prompt.text, hands, board.options[plays.TIME], prompt.pick)
            case Judging(judges, ballot=ballot) | Voting(judges, ballot=ballot):
                judging = isinstance(phase, Judging)
                vote = ballots.vote(
                    prompt.text,
                    plays.entries(board, ballot, signed=True),
                    judges if judging else (seat.id for seat in others),
                    board.options.unless_slow(plays.TIME, VOTING_SECONDS),
                )
                return replace(vote, first_decides=judging)
        return Rest()

    def resolve(self, board: Board, phase: Phases, replies: Replies) -> Phases:
        judges, prompt = phase.judges, phase.prompt
        if isinstance(phase, Playing):
            if len(replies.given) < 2:
                return Void(judges, prompt, "few_plays")
            made = [_play(board, board.seat(s), reply.picks) for s, reply in replies.given.items()]
            ballot = tuple(board.dice.shuffled(made))
            return Judging(judges, prompt, ballot) if judges else Voting(judges, prompt, ballot)
        assert isinstance(phase, Judging | Voting)
        if not replies.given and isinstance(phase, Judging):
            return Voting(judges, prompt, phase.ballot)
        won = Won(judges, prompt, phase.ballot, replies.keys, replies.audience)
        if not _best(won):
            return Void(judges, prompt, "no_votes")
        for seat in _winners(won):
            board.seat(seat).score += 1
        for play in phase.ballot:
            plays.take_from_hand(board, play)
        return won

    def seat_left(self, board: Board, phase: Phases) -> Phases:
        abandoned = phase.judges and not any(board.seat(j).present for j in phase.judges)
        if abandoned and isinstance(phase, Playing):
            return Void(phase.judges, phase.prompt, "no_judge")
        return phase

    def finished(self, board: Board, last: Phases) -> bool:
        return any(seat.score >= board.options[SCORE] for seat in board.seats)

    def hand(self, board: Board, phase: Phases, seat: Seat) -> tuple[Item, ...]:
        pending = phase.ballot if isinstance(phase, Judging | Voting) else ()
        return plays.unplayed(seat, pending, partial(_item, board))

    def own_entry(self, phase: Phases, seat: Seat) -> int | None:
        return None if isinstance(phase, Playing | Void) else plays.key_of(phase.ballot, seat)

    def swap(self, board: Board, seat: Seat) -> None:
        if not board.options[SWAP]:
            raise Refusal(Why.NO_SWAP)
        if seat.swapped:
            raise Refusal(Why.SWAP_USED)
        old, seat.hand, seat.swapped = seat.hand, {}, True
        _refill(board, old.values())
        _refill(board)  # A small deck deals some back.

    def scene(self, board: Board, phase: Phases) -> Scene:
        prompt = _prompt(board, phase.prompt)
        scene = partial(Scene, prompt=prompt.text, leads=phase.judges, pick=prompt.pick)
        match phase:
            case Playing():
                return scene("play")
            case Judging(ballot=ballot):
                return scene("judge", entries=plays.entries(board, ballot, signed=False))
            case Voting(ballot=ballot):
                return scene("vote", entries=plays.entries(board, ballot, signed=False))
            case Won(judges, ballot=ballot, votes=votes):
                return scene(
                    "result",
                    entries=plays.entries(
                        board, ballot, signed=True, votes=votes, won=_best(phase)
                    ),
                    points=dict.fromkeys(_winners(phase), 1),
                    facts=facts(
                        voted=not set(votes) <= set(judges),
                        settled=_best(phase) != most_voted(votes),
                    ),
                    audience=phase.audience,
                )
        return scene("void", facts=frozenset({phase.cause}))


def _refill(board: Board, also_held: Collection[int] = ()) -> None:
    plays.refill(board, "answers", len(board.deck.answers), board.options[HAND], also_held)


def _judges(board: Board, last: Phases | None) -> tuple[int, ...]:
    if board.options[VOTE]:
        return ()
    here = [seat for seat in board.seats if not seat.away]
    winners = [seat for seat in here if isinstance(last, Won) and seat.id in _winners(last)]
    if board.options[CZAR] == "RANDOM":
        first = board.dice.choice(here)
    elif board.options[CZAR] == "WINNER" and winners:
        first = winners[0]
    else:
        first = board.left_of(last.judges[0], here)[0] if last else here[0]
    count = min(board.options[JUDGES], len(here) - 2)
    return (first.id, *(seat.id for seat in board.left_of(first.id, here)[: count - 1]))


def _best(won: Won) -> tuple[int, ...]:
    """When the table's vote ties and the audience does not settle it, each tied play scores."""
    return settled(most_voted(won.votes), won.audience)


def _winners(won: Won) -> list[int]:
    return [won.ballot[key - 1].seat for key in _best(won)]


def _stack_extra_cards(board: Board) -> None:
    """Guests' cards and write-ins go into the first hands and rounds, where they will be seen."""
    added = board.match.added
    extras: list[int | None] = [-1 - index for index in range(len(added.answers))]
    extras += [WRITE_IN - index for index in range(board.options[BLANKS])]
    if extras:
        extras += [None] * (len(board.seats) * board.options[HAND] - len(extras))
    board.pile("answers").top = board.dice.shuffled(extras)
    board.pile("prompts").top = board.dice.shuffled(range(-len(added.prompts), 0))


def _prompt(board: Board, card: int) -> Prompt:
    return board.deck.prompts[card] if card >= 0 else board.match.added.prompts[-1 - card]


def _item(board: Board, number: int, card: int) -> Item:
    if card <= WRITE_IN:
        return Item(number, "", write_in=True)
    return Item(number, board.say(_answer(board, card)))


def _answer(board: Board, card: int) -> Words:
    return CardRef("answers", card) if card >= 0 else Verbatim(board.match.added.answers[-1 - card])


def _play(board: Board, seat: Seat, picks: tuple[Pick, ...]) -> Play:
    """A write-in with no words, which is all that a keypad or a bot can send, draws a card."""
    size = len(board.deck.answers)
    for pick in picks:
        if seat.hand[pick.key] <= WRITE_IN and not pick.words:
            # Hands never outnumber the deck, so while one holds a write-in a card is free.
            drawn = WRITE_IN
            while drawn <= WRITE_IN:
                drawn = board.draw("answers", size, plays.in_hands(board))
            seat.hand[pick.key] = drawn
    cards = tuple(
        Verbatim(pick.words) if pick.words else _answer(board, seat.hand[pick.key])
        for pick in picks
    )
    return Play(seat.id, tuple(pick.key for pick in picks), cards)


GAME = Czar()
