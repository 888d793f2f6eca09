import asyncio
from contextlib import suppress
from random import Random

import pytest
from twilio.base.exceptions import TwilioRestException

from phonegame.simulator import guests
from testkit.twilio import Delay

VOICE, STATUS = "/twilio/voice", "/twilio/voice/status"
PARKED = '<Gather actionOnEmptyResult="true"><Say>Waiting for the others.</Say></Gather>'


async def ring(rig, **options):
    rig.pages["/out"] = PARKED
    usual = {"to": rig.ann.number, "from_": rig.number, "url": f"{rig.url}/out"}
    usual["status_callback"] = rig.url + STATUS
    return await rig.client.calls.create_async(**usual | options)


async def refusal(request):
    with pytest.raises(TwilioRestException) as caught:
        await request
    return caught.value.code


def statuses(rig):
    return [params["CallStatus"] for params in rig.posted(STATUS)]


async def test_a_hang_up_is_reported_with_its_duration_and_billed_in_whole_minutes(rig):
    rig.pages[VOICE] = PARKED
    call = await rig.ann.dial()
    await asyncio.sleep(61)
    call.hang_up()
    call.hang_up()
    fetched = len(rig.posted(VOICE))
    await asyncio.sleep(60)
    first, [last] = rig.posted(VOICE)[0], rig.posted(STATUS)
    assert (first["From"], first["To"], first["Direction"]) == (call.number, rig.number, "inbound")
    assert (last["CallSid"], last["CallStatus"], last["CallDuration"]) == (
        call.sid,
        "completed",
        "61",
    )
    assert (rig.standin.totals.call_minutes, len(rig.posted(VOICE))) == (2, fetched)


@pytest.mark.parametrize(("withheld", "shown"), [(True, "anonymous"), ("+266696687", "+266696687")])
async def test_a_withheld_number_is_in_no_webhook(rig, withheld, shown):
    await rig.ann.dial(withheld)
    await rig.standin.idle()
    assert [params["From"] for _, params in rig.requests] == [shown, shown]
    assert rig.ann.number not in str(rig.requests)


async def test_an_update_interrupts_at_once(rig):
    rig.pages |= {VOICE: PARKED, "/question": "<Say>First question.</Say>"}
    call = await rig.ann.dial()
    await asyncio.sleep(7 / 15)
    await rig.client.calls(call.sid).update_async(url=f"{rig.url}/question")
    assert not call.press("1#")
    assert await call.listen() == "Waiting First question."
    assert call.heard[1].started == 7 / 15


async def test_a_simulated_caller_notices_a_call_that_drops_in_mid_question(rig):
    rig.pages[VOICE] = "<Gather><Say>For dogs, press 1. For cats, press 2.</Say></Gather>"
    call = await rig.ann.dial()
    playing = asyncio.create_task(guests.key_along(call, Random(0)))
    await asyncio.sleep(1)
    call.hang_up()
    await asyncio.sleep(5)
    assert playing.done()


async def test_of_two_quick_updates_the_last_plays(rig):
    rig.pages[VOICE] = PARKED
    call = await rig.ann.dial()
    await call.listen()
    for word in ("One", "Two"):
        rig.pages[f"/{word}"] = f"<Say>{word}</Say>"
        await rig.client.calls(call.sid).update_async(url=f"{rig.url}/{word}")
    assert await call.listen() == "Two"


async def test_an_ended_call_gives_21220_and_an_unknown_one_20404(rig):
    rig.pages[VOICE] = PARKED
    call = await rig.ann.dial()
    update = rig.client.calls(call.sid).update_async
    assert (await update(url=rig.url + VOICE)).status == "in-progress"
    call.hang_up()
    assert await refusal(update(url=rig.url + VOICE)) == 21220
    assert await refusal(rig.client.calls("CA" + "0" * 32).update_async(url=rig.url)) == 20404


async def test_an_outbound_call_reports_its_end_and_is_billed_at_its_own_price(rig):
    assert (await ring(rig)).status == "queued"
    await asyncio.sleep(90)
    rig.ann.call.hang_up()
    await rig.standin.idle()
    assert statuses(rig) == ["completed"]
    assert (rig.ann.call.duration, rig.posted("/out")[0]["Direction"]) == (90, "outbound-api")
    default_voice = rig.standin.totals.paid_characters * 0.000008
    assert default_voice > 0
    assert rig.standin.totals.dollars == pytest.approx(2 * 0.014 + default_voice)


