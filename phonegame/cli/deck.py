"""`phonegame deck`: list, check, import and start packs. The readers load only when needed."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from phonegame import config
from phonegame.cli import output
from phonegame.core import translation, word_filter
from phonegame.core.cards import Pack
from phonegame.core.language import all_languages
from phonegame.packs import editing, pack_file, report, save, shapes, template, translations
from phonegame.packs.builder import Draft
from phonegame.packs.catalog import Catalog
from phonegame.packs.choices import Choices
from phonegame.packs.errors import DeckError, cause, printable
from phonegame.packs.rows import Row

_SHOWN = 10
_LONG_WORK = 10_000  # Cards, before a progress bar is worth drawing.
_PATH = click.Path(path_type=Path, readable=False)


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DeckError as error:
            raise click.ClickException(str(error)) from None


def _game(_context: object, _option: object, text: str | None) -> str | None:
    if text is not None and text.lower() not in shapes.games():
        raise click.BadParameter(f"{text!r} is not one of {', '.join(shapes.games())}")
    return text and text.lower()


def _separator(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    text = "\t" if text in ("tab", "\\t") else text
    if text is not None and (len(text) != 1 or text in '"\r\n'):
        raise click.BadParameter("give one character, such as ; or the word tab")
    return text


def _columns(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
    return tuple(name.strip() or "-" for name in text.split(",")) if text else ()


def _reading(command: Callable[..., None]) -> Callable[..., None]:
    """The flags that settle how a file is read: one for each field of Choices."""
    flags = (
        click.option(
            "--game", callback=_game, metavar="GAME",
            help="The game to read it for, such as trivia, or quiz, which keeps every question.",
        ),
        click.option(
            "--pack", "packs", multiple=True, metavar="NAME",
            help="Read only this pack or sheet. Repeat it, or use * for any text.",
        ),
        click.option(
            "--columns", default="", callback=_columns, metavar="NAMES",
            help="What each column holds: question,option,option,answer. - leaves one out.",
        ),
        click.option(
            "--answer-is", type=click.Choice(["letter", "position", "index", "text", "separate"]),
            help="How a sheet names the right option. A position counts from 1, an index from 0. "
            "A separate answer stands beside options that are all wrong.",
        ),
        click.option(
            "--skip-rows", type=click.IntRange(0), default=0, metavar="N",
            help="Leave out the first N rows of a sheet.",
        ),
        click.option("--separator", callback=_separator, help="The character between cells."),
        click.option("--encoding", help="The text's encoding, such as cp1251."),
        click.option("--trim-options", is_flag=True, help="Drop wrong options beyond the limit."),
        click.option("--shuffle", is_flag=True, help="Mix the options of right-answer cards."),
    )  # fmt: skip
    for flag in reversed(flags):
        command = flag(command)
    return command


@click.group(cls=_Group)
def deck() -> None:
    """List, check, import, export and translate packs of cards."""


@deck.command("list")
@click.argument("file", required=False, type=_PATH)
def list_packs(file: Path | None) -> None:
    """Show the packs on offer, or the packs inside FILE."""
    if file:
        draft = _read([file], {})
        if not draft.packs:
            return click.echo(f"The file is one pack, of {report.many(len(draft.rows), 'card')}.")
        return output.columns(
            [name, report.many(cards, "card")] for name, cards in draft.packs.items()
        )
    folder = config.deck_dir()
    output.columns(
        [pack.game.upper(), pack.name, report.size(pack.deck), _title(pack)]
        for pack in Catalog(folder).packs()
    )
    return output.lines([f"Your own packs go in {folder}"])


@deck.command()
@click.argument("files", nargs=-1, required=True, type=_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--all", "show_all", is_flag=True, help=f"Show whole lists, not the first {_SHOWN}.")
@_reading
def check(files: tuple[Path, ...], as_json: bool, show_all: bool, **choices: Any) -> None:
    """Read FILES as one deck and report on it. Nothing is written."""
    most = None if show_all else _SHOWN
    draft = _read(files, choices)
    try:
        game = draft.playable_game()
    except DeckError as error:
        if as_json:
            click.echo(json.dumps(report.facts(draft, None)))
        else:
            output.lines(report.listed("Skipped", draft.skipped, most))
        raise _about(files, error) from None
    found = report.facts(draft, game)
    if as_json:
        click.echo(json.dumps(found))
    else:
        output.lines([*report.summary(draft, game, most), *report.costs(found, most)])
        output.lines(report.samples(found))


@deck.command("import")
@click.argument("files", nargs=-1, required=True, type=_PATH)
@click.option("--name", help="What players text to choose it. By default, the first file's name.")
@click.option("--adult", is_flag=True, help="Mark the pack as adult.")
@click.option("--public", is_flag=True, help="Offer a QUIZ pack to every table, with no key.")
@click.option("--force", is_flag=True, help="Replace a pack of the same name.")
@_reading
def import_pack(
    files: tuple[Path, ...],
    name: str | None,
    adult: bool,
    public: bool,
    force: bool,
    **choices: Any,
) -> None:
    """Read FILES as one deck and add it to the deck folder."""
    from phonegame.importers import review

    folder = config.deck_dir()
    name = save.pack_name(files[0].stem if name is None else name)
    draft = _read(files, choices, folder)
    try:
        game = draft.playable_game()
    except DeckError as error:
        raise _about(files, error) from None
    if not draft.heading.game and (lost := review.only_for_quiz(draft)):
        raise click.ClickException(
            f"only QUIZ can play {lost:,} of these {len(draft.rows):,} questions; pass "
            "--game quiz to keep them all, or --game trivia to leave those out"
        )
    draft.heading.adult |= adult
    draft.heading.public = public
    path = save.save(draft, folder, name, force=force)
    output.lines(report.summary(draft, game, _SHOWN))
    sample = (text for card, _ in islice(draft.cards(), 5_000) for text in report.texts(card))
    if not draft.heading.adult and any(map(word_filter.flagged, sample)):
        click.echo(
            "US carriers may filter some cards: deck check lists them; --adult marks a pack."
        )
    saved = pack_file.pack_of(draft, path)
    packs = report.packs_to_set(saved)
    output.lines([f"Saved {path}"])
    if saved.is_private():
        output.lines(["It is private: whoever has its key can see its answers."])
        packs += f" {saved.key}"
    output.lines([f"To play, text NEW {game.upper()}, then SET PACKS {packs}"])


@deck.command()
@click.argument("name")
@click.argument("file", type=_PATH)
@click.option(
    "--game", callback=_game, metavar="GAME", help="Whose pack, if several have the name."
)
def export(name: str, file: Path, game: str | None) -> None:
    """Write the pack NAME, with its pictures and sound, to FILE: a zip that import reads."""
    folder = config.deck_dir()
    offered = Catalog(folder).files()
    found = [(path, p) for path, p in offered if p.name == name.lower() and game in (None, p.game)]
    found = [each for each in found if not each[1].shipped] or found
    if not found:
        raise click.ClickException(printable(f"there is no pack {name}; see phonegame deck list"))
    if found[1:]:
        flags = " or ".join(f"--game {pack.game}" for _, pack in found)
        raise click.ClickException(f"several games have a pack {name.lower()}; pass {flags}")
    data = editing.zipped(found[0][0], folder)
    try:
        with file.open("xb") as saved:
            saved.write(data)
    except OSError as error:
        raise click.ClickException(printable(f"cannot write {file}: {cause(error)}")) from None
    output.lines([f"Saved {file}"])


@deck.command()
@click.argument("game")
@click.argument("name")
@click.option("--lang", "code", required=True, metavar="CODE", help="The language, such as es.")
@click.option("--output", "path", type=_PATH, help="Write here, and not in the deck folder.")
@click.option("--all", "show_all", is_flag=True, help=f"Show whole lists, not the first {_SHOWN}.")
def translate(game: str, name: str, code: str, path: Path | None, show_all: bool) -> None:
    """Write the file in which to translate GAME's pack NAME, or bring it up to date.

    Nothing that is already translated is lost. Run it again to see what is left.
    """
    folder = config.deck_dir()
    if (language := all_languages().get(code.lower())) is None:
        raise click.ClickException(f"the languages are {', '.join(all_languages())}")
    packs = {(pack.game, pack.name): (file, pack) for file, pack in Catalog(folder).files()}
    if (game.lower(), name.lower()) not in packs:
        raise click.ClickException(printable(f"{game} has no pack {name}; see phonegame deck list"))
    file, pack = packs[game.lower(), name.lower()]
    path = path or translations.own_path(file, pack, language, folder)
    try:
        text = translations.update(
            path, translations.find(file, pack, language, folder), pack, language
        )
    except DeckError as error:
        raise _about([path], error) from None
    left = translations.faults(text, pack)
    total = sum(1 for _ in translation.cards(pack.deck))
    output.lines([f"{total - len(left):,} of {report.many(total, 'card')} translated, in {path}"])
    output.lines(report.listed("Played untranslated", left, None if show_all else _SHOWN, "--all"))


@deck.command("template")
@click.argument("words", nargs=-1, metavar="[GAME] [FILE]")
@click.option("--game", callback=_game, default="quiz", hidden=True)  # As `check` spells it.
def write_template(words: tuple[str, ...], game: str) -> None:
    """Write a starter sheet for a game, QUIZ by default. FILE ends in .csv or .xlsx."""
    if words and "." not in words[0]:
        game, words = _game(None, None, words[0]) or game, words[1:]
    if len(words) > 1:
        raise click.UsageError("give one game and one file")
    file = Path(words[0] if words else f"my-{game}.csv")
    template.write(game, file)
    check_it = f"phonegame deck check {shlex.quote(str(file))} --game {game}"
    output.lines([f"Saved {file}", f"Put your own cards in it, then run: {check_it}"])


def _title(pack: Pack) -> str:
    title = f"{pack.title} (adult)" if pack.adult else pack.title
    return f"{title}. Private: SET PACKS {pack.name} {pack.key}" if pack.is_private() else title


def _read(files: Iterable[Path], choices: dict[str, Any], folder: Path | None = None) -> Draft:
    """Pictures and sounds are kept in `folder`. With none, they are only tried."""
    from phonegame.importers import reader
    from phonegame.importers.reading import Reading

    with TemporaryDirectory(prefix="phonegame-") as scratch:
        reading = Reading(Choices(**choices))
        return reader.read(list(files), reading, folder or Path(scratch), _with_progress)


def _with_progress(rows: list[Row]) -> Iterator[Row]:
    hidden = len(rows) < _LONG_WORK or not sys.stderr.isatty()
    with click.progressbar(
        rows, label="Reading cards", file=sys.stderr, hidden=hidden, update_min_steps=2_000
    ) as bar:
        yield from bar


def _about(files: Iterable[Path], error: DeckError) -> DeckError:
    return DeckError(error.remark.under(", ".join(map(str, files))))
