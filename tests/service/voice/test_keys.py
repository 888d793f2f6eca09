"""A key does what the words being spoken offered, whatever the table has done meanwhile."""

import re

import pytest

from phonegame.core.call import State
from phonegame.service.voice.entrance import Entrance
from phonegame.service.voice.states import TRANSITIONS
from testkit.twilio import Conditions


@pytest.fixture
def owner(party):
    """A caller who has opened a table of TRIVIA, where Bo and Cy text and Bo will host."""
    ann = party.guest()
    ann.dial()
    ann.press("0#")
    party.code = party.rig.code_of(ann.number)
    ann.name = party.table.players[0].name
    for guest in (party.guest(), party.guest()):
        guest.text(f"{party.code} {guest.name}")
    yield ann
    assert not party.standin.alerts


def play_until_asked(party, caller):
    """Start the game, and skip a round that the caller hosts."""
    said = caller.press("1")
    if "press 4" not in said + caller.hear("Question"):
        for key in "082":
            caller.press(key)
        caller.hear("press 4")


def test_every_state_has_its_transitions():
    assert {*TRANSITIONS, *Entrance.STATES} == set(State.__args__)


def test_news_that_is_waiting_does_not_get_between_a_menu_and_its_keys(party, owner):
    play_until_asked(party, owner)
    party.guest().text(f"{party.code} Dee")
    for key in "081":
        said = owner.press(key)
    assert party.table.paused == "owner"
    assert party.table.wait.replies == {}
    assert "Dee is in" in said


def test_the_next_question_waits_for_a_menu_opened_in_a_result(start):
    party, _, bo, caller = start("TRIVIA", "SET PACE 2")
    bo.text("A")
    party.run(caller.key("1"))
    party.run(caller.key("0"))
    party.wait(4)
    assert party.phase == "Asking"
    caller.press("3")
    assert caller.call.heard[-1].text.startswith("Waiting for")
    assert party.table.wait.replies == {}
    caller.hear("Question 2")


def test_a_key_in_a_reply_only_skips_it(start):
    party, *_, caller = start("TRIVIA")
    for key in "041":
        party.run(caller.key(key))
    assert party.table.wait.replies == {}
    assert "press 4" in caller.call.heard[-1].text


def test_skipping_the_last_result_leads_to_the_winner_and_not_to_a_new_game(party, owner):
    for key in "32":
        owner.press(key)
    owner.press("3#")
    owner.press("1")
    for _ in range(400):
        if party.table.stage != "playing":
            break
        for guest in party.guests[1:]:
            if "Text A" in guest.read():
                guest.text("B")
        if "press 2" in owner.call.heard[-1].text and party.table.stage == "playing":
            party.run(owner.key("1"))
        party.wait(1)
    assert party.table.stage == "over", [each.text for each in owner.call.heard[-6:]]
    party.until(lambda: re.search("Answer|Majority|tie|Nobody", owner.call.heard[-1].text))
    assert "Game over" in owner.press("1")
    assert party.table.stage == "over"
    assert "To play Trivia again, press 1" in owner.press("1")
    assert party.table.stage == "over"


def test_a_key_skips_the_result_of_a_missed_question(start):
    party, _, bo, caller = start("TRIVIA", "SET PACE 30")
    bo.text("A")
    party.until(lambda: "No answer from you" in caller.call.heard[-1].text)
    party.run(caller.key("2"))
    party.wait(10)
    said = " ".join(speech.text for speech in caller.call.heard)
    assert said.count("No answer from you") == 1
    assert "Too late" not in said


def test_a_key_on_its_way_to_one_choice_never_lands_in_the_next(start):
    party, ann, _, caller = start("TRIVIA")
    caller.listen()
    ann.text("SKIP")
    assert "Too late" in caller.press("1")
    assert party.table.wait.replies == {}


def test_a_menu_key_whose_meaning_has_changed_is_refused(party, owner):
    play_until_asked(party, owner)
    owner.press("0")
    party.run(owner.key("8"))
    for _ in range(60):  # Star keeps them in the menu, until the round that it names has gone.
        round_read = party.table.match.round
        party.wait(4)
        if party.table.match.round != round_read:
            break
        party.run(owner.key("*"))
    assert "That has changed" in owner.press("2")
    assert party.table.match.round == round_read + 1


def test_a_pound_after_the_read_back_does_not_cut_off_the_ballot(start):
    party, _, bo, caller = start("CZAR", "SET PACKS odd")
    bo.text("1 2")
    for keys in ("1#", "2#", "1"):
        party.run(caller.key(keys))
    party.wait(0.5)
    assert "The cards are in" in caller.press("#")
    assert not caller.call.heard[-1].cut_off


