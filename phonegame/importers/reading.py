"""What the importers learn of a host's files beside their rows: title, packs, sheets and notes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import NamedTuple

from phonegame.packs import clean
from phonegame.packs.builder import Heading
from phonegame.packs.choices import Choices
from phonegame.packs.errors import Remark, printable, too_many
from phonegame.packs.limits import OF_FILES, Limits
from phonegame.packs.rows import Place

Cells = tuple[int, list[str]]  # A row's number in its sheet, and its cells.


class Grid(NamedTuple):
    """A sheet as it was found, and what each column was taken for."""

    within: str
    rows: Sequence[Cells]
    header: int = 0  # The number of the row that names the columns, if one does.
    roles: Sequence[str] = ()


@dataclass
class Reading:
    choices: Choices
    limits: Limits = OF_FILES
    in_editor: bool = False  # It shows the cells, and takes questions for QUIZ unless told not to.
    columns_of: dict[str, tuple[str, ...]] = field(default_factory=dict)  # By file or sheet.
    heading: Heading = field(default_factory=Heading)
    format: str = ""  # Of the file in hand, or at the end of them all.
    within: str = ""  # The file or sheet in hand, if there are several.
    notes: list[Remark] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    packs: Counter[str] = field(default_factory=Counter)
    _wanted: dict[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.heading.game = self.choices.game or ""

    @property
    def columns(self) -> tuple[str, ...]:
        """What the host has said that the columns of the sheet in hand hold."""
        return self.columns_of.get(self.within, self.choices.columns)

    def at(self, unit: str, number: int) -> Place:
        return Place(unit, number, self.within)

    def note(self, text: str, /, flag: str = "", **values: object) -> None:
        """Record a decision about the file that its owner may want to overrule."""
        remark = Remark(text, flag, **values)
        self.notes.append(remark.under(self.within) if self.within else remark)

    def expect(self, cards: int) -> None:
        """Refuse at once a file that is about to offer too many cards."""
        if cards > self.limits.cards:
            raise too_many(Remark("cards"), self.limits.cards)

    def picks(self, pack: str, cards: int) -> bool:
        """Record that the file has this pack, and say whether its cards are wanted."""
        pack = printable(clean.tidy(pack))
        self.packs[pack] += cards
        return self.wants(pack)

    def wants(self, pack: str) -> bool:
        if pack not in self._wanted:
            wishes = self.choices.packs
            self._wanted[pack] = not wishes or any(is_meant(pack, wish) for wish in wishes)
        return self._wanted[pack]


def is_meant(pack: str, wish: str) -> bool:
    name, wanted = pack.casefold(), clean.tidy(wish).casefold()
    return name == wanted or fnmatchcase(name, wanted)
