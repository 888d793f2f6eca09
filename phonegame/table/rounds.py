"""How play moves: rounds are dealt, Asks open and close, and the game pauses and ends.

After `settle`, a table that is playing and not paused has an open Ask that is not yet due.
"""

from msgspec import structs

from phonegame.core import events as e
from phonegame.core.ask import (
    Ask,
    Choice,
    Replies,
    Reply,
    Request,
    Rest,
    Speaking,
    is_ballot,
    is_short,
)
from phonegame.table import (
    asking,
    audience,
    awards,
    fair_window,
    interruptions,
    night,
    pack_choice,
    repeats,
    results,
    screen_lease,
    seating,
    show,
    slow_play,
    speed,
    striking,
    tally,
)
from phonegame.table.records import Scored
from phonegame.table.state import Ending, Player, Wait
from phonegame.table.step_context import StepContext


def settle(context: StepContext) -> None:
    if screen_lease.lapse(context):
        reopen(context)
    if context.table.stage == "playing":
        _play_on(context)
    slow_play.wake(context)
    slow_play.remind(context)
    screen_lease.note(context)


def _play_on(context: StepContext) -> None:
    table = context.table
    seating.refresh(table)
    if table.paused == "short":
        seating.seat_everyone(context)
        if not table.game.missing_seats(context.board):
            resume(context)
    elif table.game.seats_at_once and not table.paused:
        _seat_latecomers(context)
    if (wait := table.wait) and not table.paused:
        for player, reply in repeats.release(wait, context.now).items():
            if table.wait is wait:
                accept(context, player, reply)
    while (due := fair_window.closes(table)) is not None and due <= context.now:
        if interruptions.keep_open(context) or interruptions.resend(context):
            continue
        if interruptions.may_be_cut_off(context) and _would_be_lost_for_good(context):
            interruptions.probe(context)
        else:
            close(context)
    if table.wait and not table.paused:
        if table.wait is not wait and table.game.seats_at_once:
            _seat_latecomers(context)  # Those who came to a team while its question was open.
        repeats.nudge(context, table.wait)


def _would_be_lost_for_good(context: StepContext) -> bool:
    """Whether closing the open Ask would take a point and end the game. It is tried on a copy."""
    before = {seat.id: seat.score for seat in context.table.match.seats}
    trial = context.copy()
    table = trial.table
    table.watched_until = 0.0  # A show would put the ending off.
    close(trial)
    return table.stage == "over" and any(s.score < before.get(s.id, 0) for s in table.match.seats)


def next_round(context: StepContext) -> None:
    table, game = context.table, context.table.game
    if table.wait and table.wait.show and table.match.phase is not None:
        return end_show(context)
    pack_choice.take_up_edits(context)
    last, table.wait = table.match.phase, None
    if last is not None and (interlude := game.interlude(context.board, last)):
        table.match.phase, paid = interlude
        context.note(paid)
        return _open(context, {})
    seating.seat_everyone(context)  # First, as one who returns may have won while they were gone.
    if last is not None and game.finished(context.board, last):
        return end(context, "played")
    if last is None:
        context.events += [
            e.LeftWatching(p.id) for p in table.contestants if p.seat is None and not p.bot
        ]
    if tally.has_gone_quiet(table):
        return pause(context, "idle")
    if game.missing_seats(context.board):
        return pause(context, "short")
    table.match.round += 1
    table.match.phase = game.deal(context.board, last)
    return _open(context, {}, after=Rest())


def end_show(context: StepContext) -> None:
    """Put the phase that a screen has been leading up to."""
    wait = context.table.wait
    if wait and wait.show and wait.show.beat.act == "how":
        context.tell(e.Started())  # It was kept back, to share the first text.
    _open(context, {})
    check_departures(context)


