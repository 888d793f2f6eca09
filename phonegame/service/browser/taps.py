"""What comes from a browser: a tap on the controller, a typed text, or word that an Ask is shown.

All but the last go the way of any text. Only the reading differs, since a page can say exactly
which Ask it was showing.
"""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from phonegame.channels.base import Address, Incoming
from phonegame.channels.browser.channel import NAME
from phonegame.channels.sms.keywords import recognise
from phonegame.core import commands as c
from phonegame.core import events as e
from phonegame.core import reports as r
from phonegame.core.ask import Pick, is_short
from phonegame.parse import buttons, seated
from phonegame.parse.situation import Situation
from phonegame.service.batches import Input, commit_for, input_for
from phonegame.service.browser import limits
from phonegame.service.browser.limits import Visitor
from phonegame.service.inbound import texts
from phonegame.service.runtime import Runtime
from phonegame.service.unit_of_work import UnitOfWork
from phonegame.store import changes, contacts, inbox, keys, seen
from phonegame.table import drafts, fair_window, repeats
from phonegame.table.arrival import ON_ITS_WAY
from phonegame.table.state import Player, Table
from phonegame.table.step import report, step
from phonegame.table.step_context import StepContext

# These act on whatever is happening now, so one from a page that showed something else is dropped.
MOMENTARY = (c.Go, c.Again, c.Skip, c.Hurry, c.Done, c.Pass, c.More, c.Swap, c.Reveal, c.Next)
NOTICEABLE = 1.0  # A page is not drawn again only to move its countdown by fewer seconds.


class Tap(Struct, forbid_unknown_fields=True):
    """A button's `command`, or else an answer. `ask` is the last Ask that the page knew of."""

    id: str
    ask: int
    command: str = ""
    picks: tuple[Pick, ...] = ()
    words: str = ""

    @property
    def can_wait(self) -> bool:
        """A room answers, or joins, all at once. Its page shows an answer as given meanwhile."""
        return self.command.partition(" ")[0] in ("", "JOIN")


def tap(runtime: Runtime, visitor: Visitor, tapped: Tap) -> Input[bool]:
    """It comes to whether it was refused."""

    def arrive(unit: UnitOfWork) -> None:
        limits.count_a_newcomer(unit, visitor)
        if contacts.opted_out(unit.tx, guest):  # Unlike a text, a tap cannot be a machine's.
            contacts.opt_in(unit.tx, guest)

    guest = keys.digest(visitor.identity)
    # The body only tells one tap from another, and is never read as a keyword.
    body = f"tap {tapped.id}"
    message = Incoming(keys.digest(guest + body), visitor.identity, body, language=visitor.language)
    given = texts.as_input(runtime, NAME, message, partial(_read_tap, visitor, tapped), arrive)
    ahead = (*given.prefetch, *(() if given.table else limits.read_for_a_newcomer(visitor)))

    def work(unit: UnitOfWork) -> bool:
        refused = given.work(unit)
        if seat := unit.seat_of(visitor.identity):
            seat[1].buttons = True
        return refused

    return given._replace(work=work, prefetch=ahead)


def typed(runtime: Runtime, visitor: Visitor, body: str, ask: int | None, form: str) -> None:
    """A text from the plain page. Its form may give its own id, and the last Ask that it showed."""

    def arrive(unit: UnitOfWork) -> None:
        limits.count_a_newcomer(unit, visitor)
        if not seen.has(unit.tx, guest, request, unit.now):
            echo = inbox.InboxMessage(runtime.token(), body, unit.now, sent=True)
            inbox.add(unit.tx, guest, echo, keys.TABLE_LIFE)
            changes.announce(unit.tx, guest)

    guest, body = keys.digest(visitor.identity), body[: texts.LONGEST_BODY]
    request = keys.digest(f"{guest} {form or runtime.token()} {body}")
    # No carrier hears a page, so its reading decides whether "End" is an answer or a way out.
    heard = request if recognise(body) == "stop" else body
    message = Incoming(request, visitor.identity, heard, language=visitor.language)
    texts.receive(runtime, NAME, message, partial(_read_text, visitor, ask, body), arrive)


