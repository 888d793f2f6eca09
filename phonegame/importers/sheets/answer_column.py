"""What a quiz's answer column means, decided from every row.

"2" may be the second option, the third, the option that reads 2, or the right answer itself beside
options that are all wrong. Where the sheet allows two of these, nobody guesses.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from phonegame.importers import answers
from phonegame.importers.sheets import headers
from phonegame.packs.errors import CardError, DeckError, quoted

_NUMBER_LIKE = re.compile(
    r"\W*\d|(?:zero|none|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|many|lots"
    r"|more|over|about|under|less|fewer|half)\b",
    re.IGNORECASE,
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SMALL = 12  # Options above this are unlikely company for an answer of 1 to 4.
_ENOUGH = 4  # Rows, before a pattern counts as evidence.


class _Row(NamedTuple):
    cell: str
    options: list[str]
    found: dict[str, int]
    alike: bool  # The cell could stand among these options: 3 beside 2, 5 and 6.


class AnswerColumn:
    def __init__(
        self, name: str, cells: Sequence[tuple[str, list[str]]], told: str | None, *, lettered: bool
    ) -> None:
        """`cells` holds each answer with its options; `told` is the way to read them, if known.

        `lettered` says that the options' own headers are letters.
        """
        self._rows = [_row(cell, options) for cell, options in cells]
        self._told = told
        self.is_separate, self.counts_from_zero = told == "separate", False
        if told:
            return
        rows = [row for row in self._rows if row.cell and any(row.options)]
        strays = [row for row in rows if _is_stray(row)]
        pointers = [row for row in rows if "text" in row.found or (row.found and not row.alike)]
        varied = len({row.cell for row in strays}) > min(6, len(strays) // 2)
        if varied and len(strays) >= max(2, len(rows) / 3, 4 * len(pointers)):
            self.is_separate = True
            return
        self._trusted = _trusted_labels(name, rows, len(strays), lettered)
        doubts = strays + [row for row in rows if row.alike and self._is_untrusted(row)]
        if doubts and not pointers and not self._trusted:
            way = "letter" if "letter" in doubts[-1].found else "position"
            raise DeckError(
                "the answer {answer} is not among its options; say whether the options are all "
                "wrong ones, or it points at one of them",
                f"--answer-is separate or --answer-is {way}",
                answer=quoted(doubts[-1].cell),
            )
        self._unused = _unused_count(name, rows)
        self.counts_from_zero = self._unused == "position" and any(
            row.found.keys() == {"index"} for row in rows
        )
        self._proved = Counter(
            ways.pop()
            for row in rows
            if len(ways := row.found.keys() - {self._unused}) == 1 and not self._is_untrusted(row)
        )

    def right(self, at: int, kind: str) -> tuple[int, ...]:
        """The options that this row's cell names, in order. Raises CardError."""
        row = self._rows[at]
        if not row.cell:
            return ()
        if kind in ("all", "order") or not row.found.keys() & {self._told or "text", "letter"}:
            way = self._told or ("index" if self._unused == "position" else "position")
            if several := answers.several(
                row.cell, row.options, way, told=bool(kind or self._told)
            ):
                return several
        return (self._one(row),)

    def check_separate(self, at: int) -> None:
        """Among answers that stand for themselves, a lone "B" beside three words does not."""
        row = self._rows[at]
        if not self._told and row.found and "text" not in row.found and not row.alike:
            raise _either(row.cell, next(iter(row.found)), "separate")

    def _one(self, row: _Row) -> int:
        ways = [self._told] if self._told else [way for way in row.found if way != self._unused]
        found = {way: row.found[way] for way in ways if way in row.found}
        if not found:
            raise CardError("the answer {answer} matches no option", answer=quoted(row.cell))
        way = next(iter(found))
        if self._told:
            return found[way]
        proved = self._proved
        if len(set(found.values())) > 1:
            for each in found:
                if proved[each] > 10 * sum(proved[other] for other in found if other != each):
                    return found[each]
            raise _either(row.cell, way, "text")
        if "text" not in found and proved["text"] > 10 * proved[way]:
            raise _either(row.cell, way, "text")
        if self._is_untrusted(row):
            raise _either(row.cell, way, "separate")
        return found[way]

    def _is_untrusted(self, row: _Row) -> bool:
        return row.alike and bool(row.found) and not row.found.keys() & {"text", *self._trusted}


