"""Answers that were meant for the last question: a repeat, a double tap or a late one.

An answer counts only for a question that its sender can have seen. One that comes while its
question's receipt is still out is held, and its sender is awaited as before. The receipt decides:
one that trails the answer closely lets it count, and one that comes well after sets it aside.
"""

from msgspec.structs import replace

from phonegame.core import reports as r
from phonegame.core.ask import Reply
from phonegame.core.events import Refused
from phonegame.core.refusal import Why
from phonegame.table.arrival import ON_ITS_WAY, Arrival, EarlyAnswer, TextProgress
from phonegame.table.state import Player, Table, Wait
from phonegame.table.step_context import StepContext

SHORTEST_TRAIL, LONGEST_TRAIL = 0.25, 2.0  # By which a receipt may follow a real answer.
RECEIPT_WAIT = 5.0  # For an answer that looks fresh.
UNTIMED_WAIT = 30.0  # For one that looks stale, where no deadline would end the wait.
NUDGE_AFTER = 5.0  # Less than any window with its grace.
DEEP_IN_THE_QUEUE = 10.0
DOUBLE_TAP = 1.5


def is_repeat(table: Table, player: Player, reply: Reply) -> bool:
    """Whether this is what they answered to the last question."""
    last = table.last_replies.get(player.id)
    return last is not None and (last.picks, last.words) == (reply.picks, reply.words)


def was_asked_before(table: Table, player: Player) -> bool:
    """Whether there is an earlier Choice that an answer of theirs could be meant for."""
    return table.match.round > 1 or player.id in table.last_replies or player.id in table.missed


def is_double_tap(context: StepContext, player: Player, reply: Reply) -> bool:
    """Whether, with no receipt to go by, a repeat came too soon to answer an untimed question."""
    wait, clock = context.table.open_wait, context.table.clock_of(player)
    if clock is None or wait.seconds is not None or player.receipts:
        return False
    unseen = clock.state in ON_ITS_WAY and not clock.restarted
    soon = context.now - wait.opened < DOUBLE_TAP
    return unseen and soon and is_repeat(context.table, player, reply)


def hold(context: StepContext, player: Player, reply: Reply) -> bool:
    """Hold an answer if its question may not have arrived. Returns whether it was held."""
    table, wait, now = context.table, context.table.open_wait, context.now
    if (clock := table.clock_of(player)) is None:
        return False
    clock.early = clock.nudge_at = None
    if player.line or player.id in wait.replies or not _news_is_due(clock, player, now):
        return False
    if wait.asked_again or wait.probed:  # A whole window has passed, and we asked for this answer.
        return False
    if wait.slow and now - wait.opened > UNTIMED_WAIT:  # It is the receipt that has gone astray.
        return False
    timed = wait.seconds is not None and not wait.slow
    if is_repeat(table, player, reply) or player.id in table.missed:
        clock.early = EarlyAnswer(reply, now, True, None if timed else now + UNTIMED_WAIT)
    elif timed and player.id in table.last_replies and _gives_handset_receipts(context, player):
        clock.early = EarlyAnswer(reply, now, False, now + RECEIPT_WAIT)
    return clock.early is not None


def judge(context: StepContext, player: Player, report: TextProgress) -> None:
    """Decide a held answer by news of its question, before that news moves the clock."""
    wait, now = context.table.wait, context.now
    clock = wait.clocks.get(player.id) if wait and wait.id == report.ask else None
    if wait is None or clock is None or clock.early is None or clock.state not in ON_ITS_WAY:
        return
    early = clock.early
    if isinstance(report, r.Delivered) or (isinstance(report, r.LeftQueue) and not player.receipts):
        # The quicker an answer followed the last, the closer its receipt must be.
        trail = max(SHORTEST_TRAIL, min(LONGEST_TRAIL, early.at - wait.opened))
        if now - early.at <= trail:
            clock.early = replace(early, counts_at=now)
        elif early.stale:
            clock.early, clock.excused = None, True
            clock.nudge_at = now + clock.reading + NUDGE_AFTER
        else:  # A changed mind, or a very slow receipt. It stands only if they send no other.
            clock.early = replace(early, counts_at=None)


def release(wait: Wait, now: float, *, closing: bool = False) -> dict[int, Reply]:
    """Take the held answers that now count, by player."""
    released = {}
    for player, clock in wait.clocks.items():
        if (early := clock.early) is None:
            continue
        if (early.counts_at is not None and early.counts_at <= now) or (
            closing and not early.stale
        ):
            released[player], clock.early = early.reply, None
        elif closing:
            clock.excused = True
    return released


def nudge(context: StepContext, wait: Wait) -> None:
    """Tell those who are still silent that an answer was set aside: it may have been a real one."""
    for player, clock in wait.clocks.items():
        if clock.nudge_at is not None and clock.nudge_at <= context.now:
            clock.nudge_at = None
            if player not in wait.replies:
                context.tell(Refused(player, Why.EARLY, {}))


def _news_is_due(clock: Arrival, player: Player, now: float) -> bool:
    if player.receipts:
        return clock.state in ON_ITS_WAY
    return player.tracked and clock.state == "sent" and clock.at - now > DEEP_IN_THE_QUEUE


def _gives_handset_receipts(context: StepContext, player: Player) -> bool:
    return player.receipts and context.profile(player).receipts == "handset"
