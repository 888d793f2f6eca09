"""How a player can be reached, as news of their texts and calls changes it."""

from phonegame.core import events as e
from phonegame.core import reports as r
from phonegame.core.call import Result
from phonegame.core.profile import Profile
from phonegame.table import fair_window, interruptions, repeats, speed
from phonegame.table.arrival import DeliveryReport, TextProgress
from phonegame.table.state import LiveCall, Player, Table
from phonegame.table.step_context import StepContext


def hear_of(context: StepContext, player: Player, news: r.Report) -> None:
    match news:
        case r.Sent() | r.LeftQueue() | r.Delivered():
            repeats.judge(context, player, news)
            came = context.now - context.waited
            return progress(context.table, player, news, came, context.profile(player))
        case r.Undelivered(trouble=trouble):
            if not player.failing and not player.gone:
                context.tell(e.StoppedReceiving(player.id, trouble))
            player.failing = True
            player.greeted &= player.receipts  # The text that named the service may be this one.
            player.texts &= trouble != "landline"
        case r.CannotAnswer(ask) if (wait := context.table.wait) and wait.id == ask:
            fair_window.stop_waiting(wait, player)
        case r.ReadOut(ask, ends, readings) if (wait := context.table.wait) and wait.id == ask:
            if (clock := wait.clocks.get(player.id)) and clock.state == "arrived":
                clock.reading = max(0.0, ends - clock.at) * readings
                clock.heard = clock.heard if clock.reheard else ends
        case r.Faltered() if clock := context.table.clock_of(player):
            clock.excused = True
        case r.Connected(call):
            context.actor = player.id
            connect(context, player, call)
        case r.Disconnected(call) if player.line and player.line.call == call:
            player.missed = [] if player.texts else _unheard(player.line)
            player.line, context.actor = None, player.id
            _return_to_texts(context, player)
        case r.RingFailed() if player.ringing_until:
            player.ringing_until, context.actor = 0.0, player.id
            context.tell(e.NotReached(player.id))
            _return_to_texts(context, player)
    if isinstance(news, r.Reading):
        interruptions.heard_from(context.table, player)
    if isinstance(news, DeliveryReport):
        fair_window.record(context, player, news)
    return None


def progress(
    table: Table, player: Player, news: TextProgress, now: float, profile: Profile
) -> None:
    """A text has got further. This needs no cards and tells nobody, so it may be applied later."""
    if isinstance(news, r.Delivered):
        player.failing = False
    if not isinstance(news, r.Sent):
        interruptions.heard_from(table, player)
    fair_window.record_progress(table, player, news, now, profile)


def connect(context: StepContext, player: Player, call: str) -> None:
    if player.line is None or player.line.call != call:
        missed = _unheard(player.line) if player.line else player.missed
        player.line = LiveCall(call, context.now, context.now, news=[*missed])
        player.missed, player.ringing_until = [], 0.0
        restart_clock(context, player)


def _unheard(line: LiveCall) -> list[Result]:
    return [item for item in line.news if isinstance(item, Result)]


def _return_to_texts(context: StepContext, player: Player) -> None:
    if restart_clock(context, player) and player.texts:
        context.tell(e.PhaseOpened((player.id,)))


def restart_clock(context: StepContext, player: Player) -> bool:
    """A player who changes medium in mid-question gets it afresh."""
    wait = context.table.wait
    if wait is None or context.table.paused or player.id not in fair_window.awaited(wait):
        return False
    since = speed.racing_since(context, player, wait.clocks[player.id])
    wait.clocks[player.id] = fair_window.start(context, context.ask, player)
    wait.clocks[player.id].racing_since = since
    return True
