"""Silence that may be our fault costs nothing, and silence that is not still does."""

from unittest.mock import Mock

import pytest
import redis

from phonegame.ops import heartbeat
from phonegame.service import apologies
from phonegame.service.batches import commit
from phonegame.service.inbound import texts
from phonegame.service.outages import RedisWatch
from testkit.twilio import Conditions, Delay
from tests.delivery import lobby, questions
from tests.visitors import table_of

DEAD_TUNNEL = Conditions(bad_gateway=1)


def until_it_pauses(party):
    party.until(lambda: party.table.paused)
    return sorted(party.scores.values())


@pytest.mark.parametrize("receipts", [Conditions(), Conditions(no_receipts=1)])
@pytest.mark.parametrize("moment", ["before the question arrives", "after"])
def test_a_dead_tunnel_costs_nobody_a_point(party, receipts, moment):
    party.standin.conditions = receipts
    ann, bo, _ = lobby(party)
    party.run(ann.phone.text("GO"))
    if moment == "after":
        party.wait(2)
    party.standin.conditions = DEAD_TUNNEL
    assert until_it_pauses(party) == [10, 10, 10]
    assert ("you get that point back" in bo.read()) == (moment == "after")


@pytest.mark.parametrize(
    "conditions",
    [Conditions(), Conditions(no_receipts=1), Conditions(receipt_delay=Delay(10_000))],
    ids=["receipts", "only word of leaving", "no news ever"],
)
def test_a_silent_room_loses_its_points_by_the_rules(party, conditions):
    party.standin.conditions = conditions
    lobby(party)[0].text("GO")
    assert until_it_pauses(party) == [8, 9, 9]


@pytest.mark.parametrize("dead", [True, False])
def test_a_last_point_cannot_be_given_back_so_a_silent_channel_is_asked_again(party, dead):
    def down_to_one_point(unit):
        for seat in unit.context(party.code).table.match.seats:
            seat.score, seat.silent = 1, False

    ann, bo, _ = lobby(party)
    ann.text("GO")
    commit(party.runtime, down_to_one_point)
    party.wait(2)
    if dead:
        party.standin.conditions = DEAD_TUNNEL
    party.next_phase()
    assert len(questions(bo)) == 2
    assert (party.table.stage, party.scores["Bo"]) == (("playing", 1) if dead else ("over", 0))


def test_a_point_lost_before_the_tunnel_died_stays_lost(party):
    lobby(party)[0].text("GO")
    party.next_phase()
    party.wait(1)
    party.standin.conditions = DEAD_TUNNEL
    assert until_it_pauses(party) == [9, 9, 10]


def test_a_question_that_an_outage_touched_is_put_again_to_the_silent_alone(party):
    ann, bo, cy = lobby(party)
    ann.text("GO")
    ask = party.table.wait.id
    bo.text("A")
    RedisWatch(party.runtime, lost=True).record()
    party.until(lambda: len(questions(cy)) == 2)
    assert "please answer again" in cy.last
    assert len(questions(bo)) == 1
    assert party.table.wait.id == ask
    party.wait(3)
    cy.text("A")
    assert len(party.table.last_replies) == 2


def test_it_waits_for_the_outage_to_end_and_is_put_again_only_once(party):
    ann, bo, _ = lobby(party)
    heartbeat.beat(party.runtime, "web:1")
    ann.text("GO")
    ask = party.table.asks
    party.wait(60)
    assert len(questions(bo)) == 1
    while party.table.asks == ask:
        heartbeat.beat(party.runtime, "web:1")
        party.wait(1)
    assert len(questions(bo)) == 2
    assert set(party.scores.values()) == {10}


def test_a_browser_and_a_caller_are_asked_again_too(open_party):
    party = open_party(browser=True)
    ann, bo = table_of(party, "TRIVIA", "Ann", "Bo", setup=["SET HOST Ann"])
    caller = party.call_in()
    ann.tap("GO")
    assert bo.messages
    RedisWatch(party.runtime, lost=True).record()
    caller.hear("please answer again")
    assert "please answer again" in bo.messages[-1]


@pytest.mark.parametrize("retried", [False, True])
def test_where_no_clock_runs_the_sender_is_told_unless_a_retry_got_in(party, monkeypatch, retried):
    ann, stranger = party.guest(), party.guest()
    ann.text("NEW SOLO")
    party.wait(5)
    with monkeypatch.context() as patch:
        patch.setattr(texts, "receive", Mock(side_effect=redis.ConnectionError))
        assert [party.run(guest.phone.text("A")) for guest in (ann, stranger)] == [503, 503]
    if retried:
        ann.text("A")
    party.wait(apologies.RETRIED_WITHIN)
    for _ in range(2):
        apologies.send(party.runtime)
    party.wait()
    assert ann.read().count("Please send it again") == (0 if retried else 1)
    assert not stranger.read()
