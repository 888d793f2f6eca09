"""Silence that may be our fault: an outage that we know of, or a channel that is cut off.

A channel that is cut off after a question has arrived looks like a silent room, and costs points.
It shows only when the next question's receipts fail to come too, and the points then go back.
A game's last points have no next question, so the same one is put again instead.
"""

from phonegame.core.ask import Rest, Speaking
from phonegame.core.events import AskedAgain, PhaseOpened, PointsReturned
from phonegame.core.points import Points
from phonegame.table import fair_window
from phonegame.table.records import Scored
from phonegame.table.state import Player, Table, Wait
from phonegame.table.step_context import StepContext

LOOK_AGAIN = 1.0
LONGEST_HOLD = 180.0  # From when the Ask opened, for an outage to end.
LONGEST_ASKED_AGAIN = 600  # A slow game's window is not worth doubling.


def keep_open(context: StepContext) -> bool:
    """Call as an Ask falls due. If an outage touched it, it is put once more to the silent.

    They are still excused if they stay silent. Returns whether it is no longer due.
    """
    table, wait, now = context.table, context.table.wait, context.now
    if wait is None or context.down_at < wait.opened or not may_be_asked_again(wait):
        return False
    if isinstance(context.ask, Rest | Speaking) or not _silent(table, wait):
        return False
    if context.down_at >= now:  # Their next answer would be turned away too.
        wait.not_before = now + LOOK_AGAIN
        return now < wait.opened + LONGEST_HOLD
    wait.asked_again = True
    _ask_again(context, wait)
    return True


def may_be_cut_off(context: StepContext) -> bool:
    """Whether the open Ask went to phones on a channel from which no reply has come."""
    table, wait = context.table, context.table.wait
    if wait is None or wait.probed or not may_be_asked_again(wait):
        return False
    answered = wait.replies.keys() | {p for p, clock in wait.clocks.items() if clock.early}
    heard = {player.channel for player in table.people if player.id in answered}
    return any(p.channel not in heard and context.profile(p).phones for p in _silent(table, wait))


def probe(context: StepContext) -> None:
    """Put the open Ask once more. If its receipts show that it arrived, silence then counts."""
    context.table.open_wait.probed = True
    _ask_again(context, context.table.open_wait)


def resend(context: StepContext) -> bool:
    """Call as an Ask falls due. If its one text was lost, it is sent once more, and is not due."""
    table, wait = context.table, context.table.wait
    if wait is None or len(wait.clocks) != 1 or wait.replies or wait.resent:
        return False
    ((player_id, clock),) = wait.clocks.items()
    player, lost = table.player(player_id), clock.state in ("lost", "sent", "left")
    if not (player and player.texts and context.profile(player).phones and not clock.filtered):
        return False
    if not (lost and may_be_asked_again(wait) and player_id in fair_window.excused(table)):
        return False
    wait.resent, wait.opened = True, context.now
    wait.clocks[player_id] = fair_window.start(context, context.ask, player)
    wait.clocks[player_id].early = clock.early
    context.tell(PhaseOpened((player_id,)))
    return True


def may_be_asked_again(wait: Wait) -> bool:
    return not wait.asked_again and 0 < (wait.seconds or 0) <= LONGEST_ASKED_AGAIN


def heard_from(table: Table, player: Player) -> None:
    """Something has come in on this player's channel, so silence there was real."""
    if table.forfeits:
        others = {other.id for other in table.players if other.channel != player.channel}
        table.forfeits = {p: points for p, points in table.forfeits.items() if p in others}


def note_forfeits(table: Table, wait: Wait, scored: Scored) -> None:
    """Call once an Ask is resolved, with its record."""
    table.forfeits = {
        player.id: -int(scored.points[player.seat])
        for player in table.people
        if player.id in wait.clocks
        and player.seat is not None
        and player.seat not in scored.answers
        and scored.points.get(player.seat, 0) < 0
    }


def return_forfeits(context: StepContext, wait: Wait) -> None:
    """Call before an Ask is resolved. It takes a receipt that was due to show a dead channel."""
    table = context.table
    if not table.forfeits:
        return
    overdue = fair_window.excused(table) & {p for p, k in wait.clocks.items() if k.state == "sent"}
    dead = {player.channel for player in table.players if player.id in overdue}
    owed: dict[int, Points] = {}
    for player in table.people:
        if player.id in table.forfeits and player.channel in dead and player.seat is not None:
            owed[player.seat], player.misses = table.forfeits[player.id], 0
            context.tell(PointsReturned(player.id))
    for seat in table.match.seats:
        if seat.id in owed:
            seat.score, seat.out = seat.score + owed[seat.id], False
    if owed:
        context.records.append(Scored(0, points=owed))


def _silent(table: Table, wait: Wait) -> list[Player]:
    awaited = set(fair_window.awaited(wait))
    return [p for p in table.people if p.id in awaited and (p.texts or p.line)]


def _ask_again(context: StepContext, wait: Wait) -> None:
    """It keeps its id, so that an answer which is on its way, or is held, still counts."""
    ask, silent, wait.opened = context.ask, _silent(context.table, wait), context.now
    for player in silent:
        old, new = wait.clocks[player.id], fair_window.start(context, ask, player)
        new.early, new.excused = old.early, old.excused
        wait.clocks[player.id] = new
        context.tell(AskedAgain(player.id))
    context.tell(PhaseOpened(tuple(player.id for player in silent)))
