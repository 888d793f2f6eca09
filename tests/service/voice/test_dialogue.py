"""Playing a round by phone call."""

import re
from itertools import pairwise

import pytest

from phonegame.core.language import language_for
from phonegame.present.voice import speech
from testkit.twilio import Conditions


def test_a_new_phase_is_pushed_into_the_call_at_once(start):
    *_, caller = start("TRIVIA")
    assert "press 4" in caller.call.heard[-1].text


def test_if_the_push_is_lost_the_loop_brings_the_question(party):
    ann, _ = party.lobby("TRIVIA", 2, "SET HOST Ann")
    caller = party.call_in()
    party.standin.conditions = Conditions(rate_5xx=1.0)
    ann.text("GO")
    assert party.until(lambda: "press 4" in caller.call.heard[-1].text) <= 5.5


@pytest.mark.parametrize("stars", [0, 1, 2])
def test_the_window_starts_after_the_reading_and_only_the_first_star_restarts_it(start, stars):
    party, _, bo, caller = start("TRIVIA")
    bo.text("A")
    for _ in range(stars):
        party.wait(4)
        party.run(caller.key("*"))
    party.next_phase()
    party.wait()
    *readings, result = (said for said in caller.call.heard if "Waiting" not in said.text)
    counted = [said for said in readings if "press 4" in said.text][min(stars, 1)]
    assert result.text == "Time's up."
    assert result.started - counted.started == pytest.approx(
        speech.seconds(counted.text, language_for("en")) + 13
    )


def test_a_visit_to_the_menu_costs_no_point(start):
    _, _, bo, caller = start("TRIVIA")
    bo.text("A")
    caller.listen()
    caller.press("0")
    assert "majority rules" in caller.press("4")
    caller.hear("press 4")
    assert "You said" in caller.press("1")


def test_a_key_just_after_the_deadline_is_late_and_the_result_is_still_heard(start):
    party, _, bo, caller = start("TRIVIA")
    bo.text("A")
    party.next_phase()
    party.wait(0.5)
    said = caller.press("2")
    assert said.index("Too late") < said.rindex("No answer from you")


def test_a_key_interrupts_and_can_be_changed_and_a_wrong_one_is_corrected(start):
    party, _, _, caller = start("TRIVIA")
    assert "not one of your choices. Press a key from 1 to 4" in caller.press("7")
    assert caller.call.heard[-2].cut_off
    assert "Waiting for Bo" in caller.press("1")
    caller.press("3")
    assert [reply.key for reply in party.table.wait.replies.values()] == [3]


def test_a_key_for_a_closed_question_never_answers_the_next(start):
    party, ann, _, caller = start("TRIVIA")
    caller.listen()
    party.standin.conditions = Conditions(rate_5xx=1.0)  # No push.
    ann.text("SKIP")
    assert "Too late" in caller.press("1")
    assert party.table.wait.replies == {}


def test_the_next_question_never_cuts_off_the_result(start):
    *_, bo, caller = start("TRIVIA", "SET PACE 1")
    caller.press("1")
    bo.text("A")
    caller.hear("Question 2")
    results = [said for said in caller.call.heard if "You said" in said.text]
    assert [said.cut_off for said in results] == [False]


def test_a_waiting_caller_is_never_long_in_silence(start):
    party, _, _, caller = start("SPOT")
    caller.press("1")
    caller.press("1")
    party.wait(80)
    heard = list(caller.call.heard)
    assert "Waiting for Ann and Bo" in heard[-1].text
    assert max(b.started - a.ends for a, b in pairwise(heard)) <= 10.1


