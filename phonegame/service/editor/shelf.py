"""The packs that the editor lists, opens, copies and saves."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from phonegame.core.language import Language, all_languages
from phonegame.packs import editing, folders, pack_file, report, shapes, translations
from phonegame.packs.builder import Heading
from phonegame.packs.catalog import deck_files
from phonegame.packs.editing import Edit, Opened, Written
from phonegame.packs.errors import DeckError, Remark
from phonegame.service.runtime import Runtime
from phonegame.store import keys

_LONGEST_SAVE = 60  # Seconds.


class Listed(NamedTuple):
    path: Path
    game: str
    title: str
    cards: int
    fault: Remark | None = None  # Why it cannot even be opened.

    @property
    def name(self) -> str:
        return self.path.stem.lower()

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(folders.shipped_dir())


class State(Struct, omit_defaults=True):
    """A pack as saved. `rows` is left out for a page that has them all. The dicts go by index."""

    version: str
    title: str
    public: bool
    faults: dict[int, str]
    warnings: dict[int, str]
    choose: str  # What the host's page sends to play it, if it can be played.
    key: str
    rows: list[Written] | None = None


def deck_dir(runtime: Runtime) -> Path:
    assert runtime.settings.deck_dir is not None
    return runtime.settings.deck_dir


def opened(runtime: Runtime, path: Path) -> Opened:
    return editing.opened(path, deck_dir(runtime))


def listed(runtime: Runtime) -> list[Listed]:
    """The host's, with those that have nothing to play yet; then ours."""
    offered = dict(runtime.decks.catalog.files())
    found = []
    for path in (*deck_files(deck_dir(runtime)), *deck_files(folders.shipped_dir())):
        if pack := offered.get(path):
            found.append(
                Listed(path, pack.game, pack.title, sum(report.counts(pack.deck).values()))
            )
            continue
        try:
            draft = opened(runtime, path).draft
            title = draft.heading.title or path.stem
            found.append(Listed(path, draft.heading.game, title, len(list(draft.cards()))))
        except DeckError as error:
            found.append(Listed(path, "", path.stem, 0, error.remark))
    games = ["", *shapes.games()]
    return sorted(
        found, key=lambda each: games.index(each.game) if each.game in games else len(games)
    )


def find(runtime: Runtime, game: str, name: str, *, shipped: bool = False) -> Path | None:
    for path in deck_files(folders.shipped_dir() if shipped else deck_dir(runtime)):
        with suppress(DeckError):
            if path.stem.lower() == name and opened(runtime, path).draft.heading.game == game:
                return path
    return None


def start(runtime: Runtime, game: str, title: str) -> Path:
    blank: Written = {"type": "choice"} if game in shapes.QUESTION_GAMES else {}
    first = blank | {f.name: f.choices[0] for f in shapes.fields(game) if f.choices}
    return editing.create(deck_dir(runtime), Heading(game, title), [first])


def copy(runtime: Runtime, source: Path, language: Language) -> Path:
    """With its translations, which hold for as long as a card is left as it is."""
    pack, folder = opened(runtime, source), deck_dir(runtime)
    title = language.say("{title} (copy)", title=pack.draft.heading.title or source.stem)
    path = editing.create(folder, replace(pack.draft.heading, title=title, public=False), pack.rows)
    for other in all_languages().values():
        with suppress(DeckError):
            original = pack_file.pack_of(pack.draft, source)
            if text := translations.find(source, original, other, folder):
                translations.own_path(path, original, other, folder).write_text(text, "utf-8")
    return path


def save(runtime: Runtime, path: Path, change: Edit, language: Language) -> State:
    with runtime.redis.lock(keys.turn("packs"), _LONGEST_SAVE, sleep=0.02):
        is_behind = change.version != opened(runtime, path).version
        pack = editing.edit(path, deck_dir(runtime), change)
    runtime.decks.catalog.packs()  # So that no game has to wait while it is read.
    return _state(pack, path, language, with_rows=is_behind)


def _state(pack: Opened, path: Path, language: Language, *, with_rows: bool) -> State:
    draft, heading = pack.draft, pack.draft.heading
    index = {row.place.remark(): at for at, row in enumerate(draft.rows)}
    faults = {at: row.fault.said(language) for at, row in enumerate(draft.rows) if row.fault}
    warnings = {index[where]: why.said(language) for where, why in report.warnings(draft)}
    choose = key = ""
    with suppress(DeckError):
        saved = pack_file.pack_of(draft, path)
        choose = f"SET GAME {saved.game.upper()}\nSET PACKS {report.packs_to_set(saved)}"
        key = f"SET PACKS {saved.name} {saved.key}" if saved.is_private(at_a_party=True) else ""
    rows = pack.rows if with_rows else None
    return State(pack.version, heading.title, heading.public, faults, warnings, choose, key, rows)
