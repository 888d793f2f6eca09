"""The cells that only some QUIZ questions have: a Type's answer, points and a time."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import cast, get_args

from phonegame.core.cards import ListItems, QuestionType, items_in
from phonegame.core.options import SLOW_PLAY, Seconds
from phonegame.core.points import Points, in_halves
from phonegame.packs import clean
from phonegame.packs.errors import CardError, Remark, check_length, quoted
from phonegame.packs.limits import MAX_ANSWER_CHARS, MAX_ITEMS, MAX_POINTS

TYPES = (*filter(None, get_args(QuestionType)), "closest", "choice", "poll", "typed")

_TIME = Seconds("Time", 0, 5, SLOW_PLAY)
_POINTS = re.compile(
    r"(\d{0,6})(?:[.,](\d{1,8}))?(e[-+]\d\d?)?(?: ?(?:points?|pts?|marks?|puntos?))?"
)


def named(cell: str) -> str:
    """One of TYPES, or nothing for an empty cell."""
    if (kind := re.sub("[- _]", "", clean.keyword(cell))) and kind not in TYPES:
        raise CardError(
            "its type is {type}; write one of {types}", type=quoted(cell), types=", ".join(TYPES)
        )
    return kind


def stored(kind: str) -> QuestionType:
    """A number is "closest" unless it says otherwise."""
    return "" if kind == "closest" else cast(QuestionType, kind)


def points(cell: str) -> Points:
    if not cell.strip():
        return 1
    found = _POINTS.fullmatch(clean.keyword(re.sub(" ?(?:½|1/2)", ".5", cell)))
    amount = float("0{}.{}0{}".format(*found.groups(""))) if found and any(found.groups()) else -1
    if not 0 <= amount <= MAX_POINTS or in_halves(amount) != amount:
        raise CardError(
            "its points are {points}; write a whole number or a half, 0 to {most:,}",
            points=quoted(cell),
            most=MAX_POINTS,
        )
    return in_halves(amount)


def seconds(cell: str) -> int:
    """0 leaves it to the table's TIME."""
    clocked = clean.seconds(cell) if cell.strip() else 0
    if clocked == 0:
        return 0
    time = _TIME.read(clean.keyword(cell) if clocked is None else str(round(clocked)))
    if time is None:
        raise CardError(
            "its time is {time}; write {least} or more seconds", time=quoted(cell), least=_TIME.low
        )
    return time


def right_options(kind: str, cell: str, options: Sequence[str]) -> list[str]:
    """The options that a cell names, in its order: by their letters, or failing that their text."""
    parts = [part for part in re.split(r"\s*[,;|>\n]\s*", cell.strip()) if part]
    if not parts:
        raise CardError("it has no right answer")
    letters = re.sub(r"\W|\b(?:and|or)\b", "", cell.lower()).upper()
    by_letter = dict(zip(ascii_uppercase, options, strict=False))
    by_text = {option.casefold(): option for option in options}
    if all(map(by_letter.__contains__, letters)) and len(set(letters)) == len(letters):
        right = [by_letter[letter] for letter in letters]
    else:
        right = [by_text.get(clean.tidy(part).casefold(), "") for part in parts]
    if not right or not all(right) or len(set(right)) < len(right):
        raise CardError("the answer {answer} matches no option", answer=quoted(cell))
    if kind in ("", "choice") and right[1:]:
        raise CardError("it has several right answers; say whether any or all are needed")
    if kind == "order" and len(right) < len(set(options) - {""}):
        raise CardError(
            "the answer {answer} leaves an option out of the order", answer=quoted(cell)
        )
    return right


def list_items(cell: str) -> ListItems:
    items = tuple(tuple(map(clean.tidy, item)) for item in items_in(cell))
    if not 2 <= len(items) <= MAX_ITEMS:
        raise CardError("a list needs 2 to {most} items with commas between them", most=MAX_ITEMS)
    if len({item[0].casefold() for item in items}) < len(items):
        raise CardError("its list has the same item twice")
    for item in items:
        check_length(Remark("the answer"), " / ".join(item), MAX_ANSWER_CHARS)
    return items
