"""Getting in, getting out, and the menus, by phone call."""

import re
from random import Random

import pytest

from phonegame.service.voice import idle
from phonegame.simulator import guests
from testkit.twilio import Conditions


@pytest.fixture(autouse=True)
def no_twiml_is_ever_rejected(party):
    yield
    assert not party.standin.alerts


def test_a_landline_opens_a_table_sets_it_up_and_starts_it(party):
    ann = party.guest()
    ann.dial()
    said = ann.press("0#")
    party.code = party.rig.code_of(ann.number)
    assert ", ".join(party.code) in said
    assert "needs 2 more" in ann.press("1")
    ann.press("2")
    assert "is now Czar" in ann.press("2")
    assert "Cards in a hand, now 10, press 2" in ann.press("3")
    assert "5 to 15" in ann.press("2#")
    assert "can be 5 to 15" in ann.press("99#")
    for keys in ("3", "2#", "15#", "3"):
        said = ann.press(keys)
    said = ann.press(re.search(r"Packs[^.]*, press (\d+)", said)[1] + "#")
    key = re.search(r"add family, press (\d)", said)[1]
    assert "base family" in ann.press(key)
    for keys in "441":
        ann.press(keys)
    ann.hear("You're the judge")
    assert party.table.options == {"HAND": 15}
    assert not ann.phone.inbox


def test_the_owner_can_change_a_callers_name(party):
    (ann,) = party.lobby(players=1)
    caller = party.call_in()
    assert "now Gran" in ann.text(f"NAME {caller.name} TO Gran")
    caller.hear("You're now Gran")


def test_wrong_codes_and_silence_get_a_correction_and_then_a_clean_end(party):
    guest = party.guest()
    guest.dial()
    assert "No table has that code. Key your table's code" in guest.press("12#")
    assert "Goodbye" in guest.hear("Goodbye")
    assert not guest.call.live


def test_a_dropped_call_goes_straight_back_to_its_question(party):
    ann, _ = party.lobby("TRIVIA", 2, "SET HOST Ann")
    caller = party.call_in()
    ann.text("GO")
    caller.hear("press 4")
    caller.hang_up()
    party.wait(12)
    said = caller.dial()
    assert said.startswith(f"Welcome back, {caller.name}")
    assert "press 4" in said
    assert "You said" in caller.press("2")


def test_a_caller_who_has_gone_is_not_waited_for_long_and_is_never_texted(party):
    ann, bo = party.lobby("CZAR", 2)
    caller = party.call_in()
    ann.text("GO")
    bo.text(guests.reply_to(bo.last, Random(0)))
    caller.hang_up()
    assert party.next_phase() < 21
    party.wait(600)
    assert not caller.phone.inbox


@pytest.mark.parametrize("withheld", [True, "+266696687"])
def test_withheld_numbers_never_share_a_seat(party, withheld):
    party.lobby(players=1)
    first, second = (party.call_in(withheld=withheld) for _ in range(2))
    assert first.name != second.name
    first.hang_up()
    assert [player.name for player in party.table.present] == ["Ann", second.name]


def test_a_player_can_switch_between_text_and_call_in_mid_question(party):
    _, bo, _ = party.game("TRIVIA", 3, "SET HOST Ann")
    question = bo.read().splitlines()[-6]
    assert "Ringing you now" in bo.text("CALL")
    party.until(lambda: bo.phone.call and bo.phone.call.heard)
    bo.call = bo.phone.call
    assert "To play, press 1" in bo.listen()
    assert question in bo.press("1")
    assert "Waiting for" in bo.text("WHO")
    bo.hang_up()
    assert question in bo.read()
    bo.text("A")
    assert len(party.table.wait.replies) == 1


def test_voicemail_is_hung_up_on_and_texts_go_on(party):
    ann, bo, _ = party.lobby()
    bo.text("CALL")
    party.until(lambda: bo.phone.call and not bo.phone.call.live and bo.phone.call.duration)
    party.wait()
    assert "couldn't reach you by phone" in bo.last
    assert not any("Ann" in said.text for said in bo.phone.call.heard)
    ann.text("GO")
    assert len(bo.options) == 4


def test_ringing_a_phone_over_and_over_is_refused(party):
    (ann,) = party.lobby(players=1)
    ann.phone.on_ring = "no answer"
    assert "Call this number instead" in [ann.text("CALL") for _ in range(6)][-1]


def test_the_menu_gives_scores_judge_who_and_rules(party):
    ann, _ = party.lobby("CZAR", 2, "SET TIME 300")
    caller = party.call_in()
    ann.text("GO")
    caller.hear("newest first")
    for key, words in enumerate(("Ann 0, Bo 0", "judge is Ann", "Bo and you", "funniest"), 1):
        assert "For scores, press 1" in caller.press("0#")
        assert words in caller.press(str(key))
        caller.hear("newest first")
    for keys in ("0#", "9"):
        caller.press(keys)
    assert "You've left" in caller.press("1")
    assert not caller.call.live


def test_a_second_call_from_one_number_ends_the_first(party):
    party.lobby(players=1)
    caller = party.call_in()
    first = caller.call
    caller.dial()
    party.until(lambda: not first.live, 30)
    assert party.table.with_phone(caller.number).line.call == caller.call.sid


def test_a_kicked_caller_is_told(party):
    (ann,) = party.lobby(players=1)
    caller = party.call_in()
    ann.text(f"KICK {caller.name}")
    caller.hear("removed you")
    assert not caller.call.live


def test_calls_end_after_the_game_and_their_minutes_are_on_the_bill(party):
    ann, _ = party.lobby(players=2)
    caller = party.call_in()
    ann.text("GO")
    party.wait(10)
    assert "call minute" in ann.text("FINISH")
    assert party.until(lambda: not caller.call.live) < idle.AFTER_THE_GAME + 15
    party.wait()
    greeting = party.standin.totals.call_minutes - party.table.bill.minutes  # At no table yet.
    assert party.table.bill.minutes >= 2
    assert greeting in (0, 1)


def test_a_call_left_off_the_hook_in_the_lobby_ends(party):
    party.lobby(players=1)
    caller = party.call_in()
    assert party.until(lambda: not caller.call.live, 700) > idle.WAITING - 15
    assert "your seat will be here" in caller.call.heard[-1].text


def test_a_call_from_a_country_not_served_is_not_even_answered(party):
    guest = party.guest("+18765550101")
    assert guest.dial() == ""
    assert party.standin.totals.call_minutes == 0


def test_a_key_delivered_twice_acts_once(party):
    party.standin.conditions = Conditions(duplicate_webhooks=1.0)
    ann = party.guest()
    ann.dial()
    ann.press("0#")
    ann.press("4")
    party.wait(5)
    assert len(party.rig.table(party.rig.code_of(ann.number)).players) == 2


def test_an_internal_error_apologises_and_keeps_the_seat(party, redis):
    party.lobby(players=1)
    caller = party.call_in()
    key = f"pg:table:{party.code}"
    stored = redis.set(key, "broken", get=True)
    party.until(lambda: "went wrong" in caller.call.heard[-1].text)
    redis.set(key, stored)
    caller.hear("Waiting for Ann")
    assert party.table.with_phone(caller.number).line
