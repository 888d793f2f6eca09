"""One table, driven as the service drives it, but with no store, carrier or real clock.

The table is kept only in its stored form, and is read back for every step.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from phonegame.core import commands as c
from phonegame.core import reports as r
from phonegame.core.events import Event
from phonegame.core.profile import Profile
from phonegame.core.view import View
from phonegame.parse import seated
from phonegame.present import outgoing
from phonegame.present.installation import Installation
from phonegame.present.text.compose import Message
from phonegame.table import fair_window, state
from phonegame.table.state import Player, Table
from phonegame.table.step import admit, report, step
from phonegame.table.step_context import StepContext
from testkit.random_parties.cards import Shelf

INSTALLATION = Installation("Phonegame", "+12025550100", "https://games.example", 0.01)
START = 1_000_000.0


class PureTable:
    """`events`, `texts` and `news` are those of the last step; the last two go by player."""

    def __init__(self, game: str, seed: str) -> None:
        self.now, self.down_at, self.steps = START, 0.0, 0
        self.profile, self.backlog = Profile(receipts="handset", conferences=True), 0.0
        self.morning: Callable[[str, float], float] = lambda phone, moment: moment
        self.stored = state.encode(state.new_table("4821", game, seed, self.now))
        self.context = self.load()
        self.events: list[Event] = []
        self.texts: dict[int, list[Message]] = {}
        self.held: set[str] = set()  # What earlier steps had kept for the morning.
        self.news: dict[int, str] = {}
        self.views: dict[int, View] = {}
        self.after_step: Callable[[StepContext], None] = lambda before: None
        self.before_report: Callable[[StepContext, int, r.Report], None] = lambda *_: None
        self._last_ask: dict[int, int] = {}

    @property
    def table(self) -> Table:
        return self.context.table

    def load(self) -> StepContext:
        context = StepContext(state.decode(self.stored), Shelf(), self.now, self.down_at)
        context.profiles, context.backlogs = {"twilio": self.profile}, {"twilio": self.backlog}
        context.morning = self.morning
        return context

    def enter(self, phone: str, name: str, call: str = "") -> int:
        with self._step() as context:
            return admit(context, phone, name, call=call, language="en").id

    def send(self, player_id: int, body: str, *, keyed: bool = False) -> None:
        """A text; or with `keyed`, the same from a caller who has heard the open Ask."""
        with self._step() as context:
            player = _player(context, player_id)
            last_ask = context.table.asks if keyed else self._last_ask.get(player_id, 0)
            command = seated.read(body, context, player, last_ask)
            player.texts |= not keyed
            step(context, player, command)

    def obey(self, player_id: int, command: c.Command) -> None:
        with self._step() as context:
            step(context, _player(context, player_id), command)

    def report(self, player_id: int, news: r.Report) -> None:
        with self._step() as context:
            self.before_report(context, player_id, news)
            report(context, context.table.player(player_id), news)

    def wait(self, seconds: float) -> None:
        """Let time pass, firing each deadline on the dot."""
        until = self.now + seconds
        while (due := fair_window.next_tick(self.table)) is not None and due <= until:
            self.time_out()
        self.now = until

    def time_out(self) -> None:
        self.now = max(self.now, fair_window.next_tick(self.table) or self.now)
        self.report(0, r.Tick())

    @contextmanager
    def _step(self) -> Iterator[StepContext]:
        before, self.context = self.context, self.load()
        yield self.context
        self._publish(self.context)
        self.stored, self.steps = state.encode(self.table), self.steps + 1
        self.after_step(before)

    def _publish(self, context: StepContext) -> None:
        self.events, self.texts, self.news, self.views = context.events, {}, {}, {}
        self.held = {text for player in context.table.players for text in player.held}
        for share in outgoing.render(context, INSTALLATION):
            listener = share.player.id
            assert share.view is not None  # No player here has a controller.
            self.views[listener], self.texts[listener] = share.view, share.texts
            if share.player.line:
                self.news[listener] = share.news
            if share.texts and (ask := share.texts[-1].ask):
                self._last_ask[listener] = ask


def _player(context: StepContext, player_id: int) -> Player:
    player = context.table.player(player_id)
    assert player is not None
    return player
