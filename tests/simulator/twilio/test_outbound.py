import asyncio
import statistics

import pytest
from twilio.base.exceptions import TwilioRestException

from testkit.twilio import Conditions, Delay

SERVICE = "MG" + "2" * 32


async def refusal(sending):
    with pytest.raises(TwilioRestException) as caught:
        await sending
    return caught.value.status, caught.value.code


async def test_a_text_is_delivered_at_once_with_two_receipts(rig):
    message = await rig.send("x" * 161)
    text = await rig.ann.next_text()
    await rig.standin.idle()
    assert (message.status, message.num_segments) == ("queued", "2")
    assert (text.body, text.segments, text.delivered, text.sid) == ("x" * 161, 2, 0, message.sid)
    assert rig.receipts() == [("sent", None), ("delivered", None)]
    assert [event.kind for event in rig.events] == ["text_accepted", "text_delivered"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"to": "555"}, 21211),
        ({"to": ""}, 21604),
        ({"to": "+12025550100"}, 21266),
        ({"from_": None}, 21603),
        ({"from_": "+12025550199"}, 21606),
        ({"messaging_service_sid": SERVICE}, 21701),
        ({"body": ""}, 21602),
        ({"body": "x" * 1601}, 21617),
        ({"status_callback": "https://my_game.example/receipt"}, 21609),
        ({"status_callback": "/receipt"}, 21609),
        ({"validity_period": 0}, 21626),
        ({"validity_period": 36001}, 21626),
        ({"validity_period": 7.5}, 21626),
        ({"media_url": ["https://game.example/cat.jpg"]}, 20001),
    ],
)
async def test_a_bad_text_is_refused_with_twilios_code(rig, options, code):
    assert await refusal(rig.send(**options)) == (400, code)
    assert rig.standin.totals.texts_out == 0


async def test_the_queue_drains_at_its_rate_and_expired_texts_take_no_turn(rig):
    rig.under(segments_per_second=2)
    for _ in range(3):
        await rig.send("x" * 200)
    await rig.send("stale", validity_period=2)
    await rig.send("fresh", validity_period=4)
    await rig.standin.idle()
    assert [text.delivered for text in rig.ann.inbox] == [1, 2, 3, 3.5]
    assert [(e.text, e.at) for e in rig.events if e.kind == "text_failed"] == [("stale", 2)]
    assert ("failed", "30036") in rig.receipts()


async def test_a_queue_of_over_ten_hours_refuses_more(rig):
    rig.under(segments_per_second=1 / 40_000)
    await rig.send()
    assert await refusal(rig.send()) == (429, 21611)


async def test_delays_have_the_given_median_and_p99_and_so_texts_reorder(rig):
    rig.build(keep=3000)
    rig.under(delivery_delay=Delay(2, 15))
    for n in range(3000):
        await rig.send(str(n), status_callback=None)
    await rig.standin.idle()
    cuts = statistics.quantiles([text.delivered for text in rig.ann.inbox], n=100)
    assert (cuts[49], cuts[98]) == (pytest.approx(2, rel=0.1), pytest.approx(15, rel=0.2))
    order = [int(text.body) for text in rig.ann.inbox]
    assert order != sorted(order) == list(range(3000))


async def test_the_same_seed_replays_and_another_does_not(rig):
    async def play(seed):
        rig.build(seed=seed, conditions=Conditions(delivery_delay=Delay(2, 15), loss=0.3))
        for n in range(20):
            await rig.send(str(n))
        await rig.standin.idle()
        return [(text.body, text.sid) for text in rig.ann.inbox]

    assert await play(1) == await play(1) != await play(2)


@pytest.mark.parametrize(
    ("conditions", "arrives", "receipts"),
    [
        ({"loss": 1}, 0, [("sent", None), ("undelivered", "30008")]),
        ({"no_receipts": 1}, 1, [("sent", None)]),
        ({"no_receipts": 1, "loss": 1}, 0, [("sent", None)]),
    ],
)
async def test_lost_texts_and_silent_phones_differ_in_receipts(rig, conditions, arrives, receipts):
    rig.under(**conditions)
    await rig.send()
    await rig.standin.idle()
    assert (len(rig.ann.inbox), rig.receipts()) == (arrives, receipts)


async def test_a_carriers_receipt_comes_before_the_text_does_and_only_once(rig):
    rig.under(carrier_receipts=0.5, delivery_delay=Delay(8))
    await rig.send()
    await asyncio.sleep(1)
    assert (rig.ann.inbox, rig.receipts()) == ([], [("sent", None), ("delivered", None)])
    await rig.standin.idle()
    assert (len(rig.ann.inbox), len(rig.receipts())) == (1, 2)


