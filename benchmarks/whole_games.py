"""Whole games of six simulated guests, lobby and ending included, and what the carrier counted.

A game is played once however many figures need it. The same seed gives the same counts anywhere.
"""

import asyncio
from functools import cache, partial
from random import Random
from typing import Literal, NamedTuple

from phonegame.core.ask import Choice, Writing, label
from phonegame.core.language import SOURCE
from phonegame.games import all_games
from phonegame.simulator import guests, party
from phonegame.simulator.twilio.records import Totals
from phonegame.table.step_context import StepContext
from phonegame.table.tokens import screen_token
from testkit.rig import Rig
from testkit.virtual import on_rig, scratch_redis

PLAYERS, SEEDS = 6, 3

Way = Literal["text", "screen", "TEXTS ALL", "call"]
_SETUP = {"screen": ("TV", "SET TEXTS FEW"), "TEXTS ALL": ("SET TEXTS ALL",)}


class Played(NamedTuple):
    result: party.Result
    totals: Totals

    @property
    def turns(self) -> int:
        return self.result.players * self.result.rounds


def games(game: str, way: Way = "text", language: str = SOURCE, seeds: int = SEEDS) -> list[Played]:
    return [_game(game, way, language, seed) for seed in range(seeds)]


@cache
def _game(game: str, way: Way, language: str, seed: int) -> Played:
    with scratch_redis() as redis:
        return on_rig(redis, seed, partial(_play, game, way, seed), language=language)


async def _play(game: str, way: Way, seed: int, rig: Rig) -> Played:
    screen = asyncio.create_task(_watch(rig, seed)) if way == "screen" else None
    players = min(PLAYERS, all_games()[game].max_seats)
    callers = players if way == "call" else 0
    result = await party.play(rig, game, players, callers, seed, _SETUP.get(way, ()))
    if screen:
        screen.cancel()
    if not result.finished:
        raise RuntimeError(f"{game} by {way} did not finish with seed {seed}.")
    return Played(result, rig.standin.totals)


async def _watch(rig: Rig, seed: int) -> None:
    """Keep a screen open, and have the room answer each question that it shows."""
    browser, chance, answered = rig.app.test_client(), Random(seed), 0
    while True:
        await asyncio.sleep(2)
        table = rig.table(rig.code_of(guests.number(0)))
        assert table is not None
        browser.get(f"/tv/{screen_token(table)}/frame")
        rig.nudge()
        if table.wait and table.wait.id != answered:
            answered = table.wait.id
            ask = StepContext(table, rig.runtime.decks, rig.runtime.now()).ask
            for player in table.people:
                if isinstance(ask, Choice) and player.seat in ask.items:
                    key = chance.choice(ask.items[player.seat]).key
                    await rig.standin.phone(player.phone).text(label(ask.style, key))
                elif isinstance(ask, Writing) and table.wait.on_screen and player.seat in ask.seats:
                    await rig.standin.phone(player.phone).text(guests.any_line(chance))