def test_two_cards_from_fifteen_are_read_back_changed_and_confirmed(start):
    party, _, _, caller = start("CZAR", "SET PACKS odd", "SET HAND 15", "SET TIME 300")
    said = caller.hear("newest first")
    assert "First blank & then blank < 3." in said
    cards = {key: text for text, key in re.findall(r"For (\S+ & co), press (\d+)", said)}
    assert list(cards) == [str(key) for key in range(15, 0, -1)]
    assert "second of 2" in caller.press("12#")
    assert "not one of your choices" in caller.press("12#")
    assert f"First {cards['12']} & then {cards['1']}" in caller.press("1#")
    assert "first of 2" in caller.press("2#")
    caller.press("15#")
    caller.press("2#")
    assert party.table.wait.replies == {}
    assert "Your play is in" in caller.press("1#")
    (reply,) = party.table.wait.replies.values()
    assert [pick.key for pick in reply.picks] == [15, 2]


def test_a_write_in_card_works_from_a_keypad(start):
    party, _, _, caller = start("CZAR", "SET PACKS odd", "SET BLANKS 30")
    assert "For a mystery card, press 1." in caller.hear("newest first")
    for keys in ("1#", "2#", "1"):
        caller.press(keys)
    party.wait(2)  # For a pound that may follow.
    assert len(party.table.wait.replies) == 1


def test_a_caller_cannot_vote_for_their_own_card(start):
    _, ann, bo, caller = start("SPOT")
    ann.text("1"), bo.text("1"), caller.press("1")
    offered = re.findall(r"press (\d)", caller.press("1"))
    (own,) = {"1", "2", "3"} - set(offered)
    assert "can't vote for your own" in caller.press(own)


def test_speech_is_listened_for_only_where_the_operator_pays_for_it(start):
    _, _, _, caller = start("TRIVIA")
    assert not caller.call.gathering.takes_speech


def test_clear_speech_answers_and_doubtful_speech_is_confirmed(start):
    party, _, bo, caller = start("TRIVIA", "SET TIME 60", speech=True)
    caller.listen()
    assert len(caller.call.gathering.hints) >= 4
    assert "didn't catch that" in caller.say("mumble grumble zzz")
    assert f"Did you say {bo.options['B']}" in caller.say(bo.options["B"], confidence=0.3)
    assert party.table.wait.replies == {}
    assert "You chose" in caller.say("yes")
    assert [reply.key for reply in party.table.wait.replies.values()] == [2]


def test_a_debate_by_call_unmutes_only_the_speaker_then_returns_to_a_vote(start):
    party, ann, bo, caller = start("HILL", "SET ARGUE CALL")
    assert "Call this number to listen" in ann.text("B")
    ann.dial()
    party.until(lambda: ann.call.conference and caller.call.conference)
    assert ann.call.conference.name == caller.call.conference.name
    assert (ann.call.conference.muted, caller.call.conference.muted) == (True, False)
    assert party.next_phase() > 30
    party.wait(1)
    assert "Call this number to speak, or text your argument" in bo.last
    assert not ann.call.conference
    bo.dial()
    party.until(lambda: all(guest.call.conference for guest in (ann, bo, caller)))
    assert [g.call.conference.muted for g in (ann, bo, caller)] == [True, False, True]
    assert "To finish, press 1" in bo.press("*")
    bo.press("1")
    ann.hear("better case")
    assert "Bo wins" in ann.press("2")


def test_a_debater_with_no_call_can_text_their_argument(start):
    _, ann, bo, caller = start("HILL", "SET ARGUE CALL")
    ann.text("A")
    bo.text("It is simply true.")
    caller.hear("Press star when you finish")
    caller.party.until(lambda: caller.call.conference)
    caller.press("*")
    assert caller.party.next_phase() < 4  # Star alone is enough.
    caller.party.wait()
    assert '"It is simply true."' in ann.last


def test_in_a_written_debate_a_keypad_picks_a_ready_made_argument(start):
    _, ann, bo, caller = start("HILL", "SET ARGUE TEXT")
    ann.text("A")
    bo.text("It is simply true.")
    argument = re.search(r"press 1\. (.*) For that, press 2", caller.hear("Pick your argument"))[1]
    caller.press("2")
    assert argument in ann.last
