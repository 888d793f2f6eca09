"""What a new Twilio account does to a game, and what the game does about it."""

import re

import pytest
from twilio.request_validator import RequestValidator

from phonegame.channels.twilio.client import RestClient, fallback_url
from phonegame.channels.twilio.errors import RETRIES
from phonegame.simulator import guests
from phonegame.simulator.rig import TWILIO
from phonegame.store import keys
from testkit.twilio import Conditions
from tests import twilio_api


def advice(party):
    return b" ".join(party.runtime.redis.zrange(keys.ALERTS, 0, -1)).decode()


def set_up(party):
    party.standin.point_at(TWILIO.public_url, RETRIES)
    party.standin.webhooks["VoiceFallbackUrl"] = fallback_url(TWILIO)


@pytest.mark.parametrize("code", [21608, 20003])
def test_a_missing_compliance_profile_is_not_taken_for_bad_credentials(party, code):
    party.standin.conditions = Conditions(profile="unapproved", unapproved_code=code)
    party.guest().text("NEW")
    assert "compliance profile" in advice(party)
    assert "TWILIO_AUTH_TOKEN" not in advice(party)


def test_bad_credentials_are_named_as_such(party):
    party.lobby(players=1)
    party.standin.conditions = Conditions(api_latency=1)
    party.guests[0].text("WHO")
    party.standin.auth_token = "changed"
    party.wait(5)
    assert "TWILIO_AUTH_TOKEN" in advice(party)


@pytest.mark.parametrize(
    ("profile", "cause"), [("unapproved", "will not place calls"), ("none", "calls at once")]
)
def test_a_ring_that_twilio_refuses_is_told_to_the_player_and_the_operator(party, profile, cause):
    (ann,) = party.lobby(players=1)
    party.call_in(), party.call_in()
    party.standin.conditions = Conditions(profile=profile, api_latency=1)
    ann.text("CALL")
    party.wait(1.5)
    party.standin.conditions = Conditions()
    party.wait(3)
    assert "couldn't reach you" in ann.read()
    assert cause in advice(party)


def test_a_call_beyond_the_profiles_limit_never_reaches_the_game(party):
    party.lobby(players=1)
    party.standin.conditions = Conditions(profile="individual")
    for _ in range(3):
        party.call_in()
    assert party.guest().dial() == ""
    assert [alert.code for alert in party.standin.alerts] == [10004]


def test_someone_who_picks_up_in_a_noisy_room_is_not_taken_for_a_machine(party):
    (ann,) = party.lobby(players=1)
    ann.text("CALL")  # The stand-in refuses a call that asks for machine detection.
    ann.call = ann.phone.call
    assert ann.call.heard[0].started == ann.call.answered
    ann.listen()
    assert "To start Trivia" in ann.press("1")


def test_calls_outlast_a_proxy_that_fails_one_request_in_four(party):
    set_up(party)
    ann, bo = party.lobby("TRIVIA", 2, "SET PACE 1")
    caller = party.call_in()
    party.standin.conditions = Conditions(bad_gateway=0.25)
    bo.text("CALL")
    bo.call = bo.phone.call
    bo.listen(), bo.press("1"), ann.text("GO")
    for _ in range(40):
        party.wait(3)
        for guest in (bo, caller):
            if guest.call.gathering:
                party.run(guest.key("1"))
    assert caller.call.live
    assert bo.call.live


def test_a_key_whose_request_fails_every_try_is_taken_by_the_fallback(party):
    set_up(party)
    ann, _ = party.lobby("TRIVIA", 2, "SET HOST Ann")
    caller = party.call_in()
    ann.text("GO")
    views = party.rig.app.view_functions
    views["twilio.voice.table"] = lambda: ("Bad gateway", 502)
    assert "You chose" in caller.press("2")
    assert [alert.code for alert in party.standin.alerts] == [11200]


def test_english_is_never_said_in_the_accounts_default_voice_which_may_be_paid(party):
    party.lobby(players=1)
    caller = party.call_in()
    greeting = party.standin.totals.paid_characters  # It offers Spanish, in a Spanish voice.
    caller.press("0"), caller.press("4")
    assert party.standin.totals.paid_characters == greeting < 60


