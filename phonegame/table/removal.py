"""Removing players, and letting them back. One who is removed keeps their name and their score."""

from collections.abc import Collection

from phonegame.core import events as e
from phonegame.core.refusal import Refusal, Why
from phonegame.core.view import HOST
from phonegame.table import names, roster, rounds
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext


def kick(context: StepContext, sender: Player, name: str) -> None:
    player = names.find(context.table, name)
    if player is sender:
        raise Refusal(Why.KICK_SELF)
    if player.id == context.table.owner and sender.id != HOST:
        raise Refusal(Why.KICK_OWNER)
    roster.leave(context, [player], "kicked")


def kick_all(context: StepContext, ids: Collection[int]) -> None:
    """For the host's page."""
    if not (players := [player for player in context.table.present if player.id in ids]):
        raise Refusal(Why.NO_SUCH_PLAYER)
    roster.leave(context, players, "kicked")
    if not context.table.closed:
        rounds.settle(context)


def removed(table: Table) -> list[Player]:
    """Those who can be let back. One who has been forgotten since cannot."""
    return [player for player in table.players if player.kicked and player.phone]


def unkick(context: StepContext, sender: Player, name: str) -> None:
    try:
        player = names.find(context.table, name, among=removed(context.table))
    except Refusal:
        raise Refusal(Why.NOT_KICKED) from None
    player.kicked = False
    context.tell(e.Unkicked(sender.id, player.id, player.name))
