"""A table that several processes write: they take turns, and a worker never outstays its leases."""

from dataclasses import replace

import pytest

from phonegame.channels.base import Incoming
from phonegame.core import commands as c
from phonegame.service import batches
from phonegame.service.batches import Contended, commit
from phonegame.service.delivery.dispatcher import Dispatcher
from phonegame.service.inbound import texts
from phonegame.service.unit_of_work import UnitOfWork
from phonegame.store import keys, outbox, tables
from phonegame.table.step import step
from testkit.twilio import Conditions, Delay
from tests.delivery import TWILIO, lobby, questions


@pytest.fixture
def naps(monkeypatch):
    """The longest that each wait could have been. None takes any time."""
    naps = []
    monkeypatch.setattr(batches.random, "uniform", lambda _, most: naps.append(most) or 0)
    return naps


def test_a_commit_is_tried_until_its_patience_runs_out(party, monkeypatch, naps):
    monkeypatch.setattr(UnitOfWork, "commit", lambda _: len(naps) == 8)
    assert commit(party.runtime, lambda _: len(naps)) == 8
    monkeypatch.setattr(UnitOfWork, "commit", lambda _: False)
    with pytest.raises(Contended):
        commit(party.runtime, lambda _: None, patience=0)


def test_a_reveal_counts_an_answer_that_got_in_first_and_then_has_its_turn(party, redis):
    host, bo, cy, _ = party.game("QUIZ", 4)
    rival, tries = replace(party.runtime), []

    def lock(unit):
        step(*unit.seat_of(host.number), c.Lock(True))

    def reveal(unit):
        tries.append(len(unit.context(party.code).table.wait.replies))
        if len(tries) == 1:
            texts.receive(rival, TWILIO, Incoming("SM1", bo.number, "A"))
        else:
            with pytest.raises(Contended):
                commit(rival, lock, table=party.code, patience=0)
        step(*unit.seat_of(host.number), c.Reveal())

    commit(party.runtime, reveal, table=party.code)
    party.wait()
    assert tries == [0, 1]
    assert "You said" in bo.read()
    assert "You said" not in cy.read()
    assert not party.table.locked
    assert not redis.exists(keys.turn(party.code))


def test_the_turn_of_a_process_that_died_lapses(party, redis, monkeypatch):
    _, bo, *_ = party.game("QUIZ", 4)
    monkeypatch.setattr(tables, "LONGEST_TURN_MS", 50)
    assert tables.take_turn(redis, party.code)
    bo.text("A")
    assert len(party.table.wait.replies) == 1


def test_two_workers_send_nothing_twice_for_a_table_that_cannot_be_written(
    party, monkeypatch, naps
):
    ann, bo, cy = lobby(party)
    party.standin.conditions = Conditions(api_latency=0.5, receipt_delay=Delay(60))
    party.run(ann.phone.text("GO"))
    second = Dispatcher(party.runtime)
    with monkeypatch.context() as patch:
        patch.setattr(UnitOfWork, "commit", lambda _: False)
        until = party.runtime.now() + 1.5 * outbox.LEASE
        while party.runtime.now() < until:
            party.run(second.turn(0.25))
    assert not naps
    party.run(second.turn(0.25))
    party.wait(0.1)
    assert [len(questions(guest)) for guest in (bo, cy)] == [1, 1]
    assert {clock.state for clock in party.table.wait.clocks.values()} == {"sent"}
