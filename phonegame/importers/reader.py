"""Reads the files that a host brings as one deck. A format is told by content, never by name."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from phonegame.importers import exports, gift, moodle, plain_text, review, triviaqa, yaml_file
from phonegame.importers.attachments import Attachments, is_media
from phonegame.importers.reading import Cells, Grid, Reading, is_meant
from phonegame.importers.sheets import delimited, headers, sheet, workbook
from phonegame.importers.written import quiz as written_quiz
from phonegame.packs import shapes, toml_format
from phonegame.packs.builder import Draft
from phonegame.packs.decode import OLE, ZIP, check_size, decode, encoding_of
from phonegame.packs.errors import DeckError, Remark, quoted, too_many
from phonegame.packs.limits import HEAD_CHARS
from phonegame.packs.rows import LINE, Row

Progress = Callable[[list[Row]], Iterable[Row]]  # Yields each as it is built.

_FENCE = re.compile(r"(\s*+)```\w*+ *+(?=\n)")
_TOML = re.compile(
    r"""^[ \t]*+(?:\[\[?[ \t]*+cards[ \t]*+\]|["']?(?:prompts|answers)["']?\s*+=\s*+\["""
    r"""|["']?game["']?\s*+=\s*+(?:["'“]|trivia|czar|spot|solo|hill))""",
    re.IGNORECASE | re.MULTILINE,
)
_GAP = r"(?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+"
_JSON = re.compile(
    rf"""{_GAP}(?:\{{{_GAP}(?:["'“]|[\w$]++\s*+:|\}}\s*+\Z)|\[{_GAP}(?:[\[{{"]|\]?\s*+\Z))"""
)
_DOCUMENT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:%PDF-|\{\\rtf|<\?xml|<!doctype|<html[\s>]\s*+(?:<|\w+[=:])|<table)",
    re.IGNORECASE,
)


def read(
    paths: Sequence[Path], reading: Reading, deck_dir: Path, progress: Progress = iter
) -> Draft:
    """Raises DeckError, naming the file. The draft may still hold no usable card.

    Pictures and sounds that the cards name are put in `deck_dir`.
    """
    paths = [path for path in paths if not is_media(path.name)] or paths
    attachments = Attachments([path.parent for path in paths], deck_dir)
    found: list[Row] = []
    formats = []
    for path in paths:
        try:
            for name, data in attachments.sheets_in(path, reading):
                reading.within = name if len(paths) > 1 or attachments.several else ""
                more = rows_of(data, reading)
                if reading.within and not more and not reading.choices.packs:
                    raise DeckError("no cards found")
                found += more
                reading.expect(len(found))
                formats.append(reading.format)
                if not reading.in_editor:
                    reading.grids.clear()
        except DeckError as error:
            shown = path.name if reading.in_editor else str(path)
            raise DeckError(error.remark.under(shown)) from None
    reading.within, reading.format = "", "+".join(dict.fromkeys(formats))
    for wish in reading.choices.packs:
        if not any(is_meant(pack, wish) for pack in reading.packs):
            raise _no_such_pack(wish, reading)
    review.before_building(found, reading)
    draft = Draft(reading.heading, reading.choices, attachments.find)
    for row in progress(found):
        draft.add([row])
        if not (reading.in_editor or row.game == "quiz"):
            row.cells.clear()  # Nothing more is asked of them, and a file may have half a million.
    review.after_building(draft, reading)
    draft.format, draft.notes, draft.packs = reading.format, reading.notes, reading.packs
    return draft


def rows_of(data: bytes, reading: Reading) -> list[Row]:
    if data.startswith((ZIP, OLE)):
        return sheet.read_sheets(workbook.sheets(data, reading), reading)
    if _DOCUMENT.match(data) and b"<quiz" not in data[:HEAD_CHARS]:
        raise DeckError("this is a web page or a document; save the cards as CSV or plain text")
    text, choices = _text(data, reading), reading.choices
    if moodle.MARK.match(text, 0, HEAD_CHARS):
        return list(moodle.read(text, reading))
    told = reading.columns or choices.separator
    if not told and (structured := _structured(text, reading)) is not None:
        return structured
    head = text.lstrip("\n")[:HEAD_CHARS]
    dialect = None if len(reading.columns) == 1 else delimited.dialect(head, choices.separator)
    sample = delimited.rows(head, dialect) if dialect else []
    if dialect and (told or _is_sheet(sample, dialect.separator, head)):
        if text.count(dialect.separator) > reading.limits.cells:
            raise too_many(Remark("cells"), reading.limits.cells)
        reading.format = "tsv" if dialect.separator == "\t" else "csv"
        return sheet.read(delimited.rows(text, dialect, reading.limits.cards + 2), reading)
    asked = choices.game in shapes.QUESTION_GAMES
    if not told and (asked or (not choices.game and written_quiz.certainty(text))):
        return list(written_quiz.read(text, reading))
    reading.expect(sum(1 for _ in re.finditer(r"(?m)^[^\S\n]*+\S", text)))
    reading.format, lines = "text", plain_text.numbered(text)
    if reading.heading.game in shapes.own_games():
        return sheet.read(lines, reading)
    reading.grids.append(Grid(reading.within, lines, roles=reading.columns or [""]))
    cards = [(reading.at(LINE, n), cells[0]) for n, cells in lines[choices.skip_rows :]]
    return plain_text.read(cards, reading) if cards else []


def _text(data: bytes, reading: Reading) -> str:
    check_size(len(data), reading.limits.text_bytes)
    if max(data.count(b"\n"), data.count(b"\r")) > reading.limits.lines:
        raise too_many(Remark("lines"), reading.limits.lines)
    encoding = reading.choices.encoding or encoding_of(data)
    if not (text := decode(data, encoding)).strip():
        raise DeckError("the file is empty")
    is_guess = not (reading.choices.encoding or encoding.lower().startswith("utf"))
    if is_guess and (
        word := re.search(r"[^\s,;\"]{0,15}[^\0-\x7f][^\s,;\"]{0,15}", text[:HEAD_CHARS])
    ):
        reading.note(
            "it was read as {encoding}. If {word} looks wrong, name another encoding",
            "--encoding cp1252, mac_roman or the like",
            encoding=encoding,
            word=quoted(word[0]),
        )
    # Text copied from a chat keeps its code fence. Line numbers stay as they were.
    fence = _FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _structured(text: str, reading: Reading) -> list[Row] | None:
    head = text.lstrip()[:HEAD_CHARS]
    if _TOML.search(head):
        reading.format = "toml"
        return toml_format.read(text, reading.heading)
    if _JSON.match(head):
        return exports.read_json(text, reading)
    if yaml_file.is_likely(head) and (found := exports.read_yaml(text, reading)) is not None:
        return found
    # One odd card in a long list must not decide the format.
    enough = max(1, sum(bool(line.strip()) for line in head.split("\n")) // 40)
    quiz = max(triviaqa, gift, written_quiz, key=lambda each: len(each.MARK.findall(head)))
    marks = list(quiz.MARK.finditer(head))
    if len(marks) < enough or _has_header(head[: marks[0].start()]):
        return None
    return list(quiz.read(text, reading))


def _has_header(text: str) -> bool:
    dialect = delimited.dialect(text, None)
    return dialect is not None and _is_headed(delimited.rows(text, dialect))


def _is_headed(sample: list[Cells]) -> bool:
    """In a list of cards, "Black cats, white socks" is one of them."""
    if (at := headers.find(sample)) is None:
        return False
    columns = headers.columns_of(sample[at][1])
    below = [len(cells) > 1 for _, cells in sample[at + 1 : at + 20]]
    plain = sum(column.sure for column in columns) > 1 and headers.game(columns) is not None
    return sum(below) * 2 > len(below) or (plain and (any(below) or not below))


def _is_sheet(sample: list[Cells], separator: str, head: str) -> bool:
    """Whether the text is cells, and not sentences that happen to hold the separator."""
    if not sample:
        return False
    widths = Counter(len(row) for _, row in sample if row[3:] and row[1][:1] != " ")
    if _is_headed(sample[:10]) or max(widths.values(), default=0) > max(1, 0.8 * len(sample)):
        return True
    if separator not in "\t|" and written_quiz.certainty(head):
        return False
    if _is_headed(sample):
        return True
    # Prose puts a space after its commas, but not within 10,000.
    divided = [cells for _, cells in sample if any(cells[1:])]
    if separator in ",;":
        divided = [c for c in divided if c[3:] or not re.match(r" |\d\d\d\b", c[1])]
    return len(divided) * 2 >= len(sample) and (
        separator == "\t" or written_quiz.certainty(head) < 2
    )


def _no_such_pack(wish: str, reading: Reading) -> DeckError:
    if near := get_close_matches(wish, reading.packs, 1):
        return DeckError(
            "there is no pack called {name}; did you mean {near}?",
            name=quoted(wish),
            near=quoted(near[0], 80),
        )
    return DeckError(
        "there is no pack called {name}", "one that deck list FILE shows", name=quoted(wish)
    )
