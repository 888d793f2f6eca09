"""Plain text, a card a line: prompts, answers, or both."""

import re

from phonegame.importers import card_list
from phonegame.importers.card_list import SourceLine
from phonegame.importers.reading import Reading
from phonegame.importers.sheets import delimited, guess, headers
from phonegame.packs import clean, rows
from phonegame.packs.errors import DeckError, Remark, quoted
from phonegame.packs.rows import Place, Row

_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•◦▪‣·●○]\s*)(?=\S)")
_NUMBER = re.compile(r"^\d{1,6}[.)]\s+")
_HEADING = re.compile(
    r"\W*+(?:(?:black|white)(?:\W?cards?|[:\]])|prompts?|questions?|answers?|responses?|calls)"
    r"\W*(?:\(.*\)\W*)?$",
    re.IGNORECASE,
)
_COLOUR = re.compile("black|white", re.IGNORECASE)
_KINDS = {"prompt": "prompt", "question": "prompt", "answer": "answer"}


def numbered(text: str) -> list[tuple[int, list[str]]]:
    """The lines that hold anything, as a sheet of one column."""
    found = [(n, [line]) for n, line in enumerate(map(str.strip, text.split("\n")), 1) if line]
    if _is_csv([line for _, (line,) in found]):
        return [
            (n, [cells[0].strip()]) for n, cells in delimited.rows(text, delimited.Dialect("\x1f"))
        ]
    return [each for each in found if each[1] != ['""']]


def _is_csv(lines: list[str]) -> bool:
    """A spreadsheet of one column quotes each line that holds a comma, a quote or a line break."""
    special = [line for line in lines if '"' in line or "," in line]
    insides = [found[1] for line in special if (found := _QUOTED.fullmatch(line))]
    broken = sum(line.count('"') % 2 and '"' in (line[0], line[-1]) for line in special)
    if any('""' in inside for inside in insides) or len(insides) == len(lines) > 1:
        return True
    if len(insides) + broken == len(special) and (broken > 1 or "," in "".join(insides)):
        return True
    return bool(insides) and all("," in inside and inside[-1].isalnum() for inside in insides)


def read(lines: list[SourceLine], reading: Reading, sheet: str = "") -> list[Row]:
    """`sheet` is the name of the one that holds the lines, if it is one of several."""
    told = _told(reading)
    first = headers.column(lines[0][1])
    if first.sure and first.role in ("goofy", "crazy") and not told:
        raise DeckError("the {column} column is missing", column="Goofy / Crazy")
    if first.sure and first.role == "text":
        lines = lines[1:]
    found = ((at, _heading(text, alone=at == lines[0][0])) for at, text in lines)
    headings = {at: kind for at, kind in found if kind}
    if len(headings) == 1 and lines[30:] and not headings.keys() & {lines[0][0], lines[1][0]}:
        headings = {}  # Far down a long list, "Questions" is a card.
    kind = told or (_sheets_kind(lines, sheet, reading) if sheet else None)
    if not kind and card_list.starts_with_title(lines, headings):
        (place, title), *lines = lines
        reading.heading.entitle(title.strip("#*= "))
        reading.note(
            "{place}, {text}, was read as the title", place=place.remark(), text=quoted(title)
        )
    if not told and reading.choices.game != "czar":
        card_list.refuse_other_text([line for line in lines if line[0] not in headings])
    lines = _without_bullets(lines, headings)
    kind = kind or (None if headings else _whole(lines, reading))
    cards = []
    for place, text in lines:
        if place in headings:
            kind = told or headings[place]
            if len(headings) == 1:
                reading.note(
                    "{place} is a heading, so all below it is one kind", place=place.remark()
                )
        elif card_list.REMARK.match(text):
            cards.append(rows.unread(place, Remark("it is a comment or a rule, not a card")))
        elif kind == "prompt" or (not kind and clean.is_prompt(text)):
            cards.append(rows.czar(place, "prompt", clean.named_blanks(text)))
        else:
            cards.append(rows.czar(place, "answer", text))
    return cards


def _sheets_kind(lines: list[SourceLine], name: str, reading: Reading) -> str | None:
    """A sheet called "White cards" has those. Beside others, a lone column may be instructions."""
    labels = (headers.column(text) for text in (name, *(text for _, text in lines[:5])))
    named = any(each.role in _KINDS and each.sure for each in labels)
    blanks = sum(clean.has_blank(text) for _, text in lines) * 2 > len(lines)
    if not (named or blanks or reading.choices.packs):
        raise guess.NoHeaderError('it has no heading such as "Prompts" or "Answers"')
    return _heading(name, alone=True)


def _without_bullets(lines: list[SourceLine], headings: dict[Place, str]) -> list[SourceLine]:
    """A dash or a dot before a card is never its own. A number is, unless it is one of a list."""
    numbered = [bool(_NUMBER.match(text)) for _, text in lines]
    bare = []
    for at, (where, text) in enumerate(lines):
        listed = numbered[at] and sum(numbered[max(0, at - 2) : at + 3]) > 1
        listed = listed or (numbered[at] and at > 0 and lines[at - 1][0] in headings)
        bare.append((where, (_NUMBER if listed else _BULLET).sub("", text)))
    return bare


def _told(reading: Reading) -> str | None:
    if not reading.columns:
        return None
    if kind := _KINDS.get(headers.column(reading.columns[0]).role):
        return kind
    raise DeckError("a single column holds prompts or answers", "--columns prompt or answer")


def _heading(text: str, *, alone: bool) -> str | None:
    """ "White cards:" is a heading; "White." and "The answer" are cards.

    A bare colour counts only `alone`: as a sheet's name or a file's first line.
    """
    if _BULLET.match(text) or not (_HEADING.match(text) or (alone and _COLOUR.fullmatch(text))):
        return None
    column = headers.column(text)
    card = text.endswith((".", "?", "!")) or ("(" not in text and clean.has_blank(text))
    return _KINDS.get(column.role) if column.sure and not card else None


def _whole(lines: list[SourceLine], reading: Reading) -> str | None:
    """The kind of every card, where the few that look otherwise would make no deck."""
    asking = [text for _, text in lines if clean.is_prompt(text)]
    share = len(asking) / max(1, len(lines))
    if share >= (0.9 if len(lines) >= 30 else 1):
        kind, odd = "prompt", len(lines) - len(asking)
    elif share <= (0 if any(map(clean.has_blank, asking)) else 0.02):
        kind, odd = "answer", len(asking)
    else:
        return None
    if odd:
        reading.note(
            "every line was read as one kind, though {count:,} may not be; to mix kinds, put them "
            'under the lines "Prompts" and "Answers"',
            count=odd,
        )
    return kind
