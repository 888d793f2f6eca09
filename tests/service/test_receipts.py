"""Each of Twilio's errors strikes a guest's first question, in the reply and then in a callback."""

import pytest

from phonegame.channels.base import Reference
from phonegame.channels.outcomes import LeftQueue
from phonegame.ops import health
from phonegame.service.delivery import receipts
from phonegame.store import keys, outbox
from testkit.twilio import Conditions, Delay
from tests.delivery import TWILIO, errors, letter, lobby, post, questions

either_way = pytest.mark.parametrize("in_callback", [False, True], ids=["reply", "callback"])
TO_OPERATOR = {
    30007: "deck check",
    **dict.fromkeys((21611, 30001), "queue"),
    **dict.fromkeys((21602, 21617), "bug"),
    **dict.fromkeys((30023, 63038), "daily cap"),
    21408: "geo permissions",
    21606: "TWILIO_PHONE_NUMBER",
    21608: "trial",
    30002: "suspended",
    30032: "toll-free",
    30034: "10DLC",
}


def strike(party, code, in_callback, times=1):
    ann, bo, cy = lobby(party)
    bo.phone.fail_next(code, in_callback=in_callback, times=times)
    party.run(ann.phone.text("GO"))
    party.wait()
    return ann, bo, cy


def strike_each(party, codes, in_callback):
    """One guest for each code, besides Ann, who hosts, and Bo, who has no trouble."""
    ann, _, *others = party.lobby("TRIVIA", len(codes) + 2, "SET HOST Ann")
    struck = dict(zip(codes, others, strict=True))
    party.wait(31)  # So that Ann's news of the lobby leaves room for more.
    for code, guest in struck.items():
        guest.phone.fail_next(code, in_callback=in_callback)
    party.run(ann.phone.text("GO"))
    party.wait()
    return ann, struck


def last_mail(party, guest):
    box, table = keys.digest(guest.number), party.table
    raw = party.runtime.redis.lindex(keys.recent_mail(box), 0).decode()
    mail = outbox.recent(party.runtime.redis, box, raw.split('"')[1])
    assert mail.ask == table.wait.id
    return mail


@either_way
def test_a_passing_error_is_retried_and_troubles_nobody(party, in_callback):
    ann, struck = strike_each(party, [20429, 30022, 30003, 30008], in_callback)
    assert not any(map(questions, struck.values()))
    party.wait(3)
    assert [len(questions(guest)) for guest in struck.values()] == [1] * 4
    assert "call in" not in ann.read()
    assert errors(party.runtime.redis) == dict.fromkeys(struck, 1)


def test_each_retry_waits_about_twice_as_long_as_the_last(party):
    _, bo, _ = strike(party, 20429, False, times=5)
    assert 7.75 <= party.until(lambda: questions(bo)) + 0.05 <= 9.6


@either_way
@pytest.mark.parametrize("code", [30003, 30008])
def test_an_unreachable_phone_gets_one_retry_and_the_owner_is_told_once(party, code, in_callback):
    ann, bo, _ = strike(party, code, in_callback, times=50)
    party.wait(10)
    assert len(bo.phone.faults) == 48
    party.next_phase()
    party.wait(12)
    assert ann.read().count("Bo's phone isn't getting our texts") == 1
    assert party.scores["Bo"] == 10


def test_a_busy_twilio_does_not_use_up_the_one_retry(party):
    ann, bo, _ = lobby(party)
    bo.phone.fail_next(20429, times=2)
    bo.phone.fail_next(30003, in_callback=True)
    ann.text("GO")
    party.wait(5)
    assert len(questions(bo)) == 1


@either_way
def test_a_phone_that_cannot_get_texts_is_sent_none_until_it_writes(party, in_callback):
    ann, struck = strike_each(party, [21211, 30005, 21614, 30006, 30004], in_callback)
    party.next_phase()
    told = ann.read()
    for guest in struck.values():
        assert f"{guest.name}'s phone can't get texts" in told
        assert (guest.read(), party.scores[guest.name]) == ("", 10)
        assert f"{guest.name} 10" in guest.text("SCORE")


@either_way
def test_a_text_that_cannot_go_is_never_resent_and_costs_no_point(party, caplog, in_callback):
    to_owner = {30007: "{}'s carrier blocked", 30450: "{}'s phone isn't getting"}
    ann, struck = strike_each(party, [30450, *TO_OPERATOR], in_callback)
    party.next_phase()
    told = ann.read()
    for code, guest in struck.items():
        assert to_owner.get(code, "can't text {} just").format(guest.name) in told, code
        assert (questions(guest), party.scores[guest.name]) == ([], 10), code
        assert "didn't get through" in guest.read(), code
    assert party.scores["Bo"] == 9
    alerts = health.health(party.runtime).alerts
    assert sorted(caplog.messages) == sorted(alerts)
    assert len(alerts) == len(TO_OPERATOR)
    for code, advice in TO_OPERATOR.items():
        assert any(advice in alert and str(code) in alert for alert in alerts), code


def test_the_operators_log_says_the_same_thing_only_once(party, caplog):
    party.standin.conditions = Conditions(trial=True)
    lobby(party)
    assert errors(party.runtime.redis)[572006] > 3
    assert caplog.messages == ["A trial account cannot run the game: upgrade it. (error 572006)"]


