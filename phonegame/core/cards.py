"""Cards and decks. A deck never changes once read, so a card is known by its index."""

import re
from functools import cache
from hashlib import blake2b
from typing import Literal, TypeVar, get_origin

from msgspec import Struct, convert, structs

from phonegame.core.points import Points

BLANK = "_"
MAX_PICK = 3
KEY_LETTERS, KEY_LENGTH = "BCDFGHJKMNPRTVWXZ234679", 8  # They spell no word, and none look alike.

C = TypeVar("C", bound=Struct)

Trait = Literal["M", "N", "P"]
TRAITS: tuple[Trait, ...] = ("M", "N", "P")

QuestionType = Literal["", "any", "all", "order", "list", "exact", "open", "tiebreak"]
# What its other fields do not tell is a question's `type`. In "number", the closest guess wins.
QuestionKind = Literal[
    "choice", "poll", "any", "all", "order", "typed", "list", "open", "number", "exact", "tiebreak"
]
ListItems = tuple[tuple[str, ...], ...]  # Each item's spellings.


class Media(Struct, frozen=True, omit_defaults=True):
    """A picture, a sound or both, by their files' names, which no guest is ever sent."""

    image: str = ""
    audio: str = ""
    description: str = ""  # Their words, for those who cannot get them.
    start: float = 0.0  # The part of the sound that is played, in seconds.
    length: float = 0.0


class Question(Struct, frozen=True, omit_defaults=True):
    """A question of any kind. TRIVIA's have two to four options, and no field after `category`.

    A pack's digest covers only the fields that are set, so a new one needs a default.
    """

    text: str
    options: tuple[str, ...] = ()  # Two to six, or none.
    answer: int | None = None  # The right option. Options without one, or a type, are a poll.
    category: str = ""
    accepted: tuple[str, ...] = ()  # A typed answer's spellings. The first is the one shown.
    number: float | None = None
    points: Points = 1
    round: str = ""  # Its round's title. Neighbours with the same title make one round.
    type: QuestionType = ""
    answers: tuple[int, ...] = ()  # The right options of `any` and `all`, or the right order.
    items: ListItems = ()
    explanation: str = ""
    seconds: int = 0  # Its own time, in place of the table's.
    media: Media | None = None
    answer_media: Media | None = None  # Shown with the answer.

    @property
    def kind(self) -> QuestionKind:
        if self.type:
            return self.type
        if self.options:
            return "poll" if self.answer is None else "choice"
        return "typed" if self.accepted else "number"

    @property
    def worth(self) -> Points:
        """What a right answer earns, where there is one."""
        return 0 if self.kind in ("poll", "open", "tiebreak") else self.points

    @property
    def takes_words(self) -> bool:
        return self.kind in ("typed", "list", "open")

    @property
    def right_options(self) -> tuple[int, ...]:
        return self.answers if self.answer is None else (self.answer,)

    @property
    def right_keys(self) -> tuple[int, ...]:
        return tuple(index + 1 for index in self.right_options)

    @property
    def solution(self) -> str:
        """The right answer as it is shown; empty if there is none."""
        if self.options:
            between = " / " if self.type == "any" else ", "
            return between.join(self.options[index] for index in self.right_options)
        if self.number is not None:
            return f"{self.number:.15g}"
        return self.accepted[0] if self.accepted else ", ".join(item[0] for item in self.items)


def items_in(text: str) -> ListItems:
    """A list as it is written: "red, blue / navy". Items that hold commas take a line each."""
    parts = text.split("\n" if "\n" in text.strip() else ",")
    items = (tuple(filter(None, map(str.strip, re.split(r"\|| / ", part)))) for part in parts)
    return tuple(filter(None, items))


def written_items(items: ListItems) -> str:
    parts = [" / ".join(item) for item in items]
    return ("\n" if any("," in part for part in parts) else ", ").join(parts)


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A card with blanks for answers to fill.

    Each blank is one BLANK. Cards beyond the blanks follow the text.

    With more blanks than `pick`, the cards repeat in order: "_? Yes, _!" can take one.
    """

    text: str
    pick: int = 1


class TwoSided(Struct, frozen=True):
    prompt: str
    answer: str
    trait: Trait


class Pair(Struct, frozen=True):
    goofy: str
    crazy: str


class CardFault(ValueError):
    """Why a card is none of its game's kind, in words that can be translated."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text.format_map(values))
        self.text, self.values = text, values


class OwnCard(Struct, frozen=True):
    """A card of the kind that one game declares for itself: each field's name and text.

    A field that is a list has its items in one text, which `listed` reads.
    """

    fields: tuple[tuple[str, str], ...]

    def read_as(self, kind: type[C]) -> C:
        """Raises ValidationError if it is no such card."""
        lists = _list_fields(kind)
        fields = {name: listed(text) if name in lists else text for name, text in self.fields}
        return convert(fields, kind, strict=False)


def listed(text: str) -> tuple[str, ...]:
    """The items of a list that is written as "one | two"."""
    return tuple(filter(None, map(str.strip, text.split("|"))))


@cache
def _list_fields(kind: type[Struct]) -> frozenset[str]:
    return frozenset(each.name for each in structs.fields(kind) if get_origin(each.type) is tuple)


Card = Question | Prompt | str | TwoSided | Pair | OwnCard  # A string is an answer card.


class Deck(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One pack's cards, or several packs' merged. A game uses the kinds that it knows."""

    questions: tuple[Question, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    answers: tuple[str, ...] = ()
    two_sided: tuple[TwoSided, ...] = ()
    pairs: tuple[Pair, ...] = ()
    own: tuple[OwnCard, ...] = ()


class Pack(Struct, frozen=True):
    """A deck file. `name` is what players text; `digest` identifies its cards by content."""

    name: str
    game: str
    title: str
    digest: str
    deck: Deck
    adult: bool = False
    shipped: bool = False
    public: bool = False  # Its host offers it to every table.

    @property
    def key(self) -> str:
        """What unlocks it. Only someone who has all its cards could work this out."""
        secret = blake2b(self.digest.encode(), digest_size=KEY_LENGTH, person=b"pack key").digest()
        return "".join(KEY_LETTERS[byte % len(KEY_LETTERS)] for byte in secret)

    def is_private(self, *, at_a_party: bool = False) -> bool:
        """Whether it is a host's own, with answers that guests could look up by playing it."""
        secret = self.game == "quiz" or (self.game == "trivia" and at_a_party)
        return secret and not (self.shipped or self.public)


def merge(decks: list[Deck]) -> Deck:
    """One deck with every card of `decks`, in order, and none twice."""
    if len(decks) == 1:
        return decks[0]
    return Deck(
        **{
            kind: tuple(dict.fromkeys(card for deck in decks for card in getattr(deck, kind)))
            for kind in Deck.__struct_fields__
        }
    )
