"""The columns of each game's cards, and a card as the row that would make it."""

from functools import cache
from typing import NamedTuple, get_origin

from msgspec import structs

from phonegame.core.cards import (
    BLANK,
    TRAITS,
    Card,
    Media,
    OwnCard,
    Prompt,
    Question,
    written_items,
)
from phonegame.games import all_games
from phonegame.packs import rows
from phonegame.packs.rows import CARD, Place, Row

QUESTION_GAMES = ("trivia", "quiz")
MEDIA_FIELDS = ("image", "audio", "description", "audio_start", "audio_length")
MEDIA_COLUMNS = tuple(side + name for side in ("", "answer_") for name in MEDIA_FIELDS)
QUIZ_COLUMNS = ("round", "points", "time", "explanation", *MEDIA_COLUMNS)  # TRIVIA has none.
BETWEEN_ITEMS = " | "  # In a field of several, as an OwnCard holds it.


class Field(NamedTuple):
    name: str
    required: bool = True
    many: bool = False  # It has an item on each line.
    choices: tuple[str, ...] = ()


_FIELDS = {
    "czar": (Field("type", choices=("prompt", "answer")), Field("text"), Field("pick", False)),
    "spot": (Field("prompt"), Field("answer"), Field("trait", choices=TRAITS)),
    "hill": (Field("goofy"), Field("crazy")),
}


@cache
def fields(game: str) -> tuple[Field, ...]:
    """Of any game's cards. A question has none, as its columns depend on its type."""
    if game in _FIELDS:
        return _FIELDS[game]
    kind = all_games()[game.upper()].card
    declared = structs.fields(kind) if kind else ()
    return tuple(Field(f.name, f.required, get_origin(f.type) is tuple) for f in declared)


def own_games() -> list[str]:
    """Those that declare their own kind of card."""
    return [name.lower() for name, game in all_games().items() if game.card]


def games() -> list[str]:
    """Those that have packs of their own."""
    return ["quiz", "trivia", *_FIELDS, *own_games()]


def row_game(game: str) -> str:
    """The `game` of this game's rows."""
    return "quiz" if game in QUESTION_GAMES else game


def row_of(card: Card, game: str) -> Row:
    row = Row(Place(CARD, 0), "quiz" if isinstance(card, Question) else game, {}, literal=True)
    match card:
        case Question():
            row.cells, row.options = _question_cells(card), card.options
        case Prompt():
            usual = card.pick == max(1, card.text.count(BLANK))
            pick = "" if usual else str(card.pick)
            row.cells = {"type": "prompt", "text": card.text, "pick": pick}
        case str():
            row.cells = {"type": "answer", "text": card}
        case OwnCard():
            many = {field.name for field in fields(game) if field.many}
            row.cells = {
                name: text.replace(BETWEEN_ITEMS, "\n") if name in many else text
                for name, text in card.fields
            }
        case _:
            row.cells = structs.asdict(card)
    row.cells = {name: text for name, text in row.cells.items() if text}
    return row


def exactly(number: float) -> str:
    """As text that has one reading: 1.665 could be a thousand and more, and 1.6650 cannot."""
    text = repr(number).removesuffix(".0")
    return text + "0" if len(text.partition(".")[2]) == 3 else text


def _question_cells(card: Question) -> dict[str, str]:
    words = "\n".join(card.accepted) or written_items(card.items)
    answer = rows.letters(card.right_options) or words
    return {
        "round": card.round,
        "category": card.category,
        "type": "closest" if card.kind == "number" else card.kind,
        "question": card.text,
        "answer": answer if card.number is None else exactly(card.number),
        "points": "" if card.points == 1 else str(card.points),
        "time": str(card.seconds or ""),
        "explanation": card.explanation,
        **_media_cells("", card.media),
        **_media_cells("answer_", card.answer_media),
    }


def _media_cells(side: str, media: Media | None) -> dict[str, str]:
    values = structs.astuple(media) if media else ()
    texts = (f"{each:g}" if each and isinstance(each, float) else each or "" for each in values)
    return {side + name: text for name, text in zip(MEDIA_FIELDS, texts, strict=False)}
