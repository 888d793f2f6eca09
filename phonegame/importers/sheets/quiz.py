"""A quiz's sheet as rows. A row whose right answer is in any doubt gets a fault that says why."""

import re
from typing import NamedTuple

from phonegame.importers import answers
from phonegame.importers.reading import Reading
from phonegame.importers.sheets.answer_column import AnswerColumn
from phonegame.importers.sheets.layout import NAMES, Layout, missing
from phonegame.packs import clean, rows, shapes
from phonegame.packs.errors import CardError, DeckError, Remark, quoted
from phonegame.packs.rows import Row

# How each Type begins, in our words and in other programs'.
_TYPES = {
    "any": r"any\b|cualquier",
    "all": r"all\b|todas|check ?box|multi\w*\W?(?:select|answer|response)|select all",
    "order": r"order|orden|reorder|sort|sequence|puzzle",
    "list": r"list",
    "exact": r"exact",
    "tiebreak": r"tie\W?break|desempate",
    "closest": r"num(?:ber|eric)|closest|nearest|estimat",
    "poll": r"poll|survey|opinion|majority|vote|encuesta",
    "open": r"open|abierta|free",
    "typed": r"typ(?:ed?|ing)\b|fill\W?in|fitb|short\W?ans|text$",
    "choice": r"choice|multi|single|mc|quiz|bool|true|t/?f|radio",
}
_TYPE = re.compile("|".join(f"(?P<{name}>{start})" for name, start in _TYPES.items()))
_COPIED = ("category", "points", "time", "explanation")
_ROUND = re.compile(r"(?:round|ronda|rodada|runde|manche|раунд)\b[^?]*", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|summe|gesamt|totale|итого)(?: points)?:?", re.I)
_LETTER_TRUTH = {"t": "True", "f": "False"}


class _Entry(NamedTuple):
    row: Row
    cells: list[str]
    spellings: list[str]  # What a typed row holds in the options' columns.


def is_true_or_false(cells: list[str]) -> bool:
    return any(cells) and {cell.lower() for cell in cells} <= {"true", "false", "t", "f", ""}


