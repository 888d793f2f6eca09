"""Puts a pack in the deck folder: whole or not at all, and over another only when asked."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from anyascii import anyascii

from phonegame.packs import pack_cache, pack_file, shapes, toml_format
from phonegame.packs.builder import Draft, Heading
from phonegame.packs.catalog import deck_files
from phonegame.packs.errors import DeckError, cause, quoted
from phonegame.packs.folders import shipped_dir
from phonegame.packs.limits import MAX_FILE_BYTES, MEGABYTE
from phonegame.packs.rows import Row
from phonegame.packs.staging import write_whole

LONGEST_NAME = 30


class NameTaken(DeckError):
    pass


def pack_name(text: str) -> str:
    """One word that any phone can text. Two long names that begin alike stay different."""
    name = "-".join(re.findall(r"[a-z0-9]+", anyascii(text).lower().replace("'", "")))
    if not name:
        raise DeckError("{name} will not do as a pack's name", "--name", name=quoted(text))
    if len(name) <= LONGEST_NAME:
        return name
    return f"{name[: LONGEST_NAME - 5].rstrip('-')}-{zlib.crc32(name.encode()) % 10_000:04}"


def save(draft: Draft, folder: Path, name: str, *, force: bool = False) -> Path:
    """Save a draft's cards. Only a pack of the same game and name is ever replaced."""
    game = draft.heading.game = draft.playable_game()
    draft.heading.entitle(name)
    if not force and (shipped_dir() / game / f"{name}.toml").exists():
        raise NameTaken(
            "{name} is a pack that we ship", "--name, or --force to replace it", name=name
        )
    path = _place_for(folder, game, name)
    cards = sorted((card for card, _ in draft.cards()), key=lambda card: isinstance(card, str))
    write(path, draft, (shapes.row_of(card, game) for card in cards), new=not force)
    return path


def _place_for(folder: Path, game: str, name: str) -> Path:
    """The file that the catalog knows by this game and name, or else where a new one goes."""
    twins = [path for path in deck_files(folder) if path.stem.lower() == name]
    for path in twins:
        heading = Heading()
        with suppress(DeckError):
            draft = pack_file.draft_of(pack_file.text_of(path), folder, heading)
            heading.game = draft.playable_game()
        if heading.game == game or (not heading.game and path.parent == folder):
            return path
    is_free = not any(path.parent == folder for path in twins)
    return (folder if is_free else folder / game) / f"{name}.toml"


def write(path: Path, draft: Draft, rows: Iterable[Row], *, new: bool) -> None:
    """Write `rows`, from which `draft`'s cards can be built again. Raises DeckError."""
    data = toml_format.dump(draft.heading, rows).encode()
    if len(data) > MAX_FILE_BYTES:
        raise DeckError(
            "the pack would be over the limit of {most} MB", most=MAX_FILE_BYTES // MEGABYTE
        )
    try:
        if not write_whole(path, [data], new=new):
            raise NameTaken("{path} exists", "--name, or --force to replace it", path=path)
        if len(data) > pack_cache.SMALL_BYTES and any(draft.cards()):  # No server need parse it.
            loaded = pack_file.Loaded(pack_file.pack_of(draft, path))
            pack_cache.keep(path, pack_cache.stamp_of(path.stat()), loaded)
    except OSError as error:
        raise DeckError(
            "cannot write to {folder}: {why}; see PHONEGAME_DECK_DIR",
            folder=path.parent,
            why=cause(error),
        ) from None
