"""What each column holds, told from the words of a header row."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from phonegame.importers.reading import Cells
from phonegame.packs.clean import is_prompt, mend, unaccented

SEARCHED_ROWS = 50
_VOCABULARY = tomllib.loads(
    unaccented(Path(__file__).with_name("header_words.toml").read_text("utf-8"))
)
_ROLE_OF = {word: role for role, words in _VOCABULARY["roles"].items() for word in words.split()}
_RANK = {role: rank for rank, role in enumerate(_VOCABULARY["roles"])}
_ORDINALS = {
    word: place for words in _VOCABULARY["places"] for place, word in enumerate(words.split(), 1)
} | {str(place): place for place in range(11)}
_MEDIA = ("description", "start", "length", "image", "audio")
_COUNTING = frozenset(_VOCABULARY["counting"].split())
_FILLER = _COUNTING | set(_VOCABULARY["filler"].split())
# Chinese puts no space between words, so each that we know is looked for.
_CHINESE = "|".join(word for word in (*_ROLE_OF, *_FILLER) if word >= "\u3400")
_WORD = re.compile(rf"{_CHINESE}|[^\W\d_\u3400-\u9fff]+|\d+|[\u3400-\u9fff]")
_RUN_TOGETHER = re.compile(
    r"\b((?:in)?correct|right|wrong|card|question|answer|accepted)(?=ans|opt|type|text|index|choice)"
)
_ASIDE = re.compile(r"(?<=\S)\s*+(?:[(\[\n]|\s-+\s|:\s).*", re.DOTALL)


class Column(NamedTuple):
    role: str = ""  # Empty when the header means nothing to us.
    place: int | None = None  # 2 for "Option B".
    sure: bool = False  # Every word was a header's word, so this is hardly a card.


@lru_cache(maxsize=4096)
def column(header: str) -> Column:
    if len(header) > 300:
        return Column()
    header = unaccented(mend(header)).strip()
    whole = _column(header)
    short = whole if whole.sure else _column(_ASIDE.sub("", header))
    return short if short.role else whole


def columns_of(names: Sequence[str]) -> list[Column]:
    found = [column(name) for name in names]
    options = [at for at, each in enumerate(found) if each.role == "option"]
    answered = any(each.role in ("answer", "correct") for each in found)
    # As in a sheet headed "Q" and "A".
    if not answered and len(options) == 1 and names[options[0]].strip().lower() == "a":
        found[options[0]] = Column("answer", None, True)
    return found


def is_colour(header: str) -> bool:
    """Whether it calls answers by their cards' colour, as only CZAR does."""
    return any(_ROLE_OF.get(word) == "white" for word in _WORD.findall(header.casefold()))


def names_a_label(header: str) -> bool:
    """Whether an answer column says that it points: "Correct option", "Answer (1-4)"."""
    pointing = r"option|choice|letter|position|index|idx|number|\bn[or]\b|#|\b(?:1-\d|a-[b-f])\b"
    return re.search(pointing, header.lower()) is not None


def _column(header: str) -> Column:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header.replace("#", " number "))
    spaced = re.sub(r"\b(option|choice|answer)([a-f])\b", r"\1 \2", spaced.casefold())
    words = _WORD.findall(_RUN_TOGETHER.sub(r"\1 ", spaced))
    roles = {_ROLE_OF[word] for word in words if word in _ROLE_OF}
    if "key" in words and not roles <= {"correct", "answer"}:  # As in topic_key.
        roles.discard("correct")
    places = [_ORDINALS[word] for word in words if word in _ORDINALS]
    sure = all(word in _ROLE_OF or word in _FILLER or word in _ORDINALS for word in words)
    sure = sure and "__" not in header and len(places) < 2
    counting = _COUNTING.intersection(words)
    if not roles:
        if len(words) == len(places) == 1:
            return Column("option", places[0])
        return Column("other" if counting and sure else "")
    role = min(roles, key=_RANK.__getitem__)
    place = places[-1] if places and (sure or words[-1] in _ORDINALS) else None
    if role in _MEDIA:
        of_answer = "answer_" if roles & {"answer", "correct"} else ""
        timing = role in ("start", "length")
        if not sure or places or (timing and roles == {role} and "length" in words):
            return Column("other", None, sure)
        return Column(of_answer + ("audio_" if timing else "") + role, None, sure)
    is_doubtful = places or not (sure or role in words)
    if role == "link" or (role in ("time", "explanation") and is_doubtful):
        role = "other"
    elif role == "option" and place is None and "alternative" in words and "answer" in roles:
        role = "spelling"
    elif role in ("option", "answer") and place is not None:
        role = "option"
    elif role == "answer" and counting and "answers" in words:
        role = "pick"
    elif role == "option" and "answer" in words and not {"options", "choices"} & set(words):
        role = "answer"
    elif role in ("question", "prompt", "white", "text", "category", "option") and counting:
        role = "other"
    return Column("answer" if role == "white" else role, place, sure)


def game(columns: Sequence[Column]) -> str | None:
    """The game that these columns are enough for."""
    roles = [each.role for each in columns]
    has = set(roles)
    if {"goofy", "crazy"} <= has:
        return "hill"
    if {"answer", "trait"} <= has and has & {"prompt", "question"}:
        return "spot"
    asks = has & {"question", "prompt", "text"}
    if asks and (has & {"option", "wrong", "correct", "spelling"}):
        return "trivia"
    if "question" in has and roles.count("answer") > roles.count("question"):
        return "trivia"
    if has & {"option", "wrong", "correct", "trait", "goofy", "crazy"}:
        return None
    return "czar" if has & {"prompt", "question", "answer"} or {"type", "text"} <= has else None


def find(rows: Sequence[Cells]) -> int | None:
    """Which of the first rows is the header: the one with the most header words."""
    best, most = None, 0.0
    wide, cards = False, 0
    for at, (_, cells) in enumerate(rows[:SEARCHED_ROWS]):
        filled = [cell for cell in cells[:200] if cell.strip()]
        columns = columns_of(filled)
        known = [each for each in columns if each.role and (each.sure or each.place is None)]
        sure = sum(each.sure for each in known)
        # Cards have header words too: "Black coffee." beside "The right answer."
        prose = sum(
            not each.sure and (cell.rstrip().endswith((".", "?", "!")) or "__" in cell)
            for cell, each in zip(filled, columns, strict=True)
        )
        labelled = sum(each.place is not None for each in columns)
        wordy = not wide and not prose and len({each.role for each in known}) == len(filled) > 1
        enough = sure >= 2 or (sure == 1 and not wide and (len(known) > 1 or labelled > 1)) or wordy
        score = sure + len(known) / 2 - prose * 2
        usable = game(columns) and (best is None or not prose)
        if enough and score > most and (usable or (sure and not prose)) and not _typed(filled):
            best, most = at, score
        wide = wide or len(filled) > 2
        cards += len(filled) > 1 and best != at and (any(map(is_prompt, filled)) or _typed(filled))
        if cards == 2:  # Whatever follows is below the header, if there is one.
            break
    return best


def _typed(cells: list[str]) -> bool:
    """ "Prompt | Write a haiku | Pick 3" is a card and its type."""
    return any(re.fullmatch(r"(?i).*pick \d", cell.strip()) for cell in cells)