class QuizSheet:
    """`told` is how the answers are to be read, where the format is known."""

    def __init__(self, layout: Layout, reading: Reading, told: str | None = None) -> None:
        self._layout, self._reading = layout, reading
        # Blooket's template is Kahoot's with other words.
        self._kahoot = any(
            re.match(r"(?i)correct answer\(s\)\W+(choose|only)", n) for n in layout.names
        )
        self._told = reading.choices.answer_is or ("position" if self._kahoot else told)
        if not layout.first("question", "prompt", "text"):
            raise missing("Question")
        (self._asks,) = layout.first("question", "prompt", "text")
        listed, self._wrong, answered = (layout.all(role) for role in ("option", "wrong", "answer"))
        self._marks = layout.all("correct")
        if not listed and not self._wrong and (self._marks or len(answered) > 1):
            listed = answered
        else:
            self._marks += answered
        if self._wrong and (listed or len(self._marks) != 1):
            raise DeckError("wrong answers need one column of right answers, and no options", NAMES)
        self._slots = _in_label_order(layout, listed) if listed else self._wrong
        has_media = layout.first("image", "audio", "answer_image", "answer_audio")
        roles = (*_COPIED, *(shapes.MEDIA_COLUMNS if has_media else ()))
        self._copied = {role: at for role in roles for at in layout.first(role)}
        self._entries = self._question_rows()
        self._refuse_unknown_headers()
        keys = {at: self._key(at) for at in self._marks}
        # Beside a column that points at options, a "Solution" that does not is an explanation.
        keys = {at: key for at, key in keys.items() if not key.is_separate} or keys
        self._marks, self._keys = list(keys), list(keys.values())
        self._separate = any(key.is_separate for key in self._keys)
        if self._separate and len(keys) > 1:
            raise DeckError("there are two columns of right answers; choose one", NAMES)
        opens = [e.cells[at] for e in self._entries if not e.row.options for at in self._marks]
        self._true_or_false = is_true_or_false(opens)

    def rows(self) -> list[Row]:
        layout, reading = self._layout, self._reading
        if self._kahoot:
            reading.format = "kahoot"
            layout.use("", layout.all(""))
        if self._separate and not self._wrong:
            name = quoted(layout.names[self._marks[0]])
            reading.note("{name} was read as one more option, the right one", name=name)
        if any(key.counts_from_zero for key in self._keys):
            reading.note("an answer is 0, so the answers count the options from 0")
        for role in ("type", "round", *self._copied):
            layout.use(role, layout.first(role))
        types = dict.fromkeys(layout.cell(entry.cells, "type") for entry in self._entries)
        if unknown := [quoted(t) for t in types if t and not _TYPE.match(clean.keyword(t))]:
            reading.note(
                "types that we do not know, and passed over: {names}", names=", ".join(unknown[:12])
            )
        layout.use("spelling", layout.all("spelling"))
        layout.use("wrong" if self._wrong else "option", self._slots)
        layout.use("answer", self._marks)
        layout.use("question", [self._asks])
        return [entry.row.filled(self._answer, at) for at, entry in enumerate(self._entries)]

    def _question_rows(self) -> list[_Entry]:
        """A round's title holds until the next, whether it has a column or a row of its own."""
        layout, entries, title = self._layout, [], ""
        packed = len(self._slots) == 1 and (
            not self._wrong or layout.names[self._slots[0]].lower().endswith("s")
        )
        for place, cells in layout.rows:
            filled = [cell for cell in cells if cell]
            if len(filled) == 1 and _ROUND.fullmatch(filled[0]):
                title = filled[0]
                continue
            if _TOTAL.fullmatch(cells[self._asks] or "".join(filled[:1])):
                self._reading.note("{place} is a total, and was left out", place=place.remark())
                continue
            if named := layout.cell(cells, "round"):
                title = f"Round {named}" if named.isdecimal() else named
            options = [cells[at] for at in self._slots]
            options = answers.unpacked(options[0]) if packed else options
            if not (cells[self._asks] or any(options) or any(cells[at] for at in self._marks)):
                continue
            row = rows.question(place, question=cells[self._asks], round=title)
            row.cells |= {role: cells[at] for role, at in self._copied.items()}
            row["type"] = self._type(cells)
            if row["type"] == "typed":
                entries.append(_Entry(row, cells, options))
            else:
                row.options = answers.unlabelled(options) if any(options) else []
                entries.append(_Entry(row, cells, []))
        return entries

    def _type(self, cells: list[str]) -> str:
        """Blooket marks a typed row with the word "typing", in a column that has no header."""
        spare = cells[max(self._asks, *self._slots, *self._marks, 0) + 1 :]
        if "typing" in map(str.lower, spare) and not self._layout.all("category"):
            return "typed"
        given = self._layout.cell(cells, "type")
        found = _TYPE.match(clean.keyword(given)) if given else None
        kind = found.lastgroup or "" if found else ""
        answered = any(cells[at] for at in (*self._slots, *self._marks))
        return "typed" if kind == "open" and answered else "" if kind == "choice" else kind

    def _key(self, at: int) -> AnswerColumn:
        layout, slots, told = self._layout, self._slots, self._told
        places = [layout.columns[slot].place for slot in slots if slot != layout.EMPTY]
        cells = [(entry.cells[at], list(entry.row.options)) for entry in self._entries]
        # "Answer 1 (correct)", "Answer 2".
        if self._wrong or (slots[:1] == [layout.EMPTY] and layout.columns[at].place == 1):
            told = "separate"
        elif not told and 0 in places and all(cell.isdecimal() for cell, _ in cells):
            told = "index"
        lettered = any(
            re.search(r"(?i)(?:^|[\W_])b\b|B$", layout.names[s]) for s in slots if s >= 0
        )
        return AnswerColumn(layout.names[at], cells, told, lettered=lettered)

    def _answer(self, row: Row, at: int) -> None:
        entry = self._entries[at]
        marked = [entry.cells[mark] for mark in self._marks if entry.cells[mark]]
        if not row.options:
            self._open_answer(entry, marked)
        elif row["type"] == "poll":
            return
        elif self._separate and marked:
            self._keys[0].check_separate(at)
            row.options, row["answer"], row.shuffle = [*marked, *row.options], "A", True
        elif marked:
            self._pointed_answer(entry, {key.right(at, row["type"]) for key in self._keys} - {()})
        elif self._wrong or self._kahoot:
            raise CardError("it has no right answer")
        else:
            _refuse_misplaced_answer(list(row.options), keyed=bool(self._marks))

    def _pointed_answer(self, entry: _Entry, rights: set[tuple[int, ...]]) -> None:
        if len(rights) > 1:
            raise CardError("its answer columns disagree")
        row, right, said = entry.row, rights.pop(), self._layout.cell(entry.cells, "type")
        row["answer"] = rows.letters(right)
        if len(right) > 1 and not row["type"]:
            if said and not _TYPE.match(clean.keyword(said)):
                raise CardError("its type is {type}; write any, all or order", type=quoted(said))
            if len(right) == sum(map(bool, row.options)) and list(right) != sorted(right):
                raise CardError("its answer has every option; if it is an order, say so in Type")
            row["type"] = "all" if answers.WANTS_ALL.search(row["question"]) else "any"

    def _open_answer(self, entry: _Entry, marked: list[str]) -> None:
        row, spellings = entry.row, [spelling for spelling in entry.spellings if spelling]
        if spellings and all(answers.label_readings(m) or answers.names_several(m) for m in marked):
            marked = []  # Positions of the spellings, which a template may ask for.
        elif spellings and not self._kahoot:
            raise CardError("it is a typed question, but has both options and an answer")
        if marked and self._true_or_false and not re.match(r"(?i)wh|how\b|name\b", row["question"]):
            marked = [_LETTER_TRUTH.get(marked[0].lower(), marked[0])]
        others = [entry.cells[at] for at in self._layout.all("spelling")]
        if row["type"] == "typed" and len(spellings) < 2:  # A lone number is a number to guess.
            row["type"] = ""
        answers.set_open_answer(row, [*marked, *spellings, *others])
        asks = row["question"].endswith(("?", "？")) and not row["points"]
        if asks and not (row["answer"] or row["type"]):
            row["type"] = "open"

    def _refuse_unknown_headers(self) -> None:
        """Right answers under a word that we lack would make polls; options would be lost."""
        layout, sample = self._layout, self._entries[:200]
        unknown = [at for at in layout.all("") if layout.names[at] != "-"]
        if not self._marks:
            for at in unknown:
                filled = [each for each in sample if each.cells[at]]
                hits = sum(bool(answers.readings(e.cells[at], e.row.options)) for e in filled)
                if filled and hits >= 0.9 * len(filled):
                    raise _looks_like(layout.names[at], Remark("the right answers"))
        elif not self._slots and unknown:
            keyed = [
                (e.cells[self._marks[0]], [o for at in unknown for o in e.cells[at].split("|")])
                for e in sample
            ]
            if sum(len(k[1]) > 1 and bool(answers.readings(*k)) for k in keyed) * 2 > len(keyed):
                raise _looks_like(layout.names[unknown[0]], Remark("options"))


