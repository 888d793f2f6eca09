"""CSV and its kin as rows. A stray quote spoils its own row and never swallows the next."""

import csv
import re
import sys
from typing import NamedTuple

from phonegame.importers.reading import Cells

_SEPARATORS = ["\t", ";", ",", "|"]
_HINT = re.compile(r'"?sep=([^"\n])"?[,;]*\n', re.IGNORECASE)  # Excel's own first line.
# Not just apostrophes: two such cells side by side, or one that holds a separator.
_IN_SINGLE_QUOTES = re.compile(
    r"^'[^'\n]*'[\t;,|] ?'|(?:^|[\t;,|])'[^'\n\t;,|]++[\t;,|] [^'\n]++'(?:[\t;,|]|$)", re.MULTILINE
)
_SAMPLE_CHARS = 10_000
_TALLEST_ROW = 200  # Lines.


class Dialect(NamedTuple):
    separator: str
    quote: str = '"'


def dialect(text: str, separator: str | None) -> Dialect | None:
    """`separator` is the host's word for it, if they gave one."""
    from clevercsv import Detector  # Slow to load, and JSON has no need of it.

    if hint := _HINT.match(text):
        separator = separator or hint[1]
    sample = text.lstrip("\n")[:_SAMPLE_CHARS].replace("\0", "")
    found = Detector().detect(sample, delimiters=[separator] if separator else _SEPARATORS)
    separator = separator or (found.delimiter if found else None)
    single = found and found.quotechar == "'" and _IN_SINGLE_QUOTES.search(sample)
    return Dialect(separator, "'" if single else '"') if separator else None


def rows(text: str, dialect: Dialect, most: int = sys.maxsize) -> list[Cells]:
    """The first rows that hold anything, numbered as a spreadsheet would number them."""
    mark, quote = dialect
    hint = _HINT.match(text)
    lines = text[hint.end() if hint else 0 :].replace("\0", "").split("\n")
    found: list[Cells] = []
    at = number = 0
    while at < len(lines) and len(found) < most:
        number += 1
        line, taken = lines[at], 1
        if quote not in line:
            cells = line.split(mark)
        else:
            source = (lines[n] + "\n" for n in range(at, min(len(lines), at + _TALLEST_ROW)))
            reader = csv.reader(
                source, delimiter=mark, quotechar=quote, skipinitialspace=mark != " ", strict=True
            )
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                cells = _loosely(line, dialect)
        at += taken
        is_rule = "---" in line and not line.strip(f"-: {mark}")  # In a Markdown table.
        if any(cell.strip(" \t\xa0") for cell in cells) and not is_rule:
            found.append((number, cells))
    return found


def _loosely(line: str, dialect: Dialect) -> list[str]:
    """A line typed by hand, where a quote counts only if it wraps a whole cell."""
    mark, quote = re.escape(dialect.separator), dialect.quote
    # An apostrophe may stand inside its cell; a lone " may not.
    inside = '(?:[^"]|"")*+' if quote == '"' else rf"(?:(?!' *+{mark}).)*?"
    cell = rf"{mark}(?: *+{quote}({inside}){quote} *+(?={mark}|$)|([^{mark}]*+))"
    found = re.findall(cell, dialect.separator + line)
    return [plain or wrapped.replace(quote * 2, quote) for wrapped, plain in found]
