"""What a big screen should show.

A look costs one read while its table is unchanged. It writes only to renew its lease,
and does not wait for its turn, since the next look is a moment away.
"""

import math
import re
from contextlib import suppress
from functools import partial
from hmac import compare_digest

import msgspec
from msgspec.structs import replace

from phonegame.core.feed import Snapshot
from phonegame.core.language import Language, language_for
from phonegame.core.options import TEXTS
from phonegame.core.reports import ScreenSeen
from phonegame.core.view import View
from phonegame.present.screen import languages
from phonegame.present.screen.layout import frame
from phonegame.service.batches import Contended, commit
from phonegame.service.browser import hosts_table
from phonegame.service.readings import Readings
from phonegame.service.runtime import Runtime
from phonegame.service.unit_of_work import UnitOfWork
from phonegame.store import changes, tables
from phonegame.store.transaction import Transaction
from phonegame.table import state
from phonegame.table.step import report
from phonegame.table.step_context import StepContext
from phonegame.table.tokens import screen_token
from phonegame.table.view import Views

RENEW_WITH = 5.0  # Seconds of the lease left.
RENEW_EVERY = 2.0
RENEW_WATCHING_WITH, WATCH_EVERY = 16.0, 10.0  # The same, where only a show hangs on it.

_TOKEN = re.compile(r"([0-9]{4,6})-[a-z2-7]+")


class _Showing:
    """One stored state of a table. Nothing is drawn until a screen with its token asks."""

    def __init__(self, runtime: Runtime, stored: bytes) -> None:
        self._runtime, self.stored, self.table = runtime, stored, state.decode(stored)
        self.token = screen_token(self.table)
        self._frames: dict[tuple[str, ...], tuple[bytes, View]] = {}

    def languages(self, requested: tuple[str, ...]) -> tuple[str, ...]:
        default = self._runtime.settings.language
        players = (player.language or default for player in self.table.people)
        return requested or languages.for_room(self.table.language or default, players)

    def snapshot(self, requested: tuple[str, ...], now: float) -> Snapshot:
        drawn = self._frames.get(requested)
        if drawn is None or now >= drawn[1].changes_at:
            first, *second = (self._view(language, now) for language in self.languages(requested))
            body = msgspec.json.encode(frame(first, self._runtime.installation, now, *second))
            drawn = self._frames[requested] = body, first
        code = self.table.code
        return Snapshot(drawn[0], changes.topics(code), drawn[1].lasts(now), chatter=code)

    def _view(self, language: str, now: float) -> View:
        table = replace(self.table, language=language)
        return Views(StepContext(table, self._runtime.decks, now)).public


class Screens:
    """One process's frames, each made once from the stored table that it shows."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._showings = Readings[_Showing]()

    def language(self, token: str, requested: tuple[str, ...]) -> Language | None:
        """The screen's first language. None: there is no such table."""
        showing = self._find(token)
        return language_for(showing.languages(requested)[0]) if showing else None

    def look(self, token: str, requested: tuple[str, ...], asked: bool) -> Snapshot | None:
        """The feed of a screen that the room can see. None: there is no such table.

        An open connection may lead to a dead screen. So while points or unseen news are at stake,
        only a fresh request renews the lease.
        """
        if (showing := self._find(token)) is None:
            return None
        now, table = self._runtime.now(), showing.table
        # First, so that a screen with nothing to show has no lease.
        snapshot = showing.snapshot(requested, now)
        if table.closed or table.slow:
            return snapshot
        if table.chosen[TEXTS] != "FEW":
            if table.watched_until - now < RENEW_WATCHING_WITH:
                self._renew(table.code)
            return snapshot._replace(fresh_for=min(snapshot.fresh_for, WATCH_EVERY))
        timed = table.wait and table.wait.on_screen and table.wait.seconds and not table.paused
        at_stake = timed or table.screen_owes
        due = table.screen_until - now < RENEW_WITH or 0 < table.screen_owes <= now
        if due and (asked or not at_stake):
            self._renew(table.code)
        return snapshot._replace(
            fresh_for=min(snapshot.fresh_for, RENEW_EVERY),
            hold=RENEW_EVERY if at_stake else math.inf,
        )

    def _renew(self, code: str) -> None:
        with suppress(Contended):
            commit(self._runtime, partial(_renew_lease, code), table=code, patience=0)

    def _find(self, token: str) -> _Showing | None:
        runtime = self._runtime
        lasting = runtime.settings.host_key and hosts_table.lasting_token(runtime)
        if not (lasting and compare_digest(token.encode(), lasting.encode())):
            return self._of_table(token)
        showing = self._of_table(hosts_table.current_token(runtime))
        if showing and not showing.table.closed:
            return showing
        return self._of_table(screen_token(hosts_table.find(runtime)))

    def _of_table(self, token: str) -> _Showing | None:
        if not (match := _TOKEN.fullmatch(token)):
            return None
        try:
            if not (stored := tables.read(Transaction(self._runtime.redis), match[1])):
                return None
            showing = self._showings.get(match[1])
            if showing is None or showing.stored != stored:
                self._showings.keep(match[1], showing := _Showing(self._runtime, stored))
        except state.UnreadableTable:
            return None
        table = showing.table
        live = table.shut if table.closed else self._runtime.now() < tables.expiry(table)
        return showing if compare_digest(showing.token, token) and live else None


def _renew_lease(code: str, unit: UnitOfWork) -> None:
    if context := unit.context(code):
        report(context, None, ScreenSeen())
