"""Our own format, TOML. Reading what `dump` wrote gives the same rows, finished or not."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

import tomli_w

from phonegame.packs import clean, rows, shapes
from phonegame.packs.builder import Heading
from phonegame.packs.errors import CardError, DeckError, Remark, quoted, too_deep
from phonegame.packs.limits import MAX_NESTING
from phonegame.packs.rows import ANSWER, CARD, LETTERS, PROMPT, Place, Row

FORMAT = 3  # A pack is written in the earliest that holds it, so that more releases open it.
_TOP = ("format", "name", "game", "adult", "public", "literal", "cards", "prompts", "answers")
_QUESTION = ("round", "category", "type", "question", "options", "answer", "number", "points")
_IN_FORMAT_3 = ("type", "explanation", "time", *shapes.MEDIA_COLUMNS)
_SIGNS = {"spot": ("prompt", "trait"), "hill": ("goofy", "crazy")}  # Where no game is named.
_NUMERIC = ("number", "points", "time", "pick", "audio_start", "audio_length")
# tomllib takes quadratic time over a key of many dots.
_DEEP_KEY = re.compile(
    r"(?:^|[{,])[ \t\[]*+"
    rf"""(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""",
    re.MULTILINE,
)


def read(text: str, heading: Heading) -> list[Row]:
    """Its rows. What it says of itself is added to `heading`."""
    if _DEEP_KEY.search(text):
        raise too_deep("TOML")
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except RecursionError:
        raise too_deep("TOML") from None
    except ValueError as error:
        raise _syntax_fault(text, str(error)) from None
    return read_document(document, heading)


def read_document(document: dict[str, Any], heading: Heading) -> list[Row]:
    """Read a parsed file: TOML, or the same shape in JSON."""
    version = document.get("format", FORMAT)
    if not re.fullmatch(r"[1-9]\d{0,5}(\.0)?", str(version)):
        raise DeckError(
            "format is {given}; write format = {ours}", given=quoted(version), ours=FORMAT
        )
    if float(version) > FORMAT:
        raise DeckError(
            "it is in format {given}, and we read {ours}; upgrade phonegame",
            given=version,
            ours=FORMAT,
        )
    try:
        top = _table(document, _TOP)
        game = clean.keyword(_text(top.get("game"), "game"))
        heading.entitle(_text(top.get("name"), "name"))
        heading.adult |= _switch(top, "adult")
        heading.public |= _switch(top, "public")
        literal = _switch(top, "literal")
    except CardError as error:
        raise DeckError(error.remark) from None
    game = {"solo": "spot"}.get(game, game)
    heading.game = heading.game or game
    found = []
    for key, unit in (("prompts", PROMPT), ("answers", ANSWER), ("cards", CARD)):
        if not isinstance(entries := top.get(key, []), list):
            example = "[[cards]]" if key == "cards" else f'{key} = ["..."]'
            raise DeckError("{key} is not a list; write {example}", key=key, example=example)
        for number, entry in enumerate(entries, 1):
            row = Row(Place(unit, number), game or heading.game, {}, literal=literal)
            found.append(
                row.filled(_card, entry) if key == "cards" else row.filled(_czar, entry, key)
            )
    return found


def dump(heading: Heading, written: Iterable[Row]) -> str:
    """The rows' text is taken as it stands, so none of it may be marked up."""
    if heading.game == "czar":
        lists = _czar_lists(written)
        tables = lists.pop("cards", [])
    else:
        lists, tables = {}, map(_table_of, written)
    cards, newest = [], False
    for table in tables:
        cards.append(tomli_w.dumps(table))
        is_new = table.keys() & _IN_FORMAT_3 or isinstance(table.get("points"), float)
        newest |= bool(is_new) and heading.game in ("czar", *shapes.QUESTION_GAMES)
    top: dict[str, Any] = {
        "format": 3 if newest else 2 if heading.game == "quiz" else 1,
        "name": heading.title,
        "game": heading.game,
        "adult": heading.adult,
        "public": heading.public,
        "literal": True,
    }
    top = {key: value for key, value in (top | lists).items() if value}
    # Left to itself, tomli_w folds short cards into inline tables, which are hard to edit.
    return "\n[[cards]]\n".join((tomli_w.dumps(top), *cards))


def _czar_lists(written: Iterable[Row]) -> dict[str, Any]:
    """Two lists if the prompts come first; else `cards`, which keeps the order."""
    cards = [(row["type"], row["text"], row["pick"]) for row in written]
    kinds = [kind for kind, _, _ in cards]
    if kinds != sorted(kinds, reverse=True):
        columns = "type", "text", "pick"
        return {"cards": (_typed(dict(zip(columns, card, strict=True))) for card in cards)}
    prompts = ((text, pick) for kind, text, pick in cards if kind == "prompt")
    return {
        "prompts": [
            _typed({"text": text, "pick": pick}) if pick else text for text, pick in prompts
        ],
        "answers": [text for kind, text, _ in cards if kind != "prompt"],
    }


def _table_of(row: Row) -> dict[str, Any]:
    if row.game == "quiz":
        return _question_table(row)
    many = {field.name for field in shapes.fields(row.game) if field.many}
    return {k: text.split("\n") if k in many else text for k, text in row.cells.items() if text}


def _question_table(row: Row) -> dict[str, Any]:
    """A type is left out where the other keys tell it."""
    table: dict[str, Any] = dict.fromkeys(_QUESTION) | row.cells | {"options": list(row.options)}
    answer, kind = row["answer"], row["type"]
    if kind in ("closest", "exact", "tiebreak") and answer:
        table["number"], table["answer"] = answer, None
    elif kind == "typed" and "\n" in answer:
        table["answer"] = answer.split("\n")
    plain = ("choice" if len(answer) == 1 else "" if answer else "poll") if row.options else ""
    if kind == plain or (answer and kind in ("typed", "closest") and not row.options):
        table["type"] = None
    return _typed(table)


def _typed(table: dict[str, Any]) -> dict[str, Any]:
    """Without its empty values, and with numbers as numbers where their text would come back."""
    table = {key: value for key, value in table.items() if value}
    for key, value in table.items():
        if key.endswith(_NUMERIC) and re.fullmatch(r"-?\d{1,15}(\.\d{1,15})?", str(value)):
            number = float(value) if "." in value else int(value)
            table[key] = number if shapes.exactly(number) == value else value
    return table


def _syntax_fault(text: str, message: str) -> DeckError:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message, re.DOTALL)
    if not found:
        return DeckError("not valid TOML: {why}", why=message[:120])
    line = text.split("\n", int(found[2]))[int(found[2]) - 1]
    curly = re.search(r"[=\[,]\s*[“‘„]", line)
    why = Remark('put straight quotes (") around text') if curly else found[1][:80]
    return DeckError(
        "line {line} is not valid TOML ({why}): {text}",
        line=found[2],
        why=why,
        text=quoted(line.strip()),
    )


