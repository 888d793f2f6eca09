"""Which packs a table may play, which it has chosen, and whether they hold enough cards.

A private pack is for the host's page, for those whom it or the operator has named, and for whoever
gives its key. A party's own table may play what its host chose, but only they see the answers.
"""

import re
from collections.abc import Iterable

from phonegame.core.board import Board, Match
from phonegame.core.cards import Pack
from phonegame.core.options import FAMILY, FAMILY_PACK
from phonegame.core.refusal import Refusal, Why
from phonegame.table import seating
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext


def review(context: StepContext) -> None:
    """Note what the chosen packs mean for a game that follows them."""
    table, game = context.table, context.table.game
    table.presets, table.outline = {}, None
    offered = _on_offer(context) if game.follows_packs else {}
    if packs := [offered[name] for name in sorted(table.packs) if name in offered]:
        table.presets = game.presets(table.chosen, packs)
        deck = context.decks.deck(tuple(pack.digest for pack in packs))
        table.outline = game.outline(Board(Match([]), table.chosen, deck, table.dice, {}))


def choose(context: StepContext, listed: str) -> None:
    """`listed` holds packs' names, and the keys of any that are private."""
    table, offered = context.table, _on_offer(context)
    words = dict.fromkeys(re.findall(r"[^\s,+]+", listed.lower()))
    keys = {name: offered[name].key.lower() for name in words if name in offered}
    unlocked = tuple(name for name, key in keys.items() if key in words)
    packs = tuple(word for word in words if word not in keys.values())
    chooser = table.player(context.actor)
    _require_leave(context, chooser, [name for name in keys if name not in unlocked])
    pins = pin(context, packs)
    if table.game.solitaire:
        require_cards(context, pins)
    table.packs = packs
    if chooser:
        chooser.unlocked = tuple(dict.fromkeys((*chooser.unlocked, *unlocked)))


def private(context: StepContext) -> tuple[str, ...]:
    """Those of the chosen packs that are. Raises Refusal if this table may not start on them."""
    table, offered = context.table, _on_offer(context)
    if not table.party:
        _require_leave(context, table.player(table.in_charge), table.packs)
    return tuple(name for name in table.packs if _is_private(context, offered[name]))


def may_see_answers(table: Table, player: Player) -> bool:
    return all(_has_leave(player, name) for name in table.private)


def pass_keys(table: Table, sender: Player, heir: Player) -> None:
    """Whoever hands a table over lends its packs. One who merely inherits it is lent nothing."""
    lent = (name for name in table.packs if _has_leave(sender, name))
    heir.unlocked = tuple(dict.fromkeys((*heir.unlocked, *lent)))


def starting(context: StepContext, *, family: bool) -> tuple[str, ...]:
    return (FAMILY_PACK,) if family and FAMILY_PACK in _on_offer(context) else ("base",)


def suit_the_family(context: StepContext) -> None:
    """FAMILY swaps the pack that a game starts with, and drops adult ones. Other choices stand."""
    table, offered = context.table, _on_offer(context)
    family = table.chosen[FAMILY]
    (usual,) = starting(context, family=family)
    if family or table.packs == (FAMILY_PACK,):
        kept = (name for name in table.packs if not (name in offered and offered[name].adult))
        swapped = (usual if name in ("base", FAMILY_PACK) else name for name in kept)
        table.packs = tuple(dict.fromkeys(swapped)) or (usual,)


def require_cards(context: StepContext, pins: tuple[str, ...]) -> None:
    table, game = context.table, context.table.game
    seats = min(seating.seats_wanted(table), game.max_seats)
    trial = Board(Match([]), table.chosen, context.decks.deck(pins), table.dice, {})
    if missing := game.missing_cards(trial, seats):
        raise Refusal(Why.TOO_FEW_CARDS, missing=missing, seats=seats)


def titles(context: StepContext, player: Player) -> dict[str, str]:
    """Of the packs that this player may choose, by name."""
    offered = _on_offer(context)
    return {name: offered[name].title for name in playable(context, player)}


def playable(context: StepContext, player: Player | None = None) -> tuple[str, ...]:
    """What this player may choose; by default, whoever is in charge."""
    player = player or context.table.player(context.table.in_charge)
    return tuple(
        name
        for name, pack in _on_offer(context).items()
        if (context.decks.allow_adult or not pack.adult)
        and _may_choose(context, player, name, pack)
    )


def _require_leave(context: StepContext, player: Player | None, names: Iterable[str]) -> None:
    offered = _on_offer(context)
    for name in names:
        if not _may_choose(context, player, name, offered[name]):
            raise Refusal(Why.PRIVATE_PACK, pack=name)


def _may_choose(context: StepContext, player: Player | None, name: str, pack: Pack) -> bool:
    if not _is_private(context, pack) or (context.table.party and pack.game == "trivia"):
        return True
    return _has_leave(player, name) if player else context.table.party


def _is_private(context: StepContext, pack: Pack) -> bool:
    return pack.is_private(at_a_party=context.decks.at_a_party)


def _has_leave(player: Player, name: str) -> bool:
    """The host's page is a player with no id."""
    return player.trusted or not player.id or name in player.unlocked


def _on_offer(context: StepContext) -> dict[str, Pack]:
    """By name. Where two games' packs share one, this game's own wins.

    A game that follows its packs offers both, as "base" and "trivia-base", and there the
    operator's own pack keeps the plain name.
    """
    game, packs = context.table.game, context.decks.packs()
    offered: dict[str, Pack] = {}
    for pack in (pack for kind in game.decks for pack in packs if pack.game == kind):
        rival = offered.setdefault(pack.name, pack)
        if rival is not pack and game.follows_packs:
            kept, other = (pack, rival) if rival.shipped and not pack.shipped else (rival, pack)
            offered |= {pack.name: kept, f"{other.game}-{pack.name}": other}
    return offered


def pin(context: StepContext, wanted: tuple[str, ...]) -> tuple[str, ...]:
    offered = _on_offer(context)
    for name in wanted or ("",):
        if name not in offered:
            if name in context.decks.unread():
                raise Refusal(Why.PACK_NOT_READY, pack=name)
            if other := next((p for p in context.decks.packs() if p.name == name), None):
                raise Refusal(Why.PACK_OF_OTHER_GAME, pack=name, game=other.game.upper())
            raise Refusal(Why.NO_SUCH_PACK)
        if offered[name].adult and not context.decks.allow_adult:
            raise Refusal(Why.ADULT_PACK, pack=name)
        if offered[name].adult and context.table.chosen[FAMILY]:
            raise Refusal(Why.NOT_FOR_FAMILY, pack=name)
    return tuple(offered[name].digest for name in sorted(wanted))


def take_up_edits(context: StepContext) -> None:
    """For a game that follows its packs, between one question and the next."""
    table = context.table
    if not table.followed or table.match.phase is None:
        return
    try:
        offered = pin(context, table.packs)
    except Refusal:  # It has been deleted, or has nothing to play just now.
        return
    if offered != table.followed:
        deck = table.game.mended(context.board, table.match.phase, context.decks.deck(offered))
        translations = (pin for pin in table.pins if ":" in pin)
        table.pins, table.followed = (context.decks.keep(deck), *translations), offered
        table.outline = table.game.outline(context.board)
