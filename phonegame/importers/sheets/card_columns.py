"""The sheets of the games that ask no questions, where a card's fields are columns."""

from collections.abc import Sequence

from phonegame.importers.reading import Cells, Reading
from phonegame.importers.sheets import guess, headers
from phonegame.importers.sheets.layout import Layout
from phonegame.packs import clean, rows, shapes
from phonegame.packs.errors import DeckError
from phonegame.packs.rows import Row


def czar(layout: Layout, reading: Reading, *, by_pack: bool) -> list[Row]:
    prompts, answers = layout.all("prompt") or layout.all("question"), layout.all("answer")
    typed = layout.first("text") if not (prompts and answers) and layout.all("type") else []
    columns = typed or sorted(prompts + answers)
    packs = layout.all("pack") if by_pack else []
    # Lists that stand side by side each have their own pack column, to their right.
    pack_of = {at: next((p for p in packs if p > at), packs[0]) for at in columns if packs}
    found = []
    for place, cells in layout.rows:
        for at in columns:
            if not cells[at] or (packs and not reading.picks(cells[pack_of[at]] or "unnamed", 1)):
                continue
            kind = "prompt" if at in prompts else "answer"
            if typed:
                kind = guess.kind(layout.cell(cells, "type")) or layout.cell(cells, "type")
            text = clean.named_blanks(cells[at]) if kind == "prompt" else cells[at]
            found.append(rows.czar(place, kind, text, layout.cell(cells, "pick")))
    for at in columns:
        layout.use("text" if typed else "prompt" if at in prompts else "answer", [at])
    layout.use("pack", packs)
    for role in ("pick", "type"):
        layout.use(role, layout.first(role))
    return found


def sided(layout: Layout, game: str) -> list[Row]:
    """Several columns of one name, such as Decoy 1 and Decoy 2, are one field of several lines."""
    columns = {}
    for field in shapes.fields(game):
        named = [at for at, name in enumerate(layout.names) if _field(name, game) == field.name]
        roles = ("prompt", "question") if field.name == "prompt" else (field.name,)
        columns[field.name] = (named if field.many else named[:1]) or layout.first(*roles)
        if field.required and not columns[field.name]:
            raise DeckError("the {column} column is missing", column=field.name.capitalize())
        layout.use(field.name, columns[field.name])
    found = []
    for place, cells in layout.rows:
        texts = {
            name: "\n".join(filter(None, (cells[at] for at in columns[name]))) for name in columns
        }
        if "prompt" in texts:
            texts["prompt"] = clean.named_blanks(texts["prompt"])
        if any(texts.values()):
            found.append(Row(place, game, texts))
    return found


def own_game(header: list[str], asked: str | None) -> str | None:
    """The game with cards of its own kind that was asked for, or that this header fits."""
    games = shapes.own_games()
    if asked:
        return asked if asked in games else None
    if all(headers.column(name).role for name in header if name):
        return None  # "Prompts, Answers" fits QUIP, but has always meant CZAR.
    for game in games:
        named, fields = {_field(name, game) for name in header if name}, shapes.fields(game)
        needed = {field.name for field in fields if field.required}
        if len(named) > 1 and needed <= named <= {field.name for field in fields}:
            return game
    return None


def own_layout(game: str, cells: Sequence[Cells], reading: Reading) -> tuple[Layout, int]:
    """The layout, and the number of its header's row. With none, the fields come in order."""
    fields, width = shapes.fields(game), max(len(row) for _, row in cells[:100])
    known = [sum(bool(_field(name, game)) for name in row) for _, row in cells[:10]]
    at = known.index(max(known)) if any(known) else -1
    names = list(reading.columns) or (cells[at][1] if at >= 0 else [])
    if not names:
        names = [field.name for field in fields][:width]
        names += [fields[-1].name if fields[-1].many else ""] * (width - len(names))
        reading.note("there is no header row, so its columns were taken in order")
    elif at > 0:
        reading.note("the header is row {row}; the rows above it were left out", row=cells[at][0])
    return Layout(names, cells[at + 1 :], reading), cells[at][0] if at >= 0 else 0


def _field(header: str, game: str) -> str:
    """The field that a header names, in any case, singular or plural, numbered or not."""
    word = clean.folded(header).rstrip("0123456789").removesuffix("s")
    names = (field.name for field in shapes.fields(game))
    return next((name for name in names if clean.folded(name).removesuffix("s") == word), "")
