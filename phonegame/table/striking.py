"""Striking an answer: nobody is shown its words again, or may vote for it, and it scores none."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from phonegame.core.ask import label
from phonegame.core.board import Board
from phonegame.core.events import Struck
from phonegame.core.game import Game
from phonegame.core.language import language_for
from phonegame.core.points import Points
from phonegame.core.refusal import Refusal, Why
from phonegame.core.scene import Entry, Scene, facts
from phonegame.table import awards
from phonegame.table.records import STRUCK, Scored, accents, fingerprint
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext


def strike(context: StepContext, owner: Player, typed: str) -> None:
    """By its letter, or by how it begins. Votes for it are handed back."""
    table, match = context.table, context.table.match
    board, wanted = context.board_in(owner.language), typed.strip(" .!").casefold()
    entries = scene(table.game, board).entries if match.phase is not None else ()
    entries = tuple(entry for entry in entries if entry.written)
    found = [entry for entry in entries if label("ballot", entry.key).casefold() == wanted]
    if not found and len(wanted) > 1:  # A second tap on A must not strike "a goose".
        found = [entry for entry in entries if _words(entry).casefold().startswith(wanted)]
    if len(found) != 1:
        raise Refusal(Why.NOTHING_TO_STRIKE)
    key, unfiltered = found[0].key, scene(table.game, context.board).entries
    words = next(_words(entry) for entry in unfiltered if entry.key == key)
    recent = (each for each in match.struck if each[0] >= match.round - 1)
    match.struck = tuple(sorted({*recent, (match.round, key)}))
    points = {seat: -lost for seat, lost in take_back(context, {key}).items()}
    context.records.append(
        Scored(match.round, points=points, struck=fingerprint(words), struck_accents=accents(words))
    )
    awards.uncount(match, found[0])
    if wait := table.wait:
        for replies in (wait.replies, wait.unsent):
            for player in [p for p, reply in replies.items() if reply.picks and reply.key == key]:
                del replies[player]
    context.tell(Struck(owner.id))


def take_back(context: StepContext, keys: Collection[int]) -> dict[int, Points]:
    """Take what these entries have scored from their authors, and say what each lost."""
    board, lost = context.board, _earnings(context.table.game, context.board, keys)
    for seat, points in lost.items():
        board.seat(seat).score -= points
    return lost


def scene(game: Game[Any], board: Board) -> Scene:
    """The phase as it may be shown."""
    whole, keys = game.scene(board, board.match.phase), board.match.struck_keys()
    if not board.match.struck:
        return whole
    lost = _earnings(game, board, keys)
    points = {seat: left for seat, won in whole.points.items() if (left := won - lost.get(seat, 0))}
    earlier = whole.earlier and _without(board, whole.earlier, board.match.struck_keys(1))
    return replace(_without(board, whole, keys), points=points, earlier=earlier)


def _earnings(game: Game[Any], board: Board, keys: Collection[int]) -> dict[int, Points]:
    phase = board.match.phase
    entries = (e for e in game.scene(board, phase).entries if e.key in keys) if keys else ()
    each = ((entry.authors, game.earnings(board, phase, entry)) for entry in entries)
    return {seat: points for authors, points in each if points for seat in authors}


def _without(board: Board, whole: Scene, keys: Collection[int]) -> Scene:
    instead = language_for(board.language).say(STRUCK)

    def shown(entry: Entry) -> Entry:
        if entry.key not in keys:
            return entry
        entry = replace(entry, written=False)
        if entry.authors:  # A right answer stays right.
            entry = replace(entry, won=False, voters=())
        if entry.argument:
            return replace(entry, argument=instead)
        return replace(entry, text=instead, cards=(instead,) * len(entry.cards))

    entries = tuple(map(shown, whole.entries))
    void = any(entry.won for entry in whole.entries) and not any(entry.won for entry in entries)
    return replace(whole, entries=entries, facts=whole.facts | facts(struck=void))


def _words(entry: Entry) -> str:
    return entry.argument or entry.text
