"""The name, and the table's code, in what someone writes about themselves."""

import re
from functools import partial
from itertools import groupby, takewhile

from msgspec.structs import replace

from phonegame.core import commands as c
from phonegame.parse.sentence import Sentence, split
from phonegame.parse.vocabulary import Vocabulary

MOST_WORDS = 4
LONGEST_JOIN = 120

_CODE = re.compile(r"(?<![0-9$])(?<![0-9][-.,:/])[0-9]{4,6}(?![0-9]|[-.,:/][0-9])")
_SPACED_CODE = re.compile(r"(?<![0-9])(?<![0-9][ -])[0-9](?:[ -]?[0-9]){3,5}(?![ -]?[0-9])")


def name_in(text: str, vocabulary: Vocabulary) -> str:
    """The name that a text gives, as it was typed: "hi its Sam" gives Sam, and "please" none."""
    sentence = split(text, vocabulary)
    if _only_looks_everyday(sentence, vocabulary):
        return sentence.typed(range(len(sentence.words)))
    clauses = sorted(  # In "sorry forgot, Tom", the likelier one is tried first.
        sentence.all_clauses(),
        key=lambda clause: (
            not vocabulary.ordinary.isdisjoint(sentence.at(clause)),
            sentence.typed(clause).islower(),
        ),
    )
    introduced = [
        range(place.stop, sentence.clause(place.stop).stop)
        for place in vocabulary.introductions.find(sentence.words)
        if place.stop < len(sentence.words)
    ]
    whole = [range(len(sentence.words))] if not re.search(r"[,;!?]|\s[-~]", text) else []
    for place in (*whole, *introduced, *clauses):
        core = vocabulary.around_names.core(sentence.at(place))
        core = range(place.start + core.start, place.start + core.stop)
        if _is_whole_name(sentence, core, vocabulary):
            return sentence.typed(core)
    for place in (*introduced, *whole, *clauses):
        if name := _within(sentence, place, vocabulary):
            return sentence.typed(name)
    return ""


def lone_name(sentence: Sentence, vocabulary: Vocabulary) -> str:
    """The name in a reply to "What's your name?", which may as well be about anything else."""
    name = name_in(sentence.line, vocabulary)
    if _only_looks_everyday(sentence, vocabulary):
        return name
    words = split(name, vocabulary).words
    introduced = bool(vocabulary.introductions.find(sentence.words))
    if introduced and words and words[0] not in vocabulary.common:
        return name
    everyday = any(word in vocabulary.common or word in vocabulary.chat for word in words)
    everyday |= len(sentence.words) > MOST_WORDS and not name.istitle()
    asking = sentence.line.endswith("?")
    return "" if everyday or asking or len(name) < 2 or len(words) >= MOST_WORDS else name


def join(text: str, vocabulary: Vocabulary, *, leading: bool) -> c.Join | None:
    """A code and perhaps a name. With `leading`, only "join" and the like may come before it."""
    text = " ".join(text.split("\n")[:2])
    codes = list(_CODE.finditer(text)) or ([] if leading else list(_SPACED_CODE.finditer(text)))
    if not codes or len(text) > LONGEST_JOIN:
        return None
    before, after = text[: codes[0].start()], text[codes[0].end() :]
    if leading and not vocabulary.around_names.covers(split(before, vocabulary).words):
        return None
    name = name_in(after, vocabulary) or name_in(before, vocabulary)
    return c.Join(re.sub("[ -]", "", codes[0][0]), name)


def capitalised(command: c.Command) -> c.Command:
    """A name that was texted with no capitals is given them, as few people bother on a keypad."""
    if not isinstance(command, c.New | c.Join | c.Rename | c.Team):
        return command
    name = command.name
    plain = name.islower() and name.title().lower() == name
    return replace(command, name=name.title()) if plain else command


def _only_looks_everyday(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """As "An" and "So Yeon" do. "So" alone, and "So Sorry", are no names."""
    first, *rest = sentence.words or ("",)
    typed = sentence.line.strip(" .")
    if first not in vocabulary.also_names or not (typed.istitle() and typed[-1].isalpha()):
        return False
    proper = vocabulary.known.isdisjoint(rest) and vocabulary.ordinary.isdisjoint(rest)
    return proper and len(rest) < MOST_WORDS - 1 and (bool(rest) or first in vocabulary.articles)


def _is_whole_name(sentence: Sentence, place: range, vocabulary: Vocabulary) -> bool:
    """As "Bob the Builder" and "Doctor Who" are, but not "Sam checking in" or "my family"."""
    named = [index for index in place if sentence.words[index] not in vocabulary.links]
    if not named or len(named) > MOST_WORDS or vocabulary.never_names.find(sentence.at(place)):
        return False
    if named[-1] != place[-1] or sentence.words[named[0]] in vocabulary.common:
        return False
    common = [index for index in named if sentence.words[index] in vocabulary.common]
    titled = all(sentence.typed(range(index, index + 1)).istitle() for index in named)
    return not common or (titled and 2 * len(common) <= len(named))


def _within(sentence: Sentence, place: range, vocabulary: Vocabulary) -> range | None:
    """The first words of a longer sentence that are no everyday ones: "Sam wants to join"."""

    def is_proper(index: int) -> bool:
        word = sentence.words[index]
        everyday = word in vocabulary.known or word in vocabulary.ordinary
        return word.isalpha() and len(word) > 1 and not everyday

    for proper, indexes in groupby(place, is_proper):
        first, *others = indexes
        if proper and not (first and sentence.words[first - 1] in vocabulary.articles):
            alike = takewhile(partial(_is_cased_like, sentence, first), others[:1])
            return range(first, first + 1 + len([*alike]))
    return None


def _is_cased_like(sentence: Sentence, first: int, other: int) -> bool:
    typed = sentence.typed(range(first, other + 1))
    return typed.istitle() or (typed.islower() and not typed.endswith("ing"))
