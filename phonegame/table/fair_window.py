"""The fair window: a player's deadline is arrival + reading + window + grace.

Nobody loses a point for silence unless their whole window ran out after the question reached
them. The table waits only so long for one phone, and then excuses its player. A clock can be
restarted only for a fixed time after its Ask opened, so no timed phase can wait for ever.

In slow play a few seconds' delay is nothing, so each deadline is fixed as the Ask is put.
"""

from phonegame.core import reports as r
from phonegame.core.ask import Ask, Choice, Item, Rest
from phonegame.core.language import SOURCE, language_for
from phonegame.core.profile import Profile
from phonegame.table import quiet_hours, throttle
from phonegame.table.arrival import Arrival, DeliveryReport, TextProgress, next_state
from phonegame.table.state import Player, Table, Wait
from phonegame.table.step_context import StepContext

GRACE = 3.0
EXTENSION = 10
TYPICAL_DELIVERY = 2.0
ALLOWANCE = 8.0  # Covers all but the slowest few texts in a hundred.
HANDSET_ALLOWANCE = 1.0  # A reply by text outlasts the grace on its way back once in twenty.
RECEIPT_PATIENCE = 20.0
REDIAL_PATIENCE = 20.0
RING_PATIENCE = 60.0  # To ring, to be picked up, and for the key that shows a person is there.
FETCH_PATIENCE = 3.0  # For a call to ask for its next page.
OUTBOX_PATIENCE = 45.0
LATEST_RESTART = 120.0
# A reading's allowance errs long: espeak-ng takes about 0.9 of it, and our stand-in under 0.8.
LIKELY_READING = 0.85
SCREEN_LAG = 0.5
SCREEN_LEASE = 8.0  # Shorter than any window with its grace, so a dead screen costs no point.


def start(context: StepContext, ask: Ask, player: Player) -> Arrival:
    """The clock for an Ask that is being put to `player` now."""
    wait, now = context.table.open_wait, context.now
    if wait.slow:
        return _start_slowly(context, wait, player)
    reading = reading_seconds(context, ask, player)
    if player.paper:
        return Arrival("arrived", now, reading)
    if player.line is None and not player.texts:
        latest = wait.opened + LATEST_RESTART + (window(wait) or 0)
        return Arrival("hung_up", min(now + REDIAL_PATIENCE, latest))
    if player.line is None and wait.on_screen:
        shown_on_a_page = context.profile(player).inbox  # Its phone may be locked, or offline.
        return Arrival("sent" if shown_on_a_page else "arrived", now + SCREEN_LAG, reading)
    clock = Arrival("queued", now, reading, restarted=player.id in wait.clocks)
    clock.more = player.more_seconds if player.line else 0
    _move(wait, clock, _latest_handover(context, player))
    return clock


def reading_seconds(context: StepContext, ask: Ask, player: Player) -> float:
    """How long the open Ask takes to read in this player's language."""
    if player.language != SOURCE:
        ask = context.ask_in(player.language)
    if isinstance(ask, Rest):
        return 0.0
    items = ask.items.get(player.seat or 0, ()) if isinstance(ask, Choice) else ()
    return seconds_to_read(ask.prompt, items, player.language)


def seconds_to_read(prompt: str, items: tuple[Item, ...], language: str) -> float:
    characters = len(prompt) + sum(len(item.text) for item in items)
    return characters / language_for(language).facts.reading_speed


def record_progress(
    table: Table, player: Player, report: TextProgress, now: float, profile: Profile
) -> None:
    """Move a player's clock by how far a text has got. `profile` is that of its channel."""
    _learn(player, report)
    if (wait := table.wait) is None or (clock := _advance(wait, player, report)) is None:
        return
    match report:
        case r.Sent(expected=expected):
            clock.allowance = ALLOWANCE
            _move(wait, clock, expected)
        case r.LeftQueue():
            clock.allowance = ALLOWANCE
            _move(wait, clock, now + TYPICAL_DELIVERY)
        case r.Delivered():
            if profile.receipts != "handset":
                clock.allowance = TYPICAL_DELIVERY + ALLOWANCE
            elif profile.phones:
                clock.allowance = HANDSET_ALLOWANCE
            _move(wait, clock, now)


