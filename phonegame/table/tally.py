"""What a closing Ask comes to: each seat's reply, who is excused, and who has missed it."""

from functools import partial

from phonegame.core.ask import Ask, Choice, Reply, Request
from phonegame.core.events import WentAway
from phonegame.core.options import SLOW_PLAY
from phonegame.table import bots, fair_window, seating
from phonegame.table.state import Player, Table, Wait
from phonegame.table.step_context import StepContext

SILENCES_UNTIL_PAUSE = 2
UNREACHED_UNTIL_PAUSE = 4  # Texts that are lost are paid for all the same.


def excused(context: StepContext, ask: Ask, wait: Wait) -> set[int]:
    since = context.now - SLOW_PLAY if wait.slow else wait.opened
    if context.down_at >= since or wait.asked_again:
        return {player.id for player in context.asked(ask)}
    return fair_window.excused(context.table)


def excused_seats(context: StepContext, ask: Ask, wait: Wait, excused: set[int]) -> set[int]:
    """Those with an excused player, and those to which the Ask was not put at all."""
    asked = context.asked(ask)
    put_to = {player.seat for player in asked if player.id in wait.clocks}
    return {seat_of(p) for p in asked if p.id in excused or p.seat not in put_to}


def count_round(context: StepContext, wait: Wait, given: dict[int, Reply], *, early: bool) -> None:
    """Note who is sitting this round out, as its first Ask closes.

    A round that nobody answers is held against no one, and nor is a text that was still on its way
    when the Ask was closed `early`.
    """
    table, match = context.table, context.table.match
    if match.last_played == match.round or not given:
        return
    match.last_played, match.rounds_played = match.round, match.rounds_played + 1
    unreached = set() if early else fair_window.excused(table)
    clocked = [player for player in table.people if player.id in wait.clocks]
    reached = {p.seat for p in clocked if p.id not in unreached or wait.clocks[p.id].optional}
    missed = {player.seat for player in clocked} - reached
    for seat in match.seats:
        absent = seat.away or not seat.present or seat.id in missed
        seat.rounds_missed += absent and seat.id not in given


def by_seat(context: StepContext, ask: Request, wait: Wait) -> dict[int, Reply]:
    """A team gives the reply that its members agree on. Bots speak for silent seats."""
    asked = {player.id: player for player in context.asked(ask)}
    members: dict[int, list[Reply]] = {}
    for player_id, reply in wait.replies.items():
        if player_id in asked:
            members.setdefault(seat_of(asked[player_id]), []).append(reply)
    agreed = partial(context.table.game.agreed, context.marking_board, context.table.match.phase)
    given = {seat: agreed(votes) if votes[1:] else votes[0] for seat, votes in members.items()}
    for player in asked.values():
        speaks = player.bot and not player.paper and player.seat not in given
        if speaks and not (given and first_decides(ask)):
            given[seat_of(player)] = bots.reply(ask, seat_of(player), context.table.dice)
    return given


def count_misses(context: StepContext, ask: Ask, wait: Wait, excused: set[int]) -> None:
    table = context.table
    switched_off = fair_window.note_missing_receipts(table)
    if wait.clocks and not wait.replies:
        reached = not excused.issuperset(wait.clocks) or wait.slow or wait.asked_again
        table.idle += reached
        table.unreached = 0 if reached else table.unreached + 1
    if table.host and not wait.replies:
        return  # The question has stumped the whole room.
    if table.idle >= SILENCES_UNTIL_PAUSE or (wait.replies and first_decides(ask)):
        return  # The whole room is busy, or somebody else was quicker: nobody has gone.
    for player in table.people:
        clock = wait.clocks.get(player.id)
        if clock and player.id not in wait.replies:
            absent = wait.slow or player.id in switched_off or clock.state == "hung_up"
            if absent or player.id not in excused:
                player.misses += 1
            if player.away:
                context.tell(WentAway(player.id))
    seating.refresh(table)


def has_gone_quiet(table: Table) -> bool:
    """Whether another round would be dealt to nobody."""
    silent = table.idle >= SILENCES_UNTIL_PAUSE or table.unreached >= UNREACHED_UNTIL_PAUSE
    return silent or not any(player.is_awaited for player in table.present)


def first_decides(ask: Ask) -> bool:
    return isinstance(ask, Choice) and ask.first_decides


def seat_of(player: Player) -> int:
    assert player.seat is not None
    return player.seat
