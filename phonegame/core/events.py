"""What happened at a table, and to whom. Events hold ids; the wording looks them up in a view."""

from typing import Literal

from msgspec import Struct

from phonegame.core.ask import Pick
from phonegame.core.commands import Departure, Query, RemarkKind, Topic
from phonegame.core.points import Points
from phonegame.core.refusal import Why
from phonegame.core.reports import Trouble
from phonegame.core.scene import Ruling

PauseCause = Literal["owner", "short", "idle", "capped"]
Bulletin = Literal["", "resumed", "skipped", "extended"]  # What a screen says of the open Ask.
EndCause = Literal["played", "finished", "shut"]


class Overrun(Struct, frozen=True):
    """A game's likely cost and what the caps leave, in segments' worth, and a SET that fits."""

    units: int
    left: int
    setting: str


class Event(Struct, frozen=True):
    pass


class Started(Event, frozen=True):
    pass


class PhaseOpened(Event, frozen=True):
    """A phase has begun, or is to be shown again.

    Only the phase that a step ends on is shown; `players` narrows who is shown it.
    """

    players: tuple[int, ...] | None = None


class Paused(Event, frozen=True):
    cause: PauseCause


class Resumed(Event, frozen=True):
    pass


class Skipped(Event, frozen=True):
    """A round was dropped. `leaver` is named when a departure dropped the round."""

    leaver: str = ""


class Ended(Event, frozen=True):
    cause: EndCause


class Shut(Event, frozen=True):
    """The operator closed the table, between games."""


class WinnersChanged(Event, frozen=True):
    """A score was corrected after the game had ended."""


class ScreenLost(Event, frozen=True):
    """The screen that carried the game has gone.

    `missed` is the news that was left to it, and that it may never have shown.
    """

    missed: tuple[Event, ...] = ()


class CapNeared(Event, frozen=True):
    pass


class PlayerEvent(Event, frozen=True):
    player: int


class Joined(PlayerEvent, frozen=True):
    unnamed: bool = False
    name_refused: bool = False
    short_of_cards: bool = False  # The deck is too small to seat them.
    watchers: int = 0  # If they will only watch, how many that makes.
    belated: bool = False  # It is no news, but only the controller has welcomed them.


class Left(PlayerEvent, frozen=True):
    how: Departure
    by_host: bool = False  # The host's page removed them.


class Unkicked(PlayerEvent, frozen=True):
    whom: int
    name: str


class MoveOffered(PlayerEvent, frozen=True):
    """`name` is whose seat the code moves, unless it is their own."""

    code: str
    name: str


class SeatMoved(PlayerEvent, frozen=True):
    pass


class BecameOwner(PlayerEvent, frozen=True):
    pass


class HandedOver(PlayerEvent, frozen=True):
    to: str  # Empty for the host's page.


class OwnerReturned(PlayerEvent, frozen=True):
    """The table's owner is back. `player` ran the table while its owner, `name`, was gone."""

    name: str


class CameFrom(PlayerEvent, frozen=True):
    """They left the people at another table for this one."""

    code: str


class Queried(PlayerEvent, frozen=True):
    about: Query
    command: str
    name: str


class Remarked(PlayerEvent, frozen=True):
    kind: RemarkKind


class CapAhead(PlayerEvent, frozen=True):
    """The game that they asked for has not started, as it would not fit."""

    overrun: Overrun


class WordsCut(PlayerEvent, frozen=True):
    pass


class PleaTakenAsAnswer(PlayerEvent, frozen=True):
    pass


class PartReceived(PlayerEvent, frozen=True):
    part: int
    parts: int


class Renamed(PlayerEvent, frozen=True):
    by: int


class AvatarChosen(PlayerEvent, frozen=True):
    pass


class Struck(PlayerEvent, frozen=True):
    pass


class LanguageSet(PlayerEvent, frozen=True):
    pass


class LanguageOffered(PlayerEvent, frozen=True):
    """They have written in this language, which is not theirs."""

    code: str


class JoinedTeam(PlayerEvent, frozen=True):
    """They are on a team. Also told to one who has no team when players are to start their own."""

    started: bool = False


class TeamRenamed(PlayerEvent, frozen=True):
    team: int


class Ruled(PlayerEvent, frozen=True):
    ruling: Ruling


class Awarded(PlayerEvent, frozen=True):
    seat: int
    points: Points
    undoing: bool = False


class Entered(PlayerEvent, frozen=True):
    """The quizmaster has given a seat's answer to a question. `points` is what that changed."""

    seat: int
    question: int
    text: str
    points: dict[int, Points] = {}
    in_time: bool = False  # The question was still open.


class PaperTeamAdded(PlayerEvent, frozen=True):
    name: str


class JokerPlayed(PlayerEvent, frozen=True):
    """There is no `seat` before the game begins."""

    seat: int
    round: int


class ResultsOffered(PlayerEvent, frozen=True):
    token: str


class LeftWatching(PlayerEvent, frozen=True):
    pass


class AskedAgain(PlayerEvent, frozen=True):
    """An answer of theirs may have been turned away in an outage."""


class PointsReturned(PlayerEvent, frozen=True):
    """What their silence cost is given back, as no answer could have reached us."""


class Voted(PlayerEvent, frozen=True):
    """A watcher's vote is in."""


class TurnedAway(PlayerEvent, frozen=True):
    """The owner is told that the table's code came from a country that is not served."""

    country: str


class Reminded(PlayerEvent, frozen=True):
    pass


class LetSleep(PlayerEvent, frozen=True):
    """The game has started in these players' night."""

    names: tuple[str, ...]


class Woke(PlayerEvent, frozen=True):
    """Their quiet hours are over. `texts` were held through their night."""

    texts: tuple[str, ...]


class WentAway(PlayerEvent, frozen=True):
    pass


class CameBack(PlayerEvent, frozen=True):
    pass


class StoppedReceiving(PlayerEvent, frozen=True):
    trouble: Trouble


class Answered(PlayerEvent, frozen=True):
    ask: int


class Drafted(PlayerEvent, frozen=True):
    pass


class Swapped(PlayerEvent, frozen=True):
    pass


class Extended(PlayerEvent, frozen=True):
    pass


class SenderTooSlow(PlayerEvent, frozen=True):
    per_minute: int


class SenderBusy(PlayerEvent, frozen=True):
    seconds: int


class CardAdded(PlayerEvent, frozen=True):
    prompt: bool


class BotsAdded(PlayerEvent, frozen=True):
    names: tuple[str, ...]


class Locked(PlayerEvent, frozen=True):
    locked: bool


class OptionSet(PlayerEvent, frozen=True):
    option: str


class ScreenOffered(PlayerEvent, frozen=True):
    token: str


class ScreenPaired(PlayerEvent, frozen=True):
    pass


class Rung(PlayerEvent, frozen=True):
    pass


class NotReached(PlayerEvent, frozen=True):
    """They asked to be rung, and the call never got to the table."""


class HungUpOn(PlayerEvent, frozen=True):
    """Their call was ended for being idle."""


class SlowedDown(PlayerEvent, frozen=True):
    pass


class Requested(PlayerEvent, frozen=True):
    topic: Topic
    picks: tuple[Pick, ...] = ()


class PacksListed(PlayerEvent, frozen=True):
    packs: tuple[str, ...]


class CannotStart(PlayerEvent, frozen=True):
    """The game has changed as they asked, but waits in its lobby."""

    why: Why
    details: dict[str, str | int]


class Refused(PlayerEvent, frozen=True):
    why: Why
    details: dict[str, str | int]
