"""A guest's words as a table keeps them: as they were typed, but for phone numbers.

What a reader must not see is taken out on the way to them: obscenities by `Board.say`, and what
carriers forbid by `present/text/encoding.py`.
"""

import unicodedata

import regex

from phonegame.core import gsm, word_filter
from phonegame.core.options import FILTER
from phonegame.table.state import Table

SPELT_OUT = 4  # By how many times a text message may be longer than what was typed.

_PHONE_NUMBER = regex.compile(
    r"\+?\(?\d(?:[ ()./_-]{0,2}\d){6,}"
    # Three, three and four figures are one whatever divides them, unless they are a list.
    r"|(?<!\d)\(?\d{3}(?!, )\W{1,4}\d{3}\W{1,4}\d{4}(?!\d)"
)
# Long numbers that nobody could dial: years, a date, a round sum, a decimal.
_YEAR = r"(1[5-9]|20)\d\d"
_NO_PHONE_NUMBER = regex.compile(
    rf"\(?({_YEAR}( ?[-/]? ?{_YEAR})+|{_YEAR}[-/]\d\d[-/]\d\d|\d\d?[./-]\d\d?[./-]{_YEAR}"
    r"|[1-9]\d?([ .]?0){5,}|\d\d?\.\d+)"
)
# Joiners shape Persian, Hindi and emoji, and tags make flags. Elsewhere they only hide things.
_UNSEEN = regex.compile(
    r"(?<![^\p{Latin}\p{N}\x00-\x7f])[\p{Join_Control}\U000E0020-\U000E007F]+"
    r"|(?![\p{Join_Control}\U000E0020-\U000E007F])[\p{Cf}\p{Co}\p{Cs}\p{Noncharacter_Code_Point}]"
)
_CONTROL, _CHARACTER = regex.compile(r"\p{Cc}"), regex.compile(r"\X")
_PILE_OF_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")  # It would spill over the lines around it.


def as_typed(text: str) -> str:
    """One line in the guest's own letters and emoji, with no phone number."""
    text, before = one_line(text), None
    while text != before:  # Taking one out may join the halves of another.
        text, before = " ".join(_PHONE_NUMBER.sub(_unless_harmless, text).split()), text
    return text


def as_answered(text: str) -> str:
    """The same for a short answer, which may itself be a number of up to nine digits."""
    return text if regex.fullmatch(r"\d{1,9}", text := one_line(text)) else as_typed(text)


def one_line(text: str) -> str:
    seen = unicodedata.normalize("NFC", _UNSEEN.sub("", _CONTROL.sub(" ", text)))
    return " ".join(_PILE_OF_MARKS.sub(r"\1", seen).split())


def was_cut(text: str) -> bool:
    """Whether `as_typed` takes a number out of it."""
    return as_typed(text) != one_line(text)


def is_obscene(table: Table, text: str, language: str) -> bool:
    """Whether this table would star some of it out."""
    return table.chosen[FILTER] and bool(word_filter.flagged(text, language, obscene=True))


def characters(text: str) -> list[str]:
    """As a reader counts them: a letter with its marks is one, and so is a family of emoji."""
    return _CHARACTER.findall(text)


def length(text: str) -> int:
    """In characters, unless it would be far longer in a text message, which spells emoji out."""
    return max(len(characters(text)), max(len(text), len(gsm.downgraded(text))) // SPELT_OUT)


def _unless_harmless(number: regex.Match[str]) -> str:
    return number[0] if _NO_PHONE_NUMBER.fullmatch(number[0]) else " "
