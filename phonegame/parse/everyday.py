"""A text that is no label and no command word: a sentence, a name, or small talk."""

import re

from phonegame.core import commands as c
from phonegame.core.ask import Choice, Pick, Rest
from phonegame.core.refusal import Why
from phonegame.parse import answers, commands, names, opt_out, wishes
from phonegame.parse.normalize import bare
from phonegame.parse.sentence import Sentence
from phonegame.parse.situation import Situation


def read(sentence: Sentence, situation: Situation) -> c.Command | None:
    vocabulary, ask, words = situation.vocabulary, situation.ask, sentence.words
    reading = None
    if isinstance(ask, Choice) and situation.seat in ask.items and situation.asked:
        reading = answers.read(
            sentence, ask, ask.items[situation.seat], situation.ask_id, vocabulary
        )
        heard = vocabulary.digits.get(" ".join(words))
        if heard and not reading and ask.style == "hand":
            return c.Confirm("guess", heard)
    if reading and reading.firm:
        return reading.command
    wish = wishes.stated(sentence, situation)
    if wish and not (reading and isinstance(wish, c.Remark) and _is_one_word(sentence, reading)):
        return wish
    if reading and isinstance(reading.command, c.Answer):
        return reading.command
    if screen := commands.SCREEN_CODE.fullmatch(bare(sentence.line)):
        return c.Tv(screen[1].upper())
    naming = situation.unnamed and "due" not in situation.facts
    if naming and (name := names.lone_name(sentence, vocabulary)):
        return c.Rename(name)
    if not situation.asked and (late := answers.late(sentence, situation.recent, vocabulary)):
        return late_answer(late, situation)
    if is_chat(sentence, situation):
        return c.Remark()
    if guess := wishes.in_a_clause(sentence, situation) or wishes.cued(sentence, situation):
        greeting = situation.moment == "cold" and opt_out.is_hinted(sentence, vocabulary)
        return c.Unclear(Why.WANTS_OUT) if greeting else guess
    if opt_out.is_hinted(sentence, vocabulary):
        return c.Unclear(Why.WANTS_OUT)
    if not reading and (guess := wishes.misspelt(sentence, situation)):
        return guess
    if reading:
        return reading.command
    return c.Remark() if len(words) > 1 and _has_chat(sentence, situation) else None


def late_answer(chosen: tuple[Pick, ...], situation: Situation) -> c.Answer:
    return c.Answer(0 if isinstance(situation.ask, Rest) else situation.ask_id, chosen)


def is_chat(sentence: Sentence, situation: Situation) -> bool:
    """Thanks, laughter, or a picture alone."""
    vocabulary = situation.vocabulary
    if not sentence.words:
        return not sentence.line.isascii() or bool(re.search(r"[:;]-?[)D]|<3", sentence.line))
    chatty = bool(vocabulary.chat.find(sentence.words))
    return chatty and vocabulary.fillers.covers(sentence.words)


def _is_one_word(sentence: Sentence, reading: answers.Interpretation) -> bool:
    """Where an option says "Pass it on", "pass" picks it."""
    return len(sentence.words) == 1 and isinstance(reading.command, c.Answer)


def _has_chat(sentence: Sentence, situation: Situation) -> bool:
    """A pleasantry with a word after it; or with more, where a reply will say what to send.

    From one who is not asked, so is a statement that ends in laughter.
    """
    asking = "?" in sentence.line or situation.vocabulary.questions.find(sentence.words)
    if sentence.words[-1] == "haha" and not (situation.asked or asking):
        return True
    end = next(situation.vocabulary.chat.ends(sentence.words, 0), 0)
    brief = end + 1 == len(sentence.words) and not situation.asked
    return end > 0 and (brief or "due" in situation.facts)
