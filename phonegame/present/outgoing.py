"""What a step's events come to for each player: texts to send, and news for a caller to hear."""

from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from phonegame.core import events as e
from phonegame.core.profile import Profile
from phonegame.core.view import View
from phonegame.present.controller.news import brief
from phonegame.present.installation import Installation
from phonegame.present.text.compose import Message, compose
from phonegame.present.text.encoding import Encoder
from phonegame.present.voice import news
from phonegame.table import quiet_hours, recipients
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext
from phonegame.table.view import Views

_PUT_BY_DAY = e.PhaseOpened | e.Reminded


class Outgoing(NamedTuple):
    """One player's share of a step. `urgent` news is worth interrupting their call for."""

    player: Player
    view: View | None  # None if their controller shows it all, so that nothing is worded.
    texts: list[Message]
    news: str = ""
    urgent: bool = False


def render(context: StepContext, installation: Installation, texter: int = 0) -> list[Outgoing]:
    """Word the events so far. Callers' news is queued on their lines, and texters are greeted.

    `texter` is the player whose text is being answered: a caller who texts is answered by text.
    """
    if not (listeners := recipients.by_player(context)):
        return []
    players = {player.id: player for player in context.table.players}
    names = {player.id: player.name for player in context.table.players}
    views, shares = Views(context), []
    all_names = partial(chain, names.values(), context.table.team_names.values())
    for player_id, events in listeners.items():
        player = players[player_id]
        if player.buttons and _is_drawn(events, player) and context.profile(player).inbox:
            shares.append(Outgoing(player, None, []))
            continue
        view, written, said, urgent = views.of(player), events, "", False
        if player.line or not player.texts:
            own = player.id == texter
            written = [event for event in events if own and recipients.is_reply(event, player)]
            heard = [event for event in events if event not in written]
            said = news.text(news.keep(player, heard, view, installation, names))
            urgent = player.line is not None and any(map(recipients.is_urgent, heard))
        texts = []
        if player.texts:
            profile = context.profile(player)
            seen = _as_seen(installation, profile)
            deck = partial(context.decks.deck, context.table.pins, player.language)
            encoder = Encoder(profile, view.language, deck, context.languages, all_names)
            first = profile.phones and not player.greeted
            wakes = quiet_hours.wakes(context, player)
            if wakes > context.now and view.waiting and view.waiting.kind != "rest":
                written = [event for event in written if not isinstance(event, _PUT_BY_DAY)]
            texts = compose(written, view, seen, names, encoder, first=first)
            if texts and profile.inbox:
                texts[-1] = texts[-1]._replace(news=brief(written, view, seen, names))
            player.greeted |= bool(texts)
            if wakes > context.now:
                quiet_hours.hold(player, [text.body for text in texts], wakes)
                texts = []
            for woke in (event for event in events if isinstance(event, e.Woke)):
                texts[:0] = map(Message, woke.texts)
        shares.append(Outgoing(player, view, texts, said, urgent))
    return shares


def _is_drawn(events: list[e.Event], player: Player) -> bool:
    """Whether these are only a phase or a plain welcome, which a controller shows for itself."""
    return events == [e.PhaseOpened()] or (not player.greeted and events == [e.Joined(player.id)])


def _as_seen(installation: Installation, profile: Profile) -> Installation:
    """A texter is told of the number that they use themselves, and of its price."""
    if not profile.metered:
        return replace(installation, segment_price=0.0)
    if profile.number in ("", installation.number):
        return installation
    return replace(
        installation,
        number=profile.number,
        segment_price=profile.segment_price,
        toll_free=profile.toll_free,
    )
