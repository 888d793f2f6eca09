"""Which language a text is plainly in."""

import re
from functools import cache

from phonegame.core.language import SOURCE, Language, all_languages, language_for
from phonegame.games import all_games
from phonegame.parse.normalize import fold, tidy
from phonegame.parse.vocabulary import entries, vocabulary_for

LONGEST = 200

_WORD = re.compile(r"[^\W\d_]+")


def language_of(text: str) -> Language | None:
    """A language other than English, if the text has a word that marks it and is mostly in it."""
    words = _words(text)
    counts = {
        language: sum(word in _own_words(language) for word in words)
        for language in all_languages().values()
        if not _markers(language).isdisjoint(words)
    }
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best and counts[best] > sum(word in _english() for word in words) else None


def hinted_languages(text: str) -> list[Language]:
    """The languages other than English that have a word of this text which English has not."""
    words = set(_words(text)) - _english()
    others = (language for language in all_languages().values() if language.code != SOURCE)
    return [language for language in others if not _own_words(language).isdisjoint(words)]


def _english() -> frozenset[str]:
    return vocabulary_for(language_for(SOURCE)).known


def _words(text: str) -> list[str]:
    """Bar the games' names, which are the same in every language."""
    games = all_games()
    return [w for w in _WORD.findall(fold(tidy(text[:LONGEST]))) if w.upper() not in games]


@cache
def _markers(language: Language) -> frozenset[str]:
    file = entries(language)
    commands = fold(",".join(file.commands.values())).replace(",", " ").split()
    marking = {*fold(file.markers).split(), *commands} - _english()
    return frozenset(marking if language.code != SOURCE else ())


@cache
def _own_words(language: Language) -> frozenset[str]:
    common = fold(entries(language).common).split()
    return vocabulary_for(language).known - _english() | _markers(language) | frozenset(common)
