"""What a game is waiting for, and what came back.

Parsing, keypad, speech, timing, bots and WHO are written against these types, never against a game.
"""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Literal, TypeGuard

from msgspec import Struct, field
from msgspec.structs import replace

from phonegame.core.refusal import Why
from phonegame.core.words import Canned, CardRef, Verbatim, Words

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
LONGEST_TEXT = 300
AUDIENCE = 0  # Stands for a seat, where an Ask is put to one who has none.

# A hand is answered by number and a ballot by letter, so that a late card never becomes a vote.
# A question takes either.
Style = Literal["question", "hand", "ballot"]
SpeakingKind = Literal["aloud", "call"]
# A "text" may run to sentences. A "line" is a guest's own invention; the other two are marked.
WritingKind = Literal["text", "line", "typed", "number"]
SHORT_ANSWERS: tuple[WritingKind, ...] = ("typed", "number")


class Item(Struct, frozen=True):
    """One thing to pick. Keys count from 1, and keep their value when others are withheld."""

    key: int
    text: str
    write_in: bool = False


class Choice(Struct, frozen=True, dict=True):
    """An Ask for items to be picked.

    Each seat in `items` picks `pick` of its items, in order, within `seconds` (None: no clock).

    A hand lists its oldest card first, is private, and once played is final.
    Those who have no seat may vote among the `audience` items. Nobody is told who is asked an
    `anonymous` one, as that would show who is left out.
    """

    style: Style
    prompt: str
    items: dict[int, tuple[Item, ...]]
    seconds: int | None
    pick: int = 1
    first_decides: bool = False
    audience: tuple[Item, ...] = ()
    anonymous: bool = False
    several: Literal["", "all", "order"] = ""  # As many as they like, or each in its place.

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for seat, items in self.items.items() if len(items) >= self.pick)

    def without(self, keys: Collection[int]) -> "Choice":
        def kept(items: tuple[Item, ...]) -> tuple[Item, ...]:
            return tuple(item for item in items if item.key not in keys)

        items = {seat: kept(own) for seat, own in self.items.items() if kept(own)}
        anonymous = self.anonymous or len(items) < len(self.items)
        return replace(self, items=items, audience=kept(self.audience), anonymous=anonymous)


class Speaking(Struct, frozen=True):
    """These seats speak for a time, in the room or on a call. Silence is no miss."""

    seats: tuple[int, ...]
    prompt: str
    seconds: int
    kind: SpeakingKind


class Writing(Struct, frozen=True):
    """An Ask for words, of at most `limit` characters.

    `instruction` names what is wanted, for the wording, where the kind does not say enough.
    `objection` is given a reply's words, and says why they will not do, if they will not.
    A seat with an entry in `prompts` has that prompt to itself. `ready` holds words for one who
    cannot write to choose from; the first goes to a bot, and to one who passes.
    """

    seats: tuple[int, ...]
    prompt: str
    seconds: int
    kind: WritingKind
    limit: int = LONGEST_TEXT
    instruction: str = ""
    objection: Callable[[str], Why | None] | None = None
    prompts: dict[int, str] = field(default_factory=dict)
    ready: dict[int, tuple[Words, ...]] = field(default_factory=dict)
    solutions: tuple[str, ...] = ()  # These are answers, even where they spell a command.
    near: float | None = None  # The right number, by which "3m" and "'69" are read.


class Rest(Struct, frozen=True):
    """Nobody is asked: a result stands for PACE seconds, or is passed over at once.

    A `disputed` result may yet be corrected, so even a game's last one stands before it ends.
    One that is `carried` is texted with the next Ask, so it stands only where someone can see it.
    """

    instant: bool = False
    disputed: bool = False
    carried: bool = False
    checking: bool = False  # No result is showing yet: it waits for the quizmaster's rulings.

    @property
    def seats(self) -> tuple[int, ...]:
        return ()


Ask = Choice | Speaking | Writing | Rest
Request = Choice | Speaking | Writing  # An Ask that is put to somebody.


class Pick(Struct, frozen=True, array_like=True):
    """An item's key, with the words that fill it if it is a write-in."""

    key: int
    words: str = ""


class Reply(Struct, frozen=True, omit_defaults=True):
    """Picks, or words. The words are a guest's own, unless they are `canned`: a catalog's id.

    `spelling` is a short answer's gist, or its number in full. It is never shown.
    """

    picks: tuple[Pick, ...] = ()
    words: str = ""
    canned: bool = False
    spelling: str = ""
    card: CardRef | None = None  # Ready words, in place of any of their own.
    late: float | None = None  # Where speed scores, how much of the window it took, from 0 to 1.

    @classmethod
    def saying(cls, words: Words) -> "Reply":
        if isinstance(words, CardRef):
            return cls(card=words)
        return (
            cls(words=words.message, canned=True)
            if isinstance(words, Canned)
            else cls(words=words.text)
        )

    @property
    def gist(self) -> object:
        """What two replies share when they give the same answer."""
        return self.picks or self.spelling or self.words

    @property
    def own_words(self) -> tuple[str, ...]:
        """All of it that a guest wrote."""
        written = ("" if self.canned else self.words, *(pick.words for pick in self.picks))
        return tuple(filter(None, written))

    @property
    def said(self) -> Words:
        return self.card or (Canned(self.words) if self.canned else Verbatim(self.words))

    @property
    def key(self) -> int:
        return self.picks[0].key


class Replies(Struct, frozen=True):
    """What came back for an Ask.

    By seat, earliest first. `excused` seats were silent through no fault of their own.
    """

    given: dict[int, Reply]
    excused: tuple[int, ...] = ()
    audience: dict[int, int] = field(default_factory=dict)  # How many watchers chose each key.
    owed: tuple[int, ...] = ()  # Seats on paper, whose answers have not been entered.
    early: bool = False  # Whoever runs the game closed it.

    @property
    def keys(self) -> dict[int, int]:
        return {seat: reply.key for seat, reply in self.given.items()}


def is_ballot(ask: Ask) -> TypeGuard[Choice]:
    return isinstance(ask, Choice) and ask.style == "ballot"


def is_marked(ask: Ask | None) -> TypeGuard[Writing]:
    """Whether it takes words or a number that are then right or wrong."""
    return isinstance(ask, Writing) and ask.kind in SHORT_ANSWERS


def is_short(ask: Ask | None) -> bool:
    """Whether it takes a few words or a number, so that nearly any text may be the answer."""
    return isinstance(ask, Writing) and ask.kind != "text"


def label(style: Style, key: int) -> str:
    """A hand's number, or a ballot's letters: A to Z, then AA, AB and so on."""
    if style == "hand":
        return str(key)
    laps, place = divmod(key - 1, len(LETTERS))
    return (label(style, laps) if laps else "") + LETTERS[place]


def key_for(letters: str) -> int:
    """The key that a ballot labels with these capitals."""
    key = 0
    for letter in letters:
        key = key * len(LETTERS) + LETTERS.index(letter) + 1
    return key


def numbered(texts: tuple[str, ...] | list[str]) -> tuple[Item, ...]:
    return tuple(Item(key, text) for key, text in enumerate(texts, 1))
