"""A text from a player at a table, read against what that table is asking of them."""

from phonegame.core.ask import AUDIENCE, Item, Rest
from phonegame.core.commands import Command
from phonegame.core.language import language_for
from phonegame.games.quiz.options import JOKER
from phonegame.parse import text
from phonegame.parse.situation import Situation
from phonegame.table import audience, fair_window, seating
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext

QUESTION_STANDS = 120  # Seconds for which "yes" answers a question of ours.
LAST_GUESSES = 60  # Seconds for which they may still come after a game has ended.
LAST_LINES = 30  # Seconds for which a line may still come, once its ballot has opened.


def read(body: str, context: StepContext, player: Player, last_ask: int = 0) -> Command:
    """The command in `body`. `last_ask` is the last Ask known to have left for this player."""
    return text.read(body, situation_of(context, player, last_ask))


def situation_of(context: StepContext, player: Player, last_ask: int = 0) -> Situation:
    table, wait = context.table, context.table.wait
    ask, ask_id, recent = None, 0, tuple[Item, ...]()
    seat = player.seat
    if wait is not None:
        ask = context.standing_ask(player.language)
        ask_id = wait.id if last_ask == wait.id or fair_window.has_seen(wait, player) else 0
        if ballot := audience.ballot(table, ask, player):
            ask, ask_id, seat = ballot, wait.id, AUDIENCE
        elif seat not in ask.seats:
            scene = table.game.scene(context.board_in(player.language), table.match.phase)
            recent = tuple(Item(entry.key, entry.text) for entry in scene.entries)
    return Situation(
        language=language_for(player.language),
        moment="paused" if table.paused else table.stage,
        game=table.game_name,
        ask=ask,
        ask_id=ask_id,
        seat=seat,
        answered=wait is not None and (player.id in wait.replies or player.id in wait.votes),
        recent=recent,
        owner=table.is_run_by(player),
        alone=all(other is player or other.gone or other.bot for other in table.players),
        code=table.code,
        name=player.name,
        missing=seating.players_missing(table) if table.stage != "playing" else 0,
        unnamed=player.unnamed,
        pending=player.pending if context.now - player.active < QUESTION_STANDS else "",
        names=context.keep("names", lambda: context.names),
        teams=tuple(table.team_names.values()),
        options=(*table.game.all_options, "GAME", "PACKS"),
        adding=table.game.takes_added_cards and table.stage != "playing",
        hosted=table.game.owner_plays is not None,
        jokers=table.chosen[JOKER],
        guessing=_is_guessing(context, player),
        was_writing=_was_writing(context, player),
    )


def _is_guessing(context: StepContext, player: Player) -> bool:
    table = context.table
    lately = table.ending is None or context.now - table.ending.at < LAST_GUESSES
    if not (table.guessed and lately and player.seat is not None):
        return False
    return isinstance(context.standing_ask(), Rest)


def _was_writing(context: StepContext, player: Player) -> bool:
    """Where there is no quizmaster, every short answer is a line."""
    table = context.table
    if not table.guessed or table.game.owner_plays or table.wait is None or player.away:
        return False
    asked = player.id in table.missed or player.id in table.last_replies
    return asked and context.now - table.wait.opened < LAST_LINES