def _table(entry: object, known: Sequence[str]) -> dict[str, Any]:
    """`entry` with lower-case keys. A misspelt `answer` must not quietly become a poll."""
    if not isinstance(entry, dict):
        raise CardError("{text} is not a table of fields", text=quoted(entry))
    table = {key.strip().lower(): value for key, value in entry.items()}
    for key in table.keys() - known:
        missing = [name for name in known if name not in table]
        word = re.sub(r"^(correct|right).*", "answer", key)
        if meant := get_close_matches(word, missing, 1, 0.8):
            raise CardError(
                "{key} is not a field; did you mean {meant}?", key=quoted(key), meant=meant[0]
            )
    return table


def _text(value: object, key: str) -> str:
    if isinstance(value, list | dict):
        raise CardError("{key} should be one piece of text in quotes", key=key)
    return "" if value is None else shapes.exactly(value) if type(value) is float else str(value)


def _lines(value: object, key: str) -> str:
    """A list's items, each on a line."""
    if not isinstance(value, list):
        return _text(value, key)
    return "\n".join(_text(each, key).replace("\n", " ") for each in value)


def _switch(table: dict[str, Any], key: str) -> bool:
    value = clean.keyword(_text(table.get(key), key))
    if value not in ("true", "yes", "1", "false", "no", "0", ""):
        raise CardError(
            "{key} is {value}; write {key} = true or false", key=key, value=quoted(value)
        )
    return value in ("true", "yes", "1")


def _czar(row: Row, entry: object, key: str) -> None:
    row.game, row["type"] = "czar", key[:-1]
    table = _table(entry, ("text", "pick")) if isinstance(entry, dict) else {"text": entry}
    row.cells |= {name: _text(table.get(name), name) for name in ("text", "pick")}
    if re.fullmatch(r"[^\d]+|0", row["pick"].strip()):
        raise CardError("pick is {pick}; write 1, 2 or 3", pick=quoted(row["pick"]))


def _card(row: Row, entry: object) -> None:
    if row.game not in shapes.games():
        keys = _table(entry, ()).keys()
        fitting = (game for game, signs in _SIGNS.items() if keys & {*signs})
        row.game = next(fitting, "quiz")
    if row.game in shapes.QUESTION_GAMES:
        row.game = "quiz"
        _question(row, _table(entry, (*_QUESTION, *_IN_FORMAT_3)))
        return
    table = _table(entry, [field.name for field in shapes.fields(row.game)])
    for field in shapes.fields(row.game):
        row[field.name] = (_lines if field.many else _text)(table.get(field.name), field.name)


def _question(row: Row, card: dict[str, Any]) -> None:
    """Keys that we do not know, such as a fact's source, stay with the row."""
    options = card.pop("options", [])
    answer, number = card.pop("answer", None), card.pop("number", None)
    for key, value in card.items():
        if key in _QUESTION or key in _IN_FORMAT_3 or not isinstance(value, list | dict):
            row[key] = _text(value, key)
    if not isinstance(options, list):
        raise CardError('it needs a question and options = ["...", "..."]')
    row.options = [_text(option, "options") for option in options]
    if number is not None and answer is not None and not options:
        raise CardError("it has both an answer and a number; keep one")
    row["answer"] = _lines(answer if number is None or options else number, "answer")
    if row["type"]:
        return
    if options:
        row["type"] = "choice" if row["answer"].strip() else "poll"
        row["answer"] = _letter(clean.tidy(row["answer"]), row.options)
    else:
        row["type"] = "closest" if number is not None or type(answer) in (int, float) else "typed"
        if not isinstance(answer, list):
            row["answer"] = row["answer"].replace("\n", " ")


def _letter(answer: str, options: Sequence[str]) -> str:
    """A letter, as the format says; failing that, the option's own text."""
    if len(answer) < 2 and answer.upper() in LETTERS[: len(options)]:
        return answer.upper()
    # A bare number could count from 0 or from 1, or be an option.
    if not re.fullmatch(f"[0-{min(9, max(4, len(options)))}]", answer):
        for fold in (str, str.casefold):
            texts = [fold(clean.tidy(option)) for option in options]
            if texts.count(fold(answer)) == 1:
                return rows.letters([texts.index(fold(answer))])
    raise CardError(
        'the answer is {answer}; write an option\'s letter, such as "B"', answer=quoted(answer)
    )
