"""Files that the host has dropped, or rows that they have pasted, as a grid to choose on."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

from msgspec import Struct

from phonegame.core.cards import Question
from phonegame.core.language import Language
from phonegame.importers import reader
from phonegame.importers.attachments import is_media
from phonegame.importers.reading import Grid, Reading
from phonegame.packs import editing, report, shapes
from phonegame.packs.builder import Draft, Heading
from phonegame.packs.choices import Choices
from phonegame.packs.editing import Written
from phonegame.packs.errors import DeckError, Remark
from phonegame.packs.limits import OF_UPLOADS
from phonegame.packs.rows import Row
from phonegame.present import editor as names
from phonegame.present.phrases import words

_FIRST_ROWS, _MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 100, 400, 30, 200
_MOST_NOTES = 30
_DEVICE = re.compile(r"(?i)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)\w) *(\..*)?")  # To Windows.


class Line(Struct):
    number: int
    cells: list[str]
    verdict: str
    tone: Literal["", "good", "bad"] = ""


class Table(Struct):
    """`roles` is what each column was taken for. It is empty where the format leaves no choice."""

    part: str  # Its file or sheet, if there are several.
    title: str
    roles: list[str]
    lines: list[Line]
    more: int = 0


class Found(Struct):
    """`settles` names the choice that would settle the error, or a skipped row."""

    game: str = ""
    summary: str = ""
    error: str = ""
    settles: str = ""
    notes: list[str] = []
    packs: list[tuple[str, bool]] = []
    columns: dict[str, str] = {}  # What a column may be taken for, and its name.
    tables: list[Table] = []


class Upload:
    """What came of reading some files. Any pictures and sounds are already in the media folder."""

    def __init__(
        self,
        files: Iterable[tuple[str, IO[bytes]]],
        choices: Choices,
        columns: dict[str, tuple[str, ...]],
        deck_dir: Path,
    ) -> None:
        self._reading = Reading(choices, OF_UPLOADS, in_editor=True, columns_of=columns)
        self._deck_dir = deck_dir
        self._draft: Draft | None = None
        self.error: Remark | None = None
        self.heading = self._reading.heading
        with TemporaryDirectory(prefix="phonegame-") as folder:
            paths = [_kept(name, content, Path(folder)) for name, content in files]
            try:
                self._draft = reader.read(paths, self._reading, deck_dir)
                self.heading.game = self._draft.playable_game()
            except DeckError as error:
                self.error = error.remark
        self.heading.entitle(next((path.stem for path in paths if not is_media(path.name)), ""))
        self.heading.public = False

    def rows(self) -> list[Written]:
        """The cards, and each skipped row that can be finished in the editor."""
        assert self._draft is not None
        game, kept = self.heading.game, []
        for row in self._draft.rows:
            if row.game == shapes.row_game(game) and (row.card is None or not row.fault):
                cells = editing.written(row, game, as_built=True)
                # One that would pass there, though it did not here, has lost something.
                if not row.fault or editing.drafted(Heading(game), [cells], self._deck_dir).skipped:
                    kept.append(cells)
        return kept

    def found(self, language: Language) -> Found:
        reading, draft, game = self._reading, self._draft, self.heading.game
        rows = draft.rows if draft else []
        remarks = [
            *reading.notes,
            *(why.under(at) for at, why in (report.warnings(draft) if draft else ())),
        ]
        asked = filter(None, (self.error, *(row.fault for row in rows)))
        own = [field.name for field in shapes.fields(game)] if game in shapes.own_games() else []
        return Found(
            game,
            _summary(draft, game, language) if draft and not self.error else "",
            self.error.said(language) if self.error else "",
            next((each.flag.split()[0][2:] for each in asked if each.flag.startswith("--")), ""),
            [note.said(language) for note in remarks[:_MOST_NOTES]],
            [(pack, reading.wants(pack)) for pack in reading.packs],
            {column: names.column(column, language) for column in own or names.COLUMNS},
            _tables(reading.grids, rows, language),
        )


def _kept(name: str, content: IO[bytes], folder: Path) -> Path:
    """Under its own name, as far as that is safe, since a sheet may call for it."""
    safe = re.sub(r'[\0-\x1f<>:"|?*]', "", re.split(r"[/\\]", name)[-1]).strip(". ")[-60:]
    path = folder / (safe or "file")
    while path.exists() or (os.name == "nt" and _DEVICE.fullmatch(path.name)):
        path = path.with_name(f"_{path.name}")
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    return path


def _summary(draft: Draft, game: str, language: Language) -> str:
    count, skipped = len(list(draft.cards())), len(draft.skipped)
    ready = language.plural(
        "{count} card is ready for {game}.",
        "{count} cards are ready for {game}.",
        count,
        game=game.upper(),
    )
    faulty = language.plural(
        "{count} row has a fault, and is not played as it is.",
        "{count} rows have faults, and are not played as they are.",
        skipped,
    )
    return words(ready, faulty if skipped else "")


def _tables(grids: list[Grid], rows: list[Row], language: Language) -> list[Table]:
    """A format that is no sheet gets a grid of its rows."""
    by_part: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_part[row.place.within].append(row)
    tables = [_sheet(grid, by_part.pop(grid.within, []), language) for grid in grids]
    if others := [row for part in by_part.values() for row in part]:
        lines = [
            _line(
                row.place.number,
                [row["question"], *row.options] if row.game == "quiz" else [*row.cells.values()],
                [row],
                language,
            )
            for at, row in enumerate(others)
            if at < _FIRST_ROWS or (row.fault and row.card is None)
        ]
        tables.append(Table("", "", [], lines[:_MOST_ROWS], len(others) - len(lines[:_MOST_ROWS])))
    return tables


def _sheet(grid: Grid, rows: list[Row], language: Language) -> Table:
    """Its first rows, and then only those with a fault."""
    by_number: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_number[row.place.number].append(row)
    lines: list[Line] = []
    for at, (number, cells) in enumerate(grid.rows):
        made = by_number.get(number) or by_number.get(0, [])
        if at < _FIRST_ROWS or (len(lines) < _MOST_ROWS and any(row.card is None for row in made)):
            lines.append(_line(number, cells, made, language))
            if not made and (rows or number == grid.header):
                say = language.say
                lines[-1].verdict = say("Header") if number == grid.header else say("Not a card")
    width = max((len(line.cells) for line in lines), default=0)
    roles = ["answer" if role == "correct" else role for role in grid.roles]
    title = grid.within.said(language) if isinstance(grid.within, Remark) else grid.within
    return Table(
        str(grid.within),
        title,
        (roles + [""] * width)[: max(width, len(roles))],
        lines,
        len(grid.rows) - len(lines),
    )


def _line(number: int, cells: list[str], rows: list[Row], language: Language) -> Line:
    verdicts = "; ".join(_verdict(row, language) for row in rows)
    line = Line(number, [cell[:_LONGEST_CELL] for cell in cells[:_MOST_COLUMNS]], verdicts)
    line.tone = "bad" if any(row.card is None for row in rows) else "good" if rows else ""
    return line


def _verdict(row: Row, language: Language) -> str:
    if row.fault:
        return row.fault.said(language)
    if isinstance(row.card, Question):
        return ": ".join(filter(None, (names.kind(row.card.kind, language), row.card.solution)))
    return names.column(row["type"], language) if row.game == "czar" else language.say("Card")