async def test_a_phone_rings_until_the_timeout_and_is_busy_meanwhile(rig):
    rig.ann.on_ring = "no answer"
    first = await ring(rig, timeout=20)
    await ring(rig)
    await asyncio.sleep(1)
    assert await refusal(rig.client.calls(first.sid).update_async(url=rig.url)) == 21220
    await asyncio.sleep(20)
    assert (statuses(rig), rig.ann.call.ended) == (["busy", "no-answer"], 20)
    assert (rig.posted("/out"), rig.standin.totals.call_minutes) == ([], 0)


async def test_a_ringing_phone_can_be_picked_up(rig):
    rig.ann.on_ring = "no answer"
    await ring(rig)
    await ring(rig, to=rig.bob.number)
    await asyncio.sleep(5)
    rig.ann.call.answer()
    assert await rig.ann.call.listen() == "Waiting for the others."
    assert (rig.ann.call.answered, rig.bob.call.answered) == (5, 0)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"to": "anonymous"}, 21211),
        ({"from_": "+12025550199"}, 21210),
        ({"url": None}, 21205),
        ({"url": "/out"}, 21205),
        ({"machine_detection": "Enable"}, 20001),
        ({"status_callback_event": ["hangup"]}, 20001),
    ],
)
async def test_a_bad_call_is_refused_with_twilios_code(rig, options, code):
    assert await refusal(ring(rig, **options)) == code


async def test_redialling_and_closing_each_end_a_call(rig):
    rig.pages[VOICE] = PARKED
    first, second = await rig.ann.dial(), await rig.ann.dial()
    assert (first.live, second.live) == (False, True)
    await rig.standin.close()
    assert not second.live
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_an_exception_in_the_app_ends_the_call_and_is_raised_at_close(rig):
    rig.app.testing = True
    rig.pages[VOICE] = lambda: 1 / 0
    assert (await rig.ann.dial()).status == "failed"
    with pytest.raises(ZeroDivisionError):
        await rig.standin.close()


@pytest.mark.parametrize("moment", ["ringing", "call_started", "speech"])
async def test_a_listener_may_hang_up_at_any_moment(rig, moment):
    rig.standin.listeners.append(lambda event: event.kind == moment and rig.ann.call.hang_up())
    await ring(rig)
    await asyncio.sleep(60)
    assert statuses(rig) == ["busy" if moment == "ringing" else "completed"]
    assert (rig.events[-1].kind, rig.ann.call.gathering) == ("call_ended", None)


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_callers_do_each_call_ends_once_and_leaves_nothing_running(rig, seed):
    random = Random(seed)
    documents = [
        PARKED,
        '<Gather input="dtmf speech" numDigits="2"><Say>Pick</Say><Pause/></Gather><Redirect/>',
        '<Dial hangupOnStar="true" action="voice"><Conference>hill</Conference></Dial>',
        "<Dial><Conference>hill</Conference></Dial><Redirect/>",
        "<Pause/><Say>Bye</Say>",
        "<Say/>",
    ]
    rig.pages[VOICE] = lambda: f"<Response>{random.choice(documents)}</Response>"
    rig.under(webhook_delay=Delay(0.1, 2))
    calls = [await rig.ann.dial(), await rig.bob.dial()]
    for _ in range(300):
        phone = random.choice((rig.ann, rig.bob))
        match random.randrange(8) if phone.call.live else "dial":
            case "dial":
                calls.append(await phone.dial())
            case 0:
                phone.call.hang_up()
            case 1:
                phone.call.say("two")
            case 2 | 3:
                phone.call.press(random.choice("1*#"))
            case 4:
                with suppress(TwilioRestException):
                    await rig.client.calls(phone.call.sid).update_async(url=rig.url + VOICE)
            case _:
                await asyncio.sleep(random.choice((0, 0.1, 6)))
    for call in calls:
        call.hang_up()
    await rig.standin.idle()
    assert sorted(p["CallSid"] for p in rig.posted(STATUS)) == sorted(call.sid for call in calls)
    assert not any(call.gathering or call.conference for call in calls)
    assert asyncio.all_tasks() == {asyncio.current_task()}
