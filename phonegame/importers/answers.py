"""How people write a right answer: a letter, a position, an option's text, or its spellings."""

import re
from collections.abc import Sequence

from phonegame.packs import clean, rows
from phonegame.packs.rows import LETTERS, Row

WANTS_ALL = re.compile(r"all that apply|(?:select|choose|pick|tick) (?:all|both|two|three)", re.I)
_LETTERS = LETTERS.lower()
_CYRILLIC = "абвгде"
_LABEL = re.compile(
    r"(?:(?:op[tcçz]\w{0,4}|choi\w+?|answer|alternativ\w|r[eé]ponse|antwort|вариант|[选選][项項])"
    rf"[ _]?)?[(\[]?([a-j{_CYRILLIC}]|\d)(?:[.,]0+)?(?:e\+0+)?[.)\]]?"
)
_LABELLED = re.compile(r"\(?([A-Ja-j])(?:\)|[.:]\s|\s-\s)\s*(\S.*)", re.DOTALL)
_LOOSELY_LABELLED = re.compile(r"([A-Ja-j]|\d(?=[.)]))[.)]? +(\S.*)", re.DOTALL)
_GLOSS = re.compile(r"(?: \(.*\)\.?|(?: [-–—]|:|,? because|, as|, since) .*)$")
_BETWEEN = re.compile(r"(?:[,;./&|+>→\s-]|\b(?:and|or|then|y|o)\b)+")
_SEVERAL = re.compile(r"[a-j\d](?:(?:[,;./&|+ ]|and|or)++[a-j\d])++[,;]?")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")
_TRUTHS = (
    ("True", "False"), ("Verdadero", "Falso"), ("Verdadeiro", "Falso"), ("Vero", "Falso"),
    ("Vrai", "Faux"), ("Wahr", "Falsch"),
)  # fmt: skip
_ALSO = re.compile(r"(?:also |we )?(?:accept(?:ed|able)?|allow|also|or|aka)\b:?\s*(.+)", re.I)
_ASIDE = re.compile(r"(.+?) [(\[]([^()\[\]]+)[)\]]\.?")
_OPTIONAL_START = re.compile(r"\(([^()]+)\) (.+)")


def unpacked(cell: str) -> list[str]:
    """Options that share one cell: a program's list or mapping, or text with marks between."""
    if listed := re.fullmatch(r"""[\[{]\s*+(["'].*["'])?\s*[\]}]""", cell, re.DOTALL):
        texts = [a or b for a, b in re.findall(r""""([^"]*)"|'([^']*)'""", listed[1] or "")]
        pairs = sorted(zip(texts[::2], texts[1::2], strict=False))
        return [text for _, text in pairs] if cell[0] == "{" else texts
    cell = clean.unescape(cell).replace("\xa0", " ")
    lead, *parts = re.split(r"(?<![^\s,;|])\(?([A-Ja-j])(?:\)|\.(?= )| ?->)", cell)
    if parts[2:] and _LETTERS.startswith("".join(parts[::2]).lower()) and not lead.strip():
        return [option.strip(" \n,;|") for option in parts[1::2]]
    mark = next((mark for mark in ("\n", "||", "|", ";", ", ", ",") if mark in cell), "\n")
    return [option.strip() for option in cell.split(mark)]


def unlabelled(options: list[str]) -> list[str]:
    """Options without the "A) " that the game will add again."""
    if sum(map(bool, options)) < 2:
        return options
    labels = [_LABELLED.fullmatch(text) or _LOOSELY_LABELLED.fullmatch(text) for text in options]
    for at, (option, label) in enumerate(zip(options, labels, strict=True)):
        if option and not (label and label[1].lower() in (_LETTERS[at : at + 1], str(at + 1))):
            return options
    return [label[2] if label else "" for label in labels]


def label_readings(cell: str) -> dict[str, int]:
    """Where a bare letter or number points, whether or not an option is there."""
    label = _LABEL.fullmatch(clean.keyword(cell))
    if not label:
        return {}
    if label[1].isdecimal():
        return {"position": int(label[1]) - 1, "index": int(label[1])}
    return {"letter": (_LETTERS if label[1] in _LETTERS else _CYRILLIC).index(label[1])}


