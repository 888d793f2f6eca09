"""A table as it is stored. A new field needs a default; any other change, a migration."""

from functools import cached_property
from hashlib import blake2b
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct, field

from phonegame.core.ask import Pick, Reply
from phonegame.core.avatars import Avatar, dealt
from phonegame.core.board import Match
from phonegame.core.call import News, Place, Result
from phonegame.core.cards import Deck
from phonegame.core.chance import Dice, Pile
from phonegame.core.events import Bulletin, EndCause, PauseCause
from phonegame.core.game import Game
from phonegame.core.language import SOURCE
from phonegame.core.options import OWN_TEAMS, SLOW_PLAY, Options, Value
from phonegame.core.scene import Outcome, Outline
from phonegame.core.show import Beat
from phonegame.core.view import HOST, Stage
from phonegame.games import all_games
from phonegame.table.arrival import Arrival
from phonegame.table.migrations import migrate

FORMAT = 3
MISSES_UNTIL_AWAY = 2


class LiveCall(Struct, omit_defaults=True):
    """A live call. `news` is what the caller has yet to hear; `told` counts what they have."""

    call: str
    billed_until: float
    last_key: float
    busy_until: float = 0.0
    news: list[News] = field(default_factory=list)
    told: int = 0
    telling: int = 0  # What `told` becomes at `busy_until`.
    place: Place = Place()  # Of the last page, for a push or a retry, which bring none.
    said: str = ""  # What that page said in reply to a key.
    answered: bool = False  # A key on that page would have changed an answer.
    round: int = 0  # The last that was read out.
    tips: list[str] = field(default_factory=list)  # What is said only once in a call.
    outbound: bool = False
    channel: str = "twilio"  # The only one that carried calls before this was stored.


class Coined(Struct, frozen=True, omit_defaults=True):
    """A player's earlier names, the names that they gave teams, and the cards that they added."""

    names: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()


NOTHING_COINED = Coined()


class Player(Struct, omit_defaults=True):
    """A person, or a bot. One who has gone is remembered, so that they may return."""

    id: int
    name: str
    phone: str = ""  # Their identity, which for a browser is no number.
    bot: bool = False  # It has no phone. Unless it is on `paper`, it answers by itself.
    paper: bool = False
    joker: bool = False  # They have played it before there is a game.
    seat: int | None = None
    team: int = 0
    gone: bool = False
    kicked: bool = False
    played: bool = False  # Has held a seat, so the results need their name.
    misses: int = 0
    active: float = 0.0  # When they last did something.
    texts: bool = False  # Has texted us, and so may be texted.
    greeted: bool = False
    buttons: bool = False  # They play on the controller, which draws each phase for itself.
    receipts: bool = False  # Their phone has given a delivery receipt.
    tracked: bool = False  # Their channel has said when a text of theirs left its queue.
    receipt_missed: bool = False  # An Ask closed with its receipt still out, and none came since.
    failing: bool = False
    unnamed: bool = False  # We have asked for their name, and it is yet to come.
    pending: str = ""  # The command that "yes" would confirm.
    stopped: bool = False  # They left by opting out, so opting in brings them back.
    line: LiveCall | None = None
    missed: list[Result] = field(default_factory=list)  # Kept for a caller who is off the line.
    last_result: int = 0  # A checksum of the last that was kept for them, so none is said twice.
    ringing_until: float = 0.0  # They have asked to be rung, and are waited for until then.
    more_seconds: int = 0  # What they have asked to have added to each window on a call.
    channel: str = "twilio"  # The only channel of format 1.
    language: str = SOURCE
    held: list[str] = field(default_factory=list)  # Texts that wait for their night to end.
    wakes_at: float = 0.0  # When it does, if they have missed anything.
    chosen_avatar: Avatar | None = None
    trusted: bool = False  # The host or the operator has named them, so no pack is kept from them.
    unlocked: tuple[str, ...] = ()  # The private packs whose keys they have given.
    coined: Coined = NOTHING_COINED
    origin: str = ""  # A digest that a browser's private tabs share.

    @property
    def avatar(self) -> Avatar:
        return self.chosen_avatar or dealt(self.id)

    @property
    def away(self) -> bool:
        return self.misses >= MISSES_UNTIL_AWAY

    @property
    def is_awaited(self) -> bool:
        return self.paper or not (self.bot or self.away)


class Show(Struct):
    """The beats that a screen is playing, and which it is at."""

    beats: tuple[Beat, ...]
    at: int = 0

    @property
    def beat(self) -> Beat:
        return self.beats[self.at]


