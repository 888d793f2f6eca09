"""Writing a file whole or not at all: under a hidden name first, which the catalog passes over."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path


def write_whole(path: Path, content: Iterable[bytes], *, new: bool = False) -> bool:
    """False if it had to be `new`, and the name is taken. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        if new:
            try:
                os.link(temporary, path)  # Unlike a rename, this fails if another got there first.
                return True
            except OSError:  # Or else the file system has no links.
                if os.path.lexists(path):
                    return False
        temporary.replace(path)
        return True
    finally:
        temporary.unlink(missing_ok=True)