def readings(cell: str, options: Sequence[str]) -> dict[str, int]:
    """The option that `cell` points at, for each way of reading it that finds one."""
    found = label_readings(cell)
    if not found and (both := _LABELLED.fullmatch(cell)):
        letter = _LETTERS.index(both[1].lower())
        found = {"letter": letter} if option_reading(both[2], options) == letter else {}
    if (at := option_reading(cell, options)) is not None:
        found["text"] = at
    elif not found and len(cell) < 1000 and (glossed := _GLOSS.sub("", cell)) != cell:
        named = option_reading(cell[len(glossed) :].strip(" ().-–—"), options)
        found = {way: at for way, at in readings(glossed, options).items() if named in (None, at)}
    return {way: at for way, at in found.items() if 0 <= at < len(options) and options[at]}


def option_reading(cell: str, options: Sequence[str]) -> int | None:
    """The one option whose text this is."""
    if cell in options:
        return options.index(cell)
    loose = _loose(cell)
    matches = [at for at, option in enumerate(options) if option and _loose(option) == loose]
    return matches[0] if len({options[at] for at in matches}) == 1 else None


def several(cell: str, options: Sequence[str], counted: str, *, told: bool) -> tuple[int, ...]:
    """The options that a cell lists, by letter, by number or by their text; else nothing.

    Unless we are `told` that it lists them, "1,3" among numbers and "BAD" are answers of their own.
    """
    words = _BETWEEN.split(clean.keyword(cell).replace("option ", "").strip(" ,;[]"))
    if len(words) == 1 and (told or cell.isupper()) and words[0].isalnum():
        words = list(words[0])
    numeric = any(option[:1].isdigit() for option in options)
    ways = ("letter", counted) if told or not numeric else ("letter",)
    lists = [[label_readings(word).get(way) for word in words] for way in ways]
    lists += ([option_reading(text, options) for text in cell.split(mark)] for mark in "|\n;,>/")
    for each in lists:
        found = tuple(at for at in each if at is not None and any(options[at : at + 1]) and at >= 0)
        if len(each) == len(set(found)) > 1:
            return found
    return ()


def is_labelled(cell: str) -> bool:
    """Whether it has the form "B) Paris"."""
    return _LABELLED.fullmatch(cell) is not None


def names_several(cell: str) -> bool:
    return _SEVERAL.fullmatch(cell.lower()) is not None


def set_open_answer(row: Row, given: list[str]) -> None:
    """Give a question that has no options its answer. "True" brings its own options."""
    if row["type"] not in ("", "typed"):
        row["answer"] = next(filter(None, given), "")
        if row["type"] == "list":  # Its items may then hold commas.
            row["answer"] = clean.unescape(row["answer"]).replace(";", "\n")
        return
    spellings = [spelling for each in given for spelling in _spellings(each)]
    row["answer"] = "\n".join(spellings)
    word = clean.keyword(row["answer"]).capitalize()
    if pair := next((pair for pair in _TRUTHS if word in pair), None):
        row.options, row["answer"], row["type"] = pair, rows.letters([pair.index(word)]), ""


def _spellings(answer: str) -> list[str]:
    """ "grey | gray", "Saw (accept handsaw)", "(Isaac) Newton". AC/DC is one spelling."""
    found = []
    whole = _ASIDE.fullmatch(answer) if len(answer) < 1000 else None
    if whole and (also := _ALSO.fullmatch(whole[2])):
        return _spellings(whole[1]) + [s.strip(" \"'“”") for s in re.split(r", | or |/", also[1])]
    marks = r"\n|\|| / " if "&" in answer else r"\n|\|| / |;"  # An entity ends with a semicolon.
    for part in filter(None, map(str.strip, re.split(marks, answer))):
        if len(part) < 1000 and (aside := _ASIDE.fullmatch(part)):
            found += [aside[1]] if aside[1][0].isdigit() else [aside[1], part]
        elif optional := _OPTIONAL_START.fullmatch(part):
            found += [f"{optional[1]} {optional[2]}", optional[2]]
        else:
            found.append(part)
    return found


def _loose(text: str) -> str:
    text = clean.keyword(clean.unescape(text)).casefold()
    return repr(float(text)) if _NUMBER.fullmatch(text) else text