@either_way
def test_the_loop_guard_is_a_pause_of_30_seconds_that_costs_no_point(party, in_callback):
    _, bo, _ = strike(party, 14107, in_callback)
    ask = party.table.asks
    assert bo.text("SCORE") == ""
    party.wait(29.5)
    assert bo.read() == ""
    party.until(lambda: questions(bo), 7)
    party.wait(10)
    assert (party.table.asks, party.scores["Bo"]) == (ask, 10)


def test_a_pause_holds_mail_that_was_already_waiting(party):
    _, bo, _ = lobby(party)
    party.standin.conditions = Conditions(api_latency=1)
    bo.phone.fail_next(14107, in_callback=True)
    post(
        party.runtime.redis, *(letter(party.runtime.now(), f"No. {n}", bo.number) for n in range(4))
    )
    party.wait(29)
    assert bo.read() in ("", "No. 1")  # That one may have left before the callback came.
    party.wait(15)
    assert "No. 0" in bo.read()


@either_way
def test_21610_ends_all_texts_and_queued_ones_until_the_phone_opts_in(party, in_callback):
    ann, bo, _ = strike(party, 21610, in_callback)
    assert party.table.with_phone(bo.number).gone
    assert "Bo" in ann.read()
    post(party.runtime.redis, letter(party.runtime.now(), to=bo.number))
    assert bo.text("NEW") == ""
    assert "You're in, Bo" in bo.text("START")
    assert "table is open" in bo.text("NEW")


def test_through_a_messaging_service_an_opt_out_is_learned_from_the_callback(open_party):
    party = open_party(messaging_service_sid="MG" + "a" * 32)
    ann, bo, cy = lobby(party)
    bo.phone.opted_out = True
    ann.text("GO")
    assert party.table.with_phone(bo.number).gone
    assert cy.read()


def test_a_failure_reported_twice_is_retried_once(party):
    ann, bo, _ = lobby(party)
    party.standin.conditions = Conditions(duplicate_webhooks=1, receipt_delay=Delay(0.2, 2))
    bo.phone.fail_next(30003, in_callback=True)
    ann.text("GO")
    party.wait(10)
    assert len(questions(bo)) == 1


@pytest.mark.parametrize("late", ["callback", "reply"])
def test_late_news_that_a_text_left_does_not_start_the_clock_of_one_that_failed(party, late):
    _, bo, _ = strike(party, 14107, True)
    mail = last_mail(party, bo)
    if late == "callback":
        receipts.heard(party.runtime, TWILIO, Reference.of(mail), LeftQueue())
    else:
        receipts.accepted(party.runtime, TWILIO, [mail])
    assert party.table.wait.clocks[mail.player].state == "queued"


def test_a_callback_tells_the_table_what_a_sender_that_died_could_not(party):
    ann, bo, _ = lobby(party)
    party.standin.conditions = Conditions(rate_hang=1, hang_accepts=0)
    ann.text("GO")
    mail = last_mail(party, bo)
    outbox.settle(
        party.runtime.redis, TWILIO, party.runtime.now(), [outbox.Settled(mail.mailbox, mail.id)]
    )
    receipts.heard(party.runtime, TWILIO, Reference.of(mail), LeftQueue())
    assert party.table.wait.clocks[mail.player].state == "queued"  # On time, it is no news.
    party.wait(2)
    receipts.heard(party.runtime, TWILIO, Reference.of(mail), LeftQueue())
    assert party.table.wait.clocks[mail.player].state == "left"


def test_a_failure_is_retried_even_after_many_later_texts(party):
    bo = party.guest()
    party.standin.conditions = Conditions(receipt_delay=Delay(5))
    bo.phone.fail_next(30003, in_callback=True)
    post(party.runtime.redis, *(letter(party.runtime.now(), f"No. {n}") for n in range(10)))
    party.wait(10)
    assert bo.last == "No. 0"


def before_a_result(party):
    """Bo has answered, and Cy's answer will bring the result."""
    ann, bo, cy = lobby(party)
    ann.text("GO")
    bo.text("A")
    return ann, bo, cy


def test_a_results_bounce_goes_unseen_but_a_landline_shows_at_the_next_question(party):
    ann, _, cy = before_a_result(party)
    cy.phone.fail_next(30006, in_callback=True, times=2)
    cy.text("A")
    assert party.table.with_phone(cy.number).texts
    party.next_phase()
    party.wait()
    assert "Cy's phone can't get texts" in ann.read()


def test_so_does_the_bounce_of_a_question_that_its_reader_sits_out(party):
    ann, bo, cy = before_a_result(party)
    cy.text("A")
    bo.phone.fail_next(30006, in_callback=True, times=3)
    party.next_phase()  # Bo hosts.
    party.wait()
    assert len(bo.phone.faults) == 2
    assert party.table.with_phone(bo.number).texts
    score = party.scores["Bo"]
    party.until(lambda: "Bo's phone can't get texts" in ann.read())
    party.next_phase()
    assert party.scores["Bo"] == score


@pytest.mark.parametrize("taken", [0, 1])
def test_a_result_whose_request_hung_arrives_exactly_once(party, taken):
    _, bo, cy = before_a_result(party)
    party.standin.conditions = Conditions(rate_hang=1, hang_accepts=taken)
    cy.text("A")
    party.standin.conditions = Conditions()
    party.wait(12)
    assert bo.read().count("You said") == 1


def test_only_a_few_copies_are_kept_while_texts_arrive(party):
    _, bo, _ = lobby(party)
    for _ in range(8):
        party.wait(10)
        bo.text("SCORE")
    assert len(list(outbox.latest(party.runtime.redis, keys.digest(bo.number)))) == 4