def _row(cell: str, options: list[str]) -> _Row:
    if not cell:
        return _Row(cell, options, {}, False)
    if len(cell) == 1 and cell.isalpha():
        alike = any(len(option) == 1 and option.isalpha() for option in options)
    else:
        alike = cell[0].isdecimal() and any(map(_NUMBER_LIKE.match, options))
    return _Row(cell, options, answers.readings(cell, options), alike)


def _is_stray(row: _Row) -> bool:
    """Whether the cell can only be an answer in its own right, and not a slip of the pen."""
    cell = row.cell.casefold()
    if row.found or (answers.names_several(cell) and not row.alike):
        return False
    if answers.several(row.cell, row.options, "letter", told=False):
        return False
    if row.alike:
        return "letter" not in answers.label_readings(cell)
    if answers.label_readings(cell) or answers.is_labelled(cell) or cell in _ORDINALS:
        return False
    options = [option.casefold() for option in row.options if option]
    return not any(fuzz.ratio(cell, option) >= 85 for option in options)


def _trusted_labels(name: str, rows: list[_Row], strays: int, lettered: bool) -> set[str]:
    """The ways of pointing that the sheet proves, so that rows of numbers may be read so too."""
    pointing = [row for row in rows if row.found and "text" not in row.found]
    plain = Counter(way for row in pointing if not row.alike for way in row.found)
    trusted = {way for way, count in plain.items() if count > 3 * strays}
    if lettered and sum("letter" in row.found for row in pointing) > 4 * strays:
        trusted.add("letter")
    if strays or not pointing or any(row.found.keys() == {"text"} for row in rows):
        return trusted
    far = sum(all(_is_large(option) for option in row.options if option) for row in pointing)
    if headers.names_a_label(name) or far >= _ENOUGH:
        trusted |= {"letter", "position", "index"}
    return trusted


def _is_large(option: str) -> bool:
    digits = re.match(r"\W*(\d{1,9})", option)
    return digits is not None and int(digits[1]) > _SMALL


def _unused_count(name: str, rows: list[_Row]) -> str:
    """Numbers count from 1 ("position") or from 0 ("index"). Returns the way ruled out."""
    alone = Counter(frozenset(row.found) for row in rows)
    zeros, lasts = alone[frozenset({"index"})], alone[frozenset({"position"})]
    numbers = zeros + lasts + alone[frozenset({"index", "position"})]
    # People count from 1. A header such as correctAnswer is a program's, which may not.
    by_program = re.search(r"[a-z][A-Z_]|(?i:index|idx)", name)
    if all("index" in row.found for row in rows):  # A 0 may also be an option's text.
        zeros = sum(row.found["index"] == 0 for row in rows)
        if not numbers and (zeros or by_program):
            return "position" if zeros else ""
    # With a 0, and none that needs the options counted from 1, they can only count from 0.
    if zeros and not lasts:
        return "position"
    # A stray 0 among many numbers that reach the last option is a slip, and is skipped.
    if zeros * 10 > lasts or (by_program and numbers and not lasts):
        raise DeckError(
            "the answers may count the options from 0 or from 1; say which",
            "--answer-is index for 0, or --answer-is position for 1",
        )
    return "index"


def _either(cell: str, way: str, otherwise: str) -> CardError:
    return CardError(
        "the answer {answer} may point at an option, or be the answer itself",
        f"--answer-is {way} or --answer-is {otherwise}",
        answer=quoted(cell),
    )
