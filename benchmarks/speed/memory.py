"""All that Redis holds for a six-player TRIVIA table that has played for an hour.

The hour passes on a virtual clock, so no key has expired: in real time there would be less.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.speed.crowd import CARRIER, THINKING
from phonegame.simulator import guests
from phonegame.store import keys
from testkit.rig import Rig
from testkit.virtual import on_rig, scratch_redis

_KINDS = {
    keys.seen(""): "seen marks",
    keys.records(""): "results",
    keys.recent_mail(""): "copies of texts",
    keys.deck(""): "the deck",
}


def run() -> Iterator[str]:
    with scratch_redis() as redis:
        answers = on_rig(redis, 0, _play_for_an_hour, CARRIER)
        sizes = Counter[str]()
        for key in map(bytes.decode, redis.scan_iter()):
            kind = next((kind for start, kind in _KINDS.items() if key.startswith(start)), "state")
            sizes[kind] += redis.memory_usage(key, samples=0) or 0
    deck = sizes.pop("the deck")
    parts = ", ".join(f"{kind} {size / 1000:.1f}" for kind, size in sizes.most_common())
    yield f"After {answers:,} answers: {sizes.total() / 1000:.1f} kB (target 60): {parts}."
    yield f"All tables share one copy of their deck: {deck / 1000:.0f} kB."


async def _play_for_an_hour(rig: Rig) -> int:
    owner, *others = phones = [rig.standin.phone(guests.number(n)) for n in range(6)]
    chance, end = Random(0), rig.runtime.now() + keys.HOUR
    await owner.text("NEW TRIVIA Ann")
    for n, phone in enumerate(others, 1):
        await phone.text(f"{rig.code_of(owner.number)} {guests.name(n)}")
    await owner.text("GO")
    while True:
        await asyncio.gather(*(guests.text_along(p, chance, think=THINKING) for p in phones))
        if rig.runtime.now() >= end:
            return rig.standin.totals.texts_in
        await owner.text("AGAIN")
