"""One TOML file as a pack."""

import hashlib
import re
from pathlib import Path

import msgspec

from phonegame.core.cards import Deck, Pack
from phonegame.packs import toml_format
from phonegame.packs.builder import Draft, Heading
from phonegame.packs.decode import decode, read_bytes
from phonegame.packs.errors import DeckError
from phonegame.packs.folders import media_file, shipped_dir
from phonegame.packs.media_cells import Finder, Found


class Loaded(msgspec.Struct, frozen=True):
    """What came of reading one file: its pack, what is wrong with it, or both."""

    pack: Pack | None
    problem: str = ""


def digest(deck: Deck) -> str:
    return hashlib.blake2b(msgspec.json.encode(deck), digest_size=16).hexdigest()


def text_of(path: Path) -> str:
    """TOML is UTF-8. Only a pack that someone saved otherwise costs a server the detector."""
    data = read_bytes(path)
    try:
        return decode(data, "utf-8")
    except DeckError:
        return decode(data)


def load(path: Path, deck_dir: Path | None = None) -> tuple[Pack, Draft]:
    """The pack in one TOML file, and the record of reading it. Raises DeckError."""
    draft = draft_of(text_of(path), deck_dir or path.parent, Heading())
    return pack_of(draft, path), draft


def draft_of(text: str, deck_dir: Path | None, heading: Heading) -> Draft:
    return Draft(heading, find_media=media_in(deck_dir)).add(toml_format.read(text, heading))


def media_in(deck_dir: Path | None) -> Finder:
    """It finds only what a game could show, wherever in the deck folder the pack is."""
    return lambda name, _kind: Found(name) if media_file(name, deck_dir) else None


def pack_of(draft: Draft, path: Path) -> Pack:
    """Raises DeckError if it has nothing to play."""
    game, deck, name, says = draft.playable_game(), draft.deck(), path.stem.lower(), draft.heading
    shipped = path.is_relative_to(shipped_dir())
    return Pack(
        name, game, says.title or name, digest(deck), deck, says.adult, shipped, says.public
    )


def read(path: Path, deck_dir: Path | None = None) -> Loaded:
    """`load`, which never raises."""
    try:
        pack, draft = load(path, deck_dir)
    except DeckError as error:
        return Loaded(None, str(error))
    except Exception as error:  # Whatever one file does to us, the games go on.
        return Loaded(None, f"cannot be read ({type(error).__name__})")
    if draft.skipped:
        (where, why), more = draft.skipped[0], len(draft.skipped) - 1
        rest = f" (and {more:,} more: see phonegame deck check)" if more else ""
        return Loaded(pack, f"{where} is left out: {why}{rest}")
    if re.search(r"[\s,]", pack.name):
        return Loaded(pack, "nobody can text a name with a space or a comma; rename it")
    return Loaded(pack)