def record(context: StepContext, player: Player, report: DeliveryReport) -> None:
    """Move a player's clock by any other news of the open Ask: a failure, or a call's."""
    wait, now = context.table.wait, context.now
    if wait is None or report.ask != wait.id:
        return
    if isinstance(report, r.Reading) and not wait.clocks and wait.not_before:
        heard = min(now + report.seconds, wait.opened + LATEST_RESTART)
        wait.not_before = max(wait.not_before, heard)
    if (clock := _advance(wait, player, report)) is None:
        return
    match report:
        case r.Reading(seconds=seconds):
            clock.reading, clock.heard = seconds, clock.heard or now + LIKELY_READING * seconds
            _move(wait, clock, now)
        case r.SteppedOut():
            clock.restarted, clock.reheard = clock.restarted or clock.reheard, True
            _move(wait, clock, _latest_handover(context, player))
        case r.Undelivered(trouble=trouble):
            clock.filtered = trouble == "filtered"
        case r.Requeued():
            _move(wait, clock, _latest_handover(context, player))


def awaited(wait: Wait) -> list[int]:
    """In slow play that includes one whose text was lost, as the reminder may get through."""
    return [
        p
        for p, clock in wait.clocks.items()
        if p not in wait.replies and (clock.state != "lost" or clock.due) and not clock.optional
    ]


def stop_waiting(wait: Wait, player: Player) -> None:
    """Wait only until this caller has heard the Ask, which they cannot answer on a call."""
    if clock := wait.clocks.get(player.id):
        clock.optional = clock.excused = True
        wait.not_before = max(
            wait.not_before, min(clock.at + clock.reading, wait.opened + LATEST_RESTART)
        )


def has_seen(wait: Wait, player: Player) -> bool:
    """Whether the Ask is known to have left us for this player, by any medium."""
    clock = wait.clocks.get(player.id)
    return wait.on_screen or (clock is not None and clock.state in ("sent", "left", "arrived"))


def never_reached(wait: Wait, player: Player) -> bool:
    """Whether the Ask is for this player, and nothing is bringing it to them."""
    clock = wait.clocks.get(player.id)
    return clock is not None and clock.state in ("lost", "hung_up")


def window(wait: Wait) -> int | None:
    return None if wait.seconds is None else wait.seconds + EXTENSION * wait.extensions


def closes(table: Table) -> float | None:
    """When the open Ask closes if nobody else replies. None: it waits as long as it takes."""
    wait = table.wait
    if wait is None or table.paused:
        return None
    waiting = awaited(wait)
    if (seconds := window(wait)) is None:
        return wait.opened if wait.replies and not waiting else None
    unconfirmed = _unconfirmed(table, wait)
    deadlines = (_deadline(wait.clocks[p], seconds, patient=p in unconfirmed) for p in waiting)
    return max(
        wait.not_before or wait.opened,
        *deadlines,
        _held_for_calls(table, wait),
        _held_for_votes(wait),
    )


def shown_close(table: Table) -> float | None:
    """Where a countdown ends: `closes` without the grace and the other hidden seconds."""
    wait = table.wait
    if wait is None or table.paused or not wait.clocks or (seconds := window(wait)) is None:
        return closes(table)
    clocks = (wait.clocks[player] for player in awaited(wait))
    ends = (k.at if k.state == "hung_up" else k.at + k.reading + seconds + k.more for k in clocks)
    if wait.slow:
        ends = (k.due for k in clocks)
    return max(wait.opened, _held_for_votes(wait), *ends)


def own_close(table: Table, player: Player) -> float | None:
    """Where this player's own countdown ends, if they are on a clock."""
    if (clock := table.clock_of(player)) is None or (seconds := window(table.open_wait)) is None:
        return None
    return clock.due or clock.at + clock.reading + seconds


def next_tick(table: Table) -> float | None:
    """When the table next needs attention, even if nobody texts."""
    wait, due = table.wait, closes(table)
    lease = table.screen_until if table.screen_owes and not table.closed else None
    moments = [lease, *(p.wakes_at for p in table.players if p.wakes_at and not table.closed)]
    if wait and not table.paused:
        moments += [k.early.counts_at for k in wait.clocks.values() if k.early]
        moments += [k.nudge_at for k in wait.clocks.values()]
        moments += [due, table.screen_until if wait.on_screen and due is not None else None]
        if wait.slow:
            moments += [wait.clocks[player].remind_at or None for player in awaited(wait)]
    return min((moment for moment in moments if moment is not None), default=None)


