"""Inputs that wait in a table's queue share one commit, and each gets its own outcome."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

import pytest

from phonegame.channels.base import Incoming
from phonegame.core.ask import Pick
from phonegame.service import table_queues
from phonegame.service.batches import commit, commit_each, hand_in
from phonegame.service.browser import limits, taps
from phonegame.service.inbound import texts
from phonegame.service.table_queues import FULL_BATCH, TableQueue
from phonegame.store import inbox, keys, records
from phonegame.store.transaction import Transaction
from phonegame.table import rounds
from phonegame.table.step import admit
from tests.delivery import TWILIO
from tests.visitors import table_of


@pytest.fixture
def commits(monkeypatch):
    made, real = [], Transaction.commit
    monkeypatch.setattr(Transaction, "commit", lambda *a: made.append(a[0]) or real(*a))
    return made


@pytest.fixture
def together(party, eventually, commits):
    """Runs each of these on a thread, so that they all wait in the table's queue, in order."""

    def run(*requests):
        queue, go_on = party.runtime.queues.of(party.code), threading.Event()
        holding = threading.Event()
        with ThreadPoolExecutor(len(requests) + 1) as threads:
            threads.submit(TableQueue.join, queue, [], lambda _: holding.set() or go_on.wait(60))
            assert holding.wait(60)
            outcomes = []
            for request in requests:
                outcomes.append(threads.submit(request))
                eventually(lambda: len(queue) == len(outcomes))
            commits.clear()
            go_on.set()
        return outcomes

    return run


def text(party, guest, body, sid=""):
    message = Incoming(sid or f"SM{body}", guest.number, body)
    return partial(texts.receive, party.runtime, TWILIO, message)


def test_a_rush_of_answers_is_one_commit_and_one_look_at_the_roster(
    party, together, commits, monkeypatch
):
    _, *players = party.game("QUIZ", 7)
    settled, settle = [], rounds.settle
    monkeypatch.setattr(rounds, "settle", lambda context: settled.append(1) or settle(context))
    together(*(text(party, guest, "A") for guest in reversed(players[1:])))
    assert (len(commits), len(settled)) == (1, 1)
    order = [party.table.player(player).phone for player in party.table.wait.replies]
    assert order == [guest.number for guest in reversed(players[1:])]


def test_the_question_closes_even_if_the_batch_ends_with_something_else(party, together):
    _, *players = party.game("QUIZ", 4)
    idle = partial(commit, party.runtime, lambda _: None, table=party.code)
    together(*(text(party, guest, "A") for guest in players), idle)
    party.wait()
    assert [guest.read().count("You said") for guest in players] == [1, 1, 1]


def test_a_webhook_and_its_repeat_in_one_batch_are_acted_on_once(party, together, commits):
    _, bo, _ = party.game("QUIZ", 3)
    bo.read()
    together(text(party, bo, "SCORE"), text(party, bo, "SCORE"))
    assert len(commits) == 1
    party.wait()
    assert bo.read().count("Cy 0") == 1


def test_an_input_that_fails_changes_nothing_and_takes_no_other_with_it(party, together):
    _, bo, cy, _ = party.game("QUIZ", 4)

    def broken(unit):
        unit.context(party.code).table.locked = True
        raise ZeroDivisionError

    failing = partial(commit, party.runtime, broken, table=party.code)
    outcomes = together(text(party, bo, "A"), failing, text(party, cy, "B"))
    assert [type(each.exception()) for each in outcomes].count(ZeroDivisionError) == 1
    assert outcomes[1].exception()
    assert (len(party.table.wait.replies), party.table.locked) == (2, False)


def test_forget_reaches_what_was_written_earlier_in_its_batch(party, together, redis):
    host, bo, cy = party.game("QUIZ", 3)
    for command in ("REVEAL", "NEXT"):
        host.text(command)
    said = (text(party, bo, "Zanzibar"), text(party, cy, "Istanbul"), text(party, host, "REVEAL"))
    together(*said, text(party, bo, "FORGET"))
    queued = [item for key in redis.keys(keys.mail("*")) for item in redis.lrange(key, 0, -1)]
    assert b"Istanbul" in b"".join(queued)
    assert b"Zanzibar" not in b"".join(queued)
    assert "Zanzibar" not in repr(records.load(redis, party.code))


