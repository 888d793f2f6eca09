"""Which words and names exist, by the `word_lists`."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from itertools import chain
from threading import Thread
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from phonegame.core.language import SOURCE
from phonegame.core.marking import word_lists
from phonegame.core.marking.terms import Terms, accented, is_foreign_number
from phonegame.core.marking.word_lists import Counts, dictionary, given_names, zipf

# On wordfreq's Zipf scale, where 3 is once in a million words, and each step is ten times as often.
ESTABLISHED, FAMILIAR, EVERYDAY = 2.5, 4.15, 4.3
MISSPELLINGS_GAP = 1.2  # A misspelling is rarer than its word by more than this.
COMMON_NOUN = 5000  # The English dictionary's count. It counts names hardly at all.
UNCOUNTED = 50  # Its count for a word that it lists, but has never met.

_IN_FULL = ("en", "es")
_ACCENTED = "es"  # Of those, the one in which an accent makes another word.
_NEIGHBOURS = ("fr", "de", "it", "pt", "nl")  # Only their commonest words are read.
_NAMING = ("en_US", "en_GB", "es_ES", "es_MX", "fr_FR", "de_DE", "it_IT", "pt_PT")
_NAMING_RARELY = ("en", "pt_BR", "nl_NL", "no_NO")


class _Words(NamedTuple):
    zipf: Counts
    dictionary: Container[str]


@cache
def read_ahead() -> Thread:
    """Start reading every list, so that no answer has to wait for one."""
    thread = Thread(target=_read_all, name="word lists", daemon=True)
    thread.start()
    return thread


def _read_all() -> None:
    for code in _IN_FULL:
        dictionary(code)  # First, as its memory then serves for the rest.
        _established(code)
    word_lists.told_by_accents(_ACCENTED)
    for code in (*_IN_FULL, *_NEIGHBOURS):
        zipf(code, "small")
    given_names(_NAMING)
    given_names(_NAMING_RARELY)
    word_lists.countries()


def is_misspelling(given: str, word: str, *, sounds_alike: bool) -> bool:
    """Whether `word` is known, and `given` is no word or name in any language that has `word`.

    A long one that sounds alike and that few use is a variant, as Rachmaninov is.
    """
    lists = _lists_for(word)
    for used, listed in lists:
        rarity = used[given]
        if (given in listed and (rarity or not sounds_alike)) or rarity >= ESTABLISHED:
            return False
        if rarity and not sounds_alike and rarity > used[word] - MISSPELLINGS_GAP:
            return False
    return any(word in zipf(code, "large") or word in dictionary(code) for code in _IN_FULL)


def false_friends(text: str, code: str) -> set[str]:
    """Its words that are this language's, and numbers only in another: once, quince."""
    words = re.findall(r"[^\W\d]+", text.lower()) if code in _IN_FULL else ()
    numbers = {word for word in words if is_foreign_number(word, code)}
    shared = {word for word in numbers if dictionary(code)[word] > UNCOUNTED}
    return shared if shared == numbers else set()


def telling_accents(text: str) -> str:
    """Its words that would be others without their accents: papá and años, but not limón."""
    return " ".join(
        word
        for word in accented(text)
        if not word_lists.told_by_accents(_ACCENTED).isdisjoint((word, word.removesuffix("s")))
    )


def is_word(given: str, like: str) -> bool:
    """Whether it is an established word, in a language that has the word `like`."""
    return any(words.zipf[given] >= ESTABLISHED for words in _lists_for(like))


@lru_cache(maxsize=1024)
def lookalikes(word: str) -> tuple[str, ...]:
    """Established words that a misspelling of this one might as well be meant for."""
    established = _established(_home(word) if _home(word) in _IN_FULL else SOURCE)
    near = process.extract(
        word, established.split(), scorer=OSA.distance, score_cutoff=3, limit=None
    )
    return tuple(other for other, _, _ in near if not other.startswith(word[:-1]))


def is_everyday(word: str) -> bool:
    return any(zipf(code, "small")[word] >= EVERYDAY for code in _IN_FULL)


def is_common_noun(word: str) -> bool:
    return dictionary(SOURCE)[word] >= COMMON_NOUN


def is_usual_given_name(word: str) -> bool:
    return word in given_names(_NAMING)


def is_given_name(word: str) -> bool:
    """The longest list has Winston, but also Golden and North."""
    rare = word in given_names(_NAMING_RARELY) and not is_common_noun(word)
    return rare or is_usual_given_name(word)


def is_known_by(last: str, first: str) -> bool:
    """Whether `first` is no dictionary word, and `last` often stands without it: Barack Obama."""
    used = zipf(SOURCE, "large")
    return first not in dictionary(SOURCE) and first in used and used[last] > used[first] + 0.3


def is_telling_surname(word: str) -> bool:
    """Whether it points to one person, as Smith and John do not."""
    familiar = zipf(SOURCE, "small")[word] >= FAMILIAR
    given = familiar and word in given_names(("en_GB", "es_MX"))
    return not given and word not in word_lists.commonest_surnames()


def may_be_a_thing(word: str) -> bool:
    """As in Victoria Cross and Douglas Fir. The shortest words are counted least reliably."""
    return is_common_noun(word) or (len(word) < 4 and dictionary(SOURCE)[word] > 200)


def is_personal_name(word: str) -> bool:
    return word in word_lists.surnames((*_NAMING, "en_IE")) or is_usual_given_name(word)


def country(name: Terms) -> str:
    """Its code, if it is one."""
    return word_lists.countries().get(name, "")


def _home(word: str) -> str:
    """The language in which it is commonest. A word too rare to tell is English if it can be."""
    zipfs = {code: zipf(code, "small")[word] for code in (*_IN_FULL, *_NEIGHBOURS)}
    if any(zipfs.values()):
        return max(zipfs, key=zipfs.__getitem__)
    return SOURCE if word in zipf(SOURCE, "large") else "es"


@lru_cache(maxsize=1024)
def _lists_for(word: str) -> list[_Words]:
    english = zipf(SOURCE, "small")[word]
    commoner = (code for code in _IN_FULL if zipf(code, "small")[word] > english)
    full = {SOURCE, _home(word), *commoner}.intersection(_IN_FULL)
    others = {code for code in (*_IN_FULL, _home(word)) if word in zipf(code, "small")} - full
    listing = {code: dictionary(code) for code in _IN_FULL if word in dictionary(code)}
    return [
        *(_Words(zipf(code, "large"), dictionary(code)) for code in full),
        *(
            _Words(zipf(code, "small"), listing.get(code, ()))
            for code in others | listing.keys() - full
        ),
    ]


@word_lists.once
def _established(code: str) -> str:
    """With the dictionary's long words, however rare: a stalagmite is no accident."""
    used = (word for word, often in zipf(code, "large").items() if often >= ESTABLISHED)
    long = (word for word, _ in dictionary(code).items() if len(word) > 8)
    return " ".join(chain(used, filter(zipf(code, "large").__contains__, long)))
