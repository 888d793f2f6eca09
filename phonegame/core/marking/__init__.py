"""Marking what guests type. No wrong answer is ever called right: what is in doubt is unsure.

terms      A text as the words that matter in it.
keys       Every way to put a right answer.
slips      Whether one word is a misspelling of another, by the `lexicon`.
word_lists The libraries' lists, which the lexicon reads.
verdicts   An answer against a key.
groups     Which answers mean the same.
numbers    The number that a text gives.
"""

from phonegame.core.marking.groups import by_meaning
from phonegame.core.marking.lexicon import read_ahead, telling_accents
from phonegame.core.marking.numbers import number_in
from phonegame.core.marking.terms import accented, gist
from phonegame.core.marking.verdicts import mark

__all__ = ["accented", "by_meaning", "gist", "mark", "number_in", "read_ahead", "telling_accents"]
