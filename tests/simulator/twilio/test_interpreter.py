import asyncio

import pytest

VOICE = "/twilio/voice"
THREE_SECONDS = f"<Say>{'x' * 45}</Say>"


def gather(attributes="", prompt=THREE_SECONDS):
    return f'<Gather action="/keys" {attributes}>{prompt}</Gather>'


async def dial(rig, verbs):
    rig.pages[VOICE] = verbs
    return await rig.ann.dial()


async def over(call):
    await call.until(lambda: not call.live)
    return call.ended


async def test_verbs_play_in_turn_and_running_out_hangs_up(rig):
    rig.pages["/twilio/next"] = "<Say>Tom &amp; Jerry run</Say>" * 2
    call = await dial(rig, THREE_SECONDS + '<Pause length="2"/><Redirect>next</Redirect><Hangup/>')
    assert (await call.next_speech()).ends == 3
    assert await call.listen() == "Tom & Jerry run Tom & Jerry run"
    assert await call.next_speech() is None
    assert ([speech.started for speech in call.heard], call.ended) == ([0, 5, 6], 7)


async def test_a_key_interrupts_the_prompt_and_later_keys_are_lost(rig):
    call = await dial(rig, gather('numDigits="1"', THREE_SECONDS * 2))
    await asyncio.sleep(1)
    assert call.press("23")
    assert not call.press("4")
    assert await over(call) == 1
    assert [(speech.cut_off, speech.audible) for speech in call.heard] == [(True, "x" * 15)]
    assert [params["Digits"] for params in rig.posted("/keys")] == ["2"]
    kinds = [event.kind for event in rig.events]
    assert kinds == ["call_started", "speech", "keys", "speech_cut", "keys", "call_ended"]


async def test_keys_outside_a_gather_do_nothing(rig):
    call = await dial(rig, THREE_SECONDS + gather())
    assert not call.press("1#")
    assert await over(call) == 11
    assert not rig.posted("/keys")
    with pytest.raises(ValueError, match="keypad"):
        call.press("A")


@pytest.mark.parametrize(
    ("attributes", "keys", "digits"),
    [
        ("", "1*2#", ["1*2"]),
        ('numDigits="4"', "12#", ["12"]),
        ('finishOnKey="*"', "1#*", ["1#"]),
        ('finishOnKey="" numDigits="1"', "#", ["#"]),
        ("", "#", []),
        ('actionOnEmptyResult="true"', "#", [""]),
    ],
)
async def test_the_finishing_key_submits_at_once_and_is_stripped(rig, attributes, keys, digits):
    call = await dial(rig, gather(attributes))
    call.press(keys)
    assert await over(call) == 0
    assert [params["Digits"] for params in rig.posted("/keys")] == digits


async def test_the_timeout_starts_after_the_prompt_and_again_after_each_key(rig):
    call = await dial(rig, gather())
    await call.listen()
    for key in "12":
        await asyncio.sleep(4)
        call.press(key)
    assert await over(call) == 3 + 4 + 4 + 5
    assert rig.posted("/keys")[0]["Digits"] == "12"


async def test_silence_falls_through_to_the_next_verb(rig):
    call = await dial(rig, gather('timeout="2"') + "<Say>Bye</Say>")
    await over(call)
    assert (call.heard[-1].text, call.heard[-1].started, rig.posted("/keys")) == ("Bye", 5, [])


async def test_a_gather_with_no_action_returns_to_its_own_document(rig):
    call = await dial(rig, '<Gather actionOnEmptyResult="true"/>')
    await asyncio.sleep(11)
    assert call.live
    assert [p["CallStatus"] for p in rig.posted(VOICE)] == ["ringing", "in-progress", "in-progress"]


async def test_speech_is_posted_once_it_is_said_and_silence_follows(rig):
    call = await dial(rig, gather('input="dtmf speech" speechTimeout="auto" hints="one, the moon"'))
    assert call.gathering.hints == ["one", "the moon"]
    assert call.say("It is the moon.", 0.4)
    assert not call.press("1")
    assert await over(call) == 1 + 1
    [params] = rig.posted("/keys")
    assert (params["SpeechResult"], params["Confidence"]) == ("It is the moon.", "0.4")
    totals = rig.standin.totals  # The prompt names no voice, so its 45 characters are paid for.
    assert totals.dollars == pytest.approx(0.02 + 0.0085 + 45 * 0.000008)


async def test_a_gather_takes_only_its_own_kinds_of_input_and_the_first_kind_wins(rig):
    assert not (await dial(rig, gather())).say("one")
    call = await dial(rig, gather('input="dtmf speech"'))
    assert (call.press("1"), call.say("two")) == (True, False)


async def test_a_first_pause_delays_the_answer_and_a_rejected_call_is_free(rig):
    call = await dial(rig, "<Reject/>")
    assert (call.status, rig.standin.totals.call_minutes) == ("no-answer", 0)
    call = await dial(rig, '<Pause length="4"/>' + THREE_SECONDS + "<Hangup/>" + THREE_SECONDS)
    assert call.status == "ringing"
    assert (await over(call), call.answered, call.duration) == (7, 4, 3)


@pytest.mark.parametrize(
    ("verbs", "code"),
    [
        ("<Say>Tom & Jerry</Say>", 12100),
        ("<Say>bell \x07</Say>", 12100),
        ("<Say> </Say>", 13520),
        pytest.param(f"<Say>{'x' * 4097}</Say>", 13520, id="long"),
        pytest.param(f'<Say voice="Polly.Amy">{"x" * 3001}</Say>', 13520, id="long for Polly"),
        ("<Gather><Say/></Gather>", 13520),
        ("<Gather><Redirect/></Gather>", 12200),
        ("<Gather>Press one</Gather>", 12200),
        ('<Gather num_digits="1"/>', 12200),
        ('<Gather timeout="2.5"/>', 12200),
        ('<Gather finishOnKey="*#"/>', 12200),
        pytest.param(f'<Gather hints="{"x" * 101}"/>', 12200, id="long hint"),
        ('<Pause length="0.5"/>', 12200),
        ("<Conference>room</Conference>", 12200),
        ("<Dial><Conference/></Dial>", 12200),
        ('<Say loop="2">Hello</Say>', 12200),
        ('<Gather method="GET"/>', 12200),
        ("<Message>Hello</Message>", 12200),
        ("<Redirect>ftp://game.example/</Redirect>", 11100),
        ("<Redirect/>", 11215),
        ('<Gather timeout="0" actionOnEmptyResult="true"/>', 11215),
    ],
)
async def test_bad_twiml_raises_an_alert_and_ends_the_call_with_an_apology(rig, verbs, code):
    call = await dial(rig, verbs)
    await over(call)
    assert rig.alerts() == [code]
    assert "application error" in await call.listen()


async def test_a_failed_document_falls_back_on_the_numbers_other_url(rig):
    rig.standin.webhooks["VoiceFallbackUrl"] = f"{rig.url}/spare"
    rig.pages["/spare"] = "<Say>One moment.</Say>"
    call = await dial(rig, lambda: ("", 500))
    assert await call.listen() == "One moment."
    assert (rig.alerts(), rig.posted("/spare")[0]["ErrorCode"]) == ([11200], "11200")