def test_inputs_that_overlap_are_gathered_until_a_batch_is_full_and_lone_ones_never_wait():
    queue, batches = TableQueue(), []
    queue.gather_for = queue.lull = 600
    with ThreadPoolExecutor(FULL_BATCH) as threads:

        def run(batch):
            batches.append(batch)
            if batch == ["overlapped"]:
                threads.submit(queue.join, [0], run)
                while not len(queue):
                    time.sleep(0.001)

        for lone in ("one", "two", "overlapped"):
            queue.join([lone], run)
        for n in range(1, FULL_BATCH):
            threads.submit(queue.join, [n], run)
    assert [len(batch) for batch in batches] == [1, 1, 1, FULL_BATCH]


def test_unhurried_inputs_wait_for_each_other_until_there_are_enough_or_one_is_hurried(eventually):
    queue, batches = TableQueue(), []
    queue.rest_for, queue.enough = 600, 3
    queue.leave("lone", batches.append)
    eventually(lambda: batches and queue.busy_since is None)
    for each in "abc":
        queue.leave(each, batches.append)
    eventually(lambda: len(batches) == 2)
    queue.leave("answer", batches.append)
    queue.join(["reveal"], batches.append)
    assert batches == [["lone"], ["a", "b", "c"], ["answer", "reveal"]]


def test_one_who_sends_each_input_on_the_last_ones_reply_is_not_kept_waiting_again(monkeypatch):
    monkeypatch.setattr(table_queues, "AS_IT_BEGINS", 0.999)
    monkeypatch.setattr(table_queues, "RESTLESS_FOR", 600)
    queue, done = TableQueue(), SimpleQueue()
    queue.rest_for = 0.2

    def run(batch):
        if batch == [0]:
            queue.leave(1, run)
        else:
            queue.rest_for = 600
            done.put(batch)

    queue.leave(0, run)
    assert done.get(timeout=60) == [1]
    queue.leave(2, run)
    assert done.get(timeout=60) == [2]


def test_time_spent_in_the_queue_costs_no_speed_points(open_party, eventually):
    party = open_party(browser=True)
    setup = ["SET SPEED ON", "SET TIME 20", "GO"]
    _, bo, cy, _ = table_of(party, "QUIZ", "Ann", "Bo", "Cy", "Di", setup=setup)
    ask, queue = bo.frame["ask"], party.runtime.queues.of(party.code)
    for guest in (bo, cy):
        guest.post("/play/shown", json=ask)
    party.wait(15)
    bo.tap(picks=[[1]])
    queue.rest_for = 600
    commit(party.runtime, lambda _: None, table=party.code)
    visitor = limits.Visitor(party.table.players[2].phone, "127.0.0.1", "")
    tap = partial(taps.tap, party.runtime, visitor, taps.Tap("late", ask, picks=(Pick(1),)))
    outcome = hand_in(party.runtime, tap, party.code)
    party.wait(3)
    commit(party.runtime, lambda _: None, table=party.code)
    first, second = party.table.wait.replies.values()
    assert (outcome.result(), 0 < first.late < 1) == (False, True)
    assert second.late == pytest.approx(first.late, abs=0.005)  # The wait would add 0.15.


def test_browsers_that_join_a_crowd_together_are_each_welcomed_and_the_owner_hears_once(
    open_party, redis
):
    party = open_party(browser=True)
    (host,) = party.lobby("QUIZ", 1)
    guests = [f"web:{n}" for n in range(60)]

    def join(guest, unit):
        admit(
            unit.context(party.code), guest, f"Guest {guest[4:]}", channel="browser", language="en"
        )

    commit_each(party.runtime, [partial(join, guest) for guest in guests[:40]], table=party.code)
    party.wait(5)
    host.read()
    commit_each(party.runtime, [partial(join, guest) for guest in guests[40:]], table=party.code)
    party.wait(5)
    assert host.read().count(" is in!") == 1
    for guest in guests:
        (welcome,) = inbox.entries(redis, keys.digest(guest))
        assert f"Guest {guest[4:]}" in welcome.body
