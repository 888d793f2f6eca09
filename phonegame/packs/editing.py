"""A pack's file as the editor has it: rows, finished or not, that are saved as they are typed.

An edit names the rows that it replaces by what they held. So one that comes late, twice or from a
second tab can add a row, but never overwrites one that its writer has not seen.
"""

import hashlib
import io
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from phonegame.packs import folders, kinds, pack_file, save, shapes, toml_format
from phonegame.packs.builder import Draft, Heading
from phonegame.packs.catalog import deck_files
from phonegame.packs.errors import CardError, DeckError
from phonegame.packs.rows import CARD, Place, Row

Written = dict[str, str | list[str]]  # A row's cells, and its "options".
DELETED = ".deleted"


class Edit(Struct, frozen=True):
    """The rows `old`, which began at `at` in that `version`, become `new`."""

    version: str
    at: int = 0
    old: tuple[Written, ...] = ()
    new: tuple[Written, ...] = ()
    title: str | None = None
    public: bool | None = None


class Opened(NamedTuple):
    draft: Draft
    rows: list[Written]
    version: str


def opened(path: Path, deck_dir: Path | None) -> Opened:
    """Raises DeckError."""
    return _opened(pack_file.text_of(path), deck_dir)


def edit(path: Path, deck_dir: Path, change: Edit) -> Opened:
    """Only one edit may run at a time. Raises DeckError."""
    before = opened(path, deck_dir)
    says = before.draft.heading
    rows = _merged(before.rows, change, stale=change.version != before.version)
    title = says.title if change.title is None else change.title
    public = says.public if change.public is None else change.public
    if (rows, title, public) == (before.rows, says.title, says.public):
        return before
    _keep_original(path, before.draft)
    draft = drafted(replace(says, title=title, public=public), rows, deck_dir)
    save.write(path, draft, draft.rows, new=False)
    return opened(path, deck_dir)


def create(deck_dir: Path, heading: Heading, rows: list[Written]) -> Path:
    """A new pack, under a name that no other has. Raises DeckError."""
    others = deck_files(deck_dir) + deck_files(folders.shipped_dir())
    taken = {other.stem.lower() for other in others}
    draft = drafted(heading, rows, deck_dir)
    for name in _names(heading.title or heading.game):
        if name not in taken:
            with suppress(save.NameTaken):
                save.write(path := deck_dir / f"{name}.toml", draft, draft.rows, new=True)
                return path
    raise AssertionError


def delete(path: Path, deck_dir: Path) -> None:
    """Into a hidden folder, from which it can be put back by hand."""
    (folder := deck_dir / DELETED).mkdir(exist_ok=True)
    for file in (path, *path.parent.glob(f"{path.stem}.??.po")):
        free = (folder / f"{number}-{file.name}" for number in count(1))
        file.replace(next(place for place in free if not place.exists()))


def zipped(path: Path, deck_dir: Path | None) -> bytes:
    """A pack and its media, as `deck import` reads them. It arrives private."""
    pack = opened(path, deck_dir)
    heading, rows = pack.draft.heading, _rows(pack.rows, pack.draft.heading.game)
    columns = [column for column in shapes.MEDIA_COLUMNS if column.endswith(("image", "audio"))]
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(path.name, toml_format.dump(replace(heading, public=False), rows))
        for name in sorted({row[column] for row in rows for column in columns if row[column]}):
            if file := folders.media_file(name, deck_dir):
                archive.writestr(f"{folders.MEDIA}/{name}", file.read_bytes())
    return saved.getvalue()


def written(row: Row, game: str, *, as_built: bool = False) -> Written:
    """A row as the editor shows it: with any markup undone, and a question's type spelt out."""
    if row.card is not None and (as_built or not row.literal):
        row = shapes.row_of(row.card, game)
    cells: Written = {**row.cells, "options": list(row.options)}
    if row.game == "quiz":
        with suppress(CardError):
            cells["type"] = kinds.named(row["type"]) or ("choice" if row.options else "typed")
    return _plain(cells)


def drafted(heading: Heading, rows: list[Written], deck_dir: Path) -> Draft:
    return Draft(heading, find_media=pack_file.media_in(deck_dir)).add(_rows(rows, heading.game))


@lru_cache(4)
def _opened(text: str, deck_dir: Path | None) -> Opened:
    draft = pack_file.draft_of(text, deck_dir, heading := Heading())
    heading.game = heading.game or draft.playable_game()
    if heading.game not in shapes.games():
        raise DeckError("{game} is not one of our games; check its spelling", game=heading.game)
    rows = [written(row, heading.game) for row in draft.rows]
    return Opened(draft, rows, hashlib.blake2b(text.encode(), digest_size=8).hexdigest())


def _rows(rows: list[Written], game: str) -> list[Row]:
    return [
        Row(
            Place(CARD, number),
            shapes.row_game(game),
            {column: text for column, text in cells.items() if isinstance(text, str)},
            list(cells.get("options", ())),
            literal=True,
        )
        for number, cells in enumerate(rows, 1)
    ]


def _plain(cells: Written) -> Written:
    """As it will be read back."""
    return {
        column: value.replace("\xa0", " ")
        if isinstance(value, str)
        else [option.replace("\xa0", " ") for option in value]
        for column, value in cells.items()
        if value
    }


def _merged(rows: list[Written], change: Edit, *, stale: bool) -> list[Written]:
    old, new, at = list(map(_plain, change.old)), list(map(_plain, change.new)), change.at
    if not stale or (old and rows[at : at + len(old)] == old):
        return rows[:at] + new + rows[at + len(old) :]
    unfound, places = Counter(map(_key, old)), set()
    for place in sorted(range(len(rows)), key=lambda place: abs(place - at)):
        if unfound[key := _key(rows[place])]:
            unfound[key] -= 1
            places.add(place)
    kept = [row for place, row in enumerate(rows) if place not in places]
    # A row that is there already came with an earlier try. One that has gone, another tab removed.
    spare = Counter(map(_key, kept)) + unfound
    added = []
    for row in new:
        spare[_key(row)] -= 1
        if spare[_key(row)] < 0:
            added.append(row)
    at = min(places, default=at)
    return kept[:at] + added + kept[at:]


def _key(row: Written) -> bytes:
    return msgspec.json.encode(row, order="sorted")


def _names(title: str) -> Iterator[str]:
    try:
        name = save.pack_name(title)
    except DeckError:
        name = "pack"
    yield name
    for number in count(2):
        yield f"{name[: save.LONGEST_NAME - 4].rstrip('-')}-{number}"


def _keep_original(path: Path, draft: Draft) -> None:
    """A file written by hand may hold what we cannot write back: comments, or a misspelt card."""
    copy, lines = path.with_name(f"{path.name}.bak"), pack_file.text_of(path).split("\n")
    has_comments = any(line.lstrip().startswith("#") or "  # " in line for line in lines)
    is_ours = all(row.literal and row.cells for row in draft.rows)
    if (has_comments or not is_ours) and not copy.exists():
        shutil.copyfile(path, copy)
