"""Waiting pages, on the loop that serves them."""

import asyncio
import math
import time

import pytest
import uvloop
from starlette.requests import Request

from phonegame.core.feed import Snapshot
from phonegame.store import changes
from phonegame.store.transaction import Transaction
from phonegame.web.live import Following
from phonegame.web.push import Push


@pytest.fixture
def follow(party):
    """What a long poll comes to. `meanwhile` runs after its first look, and before it waits."""

    async def poll(first, later, meanwhile):
        push = Push(party.runtime, asyncio.get_running_loop())
        request = Request({"type": "http"}, asyncio.Event().wait)
        steady = Following(lambda _: Snapshot(b"", ("other",)), Snapshot(b"", ("other",)), 0, "")
        other = asyncio.create_task(push.change(request, steady))
        while party.runtime.heard.last("any") == math.inf:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        following = Following(later, first, time.monotonic(), "")
        await meanwhile()
        try:
            return await asyncio.wait_for(push.change(request, following), 10)
        finally:
            push.close()
            await other

    return lambda first, later, meanwhile=lambda: asyncio.sleep(0): uvloop.run(
        poll(first, later, meanwhile)
    )


def test_a_change_between_the_first_look_and_the_wait_is_not_missed(party, follow):
    async def change():
        tx, before = Transaction(party.runtime.redis), time.monotonic()
        changes.announce(tx, "1001")
        tx.commit()
        while party.runtime.heard.last("1001") < before:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    new = Snapshot(b"new", ("1001",))
    assert follow(Snapshot(b"old", ("1001",)), lambda _: new, change) == new


def test_a_page_that_changes_with_time_alone_is_drawn_again_even_if_that_has_passed(follow):
    new = Snapshot(b"new", ("1001",))
    assert follow(Snapshot(b"old", ("1001",), fresh_for=-1), lambda _: new) == new


def test_a_page_that_cannot_be_drawn_is_let_go_so_that_it_asks_again(follow, caplog):
    old = Snapshot(b"old", ("1001",), fresh_for=0)
    assert follow(old, lambda _: 1 / 0) == old
    assert "A page cannot be drawn" in caplog.text
