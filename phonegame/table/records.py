"""What a table has played, kept for its results.

Records are stored beside the table, so that a long quiz does not make each answer dearer. They are
only appended, unless a player asks to be forgotten.
"""

from zlib import crc32

from msgspec import Struct, field

from phonegame.core import marking
from phonegame.core.language import message
from phonegame.core.points import Points

STRUCK = message("(struck out)")


class Scored(Struct, frozen=True, omit_defaults=True, tag="scored"):
    """One closed Ask or one correction, by seat. Round 0 is an award that is for no question."""

    round: int
    prompt: str = ""
    answers: dict[int, str] = field(default_factory=dict)
    points: dict[int, Points] = field(default_factory=dict)
    written: dict[int, tuple[str, ...]] = field(default_factory=dict)  # Own words, by player.
    marked: bool = False  # Its answers were marked right or wrong, and replace any before.
    struck: int = 0  # The fingerprint of an answer that was struck out of the records before it.
    struck_accents: int | None = None  # Its `accents`. With none, any will do.


class Total(Struct, frozen=True, array_like=True):
    """A seat's score. `team` is its name if it is a team's. Format 1 kept no `place`."""

    seat: int
    team: str
    players: tuple[int, ...]
    score: Points
    place: int = 0
    won: bool = False


class Totals(Struct, frozen=True, tag="totals"):
    """A game's scores. It follows that game's other records, once the table has moved on."""

    game: str
    seats: tuple[Total, ...]


Record = Scored | Totals


def fingerprint(answer: str) -> int:
    """The same for each spelling of an answer, and nothing that its writer would need erased."""
    return crc32(marking.gist(answer).encode())


def accents(answer: str) -> int:
    """Tells apart two words that have one fingerprint, as año and ano have."""
    return crc32(marking.telling_accents(answer).encode())