def shown(runtime: Runtime, identity: str, ask: int) -> Input[None]:
    """The page has shown this Ask, which starts its player's clock."""

    def work(unit: UnitOfWork) -> None:
        if seat := unit.seat_of(identity):
            table, player = seat[0].table, seat[1]
            before = fair_window.own_close(table, player) or 0.0
            _receipt(*seat, ask)
            if abs((fair_window.own_close(table, player) or 0.0) - before) > NOTICEABLE:
                changes.announce(unit.tx, changes.seat(keys.digest(identity)))

    return input_for(runtime, identity, work)


def looked(runtime: Runtime, identity: str, *, plainly: bool = False) -> None:
    """Its player has loaded the page, or come back to it, and so is not away.

    The plain page is also given a welcome and the open phase, if only a controller has shown them.
    """

    def work(unit: UnitOfWork) -> None:
        if (seat := unit.seat_of(identity)) is None:
            return
        context, player = seat
        if player.away:
            step(context, player, c.Wave())
        if plainly and player.buttons:
            player.buttons = False
            if not player.greeted:
                context.tell(e.Joined(player.id, belated=True))
            if context.table.wait and not context.table.paused:
                context.tell(e.PhaseOpened((player.id,)))

    commit_for(runtime, identity, work)


def drafted(runtime: Runtime, identity: str, draft: Tap) -> Input[None]:
    """The page holds this answer, which its player has yet to send."""

    def work(unit: UnitOfWork) -> None:
        if seat := unit.seat_of(identity):
            words = draft.words[: texts.LONGEST_BODY]
            drafts.keep(*seat, c.Answer(draft.ask, draft.picks, words))

    return input_for(runtime, identity, work)


def read_button(line: str, seat: tuple[StepContext, Player] | None) -> c.Command:
    situation = seated.situation_of(*seat) if seat else Situation()
    return buttons.read(line[: texts.LONGEST_BODY], situation)


def is_unshown(table: Table, player: Player) -> bool:
    clock = table.wait.clocks.get(player.id) if table.wait else None
    return clock is not None and clock.state in ON_ITS_WAY


def _read_tap(visitor: Visitor, tapped: Tap, unit: UnitOfWork, *_: object) -> c.Command:
    changes.announce(unit.tx, changes.seat(keys.digest(visitor.identity)))
    seat = unit.seat_of(visitor.identity)
    if not tapped.command:
        if seat:
            _receipt(*seat, tapped.ask)  # The page's own may still be on its way.
        return c.Answer(tapped.ask, tapped.picks, tapped.words[: texts.LONGEST_BODY])
    command = read_button(tapped.command, seat)
    if seat and isinstance(command, MOMENTARY) and tapped.ask != seat[0].table.asks:
        return c.Wave()
    return limits.checked(unit, visitor, command)


def _read_text(
    visitor: Visitor, ask: int | None, body: str, unit: UnitOfWork, sender: Address, _: str
) -> c.Command:
    command, seat = texts.read(unit, sender, body), unit.seat_of(visitor.identity)
    wait = seat[0].table.wait if seat else None
    if seat:
        seat[1].buttons = False
    if command == c.Leave("stopped") or recognise(body) == "stop":
        writing = seat and is_short(seat[0].ask) and seat[1].seat in seat[0].ask.seats
        command = c.Answer(wait.id, words=body) if wait and writing else c.Leave("stopped")
    if seat and wait and isinstance(command, c.Answer) and wait.on_screen:
        _receipt(*seat, wait.id)
    elif seat and wait and isinstance(command, c.Answer):
        stale = is_unshown(seat[0].table, seat[1]) if ask is None else ask != wait.id
        if stale and (command.words or repeats.was_asked_before(seat[0].table, seat[1])):
            return replace(command, ask=0)
        _receipt(*seat, wait.id)  # They have it from the page, the screen or the quizmaster.
        return replace(command, ask=wait.id)
    return limits.checked(unit, visitor, command)


def _receipt(context: StepContext, player: Player, ask: int) -> None:
    wait = context.table.wait
    if wait is not None and wait.id == ask and is_unshown(context.table, player):
        report(context, player, r.Delivered(ask))
