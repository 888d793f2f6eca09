"""What each game's dearest change of phase, such as a reveal, costs at a table and in a room.

Simulated guests play the first few rounds by text, and then by call. The figure is the processor
time of the commit, with its texts or its callers' news worded; and of drawing every controller
afresh from that same table. Those beyond a game's seats are its audience.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

from phonegame.cli.startup import calm_the_collector
from phonegame.games import all_games
from phonegame.service.browser.controllers import Controllers
from phonegame.service.browser.limits import Visitor
from phonegame.service.table_queues import TableQueue
from phonegame.simulator import party
from phonegame.store import tables
from phonegame.table.state import Table
from testkit.rig import Rig
from testkit.virtual import on_rig, scratch_redis

SIZES, ROUNDS = (6, 60), 3


class _Cost(NamedTuple):
    commit: float
    pages: float


def run() -> Iterator[str]:
    calm_the_collector()
    with scratch_redis() as redis:
        for game in (name for name, game in all_games().items() if not game.solitaire):
            figures = []
            for size in SIZES:
                texted, called = (
                    on_rig(redis, size, partial(_play, game, size, callers))
                    for callers in (0, size - 1)
                )
                figures.append(
                    f"{size}: texts {texted.commit:.1f}, calls {called.commit:.1f}, "
                    f"pages {texted.pages:.1f} ms"
                )
            yield f"{game} for " + "; for ".join(figures)


async def _play(game: str, size: int, callers: int, rig: Rig) -> _Cost:
    """Each round's dearest, at the median, since the first also loads what the game needs."""
    rounds: dict[int, list[_Cost]] = {}
    join, asks = TableQueue.join, 0

    def timed(queue: TableQueue[Any], inputs: Any, run: Callable[[Any], None]) -> None:
        nonlocal asks
        commit = _milliseconds(partial(join, queue, inputs, run))
        for table in tables.every(rig.runtime.redis, rig.runtime.now()):
            if table.match.round > ROUNDS:
                playing.cancel()
            elif table.match.round and table.asks != asks:
                cost = _Cost(commit, _milliseconds(partial(_draw_all, rig, table)))
                rounds.setdefault(table.match.round, []).append(cost)
            asks = table.asks

    with patch.object(TableQueue, "join", timed):
        playing = asyncio.create_task(party.play(rig, game, size, callers))
        await asyncio.wait([playing])
    dearest = ([max(each) for each in zip(*costs, strict=True)] for costs in rounds.values())
    return _Cost(*map(median, zip(*dearest, strict=True)))


def _draw_all(rig: Rig, table: Table) -> None:
    controllers = Controllers(rig.runtime)
    for player in table.people:
        controllers.feed(Visitor(player.phone, "", ""))(True)


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return 1000 * (time.thread_time() - began)
