"""A player's choice of avatar."""

from anyascii import anyascii

from phonegame.core.avatars import COLORS, FIGURES, Avatar
from phonegame.core.events import AvatarChosen
from phonegame.core.language import all_languages
from phonegame.core.refusal import Refusal, Why
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext


def choose(context: StepContext, player: Player, typed: str) -> None:
    """A figure, a colour or both, named in any language. With no words, the next of each."""
    avatar, words = player.avatar, {word.strip(",.!") for word in anyascii(typed).lower().split()}
    figure, color = _named(FIGURES, words), _named(COLORS, words)
    if not words:
        figure, color = (avatar.figure + 1) % len(FIGURES), (avatar.color + 1) % len(COLORS)
    if figure is None and color is None:
        raise Refusal(Why.NO_SUCH_AVATAR)
    player.chosen_avatar = Avatar(
        avatar.figure if figure is None else figure, avatar.color if color is None else color
    )
    context.tell(AvatarChosen(player.id))


def _named(names: tuple[str, ...], words: set[str]) -> int | None:
    for place, name in enumerate(names):
        if any(anyascii(language.say(name)) in words for language in all_languages().values()):
            return place
    return None