def _looks_like(name: str, what: Remark) -> DeckError:
    return DeckError(
        "we do not know the header {name}, and its column looks like {what}; say what it holds",
        NAMES,
        name=quoted(name),
        what=what,
    )


def _in_label_order(layout: Layout, listed: list[int]) -> list[int]:
    """Option columns in the order of their labels, so that B is the column called B."""
    places = {at: place for at in listed if (place := layout.columns[at].place) is not None}
    if not places:
        return listed
    if len(set(places.values())) < len(listed):
        raise DeckError("the option columns are not labelled one each; say which they are", NAMES)
    by_place = {place: at for at, place in places.items()}
    first = min(1, *by_place)
    return [by_place.get(place, layout.EMPTY) for place in range(first, max(by_place) + 1)]


def _refuse_misplaced_answer(options: list[str], *, keyed: bool) -> None:
    """A row with an empty answer cell is a poll, unless its answer is somewhere else."""
    starred = [text for text in options if text.count("*") == 1 and len(text) > 1]
    if len(starred) == 1 and "*" in (starred[0][0], starred[0][-1]):
        raise CardError(
            "{option} is starred; put the right answer in its own column", option=quoted(starred[0])
        )
    *others, last = [option for option in options if option] or [""]
    # With fewer options than columns, a typist forgets the empty cells.
    slid = answers.readings(last, others) if keyed and len(others) > 1 else {}
    if "text" in slid or (slid and all(len(o) > 1 and not o[0].isdigit() for o in others)):
        raise CardError(
            "its answer, {answer}, seems to be in an option's column", answer=quoted(last)
        )
    if others and {clean.folded(option) for option in others} == {clean.folded(last)}:
        raise CardError("its options are spellings of one answer; put them in the answer's column")