def excused(table: Table) -> set[int]:
    """Those whose silence costs nothing, if the open Ask closes now."""
    wait = table.open_wait
    rung = {player.id for player in table.players if player.ringing_until >= wait.opened}
    unreached = ("queued", "lost", "hung_up")
    by_clock = {p for p, clock in wait.clocks.items() if clock.excused or clock.state in unreached}
    return _unconfirmed(table, wait) | rung | by_clock


def note_missing_receipts(table: Table) -> set[int]:
    """Call as an Ask closes. Returns those whose phone has been unheard of for two running."""
    unconfirmed, switched_off = _unconfirmed(table, table.open_wait), set()
    for player in table.players:
        if player.id in unconfirmed:
            # If not even its leaving was reported, it is the channel that is silent.
            cut_off = player.tracked and table.open_wait.clocks[player.id].state == "sent"
            if player.receipt_missed and not cut_off:
                switched_off.add(player.id)
            player.receipt_missed = True
    return switched_off


def _start_slowly(context: StepContext, wait: Wait, player: Player) -> Arrival:
    """One who is asked again, by another medium, keeps their deadline and their one reminder."""
    clock = Arrival("queued" if player.line or player.texts else "hung_up", context.now)
    if before := wait.clocks.get(player.id):
        clock.remind_at, clock.due = before.remind_at, before.due
    else:
        clock.remind_at, clock.due = quiet_hours.turn(context, player, wait.seconds or 0)
    return clock


def _held_for_votes(wait: Wait) -> float:
    return wait.votes_until if any(player not in wait.votes for player in wait.watchers) else 0.0


def _unconfirmed(table: Table, wait: Wait) -> set[int]:
    """Those whose text is still out, on a channel that would have said that it got further.

    Some phones never give receipts. One that has given none yet is expected to only once, and
    only if others on its channel do.
    """
    confirming = {player.channel for player in table.players if player.receipts}
    tracking = {player.channel for player in table.players if player.tracked}
    unconfirmed = set()
    for player in table.players:
        clock = wait.clocks.get(player.id)
        if clock is None or clock.state not in ("sent", "left"):
            continue
        untried = player.channel in confirming and not player.receipt_missed
        if player.receipts or untried or (clock.state == "sent" and player.channel in tracking):
            unconfirmed.add(player.id)
    return unconfirmed


def _held_for_calls(table: Table, wait: Wait) -> float:
    """An Ask stays open while an awaited phone rings, and bots wait for a caller to catch up."""
    holds = [0.0]
    for player in table.players:
        if player.ringing_until and wait.is_due_from(player.id):
            holds.append(player.ringing_until)
        if wait.bots_only and player.line and player.line.busy_until:
            holds.append(player.line.busy_until + FETCH_PATIENCE)
    return min(max(holds), wait.opened + LATEST_RESTART)


def _advance(wait: Wait, player: Player, report: DeliveryReport) -> Arrival | None:
    """This player's clock, in the state that the news leads to. None if it changes nothing."""
    clock = wait.clocks.get(player.id) if report.ask == wait.id else None
    if clock is None or (state := next_state(clock, report)) is None:
        return None
    clock.state, clock.allowance = state, 0.0
    return clock


def _learn(player: Player, report: TextProgress) -> None:
    """Any news, even of an old text, shows what this phone's carrier reports."""
    if isinstance(report, r.Delivered):
        player.receipts, player.receipt_missed = True, False
    elif isinstance(report, r.LeftQueue):
        player.tracked = True


def _latest_handover(context: StepContext, player: Player) -> float:
    """How long the table waits for a channel to take a text, or for a call to fetch its page."""
    backlog = 0.0 if player.line else context.backlogs.get(player.channel, 0.0)
    return context.now + backlog + throttle.delay(context, player) + OUTBOX_PATIENCE


def _deadline(clock: Arrival, seconds: int, *, patient: bool) -> float:
    if clock.due:
        return clock.due + GRACE
    if clock.state == "hung_up":
        return clock.at
    hidden = RECEIPT_PATIENCE if patient else clock.allowance
    return clock.at + hidden + clock.reading + seconds + clock.more + GRACE


def _move(wait: Wait, clock: Arrival, moment: float) -> None:
    """Set when the Ask arrives. Only a restarted clock is held back, and is then excused."""
    latest = wait.opened + LATEST_RESTART
    held_back = clock.restarted and moment > latest
    clock.at = latest if held_back else moment
    clock.excused |= held_back and clock.state != "queued"
