"""Texts, from the webhook to the reply, on the whole product."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from phonegame.channels.base import Incoming
from phonegame.core.gsm import is_gsm, segments
from phonegame.service.inbound import texts
from testkit.twilio import Conditions
from tests.delivery import TWILIO


def test_a_stranger_is_told_how_to_start_and_how_to_stop(party):
    reply = party.guest().text("hello?")
    assert reply.startswith("phonegame (HELP for help, STOP to quit): ")
    assert "Text NEW" in reply


def test_new_gives_a_code_and_says_to_text_go_in_one_segment(party):
    ann = party.guest()
    reply = ann.text("new trivia Bartholomew Fitzhugh")
    assert party.rig.code_of(ann.number) in reply
    assert "Text GO" in reply
    assert segments(reply) == 1


def test_an_emoji_or_curly_quote_in_a_name_costs_nobody_more(party):
    ann, *_ = party.lobby(players=1)
    party.guest().text(f"{party.code} 🎉D’Arcy 李")
    assert "D'Arcy Li is in" in ann.read()
    assert is_gsm(ann.last)


def test_tables_on_one_number_never_hear_each_other(party):
    first = party.game()
    for guest in first:
        guest.read()
    second = party.game("CZAR")
    assert "judge" in second[0].last
    assert [guest.read() for guest in first] == ["", "", ""]


def test_a_wrong_code_leaves_a_player_where_they_were(party):
    _, bo, _ = party.game()
    assert "No table has that code" in bo.text("999999")
    assert party.table.with_phone(bo.number).seat


def test_joining_another_table_leaves_the_first(party):
    ann, bo, _ = party.lobby()
    first = party.code
    party.lobby(players=1)
    assert "You're in, Bo" in bo.text(party.code)
    assert "Bo left" in ann.read()
    assert [player.name for player in party.rig.table(first).present] == ["Ann", "Cy"]


def test_a_webhook_delivered_twice_acts_once(party):
    (ann,) = party.lobby(players=1)
    for _ in range(2):
        texts.receive(party.runtime, TWILIO, Incoming("SM1", ann.number, "BOT"))
    party.wait()
    assert len(party.table.players) == 2
    assert ann.read().count("joined") == 1


def test_fifty_answers_at_once_lose_none(party):
    ann, *others = party.game("TRIVIA", 50, "SET HOST Ann", "SET POINTS 5")
    messages = [Incoming(f"SM{n}", guest.number, "B") for n, guest in enumerate(others)]
    with ThreadPoolExecutor(49) as pool:
        list(pool.map(lambda message: texts.receive(party.runtime, TWILIO, message), messages))
    party.wait()
    assert len(party.table.match.phase.answers.keys) == 49
    assert all("You said" in guest.last for guest in others)
    assert "You hosted" in ann.last


@pytest.mark.parametrize(("body", "media"), [("", 0), ("", 1), ("x" * 1600, 0), ("zork", 0)])
def test_anything_else_gets_one_short_hint(party, body, media):
    _, bo, _ = party.game("TRIVIA", 3, "SET HOST Ann")
    assert bo.text(body, media) == "Sorry, I didn't get that. Text A-D."


def test_a_reaction_gets_no_reply_and_changes_nothing(party):
    _, bo, _ = party.game("TRIVIA", 3, "SET HOST Ann")
    before = party.table
    assert bo.text(f"Laughed at “{bo.last}”") == ""
    assert party.table == before


def test_an_answer_before_the_question_has_left_is_late(party):
    _, bo, cy = party.game("TRIVIA", 4, "SET HOST Ann")[:3]
    party.until(lambda: party.phase == "Reveal")
    assert "Too late" in bo.text("A")
    cy.phone.fail_next(20429, times=4)
    party.next_phase()
    cy.text("A")
    party.wait(10)
    assert party.table.wait.replies == {}
    assert "Too late" in cy.read()


def test_a_slow_carrier_costs_nobody_their_window(open_party):
    party = open_party(conditions=Conditions())
    _, bo, cy = party.lobby("TRIVIA", 3, "SET HOST Ann", "SET TIME 6")
    party.standin.conditions = Conditions(segments_per_second=0.25)
    party.guests[0].text("GO")
    party.until(lambda: cy.options)
    party.wait(8)
    cy.text("A")
    party.until(lambda: "You said" in cy.last)
    party.until(lambda: "No answer from you" in bo.last)


def test_texts_all_adds_receipts_and_progress(party):
    ann, bo, cy, _ = party.game("TRIVIA", 4, "SET HOST Ann", "SET TEXTS ALL")
    ann.read(), cy.read()
    assert bo.text("b") == "Got it: B. 1 of 3 is in."
    assert ann.read() == cy.read() == "1 of 3 is in."


def test_a_player_can_ask_about_the_table_at_any_time(party):
    ann, bo, cy = party.game("CZAR")
    card = bo.options["3"]
    assert bo.text("score").startswith("Ann 0, Bo 0, Cy 0")
    assert "Ann 0 (judge)" in bo.text("scores")
    assert bo.text("judge").startswith("The judge is Ann.")
    assert f"3) {card}" in bo.text("hand")
    assert card.lower() in bo.text("view 3").lower()
    assert "Play the funniest card" in bo.text("rules")
    assert ann.text("who") == "Waiting for Bo and Cy."
    assert cy.text("repeat") == cy.phone.inbox[1].body
    assert "HAND 10" in ann.text("set")
    assert "holiday" in ann.text("set packs")


def test_guests_cards_are_dealt_first_and_their_links_are_not(party):
    ann, bo, cy = party.lobby("CZAR")
    assert "Your prompt" in bo.text("ADD Cy brought ____ to the party.")
    assert "Your answer" in cy.text("ADD Bo’s laugh evil.com/x")
    assert "won't work" in cy.text("ADD bullshit")
    assert "Cy brought ___ to the party." in ann.text("GO")
    assert ") Bo's laugh ***\n" in "\n".join(f"{guest.text('hand')}\n" for guest in (ann, bo, cy))


def test_a_new_pack_is_offered_at_once_and_a_deleted_one_plays_on(open_party, tmp_path):
    party, deck = open_party(deck_dir=tmp_path), tmp_path / "office.toml"
    ann, bo, _ = party.lobby("CZAR")
    cards = [f"memo {n}" for n in range(40)]
    deck.write_text(f'format = 1\ngame = "czar"\nprompts = ["Why _?"]\nanswers = {cards}')
    assert "PACKS is now office" in ann.text("SET PACKS office")
    ann.text("GO")
    deck.unlink()
    del party.runtime.decks  # As in a process that has never seen the file.
    assert "1) memo" in bo.text("repeat")


@pytest.mark.parametrize(("allowed", "reply"), [(False, "carriers block"), (True, "is now blue")])
def test_an_adult_pack_needs_the_operators_leave(open_party, tmp_path, allowed, reply):
    (tmp_path / "blue.toml").write_text(
        'format = 1\ngame = "czar"\nadult = true\nprompts = ["_"]\nanswers = ["x"]'
    )
    (ann,) = open_party(deck_dir=tmp_path, allow_adult=allowed).lobby("CZAR", 1)
    assert reply in ann.text("SET PACKS blue")


def test_spot_plays_czar_packs_and_solo_says_why_it_cannot(party):
    ann, bo, _ = party.game("SPOT", 3, "SET PACKS holiday")
    assert len(bo.options) == 6
    ann.text("NEW SOLO")
    assert "SOLO needs cards with traits" in ann.text("SET PACKS holiday")


def test_a_table_expires_but_solo_waits_a_week(party):
    ann, *_ = party.lobby()
    solo = party.guest()
    solo.text("NEW SOLO")
    party.wait(6 * 86400)
    assert "not at a table" in ann.text("GO")
    assert "of 29" in solo.text("A") or "/29" in solo.last


def test_another_game_does_not_deal_the_guests_cards_again(party):
    ann, *_ = party.game("CZAR", 3, "ADD Only once: _.")
    assert "Only once" in ann.last
    ann.text("FINISH")
    assert "Only once" not in ann.text("AGAIN")


def test_a_guess_that_begins_with_new_does_not_leave_the_game(party):
    _, bo, _ = party.game("TRIVIA", 3, "SET HOST Ann")
    assert bo.text("New Zealand").endswith("text just NEW. Text A-D.")
    assert "SOLO has no clock" in bo.text("NEW SOLO Bo")


def test_a_games_name_alone_switches_to_it_and_keeps_the_party_together(party):
    ann, bo, _ = party.lobby()
    assert ann.text("hill").startswith("GAME is now HILL.")
    assert bo.text("czar").startswith("Only Ann can do that.")


def test_an_owner_who_wanders_off_in_the_lobby_does_not_strand_the_rest(party):
    _, bo, _ = party.lobby()
    assert "Only Ann" in bo.text("GO")
    party.wait(601)
    assert "Only Ann" in bo.text("KICK Cy")
    assert "A) " in bo.text("GO")
