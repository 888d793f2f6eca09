"""The two forms in which a vocabulary lists what people say: plain phrases, and templates.

Both match folded words. A template is words with `(this|that)`, `[perhaps]` and `{slot}`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Self

from phonegame.parse.normalize import fold

_PIECE = re.compile(r"\{\w+\}|[()\[\]|]|[^\s(){}\[\]|]+")
_GROUPING = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}


class Phrases:
    """Phrases of one word or more, from lists with commas between them."""

    def __init__(self, *lists: str) -> None:
        listed = (tuple(fold(phrase).split()) for each in lists for phrase in each.split(","))
        self._by_first: dict[str, list[tuple[str, ...]]] = {}
        for phrase in sorted(set(filter(None, listed)), key=len, reverse=True):
            self._by_first.setdefault(phrase[0], []).append(phrase)

    @classmethod
    def of(cls, *others: Self) -> Self:
        groups = (group for other in others for group in other._by_first.values())
        return cls(*(" ".join(phrase) for group in groups for phrase in group))

    def __contains__(self, word: str) -> bool:
        return (word,) in self._by_first.get(word, ())

    @property
    def words(self) -> set[str]:
        return {word for group in self._by_first.values() for phrase in group for word in phrase}

    def ends(self, words: tuple[str, ...], start: int) -> Iterator[int]:
        """Where each phrase that begins at `start` ends, the longest first."""
        for phrase in self._by_first.get(words[start], ()) if start < len(words) else ():
            if words[start : start + len(phrase)] == phrase:
                yield start + len(phrase)

    def find(self, words: tuple[str, ...]) -> list[range]:
        """Every place where one of them stands, from the left."""
        by_first = self._by_first
        if by_first.keys().isdisjoint(words):
            return []
        return [
            range(start, start + len(phrase))
            for start, word in enumerate(words)
            if word in by_first
            for phrase in by_first[word]
            if words[start : start + len(phrase)] == phrase
        ]

    def cores(self, words: tuple[str, ...]) -> list[range]:
        """What may remain when these phrases are taken off both ends, the longest first."""
        found, starts, ends = self.find(words), {0}, {len(words)}
        if not found:
            return [range(len(words))]
        for place in found:
            if place.start in starts:
                starts.add(place.stop)
        for place in reversed(found):
            if place.stop in ends:
                ends.add(place.start)
        cores = (
            range(start, end) for start in sorted(starts)[::-1] for end in ends if start <= end
        )
        return sorted(cores, key=len, reverse=True)

    def core(self, words: tuple[str, ...]) -> range:
        """The least that may remain."""
        return self.cores(words)[-1]

    def covers(self, words: tuple[str, ...]) -> bool:
        """Whether the words are nothing but these phrases."""
        return not self.core(words)


def compiled(templates: Iterable[str], slots: Mapping[str, str]) -> re.Pattern[str]:
    """Any of the templates, for a text in the form that `spaced` gives.

    A slot may come more than once, so its groups are numbered: `game_0`, `name_1`, `game_2`.
    """
    numbers = count()

    def pattern(piece: str) -> str:
        if piece.startswith("{"):
            return f"(?P<{piece[1:-1]}_{next(numbers)}>{slots[piece[1:-1]]})"
        return _GROUPING.get(piece) or f"{re.escape(fold(piece))} "

    choices = "|".join("".join(map(pattern, _PIECE.findall(each))) for each in templates)
    return re.compile(f"(?<![^ ])(?:{choices or '(?!)'})")


def template_words(templates: Iterable[str]) -> set[str]:
    pieces = (piece for each in templates for piece in _PIECE.findall(each))
    return {fold(piece) for piece in pieces if piece[0].isalnum()}


def first_pieces(templates: Iterable[str]) -> set[str]:
    """The words and `{slots}` with which a text that fits any of the templates can begin."""
    firsts = set()
    for template in templates:
        at_start, groups = True, [[True, False]]  # Whether each began there, and can end there.
        for piece in _PIECE.findall(template):
            if piece in ("(", "["):
                groups.append([at_start, at_start and piece == "["])
            elif piece == "|":
                groups[-1][1] |= at_start
                at_start = groups[-1][0]
            elif piece in (")", "]"):
                at_start |= groups.pop()[1]
            elif at_start:
                firsts.add(fold(piece))
                at_start = False
    return firsts


def spaced(words: Sequence[str]) -> str:
    """Each word with a space after it, so that a template's optional parts need no care."""
    return " ".join([*words, ""])
