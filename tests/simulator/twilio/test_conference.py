async def join(rig, phone, dial="", conference=""):
    rig.pages["/twilio/voice"] = (
        f"<Dial {dial}><Conference {conference}>hill</Conference></Dial><Say>Out</Say>"
    )
    return await phone.dial()


async def test_only_an_unmuted_caller_in_a_conference_is_heard(rig):
    ann = await join(rig, rig.ann)
    assert not ann.say("Anyone there?")
    bob = await join(rig, rig.bob, conference='muted="true"')
    assert (bob.conference.name, bob.conference.muted) == ("hill", True)
    assert (ann.say("Cats."), bob.say("Boo."), bob.press("1*")) == (True, False, False)
    assert (await bob.listen(), ann.heard) == ("Cats.", [])


async def test_star_leads_to_the_action_and_the_time_limit_to_the_next_verb(rig):
    rig.pages["/after"] = "<Say>Vote</Say>"
    ann = await join(rig, rig.ann, 'hangupOnStar="true" action="/after"')
    bob = await join(rig, rig.bob, 'timeLimit="90"')
    assert ann.press("*")
    assert await ann.listen() == "Vote"
    speech = await bob.next_speech()
    assert (speech.text, speech.started, bob.conference) == ("Out", 90, None)
    assert (len(rig.posted("/after")), rig.standin.totals.conference_minutes) == (1, 3)


async def test_an_update_skips_the_action_but_a_hang_up_requests_it(rig):
    ann = await join(rig, rig.ann, 'action="/after"')
    bob = await join(rig, rig.bob, 'action="/after"')
    rig.pages["/vote"] = "<Say>Vote</Say>"
    await rig.client.calls(ann.sid).update_async(url=f"{rig.url}/vote")
    assert (ann.conference, await ann.listen()) == (None, "Vote")
    bob.hang_up()
    await rig.standin.idle()
    assert [(p["CallSid"], p["CallStatus"]) for p in rig.posted("/after")] == [
        (bob.sid, "completed")
    ]


async def test_a_full_conference_turns_the_next_caller_away(rig):
    for n in range(251):
        call = await join(rig, rig.standin.phone(f"+1303555{n:04}"))
    assert (call.conference, rig.alerts()) == (None, [16025])