def accept(context: StepContext, player: int, reply: Reply) -> None:
    """Count a player's own reply to the open Ask."""
    table, wait = context.table, context.table.open_wait
    if table.game.speed and table.chosen[table.game.speed] and (sender := table.player(player)):
        reply = structs.replace(reply, late=speed.lateness(context, sender))
    count(context, player, reply)
    context.tell(e.Answered(player, wait.id))
    if tally.first_decides(context.standing_ask()):
        for clock in wait.clocks.values():  # Only the audience is waited for now.
            clock.optional = True
        if wait.watchers and (fair_window.closes(context.table) or 0) > context.now:
            wait.receipted += (player,)
        else:
            close(context)


def count(context: StepContext, player: int, reply: Reply) -> None:
    """A changed mind goes to the back of its team's queue, and the same answer keeps its time."""
    wait = context.table.open_wait
    before = wait.replies.get(player)
    if before is None or structs.replace(before, late=reply.late) != reply:
        wait.replies.pop(player, None)
        wait.replies[player] = reply
    wait.drafts.pop(player, None)
    wait.unsent.pop(player, None)


def close(context: StepContext, *, early: bool = False) -> None:
    """Resolve the open Ask. Nobody has missed one that is closed `early`."""
    table, ask, wait = context.table, context.ask, context.table.open_wait
    if show.advance(context, wait):
        return None
    if isinstance(ask, Rest):
        context.actor = context.actor or wait.actor
        return next_round(context)
    wait.replies |= repeats.release(wait, context.now, closing=True)
    wait.replies |= {p: reply for p, reply in wait.unsent.items() if wait.is_due_from(p)}
    for player, parts in wait.drafts.items() if not isinstance(ask, Choice) else ():
        wait.replies.setdefault(player, Reply(words=" ".join(part.words for part in parts)))
    excused = tally.excused(context, ask, wait)
    given = tally.by_seat(context, ask, wait)
    seats = tally.excused_seats(context, ask, wait, excused)
    tally.count_round(context, wait, given, early=early)
    owed = tuple(p.id for p in context.asked(ask) if p.paper and p.seat not in given)
    votes = audience.tally(table, wait)
    replies = Replies(given, tuple(sorted(seats - set(given))), votes, owed, early)
    interruptions.return_forfeits(context, wait)
    interruptions.note_forfeits(table, wait, _resolve(context, ask, wait, replies))
    awards.note(context, wait.replies)
    table.guessed = is_short(ask) or (isinstance(ask, Choice) and bool(ask.several))
    question = isinstance(ask, Choice) or table.guessed
    table.missed = tuple(fair_window.awaited(wait)) if question else ()
    table.last_replies = wait.replies if question else {}
    if wait.replies:
        table.idle = table.unreached = 0
    if not early and not isinstance(ask, Speaking):  # A speaker may use all their time.
        tally.count_misses(context, ask, wait, excused)
    return _open(context, {}, after=ask)


def check_departures(context: StepContext) -> None:
    table, game = context.table, context.table.game
    seating.refresh(table)
    if table.wait is None:
        return
    present = {player.id for player in table.present if player.seat is not None}
    table.wait.clocks = {p: clock for p, clock in table.wait.clocks.items() if p in present}
    if table.paused or isinstance(context.ask, Rest):
        return
    if game.missing_seats(context.board):
        next_round(context)  # It seats anyone who is waiting, or else pauses.
        if table.wait:
            left = [event.player for event in context.events if isinstance(event, e.Left)]
            leaver = table.player(left[0]) if left else None
            context.tell(e.Skipped(leaver.name if leaver else ""))
    elif (phase := game.seat_left(context.board, table.match.phase)) != table.match.phase:
        same_kind = type(phase) is type(table.match.phase)
        table.match.phase = phase
        _open(context, table.wait.replies if same_kind else {})


def pause(context: StepContext, cause: e.PauseCause) -> None:
    context.table.paused = cause
    context.tell(e.Paused(cause))


