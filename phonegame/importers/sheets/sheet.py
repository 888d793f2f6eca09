"""A sheet's cells as rows: where its header is, and whose cards its columns suit."""

import re
from collections.abc import Sequence

from phonegame.importers import plain_text
from phonegame.importers.reading import Cells, Grid, Reading
from phonegame.importers.sheets import card_columns, guess, headers, quiz
from phonegame.importers.sheets.layout import NAMES, Layout, missing
from phonegame.packs import clean, rows, shapes
from phonegame.packs.errors import DeckError, Remark, quoted
from phonegame.packs.rows import ROW, Row

_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@\d][^']*)""", re.DOTALL)  # How Excel keeps text as text.


def read_sheets(sheets: dict[str, list[Cells]], reading: Reading) -> list[Row]:
    """Each sheet of several is a pack, and one that holds no cards is reported."""
    if not sheets:
        raise DeckError("the workbook is empty")
    if len(sheets) == 1:
        return read(next(iter(sheets.values())), reading)
    file, found = reading.within, []
    for name in [name for name in sheets if reading.picks(name, 0)]:
        reading.within = Remark("sheet {name}", name=quoted(name))
        if file:
            reading.within = Remark("{within}, {here}", within=file, here=reading.within)
        try:
            more = read(sheets[name], reading, name)
            reading.picks(name, len(more))
        except guess.NoHeaderError as error:
            more = [rows.unread(reading.at(rows.EVERY_ROW, 0), error.remark)]
        except DeckError as error:
            raise DeckError(error.remark.under(reading.within)) from None
        found += more
    reading.within = file
    return found


def read(cells: Sequence[Cells], reading: Reading, name: str = "") -> list[Row]:
    """`name` is the sheet's, if it is one of several."""
    reading.expect(len(cells) - 1)
    cells = [(n, row) for n, given in cells if any(row := list(map(_cell, given)))]
    reading.grids.append(Grid(reading.within, cells))  # To choose on, even if this goes no further.
    wanted = [each for each in cells if each[0] > reading.choices.skip_rows]
    if not wanted:
        return []
    told = list(reading.columns)
    width = len({at for _, row in wanted for at, cell in enumerate(row) if cell})
    if own := card_columns.own_game(wanted[0][1], reading.choices.game):
        layout, header = card_columns.own_layout(own, wanted, reading)
        found = card_columns.sided(layout, own)
    elif width == 1 >= len(told):
        column = [(reading.at(ROW, number), "".join(row)) for number, row in wanted]
        return plain_text.read(column, reading, name)
    else:
        layout, header = _layout(wanted, told, reading)
        roles = [each.role if each.role != "other" else "" for each in layout.columns]
        reading.grids[-1] = Grid(reading.within, cells, header, roles)
        found = _cards(layout, reading, by_pack=not name)
    roles = [layout.used.get(at, "") for at in range(len(layout.names))]
    reading.grids[-1] = Grid(reading.within, cells, header, roles)
    return _all_of(found, layout, reading)


def read_records(cells: list[Cells], reading: Reading, told: str | None) -> list[Row]:
    """Read a header and questions that another format made."""
    layout = Layout(cells[0][1], cells[1:], reading, rows.QUESTION)
    if headers.game(layout.columns) == "spot":
        return _all_of(card_columns.sided(layout, "spot"), layout, reading)
    return _all_of(quiz.QuizSheet(layout, reading, told).rows(), layout, reading)


def _all_of(found: list[Row], layout: Layout, reading: Reading) -> list[Row]:
    if unused := layout.unused():
        reading.note("columns not used: {names}", names=", ".join(unused[:12]))
    return sorted(found + layout.unread, key=lambda row: row.place.number)


def _cell(text: str) -> str:
    text = text.strip()
    if text.startswith(("=", "'")) and (found := _AS_TEXT.fullmatch(text)):
        return found[1] or found[2] or ""
    return text if text.isascii() or clean.tidy(text) else ""


def _layout(cells: Sequence[Cells], told: list[str], reading: Reading) -> tuple[Layout, int]:
    """The layout, and the number of the header's row, or 0."""
    if unknown := [name for name in told if name != "-" and not headers.column(name).role]:
        raise DeckError("{name} names no column; a dash skips one", name=quoted(unknown[0]))
    at, titles = headers.find(cells), 0
    if at:
        reading.note("the header is row {row}; the rows above it were left out", row=cells[at][0])
    if at is None:
        wide = (n for n, (_, row) in enumerate(cells[:10]) if sum(map(bool, row)) > 1)
        titles = next(wide, 0)
        at = titles if guess.is_unknown_header(cells[titles:]) else None
        below = cells[titles + (at is not None) :]
        names = told or _guessed(below, None if at is None else cells[at], reading)
    else:
        names, below = cells[at][1], cells[at + 1 :]
    if told:  # A row that is wider than the others has a stray separator, and is reported.
        width = max(len(names), min((len(row) for _, row in below), default=0))
        if any(any(row[len(told) : width]) for _, row in below):
            reading.note("column {number} was not used, as it was not named", number=len(told) + 1)
        names = told + ["-"] * (width - len(told) if len(cells) > 1 else 0)
    layout = Layout(names, below, reading)
    why = Remark("it looks like a title")
    layout.unread += (rows.unread(reading.at(ROW, number), why) for number, _ in cells[:titles])
    return layout, 0 if at is None else cells[at][0]


def _guessed(below: Sequence[Cells], unknown: Cells | None, reading: Reading) -> list[str]:
    cause = Remark("there is no header row")
    if unknown:
        words = quoted(", ".join(unknown[1]), 60)
        cause = Remark(
            "row {row} is a header that we do not know ({words})", row=unknown[0], words=words
        )
    if not (names := guess.header(below)):
        raise guess.NoHeaderError("{cause}; say what each column holds", NAMES, cause=cause)
    reading.note("{cause}, so its columns were told by their cells", cause=cause)
    return names


def _cards(layout: Layout, reading: Reading, *, by_pack: bool) -> list[Row]:
    game = headers.game(layout.columns)
    if game == "trivia" or (game == "czar" and _is_quiz(layout, reading.choices.game)):
        return quiz.QuizSheet(layout, reading).rows()
    if game == "czar":
        return card_columns.czar(layout, reading, by_pack=by_pack)
    if game:
        return card_columns.sided(layout, game)
    if unknown := layout.unknown_header():
        raise _unknown_header(unknown)
    if reading.choices.game in shapes.QUESTION_GAMES or layout.first("option", "wrong", "correct"):
        raise missing("Question")
    raise DeckError(
        "a column is missing: a quiz needs Question and Answer; CZAR Prompts or Answers; SPOT "
        "Prompt, Answer and Trait; HILL Goofy and Crazy",
        NAMES,
    )


def _is_quiz(layout: Layout, game: str | None) -> bool:
    """Questions beside answers may be CZAR cards, or a quiz that has no options."""
    if game == "czar":
        return False
    asks, answers = layout.first("question", "prompt"), layout.first("answer")
    said = bool(game) or bool(layout.first("round", "points", "image", "audio", "explanation"))
    if not (asks and answers):
        full = [at for at in layout.all("") if len(layout.filled(at)) == len(layout.rows)]
        if len(full) > 1 and layout.unknown_header() and not layout.first("prompt", "type"):
            raise _unknown_header(layout.unknown_header())
        if said and not layout.first("prompt", "text") and not (asks and layout.all("type")):
            raise missing("Answer" if asks else "Question")
        return said and bool(layout.all("question"))
    asked, answered = layout.filled(asks[0]), layout.filled(answers[0])
    blanks = sum(map(clean.has_blank, asked)) * 4 >= len(asked)
    if not layout.all("question"):
        return said and not blanks and not headers.is_colour(layout.names[answers[0]])
    unanswered = len(asked) - len(answered)
    paired = abs(unanswered) * 10 <= len(asked) or (unanswered == 1 and len(answered) > 2)
    typed = bool(layout.all("type")) or quiz.is_true_or_false(answered)
    return said or typed or (paired and not blanks)


def _unknown_header(name: str) -> DeckError:
    return DeckError(
        "the header {name} is not one that we know; say what each column holds",
        NAMES,
        name=quoted(name),
    )
