"""The pictures and sounds that come with a sheet: beside it, or with it in a zip.

A zip is read in memory, so no name in it ever becomes a path.
"""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from phonegame.importers.reading import Reading
from phonegame.packs import folders, media
from phonegame.packs.decode import ZIP, check_size, read_bytes
from phonegame.packs.errors import CardError, DeckError, Remark, quoted, too_many
from phonegame.packs.limits import MAX_FILE_BYTES, MEGABYTE
from phonegame.packs.media_cells import Found, Kind

_SUFFIXES = {
    "image": (".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".gif", ".avif", ".bmp", ".svg"),
    "audio": (".mp3", ".m4a", ".wav", ".ogg", ".oga", ".opus", ".flac", ".aac", ".aiff"),
}
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".toml", ".json", ".yaml", ".yml", ".xml")
_LITTER = re.compile(r"(?:^|/)(?:\.[^/]|__MACOSX|~\$|thumbs\.db$|desktop\.ini$)|/$", re.IGNORECASE)
_ESCAPES = re.compile(r"^/|^\w:|(?:^|/)\.\.(?:/|$)")
_OFFICE = {"content.xml", "[Content_Types].xml", "xl/workbook.xml"}  # Workbooks are zips too.
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_MOST_FILES = 10_000
# Real files unpack to 50 times their size at most. One that is made to stall us needs far more.
_LEAST_UNPACKED, _MOST_PACKING = 5 * MEGABYTE, 150


def is_media(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES["image"] + _SUFFIXES["audio"])


def allowance(data: bytes, most: int) -> int:
    """How much a file of this size may unpack to."""
    return min(most, _LEAST_UNPACKED + _MOST_PACKING * len(data))


def checked(data: bytes, most: int) -> zipfile.ZipFile:
    """A zip that will not swell. Raises DeckError."""
    archive = _opened(data)
    size = sum(member.file_size for member in archive.infolist())
    if size > allowance(data, most):
        raise DeckError(
            "it unpacks to {size:,} MB, and the limit for a file of its size is {most} MB",
            size=size // MEGABYTE,
            most=allowance(data, most) // MEGABYTE,
        )
    return archive


class Attachments:
    def __init__(self, beside: Iterable[Path], deck_dir: Path) -> None:
        self._folders, self._deck_dir = list(dict.fromkeys(beside)), deck_dir
        self._zipped: dict[str, Callable[[], bytes]] = {}
        self.several = False  # Whether a zip held more than one sheet.

    def sheets_in(self, path: Path, reading: Reading) -> list[tuple[str, bytes]]:
        """The file, or a zip's sheets, by name. A zip's media are kept for `find`."""
        data = read_bytes(path, reading.limits.text_bytes)
        names = _opened(data).namelist() if data.startswith(ZIP) else []
        if not names or _OFFICE.intersection(names):
            return [(path.name, data)]
        archive = checked(data, reading.limits.unpacked_bytes)
        others: dict[str, Callable[[], bytes]] = {}
        for member in archive.infolist():
            name = _name_of(member)
            if _ESCAPES.search(name) or member.external_attr >> 28 == 0xA:  # That is a link.
                raise DeckError("{name} points outside the zip's folder", name=quoted(name))
            if not _LITTER.search(name):
                files = self._zipped if is_media(name) else others
                files[name] = partial(_member, archive, member)
        sheets = [name for name in others if name.lower().endswith(_SHEETS)] or list(others)
        if not sheets:
            raise DeckError("the zip has no sheet of cards")
        if spare := [quoted(name) for name in others if name not in sheets]:
            reading.note("files not used: {names}", names=", ".join(spare[:12]))
        self.several |= len(sheets) > 1
        return [(PurePosixPath(name).name, others[name]()) for name in sorted(sheets)]

    def find(self, name: str, kind: Kind) -> Found | None:
        """By its path, else its name, else its name without a suffix; in any letter case."""
        name = name.replace("\\", "/").removeprefix("./")
        paths = (folders.inside(folder, name) for folder in self._folders if not self._zipped)
        exact = next(filter(None, paths), None)
        wanted, tail = f"/{_folded(name)}", f"/{_folded(name).rpartition('/')[2]}"
        stems = tuple(tail + suffix for suffix in _SUFFIXES[kind])
        matches = ([k for k in self._files if k.endswith(end)] for end in (wanted, tail, stems))
        try:
            if exact:
                return media.store(read_bytes(exact), kind, self._deck_dir)
            if same := next(filter(None, matches), None):
                if same[1:] and wanted not in same:
                    raise CardError("several files have that name; give its folder too")
                data = self._files[wanted if wanted in same else same[0]]()
                return media.store(data, kind, self._deck_dir)
            kept = folders.media_file(name, self._deck_dir) if not self._zipped else None
            return media.describe(kept, name, kind) if kept else None
        except (DeckError, CardError) as error:
            raise CardError(error.remark.under(quoted(name))) from None

    @cached_property
    def _files(self) -> dict[str, Callable[[], bytes]]:
        """Those in the zips; or else in the sheets' folders, and in the folders in those."""
        if self._zipped:
            return {f"/{_folded(name)}": read for name, read in self._zipped.items()}
        files: dict[str, Callable[[], bytes]] = {}
        for folder in self._folders:
            with suppress(OSError):
                for path in (*folder.glob("*"), *folder.glob("*/*")):
                    name = path.relative_to(folder).as_posix()
                    if is_media(name) and folders.inside(folder, name):
                        files[f"/{_folded(name)}"] = partial(read_bytes, path)
        return files


def _opened(data: bytes) -> zipfile.ZipFile:
    if data.count(b"PK\x01\x02") > _MOST_FILES:
        raise too_many(Remark("files"), _MOST_FILES)
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DeckError("the file is damaged or cut short; save it again") from None


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Only so much is unpacked as the zip declared, which other methods would not keep to."""
    check_size(member.file_size, MAX_FILE_BYTES)
    if member.flag_bits & 1 or member.compress_type not in _PACKINGS:
        raise DeckError("the zip has a password or an unusual packing; make a plain one")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise DeckError("the file is damaged or cut short; save it again") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    return name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
