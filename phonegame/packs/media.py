"""The media folder: every pack's pictures and sounds, each under a name that says nothing."""

import hashlib
from pathlib import Path

from phonegame.packs import folders
from phonegame.packs.errors import CardError, cause
from phonegame.packs.limits import STORED_PICTURE_SIDE
from phonegame.packs.media_cells import Found, Kind
from phonegame.packs.staging import write_whole


def store(data: bytes, kind: Kind, deck_dir: Path) -> Found:
    """Keep a host's file, without its metadata. Raises CardError."""
    folder = deck_dir / folders.MEDIA
    stem = kind[0] + hashlib.blake2b(data, digest_size=12).hexdigest()
    try:
        if not (path := next(folder.glob(f"{stem}.*"), None)):
            prepared, suffix = _prepared(data, kind)
            path = folder / (stem + suffix)
            write_whole(path, [prepared])
        return describe(path, path.name, kind)
    except OSError as error:
        raise CardError(
            "cannot write to {folder}: {why}", folder=folder, why=cause(error)
        ) from None


def describe(path: Path, name: str, kind: Kind) -> Found:
    if kind == "image":
        return Found(name)
    from phonegame.packs import sounds  # FFmpeg is large, and most packs have no sound.

    return Found(name, sounds.seconds(path.read_bytes()))


def _prepared(data: bytes, kind: Kind) -> tuple[bytes, str]:
    if kind == "image":
        from phonegame.packs import pictures

        return pictures.prepared(data, STORED_PICTURE_SIDE)
    from phonegame.packs import sounds

    return sounds.prepared(data), ".mp3"