@pytest.mark.parametrize(
    ("number", "rung", "price"),
    [
        ("+12025550100", False, 0.0085),
        ("+18005550100", False, 0.022),
        ("+12025550100", True, 0.014),
    ],
)
def test_a_minute_is_metered_at_its_own_price(open_party, number, rung, price):
    party = open_party(number=number)
    (ann,) = party.lobby(players=1)
    if rung:
        ann.text("CALL")
        ann.call = ann.phone.call
        ann.listen(), ann.press("1")
    else:
        ann.dial()
    party.wait(490)
    bill, segment = party.table.bill, party.runtime.settings.segment_price
    assert bill.minutes == 9
    assert (bill.units - bill.segments) * segment == pytest.approx(9 * price, abs=segment)


def test_a_game_that_trips_the_loop_guards_streak_goes_on_and_costs_no_point(party):
    party.standin.conditions = Conditions(loop_streak=True)
    people = party.game("TRIVIA", 3, "SET POINTS 20", "SET PACE 1")
    texts = ""
    while party.table.match.round < 20:
        assert (party.table.stage, party.table.paused) == ("playing", None)
        for guest in people:
            texts += (new := guest.read())
            if new and guests.reply_to(new, party.runtime.chance):
                party.run(guest.phone.text("A"))
        party.wait(3)
    assert "loop guard" in advice(party)
    assert not re.search("No answer from you|didn't get through|isn't getting", texts)
    assert texts.count("Text A-D") >= 2 * 19


def test_a_first_text_says_how_to_get_help_and_how_to_stop(party):
    assert "HELP for help, STOP to quit" in party.guest().text("NEW")


def test_a_help_that_twilio_passes_on_unanswered_gets_the_contact(open_party):
    party = open_party(contact="help@games.example")
    form = {"MessageSid": "SM1", "From": party.guest().number, "Body": "Help"}
    signature = RequestValidator(TWILIO.auth_token).compute_signature(
        url := f"{TWILIO.public_url}/twilio/sms", form
    )
    party.web.post(url, data=form, headers={"X-Twilio-Signature": signature})
    party.wait()
    assert "help@games.example" in party.guests[0].read()


def test_a_number_for_calls_alone_plays_a_game_on_a_screen_and_texts_nobody(open_party):
    party = open_party(env={"PHONEGAME_TWILIO_TEXTS": "off"})
    ann = party.guest()
    assert ann.text("NEW") == ""
    ann.dial(), ann.press("0#")
    offer = party.web.post("/tv/pairings").json
    assert "Key the number on the screen" in [ann.press(key) for key in "087"][-1]
    assert "No screen shows that" in ann.press("99#")
    ann.press("0"), ann.press("8"), ann.press("7")
    assert "The screen is on" in ann.press(f"{offer['digits']}#")
    claim = party.web.get(f"/tv/pairings/{offer['code']}", headers={"X-Ticket": offer["ticket"]})
    assert party.rig.code_of(ann.number) in claim.text
    assert "tel:+12025550100" in (home := party.web.get("/").text)
    assert "sms:" not in home
    for key in "441":
        ann.press(key)
    ann.hear("Question 1")
    assert party.standin.totals.texts_out == 0


@pytest.mark.parametrize("host", ["api", "messaging", "trusthub", "api.sydney.au1"])
def test_the_api_url_takes_the_place_of_every_twilio_host(host):
    url = RestClient(TWILIO, None).get_hostname(f"https://{host}.twilio.com/v1/Things?Page=2")
    assert url == f"{TWILIO.api_url}/v1/Things?Page=2"


@pytest.mark.skipif(not twilio_api.PRESENT, reason="Twilio's API descriptions are not here.")
@pytest.mark.parametrize(
    "change", [{"Colour": "red"}, {"ValidityPeriod": "soon"}, {"MessagingServiceSid": "MG1"}]
)
def test_the_check_that_every_request_passes_would_catch_a_bad_one(change):
    path, form = f"/2010-04-01/Accounts/{TWILIO.account_sid}/Messages.json", {"To": "+12025550101"}
    assert not twilio_api.faults("POST", path, form)
    assert twilio_api.faults("POST", path, form | change)
    assert twilio_api.faults("POST", path, {})
