"""Requests to stop being texted. Any clear one counts, in any of our languages."""

import re
from functools import cache

from phonegame.core.language import Language, all_languages
from phonegame.parse.phrases import Phrases, compiled, first_pieces, spaced
from phonegame.parse.sentence import Sentence
from phonegame.parse.vocabulary import Vocabulary, entries


def is_asked(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """Whether the text asks that, or a clause of it ends by asking.

    A word such as "stop" counts with only courtesies beside it, or shouted as a clause by itself:
    "stop the game" and "haha stop" ask something else.
    """
    requests, courtesies, firsts = _requests(tuple(all_languages().values()))
    if firsts.isdisjoint(sentence.words) and not vocabulary.stop_words.find(sentence.words):
        return False
    for core in courtesies.cores(sentence.words):
        words = sentence.at(core)
        if words and vocabulary.stop_words.covers(words):
            return True
        if requests.fullmatch(spaced(words)):
            return True
    for clause in sentence.all_clauses():
        words = sentence.at(clause)
        if _is_shouted(sentence, clause, vocabulary, courtesies):
            return True
        for match in requests.finditer(spaced(words)):
            start, end = (match.string.count(" ", 0, place) for place in match.span())
            opens = vocabulary.fillers.covers(words[:start])
            closes = courtesies.covers(words[end:]) or vocabulary.fillers.covers(words[end:])
            long = end - start > 2 and not vocabulary.negations.find(words[:start])
            if end - start > 1 and closes and (opens or long):
                return True
    return False


def is_unmistakable(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """Whether it could not be meant as an answer: a lone keyword, or a request that names texts."""
    if len(sentence.words) == 1:
        return is_asked(sentence, vocabulary)
    requests, courtesies, _ = _requests(tuple(all_languages().values()), pleas=False)
    cores = courtesies.cores(sentence.words)
    return any(requests.fullmatch(spaced(sentence.at(core))) for core in cores)


def could_be_a_line(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """Whether it is a bare exclamation, such as "stop it". With a "please", it is a request."""
    words = sentence.words
    if is_unmistakable(sentence, vocabulary) or vocabulary.mistakes.find(words):
        return False
    requests, _, _ = _requests(tuple(all_languages().values()))
    listed = len(words) in vocabulary.stop_words.ends(words, 0)
    return listed or bool(requests.fullmatch(spaced(words)))


def _is_shouted(
    sentence: Sentence, clause: range, vocabulary: Vocabulary, courtesies: Phrases
) -> bool:
    """As in "I never signed up. STOP." Laughter beside it makes it a joke."""
    if not sentence.typed(clause).isupper():
        return False
    core = courtesies.core(sentence.at(clause))
    words = sentence.at(clause)[core.start : core.stop]
    alone = len(words) == 1 and words[0] in vocabulary.stop_words
    joking = "haha" in sentence.words or not sentence.line.isascii()
    return alone and not joking


def is_hinted(sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """Whether the sender may want out, and should be told how."""
    requests, _, firsts = _requests(tuple(all_languages().values()))
    if vocabulary.negations.find(sentence.words[:2]):
        return False
    short = len(sentence.words) <= 5 and vocabulary.stop_words.find(sentence.words)
    possible = not firsts.isdisjoint(sentence.words)
    return bool(short or (possible and requests.search(spaced(sentence.words))))


@cache
def _requests(
    languages: tuple[Language, ...], *, pleas: bool = True
) -> tuple[re.Pattern[str], Phrases, set[str]]:
    """The requests, the courtesies, and the words that can begin a request."""
    stops = [entries(language).stop for language in languages]
    requests = [request for stop in stops for request in stop.requests]
    requests += [plea for stop in stops for plea in stop.pleas if pleas]
    courtesies = Phrases(*(stop.courtesies for stop in stops))
    return compiled(requests, {}), courtesies, first_pieces(requests)
