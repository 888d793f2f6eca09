"""Turns a table's events into mail: texts, rings, and pushes to live calls."""

import math
from collections.abc import Mapping

from phonegame.channels.base import Address
from phonegame.core import events as e
from phonegame.core import gsm
from phonegame.core import reports as r
from phonegame.core.language import Language
from phonegame.present.outgoing import render
from phonegame.present.text.compose import Message
from phonegame.present.text.encoding import Encoder
from phonegame.service.runtime import Runtime
from phonegame.service.spending import LAST_WORDS, STRANGERS_RESERVE, Spending
from phonegame.store import changes, inbox, keys, outbox, tables
from phonegame.store.mail import FORMAT, Kind, Mail
from phonegame.store.transaction import Transaction
from phonegame.table import fair_window
from phonegame.table.state import LiveCall, Player, Table
from phonegame.table.step_context import StepContext

PROMPT_LIFE, RING_LIFE = 120, 30
PUSH_MARGIN = 3.0
ON_TIME = 1.0  # A text that leaves within this has left when its table was told that it would.
# A crowd's texts fall due in turn, as fast as any long number sends, so other tables' go between.
POSTED_AT_ONCE, CROWD_GAP = 60, 0.004
_SMALL_TALK = (
    e.Joined | e.Voted | e.Answered | e.Drafted | e.Refused | e.Requested | e.Renamed | e.JoinedTeam
)


