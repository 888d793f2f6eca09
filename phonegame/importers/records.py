"""Questions in JSON or YAML of no known make. They become a sheet, headed by their keys."""

import re
from collections.abc import Iterator
from mimetypes import guess_type
from typing import Any

from phonegame.importers import answers
from phonegame.importers.reading import Reading
from phonegame.importers.sheets import headers, sheet
from phonegame.packs import clean
from phonegame.packs.errors import DeckError, quoted
from phonegame.packs.rows import LETTERS, Row

Record = dict[str, Any]

_MAX_FIELDS = 60
_ASKING, _ANSWERING = {"question", "prompt", "text"}, {"answer", "correct"}
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_TITLES = ("round", "title", "name", "subject", "category", "topic")
_NAMES_ALL = re.compile(r"\b(?:name|list|give) (?:all|both|the (?:two|three|four|five|six))", re.I)


def read(document: Any, reading: Reading) -> list[Row] | None:
    """None unless questions stand somewhere in the document."""
    if isinstance(document, list) and document and all(map(_is_list_of_values, document)):
        return sheet.read([(n, list(map(_text, r))) for n, r in enumerate(document, 1)], reading)
    found = list(_records(document, "", reading))
    reading.expect(len(found))
    title = _title(document) if isinstance(document, dict) else ""
    reading.heading.entitle(title)
    records = [({"round": name} if name != title else {}) | _flat(each) for name, each in found]
    names = list(dict.fromkeys(name for record in records for name in record))
    roles = [each.role for each in headers.columns_of(names)]
    if not {"option", *_ANSWERING} & {*roles} or len(names) > _MAX_FIELDS:
        return None
    cells = [(n, [record.get(name, "") for name in names]) for n, record in enumerate(records, 1)]
    for at, role in enumerate(roles):  # Programs count from 0 as often as from 1.
        counts = all(re.fullmatch(r"[\d|]*", row[at]) for _, row in cells)
        if role in _ANSWERING and counts and "option" in roles:
            names[at] = "correct_index" if "index" in names[at].lower() else "correct_answer"
    told = "index" if "cooldown" in names else None  # Razzia's own format.
    rows = sheet.read_records([(0, names), *cells], reading, told)
    listed = {
        number: record["answer"].split("|")
        for number, record in enumerate(records, 1)
        if "|" in record.get("answer", "") and "option A" not in record
    }
    # Three answers or more to every question are its options, and nothing says which is right.
    if len(listed) == len(records) > 2 and min(map(len, listed.values())) > 2:
        for row in rows:
            row.options, row["answer"], row["type"] = listed[row.place.number], "", "choice"
    elif listed:
        reading.note("where a question lists several answers, any one of them is right")
    return rows


def _records(value: Any, group: str, reading: Reading) -> Iterator[tuple[str, Record]]:
    """Each question, at whatever depth, with the name of what holds it."""
    if isinstance(value, list):
        among_questions = any(type(each) is dict and _as_question(each) for each in value)
        among_keyed = any(type(each) is dict and _has_asking_keys(each) for each in value)
        for each in value:
            is_keyed = among_keyed and type(each) is dict and not _as_question(each)
            inner = list((_keyed if is_keyed else _records)(each, group, reading))
            # One that lacks its question is still a row, and so is reported.
            yield from inner or ([(group, each)] if among_questions and type(each) is dict else [])
    elif not isinstance(value, dict):
        return
    elif record := _as_question(value):
        yield group, record
    elif _has_asking_keys(value):
        yield from _keyed(value, group, reading)
    else:
        only_groups = len(value) > 1 and all(type(each) in (list, dict) for each in value.values())
        for key, each in value.items():
            is_name = only_groups and not (headers.column(key).sure or key.isdecimal())
            is_name = is_name and not (type(each) is dict and _as_question(each))
            yield from _records(each, key if is_name else _title(value) or group, reading)


def _asks(key: str) -> bool:
    return clean.is_prompt(key) and not key.isidentifier()  # "_id" has no blank.


def _has_asking_keys(value: Record) -> bool:
    return sum(map(_asks, value)) * 3 >= len(value) > 0


def _keyed(value: Record, group: str, reading: Reading) -> Iterator[tuple[str, Record]]:
    """Where the questions are the keys."""
    for key, each in value.items():
        if " " in key.strip() or _asks(key):
            yield group, {"question": key} | (each if type(each) is dict else {"answer": each})
        else:
            reading.note("{key} is no question, and was left out", key=quoted(key))


def _title(group: Record) -> str:
    texts = {key.lower(): _text(value) for key, value in group.items()}
    return next(filter(None, map(texts.get, _TITLES)), "")


