"""A pack's translations: gettext PO files, with an entry for each text of each card."""

import io
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from babel.messages import Catalog as PoCatalog
from babel.messages.pofile import PoFileError, read_po, write_po

from phonegame.core import translation
from phonegame.core.cards import Card, Pack, Question
from phonegame.core.language import Language
from phonegame.core.translation import Source
from phonegame.packs import clean
from phonegame.packs.decode import decode, read_bytes
from phonegame.packs.errors import DeckError, cause, quoted
from phonegame.packs.folders import shipped_dir
from phonegame.packs.limits import MAX_CARD_CHARS
from phonegame.packs.staging import write_whole

_HEADER = """\
# {title}, in {language}. Write each translation between the quotes after msgstr.
# Keep every _ blank, in the same order. A card with any part left empty is played as it is."""


def own_path(pack_file: Path, pack: Pack, language: Language, deck_dir: Path) -> Path:
    """Where a host's translation goes: beside their pack, or in their folder for one of ours."""
    folder = deck_dir / pack.game if shipped_dir() in pack_file.parents else pack_file.parent
    return folder / f"{pack_file.stem}.{language.code}.po"


def find(pack_file: Path, pack: Pack, language: Language, deck_dir: Path | None) -> str:
    """The text of the host's translation, or else of the language's own, or nothing."""
    if deck_dir and (own := own_path(pack_file, pack, language, deck_dir)).is_file():
        return decode(read_bytes(own))
    shipped = language.folder / "decks" / pack.game / f"{pack.name}.po"
    return shipped.read_text("utf-8") if shipped.is_file() else ""


@lru_cache(32)
def parse(text: str) -> Mapping[Source, str]:
    """The finished entries of a PO file. Raises DeckError."""
    found = {}
    for entry in _catalog(text):
        if entry.context and isinstance(entry.string, str) and not entry.fuzzy:
            tidy = clean.tidy_prompt if entry.context == "prompt" else clean.tidy_question
            if 0 < len(string := tidy(entry.string)) <= MAX_CARD_CHARS:
                found[entry.context, str(entry.id)] = string
    return found


def update(path: Path, start: str, pack: Pack, language: Language) -> str:
    """Bring the file up to date, or begin it from the text `start`. Returns what it now holds."""
    text = _updated(decode(read_bytes(path)) if path.exists() else start, pack, language)
    try:
        write_whole(path, [text.encode()])
    except OSError as error:
        raise DeckError(f"it cannot be written: {cause(error)}") from None
    return text


def _updated(text: str, pack: Pack, language: Language) -> str:
    """A PO file for the pack as it is now, with all that `text` had translated.

    The translation of a text that has gone is kept at the end, as a comment.
    """
    template = PoCatalog()
    for card in translation.cards(pack.deck):
        for source in (*translation.headings(card), *translation.sources(card)):
            template.add(source[1], context=source[0], auto_comments=_advice(card, source))
    old = _catalog(text)
    header = _HEADER.format(title=pack.title, language=language.facts.name)
    catalog = PoCatalog(
        language.locale,
        header_comment=old.header_comment if text else header,
        project=pack.name,
        fuzzy=False,
    )
    for entry in (*old.obsolete.values(), *old):  # A card that comes back finds its translation.
        if entry.id and entry.string:
            catalog.delete(entry.id, entry.context)
            catalog[entry.id] = entry
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for entry in catalog:
        entry.flags &= {"fuzzy"}  # A card's % or { is no placeholder.
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True)
    charset = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"'
    return f"{catalog.header_comment}\n{charset}\n\n{written.getvalue().decode().rstrip()}\n"


def faults(text: str, pack: Pack) -> list[tuple[str, str]]:
    """Each card that will be played untranslated, and why."""
    found = parse(text)
    return [
        (quoted(translation.sources(card)[0][1]), why)
        for card in translation.cards(pack.deck)
        if (why := translation.fault(card, found))
    ]


def _catalog(text: str) -> PoCatalog:
    try:
        return read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        line = error.line if isinstance(error.line, str) else ""
        raise DeckError(f"line {error.lineno + 1} is not valid PO: {quoted(line)}") from None
    except (ValueError, LookupError) as error:
        raise DeckError(f"it is not valid PO: {quoted(error)}") from None


def _advice(card: Card, source: Source) -> list[str]:
    if not isinstance(card, Question):
        return []
    if card.kind == "number" and source[0] == "question":
        return [f"The answer is {card.solution}, so keep the units."]
    if card.kind == "typed" and source[0] == card.text:
        return ["Give every spelling to accept, with | between them. The first is shown."]
    return ["The right answer."] if source == (card.text, card.solution) else []
