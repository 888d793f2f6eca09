"""The moments at which a text is sent. Ann owns the table, and Bo, Cy and Di are her guests.

The question's options are Keep them, Toss them, Frame them and Mail them to Mexico. A hand of cards
begins with HAND.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path

from phonegame.simulator import guests
from phonegame.store import tables
from phonegame.store.transaction import Transaction
from phonegame.table.state import Table
from phonegame.table.step_context import StepContext
from testkit.rig import Rig

DECKS = Path(__file__).parent / "decks"
HAND = ("a damp sock", "my landlord", "toe shoes", "a haunted printer", "lukewarm soup")
ANN, BO, CY, DI, STRANGER = map(guests.number, range(5))
MOMENT = 0.001  # So short that hundreds of texts fit inside one question's time.

# Makes the second database a copy of the first.
_COPY_ALL = """
redis.call('SELECT', ARGV[2])
redis.call('FLUSHDB')
redis.call('SELECT', ARGV[1])
for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('COPY', key, key, 'DB', ARGV[2]) end
"""


class Scene:
    """A table, and the phone whose text is being tried."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.code, self.sender = rig, "", ANN

    @property
    def table(self) -> Table:
        table = self.rig.table(self.code)
        assert table is not None
        return table

    @property
    def context(self) -> StepContext:
        return StepContext(self.table, self.rig.runtime.decks, self.rig.runtime.now())

    async def text(self, number: str, *bodies: str) -> str:
        """Returns all that we send this phone in the next moment."""
        phone = self.rig.standin.phone(number)
        before = len(phone.inbox)
        for body in bodies:
            await phone.text(body)
            await asyncio.sleep(MOMENT)
        return "\n".join(text.body for text in list(phone.inbox)[before:] if not text.automatic)

    def asked(self) -> list[str]:
        context = self.context
        return [player.phone for player in context.asked(context.ask)]


async def reach(rig: Rig, state: str) -> Scene:
    scene, (kind, _, role) = Scene(rig), state.partition("-")
    await scene.text(ANN, f"NEW {kind.upper() if kind in ('czar', 'hill') else 'TRIVIA'} Ann")
    scene.code = rig.code_of(ANN)
    for number, name in ((BO, "" if kind == "noname" else "Bo"), (CY, "Cy"), (DI, "Di")):
        await scene.text(number, f"{scene.code} {name}")
    scene.sender = STRANGER if kind == "cold" else ANN if role == "owner" else BO
    if kind in ("q", "paused", "over", "away"):
        await scene.text(ANN, "SET PACKS menus", "SET HOST Di", "GO")
        await scene.text(ANN, *{"paused": ["PAUSE"], "over": ["FINISH"]}.get(kind, []))
    if kind == "away":
        table = scene.table
        table.players[1].misses = 2
        _save(rig, table)
    if kind == "czar":
        await _czar(scene, role)
    if kind == "hill":
        await scene.text(ANN, "SET ARGUE TEXT", "SET HILL Ann", "GO", "A")
    await asyncio.sleep(2)  # Time to read.
    return scene


def checkpoint(rig: Rig) -> Callable[[], None]:
    """A function that puts Redis and the phones back as they are now."""
    redis = rig.runtime.redis
    phones = map(rig.standin.phone, (ANN, BO, CY, DI, STRANGER))
    inboxes = [(phone, list(phone.inbox)) for phone in phones]
    redis.eval(_COPY_ALL, 0, 0, 1)

    def rewind() -> None:
        redis.eval(_COPY_ALL, 0, 1, 0)
        for phone, inbox in inboxes:
            phone.inbox[:], phone.opted_out = inbox, False

    return rewind


async def _czar(scene: Scene, role: str) -> None:
    await scene.text(ANN, "SET PACKS oddments", "SET HAND 5", "GO")
    table, cards = scene.table, scene.context.board.deck.answers
    players = scene.asked()
    scene.sender = next(number for number in players if number != ANN)
    player = table.with_phone(scene.sender)
    seat = next(seat for seat in table.match.seats if player and seat.id == player.seat)
    seat.hand = {number: cards.index(card) for number, card in enumerate(HAND, 1)}
    _save(scene.rig, table)
    if role == "played":
        await scene.text(scene.sender, "3")
    if role == "judge":
        for number in players:
            await scene.text(number, "1")
        (scene.sender,) = scene.asked()


def _save(rig: Rig, table: Table) -> None:
    tx = Transaction(rig.runtime.redis)
    tables.save(tx, table, rig.runtime.now())
    assert tx.commit()