class Publisher:
    """Posts one unit of work's mail, and bills it. `backlogs` are by channel, in seconds."""

    def __init__(
        self,
        runtime: Runtime,
        tx: Transaction,
        now: float,
        spending: Spending,
        backlogs: Mapping[str, float],
    ) -> None:
        self._runtime, self._tx, self._now = runtime, tx, now
        self._spending, self._backlogs = spending, backlogs
        self.posted: list[Mail] = []

    def publish(self, context: StepContext, *, texter: str = "", caller: str = "") -> None:
        """Tell the players of the events so far.

        `texter` is the identity whose text is being answered, and who is therefore answered by
        text. `caller` is one whose call is fetching a page now, and so needs no push.
        """
        table = context.table
        answered = table.with_phone(texter) if texter else None
        headline = not all(isinstance(event, _SMALL_TALK) for event in context.events)
        for share in render(context, self._runtime.installation, answered.id if answered else 0):
            player = share.player
            if context.profile(player).inbox and not headline:
                changes.announce(self._tx, changes.seat(keys.digest(player.phone)))
            if share.view is None:
                self._hand_over(context, player, table.wait.id if table.wait else None)
                continue
            if share.urgent and player.phone != caller:
                self.push(table, player)
            followed = _is_asked_again_soon(table, player, share.texts)
            for text in share.texts:
                if context.profile(player).inbox:
                    self._deliver(context, player, text)
                else:
                    address = Address(player.channel, player.phone)
                    self._text("text", address, text, table, player, followed=followed)
        for event in context.events:
            if isinstance(event, e.Rung) and (rung := table.player(event.player)):
                self._ring(table, rung)
            elif isinstance(event, e.Left) and (left := table.player(event.player)) and left.phone:
                self.recall_ring(left.phone)
        if headline:
            changes.announce(self._tx, changes.headlines(table.code))

    def reply(self, address: Address, body: str, language: Language, kind: Kind = "text") -> None:
        """Text a guest who is at no table."""
        profile = self._runtime.profiles[address.channel]
        if profile.inbox:
            return self._keep(address.identity, Message(body, news=body), keys.HOUR)
        spending, budgets = self._spending, 1 if kind == "text" else STRANGERS_RESERVE
        if profile.metered and (
            spending.day_share >= LAST_WORDS or spending.strangers_share >= budgets
        ):
            return None
        if profile.phones and kind != "keyword":  # A keyword's answer names the service itself.
            body = self._runtime.installation.signed(body, language)
        return self._text(kind, address, Message(Encoder(profile, language).encoded(body)))

    def post(self, mail: Mail, delay: float = 0.0) -> None:
        delay += max(0, len(self.posted) - POSTED_AT_ONCE) * CROWD_GAP
        outbox.post(self._tx, mail, self._now + delay)
        self.posted.append(mail)

    def _deliver(self, context: StepContext, player: Player, text: Message) -> None:
        self._keep(player.phone, text, tables.expiry(context.table) - self._now)
        self._hand_over(context, player, text.ask)

    def _hand_over(self, context: StepContext, player: Player, ask: int | None) -> None:
        """What a page can fetch is as good as sent, and a page always says when it shows an Ask."""
        player.receipts = True
        if ask:
            sent, profile = r.Sent(ask, self._now), context.profile(player)
            fair_window.record_progress(context.table, player, sent, self._now, profile)

    def _keep(self, identity: str, text: Message, life: float) -> None:
        guest = keys.digest(identity)
        entry = inbox.InboxMessage(self._runtime.token(), text.body, self._now, text.ask or 0)
        inbox.add(self._tx, guest, entry, life)
        if text.news:
            inbox.set_news(self._tx, guest, inbox.InboxMessage(entry.id, text.news, self._now))

    def _text(
        self,
        kind: Kind,
        address: Address,
        text: Message,
        table: Table | None = None,
        player: Player | None = None,
        *,
        followed: bool = False,
    ) -> None:
        if (profile := self._runtime.profiles.get(address.channel)) is None:
            return  # Its channel has been turned off since this player last wrote.
        count = gsm.segments(text.body, toll_free=profile.toll_free)
        if profile.metered:
            self._spending.spend(table, "segments_out", count)
        timed = text.ask and table and table.wait and table.wait.seconds is not None
        # Behind our own throttle a question may wait long, and is dropped anyway once it closes.
        brief = timed and not (profile.segments_per_minute or (table and table.slow))
        backlog = self._backlogs[address.channel]
        life = backlog + (PROMPT_LIFE if brief else outbox.LIFE)
        trusted = bool(table and player and _is_trusted(table, player))
        mail = Mail(
            FORMAT,
            self._runtime.token(),
            kind,
            text.ask or 0,
            table.code if table else "",
            count,
            address.channel,
            keys.mailbox(address.channel, keys.digest(address.identity)),
            address.identity,
            text.body,
            self._now,
            self._now + life,
            player.id if player else 0,
            watch=player is not None and bool(text.ask or not trusted),
            followed=trusted and followed,
            timely=math.ceil(self._now + ON_TIME) if trusted and backlog < ON_TIME else 0,
        )
        self.post(mail)

    def _ring(self, table: Table, player: Player) -> None:
        to = Address(self._runtime.ringing_channel, player.phone)
        self._about_a_call("ring", _ring_box(player.phone), to, table, player, RING_LIFE)

    def recall_ring(self, phone: str) -> None:
        if channel := self._runtime.ringing_channel:
            outbox.recall(self._tx, channel, _ring_box(phone))

    def push(self, table: Table, player: Player) -> None:
        """A caller who is hearing news fetches the rest by themselves, which recalls the push."""
        line = player.line
        assert line is not None
        self.recall_push(line)
        busy = line.busy_until - self._now
        delay = busy + PUSH_MARGIN if busy > 0 else 0.0
        to = Address(line.channel, line.call)
        self._about_a_call("push", keys.digest(line.call), to, table, player, outbox.LIFE, delay)

    def recall_push(self, line: LiveCall) -> None:
        outbox.recall(self._tx, line.channel, keys.digest(line.call))

    def _about_a_call(
        self,
        kind: Kind,
        guest: str,
        to: Address,
        table: Table,
        player: Player,
        life: float,
        delay: float = 0.0,
    ) -> None:
        if to.channel in self._runtime.profiles:
            mail = Mail(
                FORMAT,
                self._runtime.token(),
                kind,
                ask=0,
                table=table.code,
                segments=0,
                channel=to.channel,
                mailbox=keys.mailbox(to.channel, guest),
                to=to.identity,
                body="",
                posted=self._now,
                expires=self._now + life,
                player=player.id,
            )
            self.post(mail, delay)


def _ring_box(phone: str) -> str:
    """A ring has a mailbox of its own, so that it waits behind no text."""
    return keys.digest(f"ring {phone}")


def _is_trusted(table: Table, player: Player) -> bool:
    """Whether this phone says when texts arrive, and nothing suggests that they have stopped."""
    return player.receipts and not (player.failing or table.forfeits)


def _is_asked_again_soon(table: Table, player: Player, texts: list[Message]) -> bool:
    """Whether these texts ask nothing, and the game will come to one that does by itself.

    That is while a result stands, or during a timed turn that this player sits out.
    """
    wait = table.wait
    if wait is None or table.paused or any(text.ask for text in texts) or table.slow:
        return False
    if not wait.clocks:
        return bool(wait.not_before)
    return wait.seconds is not None and player.seat is not None and player.id not in wait.clocks