class Wait(Struct, omit_defaults=True):
    """The open Ask. All of it is by player, not by seat; `replies` is earliest first."""

    id: int
    opened: float
    seconds: int | None = None
    not_before: float = 0.0
    extensions: int = 0
    on_screen: bool = False
    bulletin: Bulletin = ""
    bots_only: bool = False
    asked_again: bool = False  # An outage touched it, so it was put again, and `opened` moved.
    probed: bool = False  # The same, but only to learn whether a silent channel still works.
    resent: bool = False  # The same, as it never reached the one person who was asked.
    clocks: dict[int, Arrival] = field(default_factory=dict)
    replies: dict[int, Reply] = field(default_factory=dict)
    drafts: dict[int, tuple[Pick, ...]] = field(default_factory=dict)  # Cards, or a text's parts.
    unsent: dict[int, Reply] = field(default_factory=dict)  # See `drafts`.
    receipted: tuple[int, ...] = ()  # Who is told that their answer is in, whatever TEXTS says.
    votes: dict[int, int] = field(default_factory=dict)  # The audience's, by player.
    watchers: tuple[int, ...] = ()  # Whose votes are waited for, but only until `votes_until`.
    votes_until: float = 0.0
    actor: int = 0  # Whose move brought this result. What follows it is still in reply to them.
    show: Show | None = None  # While there is one, the phase's own Ask is yet to be put.

    @property
    def slow(self) -> bool:
        return self.seconds is not None and self.seconds > SLOW_PLAY

    def is_due_from(self, player: int) -> bool:
        """Whether it was put to this player, who has yet to reply."""
        return player in self.clocks and player not in self.replies


class Absence(Struct, frozen=True):
    player: int
    since: float


class MoveCode(Struct, frozen=True):
    code: str
    until: float
    asker: int


class Ending(Struct, frozen=True):
    cause: EndCause
    at: float
    outcome: Outcome
    finale_at: float = 0.0  # Until then, a screen shows the last result.


class Bill(Struct, omit_defaults=True):
    """What a table has spent. `units` is all that was spent, calls included, in segments' worth."""

    segments: int = 0
    minutes: int = 0
    units: int = 0
    warned: bool = False
    daily: bool = False  # The cap that it is nearest is the day's.
    cap: int = 0  # Its own, if the operator has raised it.
    earlier_pause: PauseCause | None = None  # The one that a pause at a cap has replaced.
    quoted: bool = False  # The owner has heard that the next game would pass a cap.
    aside: int = 0  # What is left of the units that were set aside for the game under way.
    low: int = 0  # When `aside` has fallen to this, it is topped up.
    purse: str = "tables"  # The one that they were set aside from.


class Night(Struct, omit_defaults=True):
    """Points by player, over all finished games. `last` is the latest game's share of them."""

    games: int = 0
    points: dict[int, int] = field(default_factory=dict)
    last: dict[int, int] = field(default_factory=dict)