def test_a_stray_pound_loses_nothing_of_the_page_that_it_cuts(start):
    party, _, bo, caller = start("TRIVIA")
    bo.text("A")
    party.run(caller.key("1"))
    result = caller.call.heard[-1].text
    assert caller.press("#").endswith(result)


def test_star_and_the_menu_keep_the_first_of_two_cards(start):
    *_, caller = start("CZAR", "SET PACKS odd")
    caller.press("9#")
    assert "Pick your second" in caller.press("*#")
    caller.press("0#")
    assert "Pick your second" in caller.press("0")


def test_a_reminder_names_only_the_keys_that_were_offered(start):
    _, ann, bo, caller = start("SPOT")
    ann.text("1"), bo.text("1"), caller.press("1")
    first, second = re.findall(r"press (\d)", caller.press("1"))
    assert f"Press {first} or {second}." in caller.hear("Star repeats")


def test_a_card_keyed_while_a_swapped_hand_is_read_counts(start):
    party, *_, caller = start("CZAR", "SET PACKS odd", "SET SWAP ON")
    for keys in ("0#", "7", "3#"):
        party.run(caller.key(keys))
    assert "Swapped" in caller.call.heard[-2].text
    assert "Pick your second" in caller.call.heard[-1].text


def test_a_key_during_news_of_more_time_counts(start):
    party, ann, _, caller = start("TRIVIA", "SET TEXTS ALL")
    caller.listen()
    ann.text("MORE")
    party.until(lambda: "added ten seconds" in caller.call.heard[-1].text)
    assert "You chose" in caller.press("2")


def test_star_in_a_debate_opens_the_menu(start):
    party, ann, _, speaker = start("HILL", "SET ARGUE CALL")
    ann.text("B")
    ann.dial()
    party.until(lambda: ann.call.conference and speaker.call.conference)
    assert "For more time for everyone, press 6" in ann.press("*")
    ann.press("6")
    assert party.table.wait.extensions == 1
    party.until(lambda: ann.call.conference)
    for key in "*81":
        ann.press(key)
    assert party.table.paused == "owner"


@pytest.mark.parametrize(("how", "keys"), [("CALL", "*2"), ("ALOUD", "*")])
def test_a_speaker_can_hear_their_statement_again(start, how, keys):
    party, ann, _, speaker = start("HILL", f"SET ARGUE {how}")
    ann.text("B")
    statement = re.search(r'Say this and defend it: (".*?")', speaker.hear("You're up"))[1]
    party.wait(3)
    assert statement in [speaker.press(key) for key in keys][-1]


def test_the_limit_and_the_keys_are_told_once_before_the_first_question(start):
    _, _, bo, caller = start("TRIVIA", "SET TIME 12")
    first = caller.call.heard[-1].text
    assert (
        first.index("you have 12 seconds") < first.index("0 is the menu") < first.index("press 1")
    )
    caller.press("1"), bo.text("A")
    assert "12 seconds" not in caller.hear("Question 2")


def test_options_are_explained_and_back_goes_up_one_level(owner):
    options = owner.press("3")
    key = re.search(r"Equal turns as host, now off, press (\d)", options)[1]
    assert "On, press 2" in owner.press(key)
    assert owner.press("0") == options
    assert "To start Trivia" in owner.press("0")


def test_removing_a_player_and_finishing_are_confirmed(party, owner):
    play_until_asked(party, owner)
    assert "Bo can come back only if you let them" in [owner.press(key) for key in "0862"][-1]
    assert "To remove Cy" in owner.press("0")
    assert "ends the game for everyone" in [owner.press(key) for key in "03"][-1]
    assert (len(party.table.present), party.table.stage) == (3, "playing")
    owner.press("1")
    assert party.table.stage == "over"


def test_a_caller_can_have_more_time_for_themselves_alone(start):
    party, _, bo, caller = start("TRIVIA")
    assert "For more time for yourself, press 6" in caller.press("0")
    assert "10 extra seconds" in caller.press("6")
    bo.text("A")
    assert party.table.wait.extensions == 0
    assert party.next_phase() > 20


def test_a_key_whose_reply_is_lost_brings_the_same_page(start):
    party, *_, caller = start("TRIVIA")
    party.standin.conditions = Conditions(duplicate_webhooks=1.0)
    caller.press("0")
    assert "Ann 10" in caller.press("1")
