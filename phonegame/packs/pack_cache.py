"""Large packs, which take about a second a megabyte to parse.

One is parsed by a process of its own (this module, run as a program), and the result is kept in a
hidden file beside the pack.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from phonegame.core.cards import Deck
from phonegame.packs.pack_file import Loaded, read
from phonegame.packs.staging import write_whole

SMALL_BYTES = 100_000  # As much as a request may stop to parse.
_CACHE_FORMAT = 3  # Raise it when the same file would be read as other cards.
_SLICE = 2_000  # Cards on one line. Decoding holds the interpreter, so it is done in slices.


class Stamp(NamedTuple):
    """While a file's stamp stays the same, so do the cards that we read in it."""

    format: int
    inode: int
    size: int
    modified: int
    changed: int


class _Header(msgspec.Struct):
    source: Stamp
    loaded: Loaded  # With an empty deck; the lines that follow hold its cards.


def read_apart(path: Path, deck_dir: Path | None) -> Loaded:
    """`read`, by another process. It blocks only the calling thread."""
    package = Path(__file__).resolve().parents[2]
    arguments = (str(each.absolute()) for each in (path, deck_dir or path.parent))
    command = [sys.executable, "-m", __name__, *arguments]
    try:
        done = subprocess.run(command, cwd=package, capture_output=True, check=True)
        return _decoded(iter(done.stdout.splitlines()), None) or Loaded(None, "cannot be read")
    except (OSError, subprocess.SubprocessError, msgspec.MsgspecError) as error:
        return Loaded(None, f"cannot be read ({type(error).__name__})")


def cached(path: Path) -> Loaded | None:
    """What `keep` wrote, if the file has not changed since."""
    try:
        with _cache_of(path).open("rb") as lines:
            return _decoded(lines, stamp_of(path.stat()))
    except (OSError, msgspec.MsgspecError):
        return None


def keep(path: Path, source: Stamp, loaded: Loaded) -> None:
    """`source` is the file's stamp before it was read. A read-only folder keeps nothing."""
    with suppress(OSError):
        write_whole(_cache_of(path), _encoded(source, loaded))


def stamp_of(info: os.stat_result) -> Stamp:
    return Stamp(_CACHE_FORMAT, info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns)


def _cache_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.cache")


def _encoded(source: Stamp, loaded: Loaded) -> Iterator[bytes]:
    pack = loaded.pack
    empty = replace(loaded, pack=pack and replace(pack, deck=Deck()))
    yield msgspec.json.encode(_Header(source, empty)) + b"\n"
    for kind, cards in msgspec.structs.asdict(pack.deck if pack else Deck()).items():
        for at in range(0, len(cards), _SLICE):
            yield msgspec.json.encode({kind: cards[at : at + _SLICE]}) + b"\n"


def _decoded(lines: Iterator[bytes], source: Stamp | None) -> Loaded | None:
    header = msgspec.json.decode(next(lines, b""), type=_Header)
    if source not in (None, header.source):
        return None
    if (pack := header.loaded.pack) is None:
        return header.loaded
    slices = [msgspec.json.decode(line, type=Deck) for line in lines]
    cards = {
        kind: tuple(card for each in slices for card in getattr(each, kind))
        for kind in Deck.__struct_fields__
    }
    return replace(header.loaded, pack=replace(pack, deck=Deck(**cards)))


def _main(path: Path, deck_dir: Path) -> None:
    with suppress(AttributeError, OSError):  # The games come first.
        os.nice(10)
    source = stamp_of(path.stat())
    loaded = read(path, deck_dir)
    if loaded.pack:
        keep(path, source, loaded)
    sys.stdout.buffer.writelines(_encoded(source, loaded))


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:]))
