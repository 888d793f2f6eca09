"""Sends each text of a set in its state, through the whole product, and grades what it did."""

import csv
import statistics
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from redis import Redis

from phonegame.parse import auto_replies, seated, text
from phonegame.simulator import virtual_time
from testkit.plain_texts import grading, states
from testkit.rig import Rig

FOLDER = Path(__file__).parent
READINGS = 5


class Row(NamedTuple):
    state: str
    text: str
    meaning: str


class Result(NamedTuple):
    row: Row
    grade: grading.Grade
    what_happened: str
    seconds: float


def rows(name: str) -> list[Row]:
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as file:
        return [Row(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def try_texts(redis: Redis, texts: list[Row]) -> list[Result]:
    """Each state is reached once, and put back as it was after each of its texts."""

    async def at(state: str) -> list[Result]:
        results = []
        async with Rig(redis, deck_dir=states.DECKS) as rig:
            scene = await states.reach(rig, state)
            rewind = states.checkpoint(rig)
            for row in (row for row in texts if row.state == state):
                seconds = _time_to_read(scene, row.text)
                grade = await grading.grade(scene, row.text, row.meaning)
                results.append(Result(row, *grade, seconds))
                rewind()
        return results

    results = []
    for state in dict.fromkeys(row.state for row in texts):
        redis.flushall()
        results += virtual_time.run(at(state))
    return results


def _time_to_read(scene: states.Scene, body: str) -> float:
    """Processor time from the words and the table to a command: the median of a few readings."""
    context = scene.context
    player = context.table.with_phone(scene.sender)
    read = partial(seated.read, body, context, player) if player else partial(text.read, body)
    times = []
    for _ in range(READINGS):
        began = time.thread_time()
        if not auto_replies.is_automatic(body):
            read()
        times.append(time.thread_time() - began)
    return statistics.median(times)
