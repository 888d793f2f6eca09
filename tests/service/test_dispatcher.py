import pytest
from msgspec.structs import replace

from phonegame.channels.twilio.client import TIMEOUT
from phonegame.channels.twilio.errors import EXPIRED, NO_REPLY
from phonegame.core.profile import Profile
from phonegame.store import keys, outbox
from testkit.twilio import Conditions, Delay
from tests.delivery import TWILIO, errors, letter, lobby, post, questions


def send(party, *bodies, **options):
    post(party.runtime.redis, *(letter(party.runtime.now(), body, **options) for body in bodies))
    party.wait()


def test_texts_keep_their_order_and_come_once_through_429s_5xx_and_hangs(party):
    ann, bodies = party.guest(), [f"No. {n}" for n in range(30)]
    party.standin.conditions = Conditions(rate_429=0.2, rate_5xx=0.2, rate_hang=0.2)
    send(party, *bodies)
    party.wait(300)
    assert ann.read().splitlines() == bodies
    assert errors(party.runtime.redis).keys() == {20429, 20500, 20503, NO_REPLY}


def test_no_phone_gets_more_than_25_texts_in_30_seconds(party):
    ann = party.guest()
    party.standin.conditions = Conditions(loop_guard=True)
    send(party, *["Hello"] * 60)
    party.wait(65)
    times = [text.accepted for text in ann.phone.inbox]
    assert len(times) == 60
    assert all(later - earlier >= 30 for earlier, later in zip(times, times[25:], strict=False))


def test_a_request_that_hangs_delays_no_other_phone_and_keeps_its_lease(party):
    ann, bo = party.guest(), party.guest()
    party.standin.conditions = Conditions(rate_hang=1, hang_accepts=0)
    send(party, "Slow", to=ann.number)
    party.standin.conditions = Conditions()
    send(party, "Quick", to=bo.number)
    assert bo.read() == "Quick"
    party.wait(TIMEOUT - 1)
    assert outbox.claim(party.runtime.redis, TWILIO, Profile(), party.runtime.now(), 1)[0] == []
    party.wait(4)
    assert ann.read() == "Slow"


def test_a_text_whose_reply_was_lost_is_not_sent_again_while_it_may_be_in_twilios_queue(party):
    ann, others = party.guest(), [party.guest() for _ in range(45)]
    party.standin.conditions = Conditions(segments_per_second=3)
    for guest in others:
        post(party.runtime.redis, letter(party.runtime.now(), to=guest.number))
    party.wait()
    party.standin.conditions = Conditions(segments_per_second=3, rate_hang=1, hang_accepts=1)
    send(party, "Once")
    party.wait(60)
    assert ann.read() == "Once"


def test_with_no_replies_and_no_callbacks_a_text_is_paid_for_six_times_at_most(party):
    silence = Conditions(rate_hang=1, hang_accepts=1, receipt_delay=Delay(3600))
    party.standin.conditions = silence
    send(party, "Hello")
    party.wait(200)
    assert (party.standin.totals.texts_out, outbox.waiting(party.runtime.redis, [TWILIO])) == (6, 0)


@pytest.mark.parametrize(("life", "arrives"), [(20, False), (40, True)])
def test_twilio_holds_a_text_no_longer_than_its_life(party, life, arrives):
    ann, bo = party.guest(), party.guest()
    party.standin.conditions = Conditions(segments_per_second=1 / 30)
    send(party, "Ahead", to=bo.number)
    send(party, "Behind", life=life)
    party.wait(90)
    assert ann.read() == "Behind" * arrives
    assert errors(party.runtime.redis) == ({} if arrives else {EXPIRED: 1})


def test_a_text_that_expired_while_no_sender_ran_is_dropped(party):
    ann, now = party.guest(), party.runtime.now()
    post(party.runtime.redis, letter(now - 601, "Old"), letter(now, "New"))
    party.wait()
    assert ann.read() == "New"


def test_a_question_that_twilio_never_took_costs_no_point_and_is_not_sent_late(party):
    ann, bo, _ = lobby(party)
    party.standin.conditions = Conditions(rate_5xx=1)
    ann.text("GO")
    party.next_phase()
    party.standin.conditions = Conditions()
    party.until(lambda: bo.read())
    assert party.scores == {"Ann": 10, "Bo": 10, "Cy": 10}
    assert "didn't get through" in "".join(text.body for text in bo.phone.inbox)
    assert questions(bo) == []


def test_a_ring_is_never_tried_twice(party):
    ann = party.guest()
    party.standin.conditions = Conditions(rate_5xx=1)
    send(party, "", kind="ring")
    party.standin.conditions = Conditions()
    party.wait(10)
    assert (ann.phone.call, outbox.waiting(party.runtime.redis, [TWILIO])) == (None, 0)


@pytest.mark.parametrize("code", [0, 30007])
def test_a_broken_table_stops_nobodys_mail(party, redis, caplog, code):
    ann = party.guest()
    redis.mset({keys.table("1234"): "{", keys.open_ask("1234"): 7})
    ann.phone.fail_next(code, times=bool(code))
    prompt = letter(party.runtime.now(), "Question", ask=7, table="1234")
    post(redis, replace(prompt, watch=True))
    send(party, "Next")
    assert ann.last == "Next"
    assert "A table cannot be told" in caplog.text
