"""The libraries' lists of words and names, each read once in a process and kept small.

wordfreq knows names and inflections, but also common misspellings. pyspellchecker's dictionaries
know rare words, and no misspellings. Faker has given names, and Babel has countries.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from heapq import nlargest
from importlib import import_module
from threading import RLock
from typing import Any, ParamSpec, TypeVar, cast

from anyascii import anyascii

from phonegame.core.language import all_languages
from phonegame.core.marking.terms import Terms, essential, folded, terms

P = ParamSpec("P")
T = TypeVar("T")

SHELVES = 2048

_reading = RLock()


class Counts:
    """A number for each word, packed as text, since a dict takes many times the memory."""

    def __init__(self, counted: Iterable[tuple[Iterable[str], float]] = ()) -> None:
        """`counted` are words with the number that they share. A word keeps its first."""
        self._shelves = [bytearray(b"\n") for _ in range(SHELVES)]
        for words, count in counted:
            ending = f"\t{count:g}\n"
            for word in words:
                plain = word if word.isascii() else anyascii(word)
                self._shelves[hash(plain) % SHELVES] += (plain + ending).encode()

    def __getitem__(self, word: str) -> float:
        """0 for a word that is not listed."""
        shelf, opening = self._shelves[hash(word) % SHELVES], f"\n{word}\t".encode()
        if (at := shelf.find(opening)) < 0:
            return 0.0
        return float(shelf[at + len(opening) : shelf.index(b"\n", at + 1)])

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self[word] > 0

    def items(self) -> Iterator[tuple[str, float]]:
        for shelf in self._shelves:
            entries = shelf.decode().replace("\t", "\n").split("\n")
            yield from zip(entries[1:-1:2], map(float, entries[2::2]), strict=True)


def once(read: Callable[P, T]) -> Callable[P, T]:
    """Cached, and read by one thread at a time. A list that has been read waits for none."""
    cached = cast(Callable[P, T], cache(read))

    @wraps(read)
    def in_turn(*args: P.args, **kwargs: P.kwargs) -> T:
        with _reading:
            return cached(*args, **kwargs)

    return cast(Callable[P, T], cache(in_turn))


@once
def zipf(code: str, size: str) -> Counts:
    """Where accents alone tell words apart, the commonest stands for them all."""
    from wordfreq import available_languages, cB_to_zipf, read_cBpack

    bands = enumerate(read_cBpack(available_languages(size)[code]))
    return Counts((words, cB_to_zipf(-band)) for band, words in bands)


@once
def dictionary(code: str) -> Counts:
    from spellchecker import SpellChecker

    counts = SpellChecker(language=code).word_frequency
    return Counts(((word,), count) for word, count in counts.items())


@once
def told_by_accents(code: str) -> frozenset[str]:
    """Words that are other words without their accents: papá, año."""
    from spellchecker import SpellChecker

    words = SpellChecker(language=code).word_frequency
    return frozenset(word for word in words if not word.isascii() and anyascii(word) in words)


@once
def given_names(locales: tuple[str, ...]) -> frozenset[str]:
    return frozenset(folded(name) for locale in locales for name in _people(locale).first_names)


@once
def surnames(locales: tuple[str, ...]) -> frozenset[str]:
    return frozenset(folded(name) for locale in locales for name in _people(locale).last_names)


@once
def commonest_surnames() -> frozenset[str]:
    shares = _people("en_US").last_names
    return frozenset(map(folded, nlargest(10, shares, key=shares.get)))


@once
def countries() -> dict[Terms, str]:
    """Each one's code, by its name in each of our languages."""
    named = (pair for each in all_languages().values() for pair in each.locale.territories.items())
    return {essential(terms(name)): code for code, name in named}


def _people(locale: str) -> Any:
    return import_module(f"faker.providers.person.{locale}").Provider
