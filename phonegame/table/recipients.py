"""Who hears of each event. Every extra listener is a text that somebody pays for."""

from bisect import bisect_right
from operator import attrgetter

from phonegame.core import events as e
from phonegame.core.options import TEXTS
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext

JOINS_ANNOUNCED, CALLERS_ANNOUNCED = 10, 3
CROWD = 30  # Up to here every fifth arrival or answer is news; in a crowd, every fiftieth.
GROUP_STEP, CROWD_STEP = 5, 50


def by_player(context: StepContext) -> dict[int, list[e.Event]]:
    """Each listener's events, in order."""
    heard: dict[int, list[e.Event]] = {}
    for event in context.events:
        for player in _listeners(context, event):
            if not player.bot:
                heard.setdefault(player.id, []).extend((event, *_missed(context, event, player)))
    return heard


def is_reply(event: e.Event, player: Player) -> bool:
    """Whether the event answers something that this player asked."""
    if isinstance(event, e.PhaseOpened):
        return event.players == (player.id,)
    return isinstance(event, e.PlayerEvent) and event.player == player.id


def is_urgent(event: e.Event) -> bool:
    """Whether the event is worth interrupting a call for."""
    return isinstance(event, e.PhaseOpened | e.Paused | e.Ended | e.Shut)


def _listeners(context: StepContext, event: e.Event) -> list[Player]:
    table = context.table

    def only(*ids: int) -> list[Player]:
        return [player for each in sorted(set(ids)) if (player := table.player(each))]

    if isinstance(event, e.Answered):
        return _progress(context, event.player) if table.wait and table.wait.id == event.ask else []
    watching, crowded = context.on_screen, len(table.present) > CROWD
    owner = [] if table.closed else only(table.in_charge)
    match event:
        case e.Left(player, by_host=True):  # There may be hundreds.
            return only(player)
        case e.Left(player, how):
            told = only(player) if how in ("left", "kicked") else []
            removed = how in ("kicked", "blocked")
            return told + (owner if removed or not (watching or crowded) else [])
        case e.Joined(player, belated=True):
            return only(player)
        case e.Joined(player, short_of_cards=True):
            return only(player, table.in_charge)
        case e.Joined(player, watchers=watchers) if watchers:
            news = watchers == 1 or (_is_news(watchers) and not watching)
            return only(player, table.in_charge) if news else only(player)
        case e.Voted(player):
            return only(player) if table.chosen[TEXTS] == "ALL" or table.slow else []
        case e.Joined(player) if _is_news(_arrivals(table, player)) and not watching:
            return only(player, table.in_charge)
        case e.Joined(player) if _cannot_write(table, player):  # The quizmaster must know.
            return only(player, table.in_charge)
        case e.Renamed(player, by):
            return only(player, by)
        case e.StoppedReceiving(player) | e.HungUpOn(player):
            return [] if player == table.in_charge else owner
        case e.Started() if table.wait and table.wait.show:
            return []
        case e.Started() | e.CapNeared():
            return [] if table.game.solitaire else owner
        case e.Extended(player) if table.chosen[TEXTS] == "ALL":
            return _everyone(context)
        case e.TeamRenamed(player, team):
            return only(player, *(p.id for p in table.people if p.team == team and not watching))
        case e.Ruled(player, ruling):
            return only(player, *_holders(context, tuple(ruling.points)))
        case e.Entered(player, points=points):
            return only(player, *_holders(context, tuple(points)))
        case e.Awarded(player, seat) | e.JokerPlayed(player, seat):
            return only(player, *_holders(context, (seat,)))
        case e.PlayerEvent(player):
            return only(player)
        case e.PhaseOpened(players) if players is not None:
            return only(*players)
        case e.PhaseOpened() if context.on_screen and not (table.wait and table.wait.on_screen):
            seats = context.ask.seats
            return [p for p in _everyone(context) if _is_always_told(table, p) or p.seat in seats]
        case e.Paused("capped") | e.Shut():  # Every phone is about to be refused.
            return _everyone(context)
        case e.Ended() if table.closed:  # Nobody can ask it for the scores afterwards.
            return _everyone(context)
        case e.Ended() if context.on_screen:
            return [p for p in _everyone(context) if _calls(p) or p.id == table.in_charge]
    return [p for p in _everyone(context) if not watching or _is_always_told(table, p)]


def _arrivals(table: Table, player: int) -> int:
    """How many have come. In a crowd several may be told of at once, so each has a count."""
    contestants = table.contestants
    if len(contestants) <= CROWD:
        return len(contestants)
    return bisect_right(contestants, player, key=attrgetter("id"))


def _cannot_write(table: Table, player_id: int) -> bool:
    """Whether this is one of the first callers to a lobby whose game has typed answers."""
    typed = table.stage != "playing" and table.outline is not None and table.outline.typed
    callers = [player.id for player in table.people if player.line]
    return bool(typed) and player_id in callers[:CALLERS_ANNOUNCED]


def _is_always_told(table: Table, player: Player) -> bool:
    """A caller cannot be left to a screen, and no screen shows what a quizmaster marks by."""
    return _calls(player) or (player.id == table.owner and bool(table.game.owner_plays))


def _holders(context: StepContext, seats: tuple[int, ...]) -> list[int]:
    """Those to tell of a change to these seats' scores. A screen shows it by itself."""
    changed = () if context.on_screen else set(seats)
    return [player.id for player in _everyone(context) if player.seat in changed]


def _missed(context: StepContext, event: e.Event, player: Player) -> tuple[e.Event, ...]:
    """Whatever the screen showed, a caller was told it all, and the owner was told the ending."""
    told = player.line or (context.table.stage == "over" and player.id == context.table.in_charge)
    return event.missed if isinstance(event, e.ScreenLost) and not told else ()


def _everyone(context: StepContext) -> list[Player]:
    """The away are spared, but for the text that tells them so. A caller is still listening."""
    leaving = {event.player for event in context.events if isinstance(event, e.WentAway)}
    return [p for p in context.table.people if not p.away or p.id in leaving or _calls(p)]


def _calls(player: Player) -> bool:
    """News is kept for one who only calls, even while they are off the line."""
    return player.line is not None or not player.texts


def _progress(context: StepContext, sender: int) -> list[Player]:
    """Callers hear of progress as they wait, so it is no news to them."""
    table, wait = context.table, context.table.open_wait
    everyone = table.chosen[TEXTS] == "ALL"
    if everyone and _is_news(len(wait.replies)):
        return [player for player in _everyone(context) if not player.line]
    reply = wait.replies[sender]
    essay = (bool(reply.words) and not reply.spelling) or sender in wait.receipted
    essay |= wait.slow  # The next news may be hours away.
    told = table.player(sender) if everyone or essay else None
    return [told] if told and not (told.gone or told.line) else []


def _is_news(count: int) -> bool:
    return count <= JOINS_ANNOUNCED or count % (GROUP_STEP if count <= CROWD else CROWD_STEP) == 0
