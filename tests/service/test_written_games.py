"""QUIP and BLUFF through the whole product: in two languages, on a call and on a page."""

import pytest

from phonegame.games import bluff
from phonegame.parse.seated import LAST_LINES
from tests.screens import context, frame, link
from tests.visitors import buttons, table_of


def card(party, language):
    board = context(party).board_in(language)
    return board.deck.own[party.table.match.phase.card].read_as(bluff.Card)


def test_a_bluff_ballot_is_in_the_tables_language_for_every_reader(party):
    ann, bo = party.lobby("BLUFF", 2)
    bo.text("LANG ES")
    ann.text("GO")
    assert "idioma de la mesa: English" in bo.last
    for language in ("en", "es"):
        assert "demasiado" in bo.text(card(party, language).spellings[0])
    bo.text("PASO")
    ann.text("a wet trombone")

    def items(guest):
        return [text.rpartition(" (")[0] or text for text in guest.options.values()]

    assert items(ann) == items(bo)
    assert len(items(ann)) == 5
    shown = party.web.get(f"{link(party)}/frame?lang=en,es").json
    assert shown["stage"]["cards"] == shown["echo"]["stage"]["cards"]


def test_where_speech_is_on_a_caller_says_their_own_line(open_party):
    party = open_party(speech=True)
    ann, _ = party.lobby("BLUFF", 2)
    caller = party.call_in()
    ann.text("GO")
    caller.hear("Or say your own.")
    assert "too close" in caller.say(card(party, "en").spellings[0])
    assert "Your answer is a wet trombone." in caller.say("a wet trombone")
    assert [reply.words for reply in party.table.wait.replies.values()] == ["a wet trombone"]


@pytest.mark.parametrize("game", ["QUIP", "BLUFF"])
def test_a_plea_is_an_answer_but_a_real_request_to_stop_is_obeyed(party, game):
    ann, bo, cy, di = party.game(game, 4)
    for words in ("stop it", "Please stop!", "leave me alone", "make it stop", "help me"):
        told = ann.text(words)
        assert [reply.words for reply in party.table.wait.replies.values()] == [words]
        assert ("send STOP by itself" in told) == (words != "help me")
    bo.text("STOP")
    cy.text("please stop texting me")
    assert [player.name for player in party.table.present] == [ann.name, di.name]


@pytest.mark.parametrize("game", ["QUIP", "BLUFF"])
def test_a_plea_that_comes_just_too_late_to_be_a_line_ends_nobodys_texts(party, game):
    ann, *others = just_after_the_lines(party, game)
    for words in ("stop it", "Make it stop!", "leave me alone"):
        assert "Text just STOP" in ann.text(words)
    assert len(party.table.present) == 1 + len(others)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        *((0, words) for words in ("STOP", "opt out", "please stop", "stop it please")),
        *((0, words) for words in ("stop texting me", "stop stop stop", "wrong number")),
        (LAST_LINES, "stop it"),
    ],
)
def test_a_request_to_stop_is_obeyed_after_the_lines_are_in(party, seconds, words):
    ann, *_ = just_after_the_lines(party, "BLUFF")
    party.wait(seconds)
    ann.text(words)
    assert ann.name not in [player.name for player in party.table.present]


def test_a_plea_is_obeyed_from_one_who_was_not_writing(party):
    writers = party.game("BLUFF", 2)
    newcomer = party.guest()
    newcomer.text(f"{party.table.code} Cy")
    for writer in writers:
        writer.text(f"the trombone of {writer.name}")
    assert (party.phase, len(party.table.present)) == ("Guessing", 3)
    newcomer.text("stop it")
    assert len(party.table.present) == 2


def just_after_the_lines(party, game):
    """The first guest is still typing when time runs out."""
    guests = party.game(game, 4)
    if game == "QUIP":  # It has two prompts before the ballot.
        for guest in guests:
            guest.text(f"the kazoo of {guest.name}")
    for guest in guests[1:]:
        guest.text(f"the trombone of {guest.name}")
    party.until(lambda: party.phase in ("Voting", "Guessing"))
    assert party.table.missed == (party.table.present[0].id,)
    return guests


def test_no_word_on_the_plain_page_takes_a_writers_seat(open_party):
    party = open_party(browser=True)
    ann, *_ = table_of(party, "QUIP", "Ann", "Bo", "Cy", setup=("GO",))
    ann.type("End", ask=party.table.wait.id)
    assert [reply.words for reply in party.table.wait.replies.values()] == ["End"]
    ann.type("FINISH")
    ann.type("STOP")
    assert len(party.table.present) == 2


def test_a_page_writes_or_passes_and_shows_nothing_before_the_screen_does(open_party):
    party = open_party(browser=True)
    ann, bo, cy = table_of(party, "QUIP", "Ann", "Bo", "Cy", setup=("SET ROUNDS 1", "GO"))
    frame(party)
    ann.tap(words="Skip")  # A box holds no command.
    bo.tap(words="<b>a rude word</b>")
    cy.press("Write one for me")
    shown, strike = set(), 'Strike "<b>a rude word</b>"'
    while "<b>a rude word</b>" not in shown:
        shown.add(frame(party)["stage"]["speech"].lower().rstrip("."))
        assert "rude" not in repr((cy.frame, cy.messages))
        assert (strike in buttons(ann.frame)) == ("<b>a rude word</b>" in shown)
        party.wait(0.2)
    ann.press(strike)
    ann.press("Hurry it along")
    texts = {each["text"] for each in cy.frame["options"]["cards"]}
    assert "Skip" in texts
    assert "rude" not in repr((frame(party), cy.frame, cy.messages))