async def test_a_share_of_phones_is_silent_unless_one_is_told_otherwise(rig):
    rig.under(no_receipts=0.25)
    silent = [p for n in range(400) if not (p := rig.standin.phone(f"+1303555{n:04}")).receipts]
    assert 70 < len(silent) < 130
    silent[0].receipts = True
    assert silent[0].receipts


async def test_delayed_receipts_can_arrive_out_of_order(rig):
    rig.under(receipt_delay=Delay(1, 10))
    for _ in range(10):
        await rig.send()
    await rig.standin.idle()
    last = {p["MessageSid"]: p["MessageStatus"] for p in rig.posted("/receipt")}
    assert set(last.values()) == {"sent", "delivered"}


async def test_scripted_faults_strike_in_turn_and_only_their_phone(rig):
    rig.ann.fail_next(20429)
    rig.ann.fail_next(30007, in_callback=True)
    rig.ann.fail_next(30002, in_callback=True)
    await rig.send(to=rig.bob.number, status_callback=None)
    assert await refusal(rig.send()) == (429, 20429)
    for body in ("filtered", "suspended", "fine"):
        await rig.send(body)
        await rig.standin.idle()
    assert rig.receipts()[:3] == [("sent", None), ("undelivered", "30007"), ("failed", "30002")]
    assert [text.body for text in rig.ann.inbox + rig.bob.inbox] == ["fine", "Hello"]


async def test_the_loop_guard_blocks_the_thirty_first_text_for_thirty_seconds(rig):
    rig.under(loop_guard=True)
    for _ in range(30):
        await rig.send()
    await asyncio.sleep(20)
    assert await refusal(rig.send()) == (400, 14107)
    await rig.send(to=rig.bob.number)
    await asyncio.sleep(29)
    assert await refusal(rig.send()) == (400, 14107)
    await asyncio.sleep(1)
    assert (await rig.send()).status == "queued"


async def test_an_opted_out_phone_fails_at_once_but_later_through_a_service(rig):
    rig.build(service_sid=SERVICE)
    await rig.ann.text("STOP")
    assert await refusal(rig.send()) == (400, 21610)
    message = await rig.send(from_=None, messaging_service_sid=SERVICE)
    await rig.standin.idle()
    assert (message.status, message.num_segments) == ("accepted", "0")
    assert rig.receipts() == [("failed", "21610")]


async def test_a_trial_account_says_so_and_cannot_text(rig):
    rig.under(trial=True)
    assert (await rig.client.api.v2010.accounts(rig.sid).fetch_async()).type == "Trial"
    assert await refusal(rig.send()) == (400, 572006)


async def test_429s_and_5xx_are_never_processed(rig):
    rig.under(rate_429=1, api_latency=0.15)
    assert await refusal(rig.send()) == (429, 20429)
    assert rig.standin.now() == 0.15
    rig.under(rate_5xx=1)
    assert await refusal(rig.send()) in {(500, 20500), (503, 20503)}
    assert rig.standin.totals.texts_out == 0


async def test_a_hang_may_or_may_not_have_accepted_the_text(rig):
    rig.under(rate_hang=1)
    for _ in range(20):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(rig.send(), 10)
    assert 0 < len(rig.ann.inbox) < 20


async def test_only_the_newest_texts_are_kept_while_the_totals_count_all(rig):
    rig.build(keep=3)
    for n in range(10):
        await rig.send(str(n))
    await rig.ann.text("x" * 161)
    await rig.standin.idle()
    assert [(await rig.ann.next_text()).body for _ in rig.ann.inbox] == ["7", "8", "9"]
    totals = rig.standin.totals
    assert (totals.texts_out, totals.segments_out) == (10, 10)
    assert (totals.texts_in, totals.segments_in) == (1, 2)
    assert totals.dollars == pytest.approx(12 * 0.0113)


async def test_a_listeners_exception_loses_no_text_and_is_raised_at_close(rig):
    rig.standin.listeners.append(lambda event: 1 / 0)
    await rig.send()
    assert (await rig.ann.next_text()).body == "Hello"
    with pytest.raises(ZeroDivisionError):
        await rig.standin.close()


@pytest.mark.parametrize(
    "make",
    [lambda: Conditions(loss=5), lambda: Conditions(segments_per_second=0), lambda: Delay(5, 2)],
)
def test_impossible_conditions_are_refused(make):
    with pytest.raises(ValueError, match="0"):
        make()


async def test_a_fixed_delay_keeps_texts_in_order(rig):
    rig.under(delivery_delay=Delay(2))
    for n in range(20):
        await rig.send(str(n))
    await rig.standin.idle()
    assert [(int(text.body), text.delivered) for text in rig.ann.inbox] == [
        (n, 2) for n in range(20)
    ]
