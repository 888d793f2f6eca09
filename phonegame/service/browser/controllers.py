"""Each browser's feed: its controller, drawn from its table as that now stands.

One change wakes a whole table's pages at once. The first to look reads the table, and the rest
share that reading, and all that is worked out from it.
"""

import math
import time

import msgspec
from msgspec.structs import replace

from phonegame.core.actions import Action
from phonegame.core.ask import Pick
from phonegame.core.feed import Feed, Snapshot
from phonegame.core.language import Language, language_for
from phonegame.core.view import View
from phonegame.present.controller import layout, turn
from phonegame.present.controller.model import Controller, Extras, News
from phonegame.present.controller.shared import Shared
from phonegame.present.screen.frame import Run
from phonegame.service.batches import table_of
from phonegame.service.browser.limits import Visitor
from phonegame.service.browser.taps import is_unshown
from phonegame.service.readings import Readings
from phonegame.service.runtime import Runtime
from phonegame.store import changes, contacts, inbox, keys, tables
from phonegame.store.transaction import Transaction
from phonegame.table import fair_window, pack_choice, state
from phonegame.table.state import Player, UnreadableTable
from phonegame.table.step_context import StepContext
from phonegame.table.tokens import results_token, screen_token
from phonegame.table.view import Views

SHARED_FOR = 1.0  # At most, since an announcement may be lost.

_encode = msgspec.json.Encoder().encode


class _LoadedTable:
    """A table as it was when it was last read, at `read_at` by the monotonic clock."""

    def __init__(self, runtime: Runtime, stored: bytes, read_at: float) -> None:
        self.stored, self.table = stored, (table := state.decode(stored))
        self.read_at = read_at
        self.context = StepContext(table, runtime.decks, runtime.now(), profiles=runtime.profiles)
        self.views = Views(self.context)
        self.people = {player.phone: player for player in table.people}
        self._shared: dict[str, Shared] = {}

    def is_current(self, now: float) -> bool:
        """Whether its views still hold, as some change with time alone."""
        return now - self.context.now < min(SHARED_FOR, self.views.public.lasts(self.context.now))

    def shared(self, view: View) -> Shared:
        if view.language_code not in self._shared:
            self._shared[view.language_code] = Shared(replace(view, me=None))
        return self._shared[view.language_code]


def extras_for(runtime: Runtime, context: StepContext, player: Player, view: View) -> Extras:
    table = context.table
    return Extras(
        runtime.installation,
        f"/tv/{screen_token(table)}",
        f"/results/{results_token(table)}.csv" if view.is_owner else "",
        pack_choice.titles(context, player) if Action.SET_UP in view.actions else {},
        fair_window.own_close(table, player),
    )


class Controllers:
    """Draws each browser's controller, for one process."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._readings = Readings[_LoadedTable]()

    def feed(self, visitor: Visitor, invited_to: str = "") -> Feed:
        """`invited_to` is the code in the link that was opened. It is offered until it is taken."""
        runtime, guest = self._runtime, keys.digest(visitor.identity)
        code, topics, read_at = "", tuple[str, ...](), -math.inf
        news: inbox.InboxMessage | None = None

        def look(asked: bool) -> Snapshot:
            nonlocal invited_to, code, topics, read_at, news
            now, changed, tx = runtime.now(), runtime.heard.last, Transaction(runtime.redis)
            # A guest's own keys are read only for news, or if they are not where they are expected.
            if asked or read_at <= changed(guest):
                read_at = time.monotonic()
                tx.fetch(keys.contact(guest), keys.news(guest))
                news = inbox.news(tx, guest)
            since = math.inf if asked else max(map(changed, topics))
            expected = "" if asked else code or table_of(runtime, visitor.identity)
            seat = self._at(expected, visitor.identity, since) or self._seat(tx, visitor.identity)
            code = seat[0].table.code if seat else ""
            if code == invited_to:
                invited_to = ""
            topics, fresh_for, chatter = (guest, changes.seat(guest)), math.inf, ""
            if seat is None or invited_to:
                name = seat[1].name if seat else ""
                page = layout.welcome(self._language(tx, visitor, seat), invited_to, name)
            else:
                page, chatter, fresh_for = self._draw(*seat, now)
                topics += (changes.headlines(code), *filter(None, [chatter]))
            if news and now < news.at + inbox.NEWS_LIFE:
                page.news = News(news.id, news.body, news.at)
            return Snapshot(_encode(page), topics, fresh_for, chatter=chatter)

        return look

    def view(self, identity: str) -> View | None:
        seat = self._seat(Transaction(self._runtime.redis), identity)
        return seat[0].views.of(seat[1]) if seat else None

    def language(self, visitor: Visitor) -> Language:
        tx = Transaction(self._runtime.redis)
        return self._language(tx, visitor, self._seat(tx, visitor.identity))

    def preview(self, identity: str, picks: tuple[Pick, ...]) -> tuple[Run, ...]:
        view = self.view(identity)
        return turn.preview(view, picks) if view else ()

    def _draw(
        self, reading: _LoadedTable, player: Player, now: float
    ) -> tuple[Controller, str, float]:
        """The page; the table's chatter, if it shows that; and how long it stays true."""
        table, view = reading.table, reading.views.of(player)
        extras = extras_for(self._runtime, reading.context, player, view)
        shared = reading.shared(view)
        page = layout.controller(view, shared, extras, now)
        page.ask, page.unshown = table.asks, is_unshown(table, player)
        chatter = table.code if shared.small or view.is_owner else ""
        return page, chatter, view.lasts(now)

    def _language(
        self, tx: Transaction, visitor: Visitor, seat: tuple[_LoadedTable, Player] | None
    ) -> Language:
        if seat:
            return language_for(seat[1].language)
        chosen = contacts.contact(tx, keys.digest(visitor.identity)).language
        return language_for(chosen or visitor.language or self._runtime.settings.language)

    def _seat(self, tx: Transaction, identity: str) -> tuple[_LoadedTable, Player] | None:
        codes = contacts.tables(tx, keys.digest(identity))
        return self._at(codes[-1], identity, math.inf) if codes else None

    def _at(self, code: str, identity: str, since: float) -> tuple[_LoadedTable, Player] | None:
        """A reading that was made `since` that moment will do, if it has this player."""
        if not code:
            return None
        reading = self._readings.get(code)
        since = max(since, time.monotonic() - SHARED_FOR)
        if not (reading and reading.read_at > since and identity in reading.people):
            reading = self._read(code)
        player = reading.people.get(identity) if reading else None
        return (reading, player) if reading and player else None

    def _read(self, code: str) -> _LoadedTable | None:
        runtime, read_at, known = self._runtime, time.monotonic(), self._readings.get(code)
        try:
            if not (stored := tables.read(Transaction(runtime.redis), code)):
                return None
            if known and known.stored == stored and known.is_current(runtime.now()):
                known.read_at = read_at
                return known
            reading = _LoadedTable(runtime, stored, read_at)
        except UnreadableTable:
            return None
        if reading.table.closed or runtime.now() >= tables.expiry(reading.table):
            return None
        self._readings.keep(code, reading)
        return reading
