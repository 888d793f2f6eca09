"""XLSX, ODS and XLS files as cells.

A small workbook can claim billions of cells, and its reader then aborts rather than raises. So
`cells` reads it in a process of its own, whose memory and time are bounded.
"""

import json
import subprocess
import sys
from pathlib import Path

from phonegame.importers import attachments
from phonegame.importers.reading import Cells, Reading
from phonegame.packs.decode import OLE
from phonegame.packs.errors import DeckError
from phonegame.packs.limits import MEGABYTE

_SECONDS = 300
_LEAST_MEMORY, _MOST_MEMORY = 200 * MEGABYTE, 2_000 * MEGABYTE
_HERE = Path(__file__).resolve().parents[3]  # Where `phonegame` is found.


def sheets(data: bytes, reading: Reading) -> dict[str, list[Cells]]:
    """The rows of each visible sheet that has any."""
    limits = reading.limits
    reading.format = "xls" if data.startswith(OLE) else _zipped_kind(data, reading)
    bounds = (
        limits.cells,
        attachments.allowance(data, limits.text_bytes),
        min(_LEAST_MEMORY + 150 * len(data), _MOST_MEMORY),
    )
    command = [sys.executable, "-m", f"{__package__}.cells", reading.format, *map(str, bounds)]
    try:
        done = subprocess.run(command, input=data, cwd=_HERE, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise DeckError("the workbook takes too long to open; save it as CSV") from None
    if done.returncode:
        raise DeckError(
            "the workbook is damaged, spans over {most:,} cells or holds too much text for its "
            "size; save it as CSV",
            most=limits.cells,
        )
    found = json.loads(done.stdout)
    if found == "locked":
        raise DeckError("the workbook has a password; save a copy without one")
    if isinstance(found, int):
        raise DeckError("a cell in row {row} has over 32,767 characters, the limit", row=found)
    return {name: [(n, cells) for n, cells in rows] for name, rows in found.items() if rows}


def _zipped_kind(data: bytes, reading: Reading) -> str:
    names = attachments.checked(data, reading.limits.unpacked_bytes).namelist()
    if any(name.startswith(("xl/media/", "Pictures/")) for name in names):
        reading.note("pictures inside a workbook are not read; name their files in an Image column")
    if "content.xml" in names:
        return "ods"
    if any(name.lower().startswith("xl") for name in names):
        return "xlsx"
    raise DeckError("this is a document, not a workbook; save it as XLSX, CSV or plain text")
