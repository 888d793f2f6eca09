"""One question's replies, marked and put in groups."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from phonegame.core import marking
from phonegame.core.ask import Reply
from phonegame.core.board import Board, places
from phonegame.core.cards import ListItems
from phonegame.core.markbook import Given, Group, Verdict
from phonegame.core.marking.usage import any_of, usage
from phonegame.core.words import Verbatim

T = TypeVar("T")

_FOR_THE_QUIZMASTER: tuple[Verdict, ...] = ("unsure", "wrong", "right")  # In this order.


class Marker:
    """Marks by a card as it was written, and as it was read in each of the table's languages."""

    def __init__(self, board: Board, card: int) -> None:
        self.card = board.deck.questions[card]
        self._language = (board.at_table or board).language
        editions = [self.card, *(deck.questions[card] for deck in board.translations)]
        each_item = zip(*(each.items or (each.accepted,) for each in editions), strict=True)
        self._items: ListItems = tuple(tuple(dict.fromkeys(chain(*item))) for item in each_item)

    def groups(self, replies: dict[int, Reply]) -> tuple[Group, ...]:
        """Those in doubt come first, then the wrong; and within each, the commonest."""
        if self.card.options:
            groups = self._of_options(replies)
        elif self.card.number is not None:
            groups = self._of_guesses(replies)
        else:
            groups = self._of_words(replies)
        groups.sort(key=lambda g: (_FOR_THE_QUIZMASTER.index(g.verdict), -len(g.seats)))
        return tuple(groups)

    def commonest(self, replies: Sequence[Reply]) -> Reply:
        """A team's answer, by meaning. The earliest wins a tie."""
        if self.card.options or self.card.number is not None:
            return max(_alike(replies, lambda reply: reply.gist), key=len)[0]
        meanings: list[set[object]] = [set() for _ in replies]
        for at, group in enumerate(self._of_words(dict(enumerate(replies)))):
            for member in group.seats:
                meanings[member].add(-group.item if group.verdict == "right" else at)
        agreeing = _alike(range(len(replies)), lambda member: frozenset(meanings[member]))
        return replies[max(agreeing, key=len)[0]]

    def parts(self, words: str) -> list[str]:
        """The items of a list. Without commas, they may have only "and" or spaces between them."""
        parts = [part.strip() for part in re.split(r"[,;\n]", words) if part.strip()]
        for between in (rf"(?i)\s(?:&|/|{any_of(usage().and_)})\s", r"[\s/]+"):
            if len(parts) < len(self._items):
                parts = [each for part in parts for each in self._split(part, between)]
        opening = rf"(?i)^(?:&|{any_of(usage().and_)}) "
        return [re.sub(opening, "", part) for part in parts]

    def ranked(self, guesses: Sequence[tuple[Group, float]]) -> list[Group]:
        """The same groups, each with its place by closeness and the verdict that follows."""
        # Rounded, or 0.1 and 0.3 would not be as close as each other to 0.2.
        nearness = [-round(abs(guess - (self.card.number or 0)), 9) for _, guess in guesses]
        place = places(nearness)
        best = 0.0 if self.card.kind == "exact" else max(nearness, default=0.0)
        return [
            replace(group, verdict="right" if near == best else "wrong", item=place[near])
            for (group, _), near in zip(guesses, nearness, strict=True)
        ]

    def _of_options(self, replies: dict[int, Reply]) -> list[Group]:
        right = self.card.right_keys
        groups = []
        for seats in _alike(replies, lambda seat: replies[seat].picks):
            keys = tuple(pick.key for pick in replies[seats[0]].picks)
            wins = keys[0] in right if self.card.kind == "any" else keys == right
            groups.append(Group((Given(tuple(seats), keys),), "right" if wins else "wrong"))
        return groups

    def _of_guesses(self, replies: dict[int, Reply]) -> list[Group]:
        guesses = []
        for seats in _alike(replies, lambda seat: replies[seat].spelling):
            first = replies[seats[0]]
            guesses.append((Group((Given(tuple(seats), words=first.said),)), float(first.spelling)))
        return self.ranked(guesses)

    def _of_words(self, replies: dict[int, Reply]) -> list[Group]:
        """Right answers are kept apart by their wording, so that one of them can be rejected."""
        seats: dict[str, dict[int, None]] = {}
        for seat, reply in replies.items():
            listed = self.parts(reply.words) if self.card.items else [reply.words]
            for words in () if reply.canned else listed[: len(self._items)]:
                seats.setdefault(words, {})[seat] = None
        groups = []
        commonest = sorted(seats, key=lambda words: -len(seats[words]))
        verdicts = {words: self._verdict(words) for words in commonest}
        for texts in _alike(commonest, verdicts.__getitem__):
            verdict, item = verdicts[texts[0]]
            meanings = _alike(texts, marking.gist) if verdict == "right" else _by_meaning(texts)
            for same in meanings:
                given = (Given(tuple(seats[words]), words=Verbatim(words)) for words in same)
                groups.append(Group(tuple(given), verdict, item))
        shrugs = [seat for seat, reply in replies.items() if reply.canned]
        for bots in _alike(shrugs, lambda seat: replies[seat].words):
            groups.append(Group((Given(tuple(bots), words=replies[bots[0]].said),)))
        return groups

    def _verdict(self, words: str) -> tuple[Verdict, int]:
        """With the item that it is, or is near."""
        verdicts = [
            marking.mark(words, item, self.card.text, self._language) for item in self._items
        ]
        best = next((each for each in ("right", "unsure") if each in verdicts), None)
        return (verdicts[verdicts.index(best)], verdicts.index(best) + 1) if best else ("wrong", 0)

    def _split(self, part: str, between: str) -> list[str]:
        """Only where that finds a right item, and the whole is none."""
        pieces = [piece for piece in re.split(between, part) if piece]
        if len(pieces) < 2 or self._verdict(part)[0] == "right":
            return [part]
        return pieces if any(self._verdict(each)[0] == "right" for each in pieces) else [part]


def _alike(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """In groups, which keep the order in which they were first seen."""
    groups: dict[Hashable, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return list(groups.values())


def _by_meaning(texts: list[str]) -> list[list[str]]:
    return [[texts[at] for at in group] for group in marking.by_meaning(texts)]