def _as_question(record: Record) -> Record | None:
    roles = {key: headers.column(key).role for key in record}
    holds_more = any(
        type(value) in (list, dict) and role == "question" and not _words(value, "text")
        for role, value in zip(roles.values(), record.values(), strict=True)
    )
    if holds_more or len(record) < 2:
        return None
    if any(roles[key] in _ASKING and _words(record[key], "text") for key in record):
        return record
    if "title" in record and {*roles.values()} & {"option", *_ANSWERING}:
        return {"question" if key == "title" else key: value for key, value in record.items()}
    return None


def _flat(record: Record) -> dict[str, str]:
    """Any key that no column has a use for is still there, so that a note can say so."""
    listing = _options_key(record)
    row: dict[str, str] = {}
    for key, value in record.items():
        role, parts = headers.column(key).role, _parts(value)
        if key == listing and len(parts) > len(LETTERS):
            raise DeckError(
                "a question has {count:,} options, far over the limit", count=len(parts)
            )
        if key == listing:
            row |= _options(value)
        elif key == "media" and not isinstance(value, list):
            name = _text(value.get("url") if isinstance(value, dict) else value)
            kind = value.get("type") if isinstance(value, dict) else guess_type(name)[0]
            row["audio" if str(kind).startswith("audio") else "image"] = name
        elif role == "wrong" and parts:
            row |= {f"wrong {n}": _words(part) for n, part in enumerate(parts[:10], 1)}
        elif role == "time" and re.fullmatch(r"\d+000", _text(value)):
            row[key] = _text(value)[:-3]  # Milliseconds.
        elif role == "points" and isinstance(value, bool):
            row[key] = str(int(value))
        elif role in _ASKING or not parts:
            row["answer" if listing and key in ("a", "c") else key] = _words(value, "text")
        elif role in _ANSWERING and not listing and parts[1:] and _NAMES_ALL.search(str(record)):
            row |= {"type": "list", "answer": "\n".join(map(_words, parts))}
        else:
            row["answer" if key in ("a", "answers") else key] = "|".join(map(_words, parts))
    return row


def _options_key(record: Record) -> str | None:
    """The list that is called options, that marks what is right, or that is pointed at."""
    roles = {key: headers.column(key).role for key in record}
    lists = [
        key for key in record if _parts(record[key]) and roles[key] in ("", "option", "answer")
    ]
    keys = [key for key in record if roles[key] in _ANSWERING or key in ("a", "c")]
    for key in sorted(lists, key=lambda key: roles[key] != "option"):
        texts = list(map(_words, _parts(record[key])))
        pointers = (
            _words(each) for k in keys if k != key for each in _parts(record[k]) or [record[k]]
        )
        if (
            (roles[key] == "option" and len(key) > 1)
            or _options(record[key]).get("correct")
            or any(roles[key] or answers.readings(each, texts) for each in pointers)
        ):
            return key
    return None


def _options(value: Any) -> dict[str, str]:
    parts = _parts(value)
    if isinstance(value, dict) and all(_text(each).lower() in _YES + _NO for each in parts):
        if not all(len(label) == 1 for label in value):
            parts = [{"text": text, "correct": right} for text, right in value.items()]
    elif isinstance(value, dict) and all(len(label) == 1 for label in value):
        parts = [value[label] for label in sorted(value)]
    labelled = {f"option {letter}": part for letter, part in zip(LETTERS, parts, strict=False)}
    rights = ",".join(label for label, part in labelled.items() if _says_right(part))
    row = {label: _words(part) for label, part in labelled.items()}
    return row | {"correct": rights} if rights else row


def _says_right(part: Any) -> bool:
    flags = part.items() if isinstance(part, dict) else ()
    return any(
        re.search("(?i)^(?:is_?)?(?:correct|right)$", key) and _text(flag).lower() in _YES
        for key, flag in flags
    )


def _parts(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if type(value) is list else []


def _words(part: Any, *only: str) -> str:
    """A value's words, which may be inside an object of their own."""
    if not isinstance(part, dict):
        return _text(part)
    texts = {headers.column(key).role or key: _text(value) for key, value in part.items()}
    names = only or ("text", "answer", "option", "value", "label", "title", "name")
    picture = clean.PICTURE if texts.get("image") and not only else ""
    return next(filter(None, map(texts.get, names)), picture)


def _is_list_of_values(value: Any) -> bool:
    return isinstance(value, list) and not any(type(each) in (list, dict) for each in value)


def _text(value: Any) -> str:
    return "" if value is None or isinstance(value, list | dict) else str(value).strip()
