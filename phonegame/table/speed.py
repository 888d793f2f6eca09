"""How long a player took to answer, on their own clock.

It runs from when they had read or heard the question to when their answer left them, as well as
their channel can tell.
"""

from phonegame.table import fair_window
from phonegame.table.arrival import Arrival
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext

TYPICAL_RETURN = 1.3  # Seconds that a text takes from a phone to us.
TOO_SOON = 0.05  # A receipt that comes with the answer says nothing of when the question did.


def lateness(context: StepContext, player: Player) -> float | None:
    """From 0 for at once, to 1 for the end of the window. None where no clock can tell."""
    wait, clock = context.table.open_wait, context.table.clock_of(player)
    if clock is None or not wait.seconds or wait.slow or player.paper:
        return None
    texting = not player.line and not context.profile(player).inbox
    answered = context.now - context.waited - (TYPICAL_RETURN if texting else 0)
    took = answered - _ready_at(context, player, clock)
    return round(min(1, max(0, took / (fair_window.window(wait) or 1))), 3)


def racing_since(context: StepContext, player: Player, clock: Arrival) -> float:
    """For a clock that is to be replaced. 0 unless they are known to have had the question."""
    had_it = clock.racing_since or clock.heard or clock.state == "arrived"
    ready = _ready_at(context, player, clock)
    return ready if had_it and ready < context.now else 0.0


def _ready_at(context: StepContext, player: Player, clock: Arrival) -> float:
    """Hearing a question again, or on another phone, starts no new race."""
    wait, profile = context.table.open_wait, context.profile(player)
    came = context.now - context.waited
    if known := clock.racing_since or clock.heard:
        return known
    if clock.state not in ("sent", "left", "arrived") or clock.at > came - TOO_SOON:
        return wait.opened + clock.reading
    unconfirmed = clock.state == "arrived" and profile.receipts != "handset"
    on_its_way = unconfirmed and not wait.on_screen
    return clock.at + clock.reading + (fair_window.TYPICAL_DELIVERY if on_its_way else 0)