class Table(Struct, omit_defaults=True, dict=True):
    """One party: its players, its game and the Ask that is open."""

    format: int
    code: str
    game_name: str
    dice: Dice
    touched: float  # When a person last did something here.
    asks: int  # The last Ask's id. It starts from the time, so a reused code reuses no id.
    match: Match
    bill: Bill
    stage: Stage = "lobby"
    paused: PauseCause | None = None
    players: list[Player] = field(default_factory=list)
    departed: list[Player] = field(default_factory=list)  # Off the roster, and kept for FORGET.
    invitation: str = ""  # The key in its QR code.
    joins: int = 0
    owner: int = 0
    absent_owner: Absence | None = None  # One who left, and may have the table back.
    locked: bool = False
    barred: list[str] = field(default_factory=list)  # Digests of the kicked who were forgotten.
    closed: bool = False
    options: dict[str, Value] = field(default_factory=dict)  # Only those that were SET.
    presets: dict[str, Value] = field(default_factory=dict)  # The game's, for those that were not.
    outline: Outline | None = None
    team_names: dict[int, str] = field(default_factory=dict)
    packs: tuple[str, ...] = ("base",)
    added: Deck = Deck()  # Guests' cards, for the next game that takes them.
    pins: tuple[str, ...] = ()  # The digests of the packs in play.
    followed: tuple[str, ...] = ()  # Those that `pins` were last mended by, if they can be.
    private: tuple[str, ...] = ()  # The names of those that are private.
    party: bool = False  # It is the table on a host's page.
    appointed: bool = False  # That page has said who runs it. With no `owner`, it does.
    moves: dict[int, MoveCode] = field(default_factory=dict)  # By whose seat each moves.
    piles: dict[str, dict[str, Pile]] = field(default_factory=dict)
    wait: Wait | None = None
    idle: int = 0  # How many Asks running have reached someone, and drawn no reply.
    unreached: int = 0  # How many running have reached nobody.
    missed: tuple[int, ...] = ()  # Who did not reply to the last Choice, and so may yet, late.
    last_replies: dict[int, Reply] = field(default_factory=dict)  # To the last Choice, by player.
    forfeits: dict[int, int] = field(default_factory=dict)  # By player. See `interruptions`.
    guessed: bool = False  # The last Ask took a short answer, so any words may be a late one.
    screen_until: float = 0.0
    watched_until: float = 0.0  # A longer lease than that, on which no point hangs.
    screen_owes: float = 0.0  # Some news is unseen until a screen asks at or after this time.
    ending: Ending | None = None
    language: str = SOURCE  # The screen's.
    night: Night = field(default_factory=Night)
    refused_countries: tuple[str, ...] = ()  # Those that the owner has been told of.
    kept_until: float = 0.0  # How long a slow table's contacts and cards are known to last.

    @property
    def game(self) -> Game[Any]:
        return all_games()[self.game_name]

    @property
    def chosen(self) -> Options:
        return Options(self.presets | self.options)

    @property
    def slow(self) -> bool:
        return self.game.is_slow(self.chosen)

    @property
    def teams(self) -> int:
        """How many teams are dealt: none unless the game has them, and a number is set."""
        return max(0, self.chosen[self.game.teams]) if self.game.teams else 0

    @property
    def own_teams(self) -> bool:
        return self.game.teams is not None and self.chosen[self.game.teams] == OWN_TEAMS

    @property
    def host(self) -> int:
        """The owner, if they run the game and do not play it; otherwise 0."""
        plays = self.game.owner_plays
        return self.owner if plays and not self.chosen[plays] else 0

    @property
    def contestants(self) -> list[Player]:
        """Those who want a seat."""
        host = self.host
        return [player for player in self.players if not player.gone and player.id != host]

    @property
    def open_wait(self) -> Wait:
        """`wait`, for code that runs only while an Ask is open."""
        assert self.wait is not None
        return self.wait

    def clock_of(self, player: Player) -> Arrival | None:
        """None unless an Ask is open, and was put to them."""
        return self.wait.clocks.get(player.id) if self.wait else None

    @property
    def capped(self) -> bool:
        return self.paused == "capped"

    @property
    def shut(self) -> bool:
        return self.ending is not None and self.ending.cause == "shut"

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.gone]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not player.gone and not player.bot]

    @property
    def in_charge(self) -> int:
        """The owner; or while they are away, the longest-seated person who is not."""
        owner = self.player(self.owner)
        if owner and not (owner.gone or owner.away):  # Asked for each view, so a crowd needs this.
            return owner.id
        if self.appointed and self.owner == HOST:
            return HOST
        return next((player.id for player in self.people if not player.away), self.owner)

    def is_run_by(self, player: Player) -> bool:
        return player.id in (self.in_charge, HOST)

    def player(self, player_id: int) -> Player | None:
        return self._find("id", player_id)

    def with_phone(self, phone: str) -> Player | None:
        return self._find("phone", phone)

    def _find(self, name: str, value: object) -> Player | None:
        """By an index, so that a crowd's answers walk no roster. It is mended where it is stale."""
        players, field_of = self.players, attrgetter(name)
        if (index := self._indexes.get(name)) is None:
            index = self._indexes[name] = {field_of(p): n for n, p in enumerate(players)}
        place = index.get(value, len(players))
        if place >= len(players) or field_of(players[place]) != value:
            place = index[value] = [*map(field_of, players), value].index(value)
        return players[place] if place < len(players) else None

    @cached_property
    def _indexes(self) -> dict[str, dict[object, int]]:
        return {}

    def ever_with_phone(self, phone: str) -> Player | None:
        return self.with_phone(phone) or next((p for p in self.departed if p.phone == phone), None)


class UnreadableTable(Exception):
    pass


def new_table(code: str, game: str, seed: str, now: float) -> Table:
    key = blake2b(seed.encode(), digest_size=5, person=b"invitation").hexdigest()
    return Table(
        FORMAT, code, game, Dice(seed), now, int(now) * 10, Match([]), Bill(), invitation=key
    )


class _Header(Struct):
    format: int


encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Table).decode
_decode_header = msgspec.json.Decoder(_Header).decode
_CURRENT = b'{"format":%d,' % FORMAT  # How `encode` begins, which spares a second reading.


def decode(stored: bytes) -> Table:
    """Read the format, migrate, and only then decode as today's type."""
    try:
        version = FORMAT if stored.startswith(_CURRENT) else _decode_header(stored).format
        if version > FORMAT:
            raise UnreadableTable("a table was stored by a later release")
        if version < FORMAT:
            stored = encode(migrate(msgspec.json.decode(stored)))
        table = _decode(stored)
        if table.game_name not in all_games():
            raise UnreadableTable(f"table {table.code} was stored by a later release")
        if table.match.phase is not None:
            table.match.phase = msgspec.convert(table.match.phase, table.game.phases, str_keys=True)
    except (msgspec.DecodeError, KeyError, TypeError, AttributeError) as error:
        raise UnreadableTable(f"a stored table cannot be read: {error!r}") from None
    return table