def resume(context: StepContext) -> None:
    table = context.table
    table.paused, table.idle, table.unreached = None, 0, 0
    context.tell(e.Resumed())
    if table.wait is None or (isinstance(context.ask, Rest) and not table.game.owner_plays):
        next_round(context)
    else:
        reopen(context)
        check_departures(context)


def reopen(context: StepContext) -> None:
    """Put the open Ask again, with fresh clocks, to those who have not replied."""
    before = context.table.open_wait
    _open(context, before.replies)
    if context.table.wait:
        context.table.wait.drafts, context.table.wait.unsent = before.drafts, before.unsent


def strike(context: StepContext, owner: Player, words: str) -> None:
    """An open ballot is put again without that answer, and a finished game is counted afresh."""
    striking.strike(context, owner, words)
    if is_ballot(context.ask) and not context.table.paused:
        reopen(context)
    recount(context)


def recount(context: StepContext) -> None:
    """After scores have been corrected, if the game is over."""
    table = context.table
    if table.ending:
        if (outcome := table.game.outcome(context.board)) != table.ending.outcome:
            table.ending = structs.replace(table.ending, outcome=outcome)
            context.tell(e.WinnersChanged())
        night.rescore(table)


def end(context: StepContext, cause: e.EndCause) -> None:
    table = context.table
    context.note(table.game.settle(context.board))
    if table.wait is None or cause != "played":
        table.match.phase = None
    seating.refresh(table)
    finale_at = context.now + (context.pace if table.match.phase is not None else 0)
    table.ending = Ending(cause, context.now, table.game.outcome(context.board), finale_at)
    table.stage, table.paused, table.wait = "over", None, None
    table.forfeits, table.unreached = {}, 0
    night.score(table)
    context.tell(e.Ended(cause))


def _open(context: StepContext, replies: dict[int, Reply], *, after: Ask | None = None) -> None:
    """A phase that is new comes `after` an Ask, and may have a show first."""
    table = context.table
    table.asks += 1
    before = table.wait
    table.wait = wait = Wait(table.asks, context.now, replies=replies)
    ask = context.ask
    if isinstance(ask, Rest) and (ask.instant or (ask.carried and asking.has_only_texts(context))):
        return next_round(context)
    if after and show.begin(context, wait, after):
        return None
    context.tell(e.PhaseOpened())
    if isinstance(ask, Rest):
        return _rest(context, ask, wait)
    return asking.put(context, ask, wait, before)


def _rest(context: StepContext, ask: Rest, wait: Wait) -> None:
    table = context.table
    wait.seconds, wait.actor = context.chosen_pace, context.actor if table.slow else 0
    wait.not_before = context.now + (wait.seconds or 0)
    if not ask.disputed and table.game.finished(context.board, table.match.phase):
        end(context, "played")


def _resolve(context: StepContext, ask: Request, wait: Wait, replies: Replies) -> Scored:
    pack_choice.take_up_edits(context)
    table, board = context.table, context.marking_board
    before = {seat.id: seat.score for seat in table.match.seats}
    table.match.phase = table.game.resolve(board, table.match.phase, replies)
    striking.take_back(context, table.match.struck_keys())  # Some score with no vote.
    scored = results.scored(board, ask, replies.given, before, wait.replies)
    context.records.append(scored)
    return scored


def _seat_latecomers(context: StepContext) -> None:
    """Seat those who have just come, or changed team, and put the open Ask to the new ones."""
    table, wait = context.table, context.table.wait
    if not seating.is_due(table):
        return
    unseated = {player.id for player in table.present if player.seat is None}
    seating.seat_everyone(context)
    check_departures(context)  # A new host has given up a seat.
    if wait is None or table.wait is not wait or table.paused:
        return
    ask = context.ask
    late = [p for p in context.asked(ask) if p.id in unseated and p.id not in wait.replies]
    late = [player for player in late if player.is_awaited]
    for player in late:
        wait.clocks[player.id] = fair_window.start(context, ask, player)
        context.tell(e.PhaseOpened((player.id,)))
