"""A table as one player may see it, or as anyone may. All wording and every screen read this.

Without `me` a view is public. No view holds a phone number, the seed or another seat's secrets.
"""

import math
from typing import Literal

from msgspec import Struct, field

from phonegame.core.actions import Actions
from phonegame.core.ask import Item, Pick, Reply, SpeakingKind, Style, WritingKind
from phonegame.core.avatars import Avatar
from phonegame.core.events import Bulletin, EndCause, PauseCause
from phonegame.core.language import SOURCE, Language, language_for
from phonegame.core.options import Options
from phonegame.core.points import Points
from phonegame.core.scene import Marking, Outcome, Scene
from phonegame.core.show import Moment

HOST = 0  # The id of the host's page, which acts at its own table and has no seat there.
_A_MOMENT = 0.05

Stage = Literal["lobby", "playing", "over"]
AskKind = Style | SpeakingKind | WritingKind | Literal["rest"]


class Person(Struct, frozen=True):
    id: int
    name: str
    bot: bool
    seat: int | None
    team: int
    away: bool
    calling: bool
    avatar: Avatar
    metered: bool = True  # Whether a text to them is paid for.
    origin: str = ""  # The same for all who joined from one device.
    paper: bool = False  # A team whose answers the quizmaster enters.
    timed: bool = True  # Whether we learn when a question reaches them.


class Standing(Struct, frozen=True):
    """A seat's score and place. It is `present` unless its players left before the game's end."""

    seat: int
    name: str
    score: Points
    present: bool
    away: bool
    out: bool
    place: int = 0  # From 1. Equals share one, and so do a game's winners.
    tied: bool = False
    won: bool = False
    sat_out: bool = False  # It missed so much of the game that it is placed after the others.


class NightStanding(Struct, frozen=True):
    player: int
    name: str
    points: int
    place: int


class Award(Struct, frozen=True):
    """Who did something most, and how often."""

    seats: tuple[int, ...]
    count: int


class Waiting(Struct, frozen=True):
    """The open Ask. `awaited` and `answered` are people; `closes` leaves out the grace.

    An `anonymous` one has no `seats`, and a 0 in place of each person, so they can only be counted.
    """

    id: int
    kind: AskKind
    seats: tuple[int, ...]
    awaited: tuple[int, ...]
    answered: tuple[int, ...]
    seconds: int | None
    closes: float | None
    bulletin: Bulletin = ""
    watchers: int = 0  # How many have been asked for their vote.
    votes: int = 0  # How many of the audience have given one.
    unreached: tuple[int, ...] = ()  # Those who alone hold it up, and whom it has not reached.
    instruction: str = ""  # Of a written Ask.
    limit: int = 0
    checking: bool = False  # A result waits for the quizmaster.
    anonymous: bool = False


class Turn(Struct, frozen=True):
    """What the open Ask wants of this player, and what they have given it so far."""

    items: tuple[Item, ...] = ()
    pick: int = 1
    limit: int = 0
    draft: tuple[Pick, ...] = ()
    reply: Reply | None = None
    ready_made: tuple[Item, ...] = ()  # Words to pick from, for one who cannot write.
    left: int = 0  # In slow play, the seconds that they still have.
    prompt: str = ""  # Where theirs is not everyone's.


class Me(Struct, frozen=True):
    id: int
    name: str
    seat: int | None
    team: int
    turn: Turn | None
    hand: tuple[Item, ...]
    own_entry: int | None
    more_seconds: int = 0  # What they have had added to each window on a call.
    avatar: Avatar = Avatar(0, 0)
    standing: Standing | None = None
    last_reply: Reply | None = None  # Their own, to the question that has just closed.
    joker: int = 0  # The round that their seat has doubled.
    marking: Marking | None = None  # For whoever runs a quiz. One who plays gets no solutions.
    moves: tuple[tuple[str, str], ...] = ()  # Their live codes: whose seat if not theirs, and code.


class View(Struct, frozen=True):
    """What one player, or with no `me` anyone, may see of a table.

    `scene` outlasts the game when its last round ended it, and is shown until `finale_at`.
    """

    code: str
    game: str
    stage: Stage
    paused: PauseCause | None
    locked: bool
    on_screen: bool
    owner: int
    options: dict[str, str]  # As they are written, for listing. Decide by `chosen`.
    chosen: Options
    teams: int  # How many there are to choose from.
    target: int | None  # The score that wins.
    round: int
    expected_rounds: int
    missing_players: int
    people: tuple[Person, ...]
    standings: tuple[Standing, ...]  # Of every seat, in their order.
    scene: Scene | None
    waiting: Waiting | None
    outcome: Outcome | None
    ending: EndCause | None
    ended: float | None
    segments: int
    minutes: int
    units: int
    finale_at: float = 0.0
    daily_cap: bool = False  # The cap that it has neared or reached is the day's.
    invitation: str = ""  # The key in the table's QR code.
    host: int = 0  # The person who runs the game and does not play, if it has one.
    ranking: tuple[Standing, ...] = ()  # Those present, best first.
    team_names: dict[int, str] = field(default_factory=dict)  # Of the teams that have one.
    own_teams: bool = False  # Whether players start and name their own teams.
    typed_questions: int = 0  # How many of this game's questions are answered in words.
    pictures: int = 0  # How many of them have a picture,
    sounds: int = 0  # and how many a sound.
    has_screen: bool = False  # Whether a big screen is open, whatever TEXTS says.
    segment_seconds: float = 0.0  # How long it takes to send every texter here one segment.
    slow: bool = False
    games_played: int = 0  # Those that count toward the night.
    night: tuple[NightStanding, ...] = ()  # Best first.
    party: bool = False  # It is the table on a host's page.
    appointed: bool = False  # That page has said who runs it. With no `owner`, it does.
    removed: tuple[str, ...] = ()  # The names of those who were kicked, and can be let back.
    changes_at: float = math.inf  # When it next changes with time alone.
    show: Moment | None = None  # While a screen plays one, there is no `scene`.
    awards: dict[str, Award] = field(default_factory=dict)  # By feat, once the game is over.
    me: Me | None = None
    actions: Actions = Actions()
    table_language: str = SOURCE  # Its owner's.
    language_code: str = SOURCE  # The player's, or in a public view the screen's.

    @property
    def language(self) -> Language:
        return language_for(self.language_code)

    @property
    def scene_so_far(self) -> Scene | None:
        """The scene; or during a show, as much of it as has been played."""
        return self.show.scene if self.show else self.scene

    def standing(self, seat: int | None) -> Standing:
        return next(standing for standing in self.standings if standing.seat == seat)

    def person(self, player: int) -> Person | None:
        return next((person for person in self.people if person.id == player), None)

    @property
    def seat(self) -> int | None:
        return self.me.seat if self.me else None

    @property
    def turn(self) -> Turn | None:
        return self.me.turn if self.me else None

    @property
    def is_owner(self) -> bool:
        return self.me is not None and self.me.id in (self.owner, HOST)

    @property
    def is_host(self) -> bool:
        return self.me is not None and self.me.id in (self.host, HOST)

    @property
    def is_hosts_page(self) -> bool:
        return self.me is not None and self.me.id == HOST

    def lasts(self, now: float) -> float:
        """For how many seconds it stays true, if nothing happens."""
        return max(_A_MOMENT, self.changes_at - now)
