"""The packs on offer: those we ship, and those in the operator's deck folder.

Listing them never raises, and reads only the files that changed. A server lists them inside a
request, with `wait=False`: what would take long is then left to the thread that `watch` starts.
"""

import logging
import os
import stat
import threading
import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from phonegame.core.cards import Pack
from phonegame.packs import pack_cache, pack_file
from phonegame.packs.errors import cause, printable
from phonegame.packs.folders import shipped_dir
from phonegame.packs.pack_cache import SMALL_BYTES, Stamp
from phonegame.packs.pack_file import Loaded

_WATCH_SECONDS = 2
_CACHE_SPEEDUP = 50  # How much sooner a pack's cache is read than the pack.

log = logging.getLogger(__name__)


class _Entry(NamedTuple):
    stamp: Stamp
    loaded: Loaded


class Catalog:
    """A pack is known by (game, name). One in `extra_dir` replaces a shipped one."""

    def __init__(self, extra_dir: Path | None) -> None:
        self._extra_dir = extra_dir
        self._entries: dict[Path, _Entry] = {}
        self._unread: dict[Path, Stamp] = {}
        self._problems: list[str] = []
        self._lock = threading.Lock()
        self._watcher: threading.Thread | None = None

    def packs(self, *, wait: bool = True) -> list[Pack]:
        """Every playable pack, by game and then name."""
        return [pack for _, pack in self.files(wait=wait)]

    def problems(self) -> list[str]:
        """One line for each file that is left out, or that has cards left out."""
        self.files()
        return list(self._problems)

    def unread(self) -> set[str]:
        """The names of the packs that the last listing did not wait for."""
        return {path.stem.lower() for path in self._unread}

    def files(self, *, wait: bool = True) -> list[tuple[Path, Pack]]:
        """`packs`, each with its file. Until a changed file is read, its old cards are offered."""
        with self._lock:
            problems: list[str] = []
            shipped = _stamps(shipped_dir(), problems)
            own = _stamps(self._extra_dir, problems) if self._extra_dir else {}
            self._refresh(shipped, own, wait)
            offered = self._offered(shipped, problems) | self._offered(own, problems)
            problems = list(dict.fromkeys(map(printable, problems)))
            # A pack that is being written has another problem at each save.
            told = {problem.partition(": ")[0] for problem in self._problems}
            for problem in problems:
                if problem.partition(": ")[0] not in told:
                    log.warning("Deck %s", problem)
            self._problems = problems
            return [offered[identity] for identity in sorted(offered)]

    def watch(self) -> None:
        """Read large packs in the background as they appear. A fork must call this again."""
        if not (self._watcher and self._watcher.is_alive()):
            self._watcher = threading.Thread(target=self._watch, name="decks", daemon=True)
            self._watcher.start()

    def catch_up(self) -> None:
        """Read what listings left unread, without holding up another thread's listing."""
        self.files(wait=False)
        for path, stamp in self._unread.items():
            loaded = pack_cache.cached(path) or pack_cache.read_apart(path, self._extra_dir)
            with self._lock:
                self._entries[path] = _Entry(stamp, loaded)

    def _watch(self) -> None:
        while True:
            self.catch_up()
            time.sleep(_WATCH_SECONDS)

    def _refresh(self, shipped: dict[Path, Stamp], own: dict[Path, Stamp], wait: bool) -> None:
        files = shipped | own
        self._entries = {path: self._entries[path] for path in files if path in self._entries}
        unread, budget = {}, SMALL_BYTES
        for path, stamp in sorted(files.items(), key=lambda each: each[1].size):
            if path in self._entries and self._entries[path].stamp == stamp:
                continue
            loaded = None
            if stamp.size > SMALL_BYTES and (wait or stamp.size <= budget * _CACHE_SPEEDUP):
                loaded = pack_cache.cached(path)
            if loaded:
                budget -= stamp.size // _CACHE_SPEEDUP
            elif path in shipped:
                loaded = _read_shipped(path, stamp)
            elif wait:
                loaded = pack_file.read(path, self._extra_dir)
            elif stamp.size <= budget:
                loaded, budget = pack_file.read(path, self._extra_dir), budget - stamp.size
            else:
                unread[path] = stamp
                continue
            self._entries[path] = _Entry(stamp, loaded)
        self._unread = unread

    def _offered(
        self, paths: Iterable[Path], problems: list[str]
    ) -> dict[tuple[str, str], tuple[Path, Pack]]:
        found: dict[tuple[str, str], tuple[Path, Pack]] = {}
        for path in filter(self._entries.__contains__, paths):
            loaded = self._entries[path].loaded
            if loaded.problem:
                problems.append(f"{path}: {loaded.problem}")
            if pack := loaded.pack:
                first, _ = found.setdefault((pack.game, pack.name), (path, pack))
                if first != path:
                    problems.append(f"{path}: {first} has the same name and game; rename one")
        return found


@lru_cache
def _read_shipped(path: Path, _: Stamp) -> Loaded:
    """Every catalog in a process offers these, so they are parsed once for all."""
    return pack_file.read(path)


def deck_files(folder: Path) -> list[Path]:
    """Whether or not they can be played."""
    return list(_stamps(folder, []))


def _stamps(folder: Path, problems: list[str]) -> dict[Path, Stamp]:
    def unreadable(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            problems.append(f"{error.filename}: cannot be read: {cause(error)}")

    found = {}
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        # Hidden files are editors' locks, macOS's `._` twins, and imports still being written.
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(".toml") and not name.startswith("."):
                path = Path(parent, name)
                try:
                    if stat.S_ISREG((info := path.stat()).st_mode):
                        found[path] = pack_cache.stamp_of(info)
                except OSError as error:
                    unreadable(error)
    return found
