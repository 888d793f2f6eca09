"""What a batch of inputs reads and changes.

It commits the tables, contacts, deadlines and the mail that tells of it all, or nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from phonegame.core import events as e
from phonegame.core import marking
from phonegame.core import reports as r
from phonegame.core.ask import SHORT_ANSWERS, Writing
from phonegame.core.language import Language, language_for
from phonegame.service import (
    budget,
    history,
    outages,
    retention,
    seat_changes,
    seen_cards,
    time_zones,
)
from phonegame.service.delivery import jobs
from phonegame.service.delivery.publish import Publisher
from phonegame.service.runtime import Runtime
from phonegame.service.spending import Spending
from phonegame.store import contacts, keys, outbox, records, seen, tables
from phonegame.store.transaction import Slot, Transaction
from phonegame.table import cap
from phonegame.table.recipients import CROWD
from phonegame.table.state import Player, Table, UnreadableTable
from phonegame.table.step import report
from phonegame.table.step_context import StepContext

T = TypeVar("T")
Work = Callable[["UnitOfWork"], T]

GUESSES_KEPT = 20_000


class UnitOfWork:
    """One try at a batch: what it has read, and what it will commit."""

    def __init__(self, runtime: Runtime, prefetch: Sequence[Slot] = (), turn: str = "") -> None:
        """`turn` is the code of a table at which it is this process's turn."""
        self.runtime, self.tx, self.now = runtime, Transaction(runtime.redis), runtime.now()
        self.spending = Spending(runtime.settings, runtime.redis, self.tx, self.now)
        # Work sets this if it reads Redis around `tx`, and so would miss the batch's own writes.
        self.must_be_first = False
        self._contexts: dict[str, StepContext | None] = {}
        self._outlines: dict[str, tables.Outline] = {}  # As each table was loaded.
        self._results_changed: set[str] = set()
        self._turn, self._more_to_come, self._waited = turn, False, 0.0
        ambient = [keys.DRAINING, keys.spent(self.now), *outages.keys_read(runtime.polled)]
        for channel, profile in runtime.profiles.items():
            ambient += outbox.backlog_keys(channel, profile)
        self.tx.fetch(*prefetch, *ambient)
        # By channel, how many seconds a text posted now should wait.
        self.backlogs = {
            channel: outbox.backlog(self.tx, channel, profile, self.now)
            for channel, profile in runtime.profiles.items()
        }
        self.publisher = Publisher(runtime, self.tx, self.now, self.spending, self.backlogs)

    @property
    def opened(self) -> list[Table]:
        return [context.table for context in self._contexts.values() if context]

    def take(self, work: Work[T], came: float, *, last: bool) -> T:
        """Run one input of the batch, and tell of what it did."""
        self._more_to_come, self.must_be_first = not last, False
        self._waited = max(0.0, self.now - came)
        for context in filter(None, self._contexts.values()):
            context.more_to_come, context.waited = not last, self._waited
        result = work(self)
        self.conclude_all()
        return result

    def context(self, code: str, *, closed: bool = False) -> StepContext | None:
        if code not in self._contexts:
            table = tables.load(self.tx, code, self.now)
            self._contexts[code] = self._context_for(table) if table else None
            if table and not table.closed:
                self._outlines[code] = tables.outline(table)
        context = self._contexts[code]
        return context if context and (closed or not context.table.closed) else None

    def open(self, table: Table) -> StepContext:
        self.must_be_first = True  # An earlier input may have picked the same code.
        context = self._contexts[table.code] = self._context_for(table)
        return context

    def _context_for(self, table: Table) -> StepContext:
        runtime = self.runtime
        return StepContext(
            table,
            runtime.decks,
            self.now,
            outages.down_at(self.tx, table, runtime.polled, self.now),
            profiles=runtime.profiles,
            morning=time_zones.morning,
            overrun=partial(budget.overrun, runtime.installation, self.spending),
            backlogs=self.backlogs,
            seen_cards=partial(seen_cards.recall, runtime),
            more_to_come=self._more_to_come,
            waited=self._waited,
        )

    def seat_of(self, phone: str, *, gone: bool = False) -> tuple[StepContext, Player] | None:
        """With `gone`, also a seat that it has left, or at a table that has just closed."""
        guest, guesses = keys.digest(phone), self.runtime.last_table
        if len(guesses) > GUESSES_KEPT:
            guesses.clear()
        if codes := contacts.tables(self.tx, guest):
            guesses[guest] = codes[-1]
        try:
            context = self.context(codes[-1], closed=gone) if codes else None
        except UnreadableTable:
            if gone:
                raise
            context = None  # The phone must still be able to opt out, or open another table.
        player = context.table.with_phone(phone) if context else None
        return (context, player) if context and player and (gone or not player.gone) else None

    def is_repeat(self, request: str) -> bool:
        """A provider may hand a request over twice. The mark commits with the first one's work."""
        if self.tx.get(keys.seen(request)):
            return True
        self.tx.set(keys.seen(request), 1, keys.SEEN_LIFE)
        return False

    def is_repeat_from(self, guest: str, request: str) -> bool:
        """The same, for one of a guest's own requests, of which there are many."""
        if seen.has(self.tx, guest, request, self.now):
            return True
        seen.mark(self.tx, guest, request, self.now)
        return False

    def language_of(self, identity: str) -> Language:
        """The one that they have shown; or else that of their seat, or of a newcomer."""
        if shown := contacts.contact(self.tx, keys.digest(identity)).language:
            return language_for(shown)
        seat = self.seat_of(identity)
        return language_for(seat[1].language if seat else self.runtime.settings.language)

    def review_cap(
        self, context: StepContext, *, quietly: bool = True, joined: bool = False
    ) -> None:
        """Let a table go on, if it is no longer at the cap that paused it."""
        if context.table.capped and self.spending.share(context.table, joined=joined).share < 1:
            report(context, None, r.CapLifted(quietly))

    def conclude(self, context: StepContext, *, texter: str = "", caller: str = "") -> None:
        """Finish a step: apply the spending cap, which may pause the game, and then tell of it all.

        `take` does this for any table that still has events, with no texter or caller.
        """
        seat_changes.follow_up(self.tx, context)
        budget.set_aside(self.runtime.installation, self.spending, context)
        if (spent := self.spending.share(context.table)).share >= cap.NEAR:
            report(context, None, spent)
        self.publisher.publish(context, texter=texter, caller=caller)
        if context.table.stage != "playing" or context.table.closed:
            self.spending.release(context.table)
        if _needs_its_cards_kept(context):
            self.runtime.decks.pin(context.table.pins)
        if _has_words_to_mark(context):
            marking.read_ahead()
        if any(isinstance(event, history.CHANGES) for event in context.events):
            self._results_changed.add(context.table.code)
        context.events.clear()

    def conclude_all(self, *, texter: str = "") -> None:
        for context in filter(None, self._contexts.values()):
            if context.events and not _can_be_told_later(context):
                self.conclude(context, texter=texter)

    def commit(self) -> bool:
        contexts = [context for context in self._contexts.values() if context]
        for context in contexts:
            if context.unsettled:
                report(context, None, r.Tick())
        self.conclude_all()
        for context in contexts:
            retention.renew(self.tx, self.runtime.decks, context)
            records.append(self.runtime.redis, self.tx, context.table.code, context.records)
            if context.records or context.table.code in self._results_changed:
                history.keep(self.runtime, self.tx, context)
            seen_cards.remember(self.runtime, self.tx, context)
            loaded = None if context.records else self._outlines.get(context.table.code)
            tables.save(self.tx, context.table, self.now, loaded)
        self.spending.save()
        if self.tx.has_writes and any(self._is_anothers_turn(each.code) for each in self.opened):
            return False
        if not self.publisher.posted:
            return self.tx.commit()
        outbox.ring_bell(self.tx)
        if self.tx.glance(keys.DRAINING):
            return self.tx.commit()
        return self.tx.commit(partial(jobs.enqueue_drain, self.runtime.jobs))

    def _is_anothers_turn(self, code: str) -> bool:
        return code != self._turn and self.tx.glance(keys.turn(code)) is not None


def _can_be_told_later(context: StepContext) -> bool:
    """Wording anything walks the roster, so browsers that join a crowd in one batch share a walk.

    A texter's welcome is charged to their allowance, so it cannot wait.
    """
    table = context.table
    joined = (
        table.player(each.player) if isinstance(each, e.Joined) else None for each in context.events
    )
    crowded = context.more_to_come and len(table.players) > CROWD
    return crowded and all(player and context.profile(player).inbox for player in joined)


def _has_words_to_mark(context: StepContext) -> bool:
    """An answer tells of it too, as the question may have opened in another process."""
    kinds = {type(event) for event in context.events}
    if kinds.isdisjoint((e.PhaseOpened, e.Answered)):
        return False
    ask = context.ask if e.PhaseOpened in kinds else context.standing_ask()
    return isinstance(ask, Writing) and (ask.kind in SHORT_ANSWERS or ask.objection is not None)


def _needs_its_cards_kept(context: StepContext) -> bool:
    """When a game starts, and at each deal of one that may wait for days."""
    wait, kinds = context.table.wait, {type(event) for event in context.events}
    untimed = wait is not None and wait.seconds is None
    return e.Started in kinds or (untimed and e.PhaseOpened in kinds)
