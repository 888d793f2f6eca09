"""Limits on browsers. Anyone can make up a cookie, so they go by what it is harder to change.

A whole room may share one address, behind a tunnel. So that one guest there cannot lock the others
out, those who scan a table's QR code are counted apart, and its code is no guess from them.
"""

from hmac import compare_digest
from typing import Literal, NamedTuple

from msgspec.structs import replace

from phonegame.core import commands as c
from phonegame.core.refusal import Refusal, Why
from phonegame.service.inbound import membership, moving, rate_limits
from phonegame.service.inbound.rate_limits import Ignored, Limits
from phonegame.service.unit_of_work import UnitOfWork
from phonegame.store import keys
from phonegame.table import roster
from phonegame.table.state import Table

PLAYERS_ON_A_DEVICE = 6

# What an address stands for: one phone on the party's Wi-Fi, any number, or our own computer.
Source = Literal["device", "network", "host"]


class Visitor(NamedTuple):
    """A browser, and all that its request tells of where it is."""

    identity: str
    address: str
    language: str  # The one that the browser prefers, of those that we have; or nothing.
    source: Source = "network"
    make: str = ""  # What the browser calls itself, which its private tabs do too.
    invitation: str = ""  # The code and the key of the QR code that it last scanned.

    @property
    def origin(self) -> str:
        return self.address if self.source == "device" else f"{self.address} {self.make}"

    @property
    def by_address(self) -> str:
        """The name that it is counted under."""
        return f"address {self.address}"

    @property
    def by_invitation(self) -> str:
        return f"invited {self.origin}"


class TooManyNewcomers(Exception):
    """This address has brought more new browsers in an hour than any room holds."""


def read_for_a_newcomer(visitor: Visitor) -> list[str]:
    """The keys, to be fetched ahead."""
    return [keys.limits(keys.digest(name)) for name in (visitor.by_address, visitor.by_invitation)]


def count_a_newcomer(unit: UnitOfWork, visitor: Visitor) -> None:
    if unit.tx.glance(keys.limits(keys.digest(visitor.identity))) is not None:
        return
    invited = _is_invited(unit, visitor, visitor.invitation.partition("-")[0])
    used = _limits(unit, visitor.by_invitation if invited else visitor.by_address)
    try:
        used.use(rate_limits.NEW_BROWSERS)
    except (Refusal, Ignored):
        raise TooManyNewcomers from None
    used.save()


def checked(unit: UnitOfWork, visitor: Visitor, command: c.Command) -> c.Command:
    """The command, or the reason why it is not taken."""
    if isinstance(command, c.Tv) and command.code:
        right = unit.tx.glance(keys.pairing(command.code)) is not None
        return command if _may_guess(unit, visitor, right=right) else c.Unclear(Why.TOO_MANY_CODES)
    if isinstance(command, c.TakeSeat):
        right = moving.seat_for(unit, command.code) is not None
        return command if _may_guess(unit, visitor, right=right) else c.Unclear(Why.TOO_MANY_CODES)
    if not isinstance(command, c.Join):
        return command
    right = membership.is_in_use(unit, command.code)
    if not (_is_invited(unit, visitor, command.code) or _may_guess(unit, visitor, right=right)):
        return c.Unclear(Why.TOO_MANY_CODES)
    if (context := unit.context(command.code)) is None:
        return command
    table = context.table
    origin = roster.digest(table, visitor.origin)
    if table.with_phone(visitor.identity) is None and (why := _no_room(table, visitor, origin)):
        return c.Unclear(why)
    return replace(command, origin=origin)


def _no_room(table: Table, visitor: Visitor, origin: str) -> Why | None:
    """A device has a few places, until it is kicked. A network has half the table."""
    alike = [player for player in table.players if player.origin == origin]
    if visitor.source == "device":
        if any(player.kicked for player in alike):
            return Why.KICKED
        return Why.TOO_MANY_FROM_HERE if len(alike) >= PLAYERS_ON_A_DEVICE else None
    seats = table.game.max_seats + 1 if visitor.source == "host" else 0
    most = max(roster.most_present(table) // 2, seats)
    return Why.TOO_MANY_FROM_HERE if sum(not each.kicked for each in alike) >= most else None


def _may_guess(unit: UnitOfWork, visitor: Visitor, *, right: bool) -> bool:
    """Wrong codes count against the address too, or a new cookie would buy more guesses."""
    used = _limits(unit, visitor.by_address)
    try:
        (used.check if right else used.use)(rate_limits.SHARED_WRONG_CODES)
    except (Refusal, Ignored):  # Each is told, since they may be different guests.
        return False
    if not right:
        used.save()
    return True


def _is_invited(unit: UnitOfWork, visitor: Visitor, code: str) -> bool:
    context = unit.context(code) if code and visitor.invitation.startswith(f"{code}-") else None
    key = context.table.invitation if context else ""
    return bool(key) and compare_digest(visitor.invitation.encode(), f"{code}-{key}".encode())


def _limits(unit: UnitOfWork, name: str) -> Limits:
    return Limits(unit.tx, keys.digest(name), unit.now)
