"""How answers are put: each language's `marking.toml`. The English one explains the keys."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, convert

from phonegame.core.language import Language, all_languages

WordSet = frozenset[str]
Pairs = tuple[tuple[str, str], ...]


class NumberWords(Struct, frozen=True, forbid_unknown_fields=True):
    decimal_marks: WordSet = frozenset()
    minus: WordSet = frozenset()
    below: WordSet = frozenset()
    either_sign: WordSet = frozenset()
    roughly: WordSet = frozenset()
    vague: WordSet = frozenset()
    ones: WordSet = frozenset()
    fractions: dict[str, int] = {}
    scales: dict[str, float] = {}
    doubtful_scales: dict[str, float] = {}


class Usage(Struct, frozen=True, forbid_unknown_fields=True, rename={"and_": "and", "or_": "or"}):
    """Sets of words or phrases, and a few tables."""

    articles: WordSet = frozenset()
    after_letters: WordSet = frozenset()
    and_: WordSet = frozenset()
    or_: WordSet = frozenset()
    of: WordSet = frozenset()
    negations: WordSet = frozenset()
    copulas: WordSet = frozenset()
    lead_ins: WordSet = frozenset()
    sign_offs: WordSet = frozenset()
    before_places: WordSet = frozenset()
    after_places: WordSet = frozenset()
    place_names: WordSet = frozenset()
    titles: WordSet = frozenset()
    royal_titles: WordSet = frozenset()
    asking: WordSet = frozenset()
    asking_who: WordSet = frozenset()
    countables: WordSet = frozenset()
    works: WordSet = frozenset()
    plurals: Pairs = ()
    respellings: Pairs = ()
    abbreviations: dict[str, WordSet] = {}
    numbers: NumberWords = NumberWords()


@cache
def usage() -> Usage:
    """Every language's, together."""
    merged: dict[str, Any] = {}
    for language in all_languages().values():
        merged = _merged(merged, _read(language))
    return convert(merged, Usage)


@cache
def own_usage(language: Language) -> Usage:
    return convert(_read(language), Usage)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for one of these as whole words, the longest first."""
    either = "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
    return rf"(?<![^\W\d])(?:{either or '(?!)'})(?![^\W\d])"


def _read(language: Language) -> dict[str, Any]:
    def listed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: listed(each) for key, each in value.items()}
        return re.split(r",\s+", value.strip()) if isinstance(value, str) else value

    read: dict[str, Any] = listed(language.data("marking.toml", dict))
    return read


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, dict):
        return first | {key: _merged(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) else second
