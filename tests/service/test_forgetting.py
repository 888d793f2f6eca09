"""FORGET leaves none of a player's words anywhere in Redis, and undoes no KICK."""

import re

import pytest

from phonegame.service import history, results
from testkit.twilio import Conditions
from tests.visitors import Visitor, table_of

WORDS = "Zoë's quixotic walrus."


def everything(redis):
    read = {b"string": redis.get, b"list": lambda key: b" ".join(redis.lrange(key, 0, -1))}
    stored = {
        key: read[kind](key) for key in redis.scan_iter() if (kind := redis.type(key)) in read
    }
    return {key.decode(): value.decode(errors="replace").lower() for key, value in stored.items()}


def holders(redis, word):
    """The kinds of key that hold this word."""
    return {key.split(":")[1] for key, value in everything(redis).items() if word in value}


def test_an_argument_goes_from_the_table_and_from_all_that_quotes_it(open_party, redis):
    party = open_party(browser=True)
    ann, bo, cy = party.lobby("HILL", 3, "SET ARGUE TEXT", "SET HILL Ann", "SET ROUNDS 1")
    bo.text("NAME Bartleby")
    browser, caller = Visitor(party), party.call_in()
    browser.type(f"{party.code} Dee")
    ann.text("GO")
    ann.text("A")
    bo.text(WORDS)
    party.standin.conditions = Conditions(rate_429=1)
    cy.text("Cy's own argument")
    assert holders(redis, "quixotic") >= {"table", "records", "mail", "sent", "inbox"}

    bo.text("FORGET")
    assert (
        holders(redis, "quixotic")
        == holders(redis, "bartleby") - {"mail", "sent", "inbox"}
        == set()
    )
    party.standin.conditions = Conditions()
    party.wait(10)
    assert "(erased)" in (ballot := ann.read())
    assert "Cy's own argument" in ballot
    assert "quixotic" not in ballot + browser.get("/play").text + results.by_code(
        party.runtime, party.code
    )
    assert caller.call
    ann.text("A")
    party.next_phase()
    assert not holders(redis, "quixotic")


@pytest.mark.parametrize("moment", ["held", "judging", "won", "next game"])
def test_a_write_in_goes(party, redis, moment):
    people = party.game("CZAR", 4, "SET BLANKS 50", "SET HAND 15")
    blanks = {guest: re.search(r"like: (\d+) a haunted", guest.last) for guest in people}
    writer = next(guest for guest in people[::-1] if blanks[guest])
    judge = next(
        g for g in people if party.table.with_phone(g.number).id not in party.table.wait.clocks
    )
    pick = int(
        party.rig.runtime.decks.deck(party.table.pins).prompts[party.table.match.phase.prompt].pick
    )
    spare = [
        str(n)
        for n in range(1, 16)
        if not party.table.match.seats[people.index(writer)].hand[n] < 0
    ]
    writer.text(f"{blanks[writer][1]} {WORDS}")
    for card in spare[: pick - 1]:
        writer.text(card)
    if moment != "held":
        for guest in set(people) - {writer, judge}:
            hand = party.table.match.seats[people.index(guest)].hand
            guest.text(" ".join([str(n) for n in hand if hand[n] >= 0][:pick]))
        assert party.phase == "Judging"
    if moment in ("won", "next game"):
        judge.text(next(key for key, text in judge.options.items() if "quixotic" in text))
    if moment == "next game":
        people[0].text("FINISH")
        people[0].text("AGAIN")
    assert holders(redis, "quixotic")
    writer.text("FORGET")
    assert not holders(redis, "quixotic")


@pytest.mark.parametrize("moment", ["reveal", "next question"])
def test_a_quiz_answer_goes_but_not_the_same_one_from_another(party, redis, moment):
    ann, bo, cy, dee = party.game("QUIZ", 4)
    while not getattr(
        ask := party.rig.runtime.decks.deck(party.table.pins).questions[
            party.table.match.phase.position
        ],
        "accepted",
        (),
    ):
        ann.text("REVEAL")
        ann.text("NEXT")
    party.wait(3)
    for guest, answer in ((bo, WORDS), (cy, "a shared guess"), (dee, "a shared guess")):
        guest.text(answer)
    if moment == "next question":
        ann.text("NEXT")
    assert holders(redis, "quixotic") >= {"table", "records"}
    bo.text("FORGET")
    cy.text("FORGET")
    assert not holders(redis, "quixotic")
    assert "a shared guess" in results.by_code(party.runtime, party.code)
    ann.text("ACCEPT a shared guess")
    assert party.scores[dee.name] == ask.points


@pytest.mark.parametrize("way", ["text", "call", "browser"])
def test_one_who_was_kicked_is_still_kept_out_after_forget(open_party, redis, way):
    party = open_party(browser=True)
    (ann,) = party.lobby(players=1)
    guest = party.guest()
    send = Visitor(party).type if way == "browser" else guest.text
    send(f"{party.code} Bartleby")
    refusal = "removed"
    assert refusal in ann.text("KICK Bartleby")
    send("FORGET")
    assert not holders(redis, "bartleby")
    assert holders(redis, guest.number) <= {"mail"}
    if way == "call":
        guest.dial()
        assert refusal in guest.press(f"{party.code}#")
    else:
        assert refusal in send(party.code)
    assert [player.name for player in party.table.people] == ["Ann"]


@pytest.mark.parametrize("then", ["STOP", "FORGET", "LEAVE", "WHO"])
def test_a_ring_that_has_not_left_is_called_off_by_going(party, monkeypatch, then):
    _, bo = party.lobby(players=2)
    with monkeypatch.context() as patch:
        patch.setattr("phonegame.store.outbox.claim", lambda *_: ([], None))
        bo.text("CALL")
        bo.text(then)
    party.wait(5)
    assert bool(bo.phone.call) == (then == "WHO")


@pytest.mark.parametrize("moment", ["lobby", "left", "playing", "next game"])
def test_earlier_names_cards_and_a_teams_name_go_too(open_party, redis, moment):
    party = open_party(browser=True)
    ann, bo, *_ = table_of(party, "TRIVIA", "Ann", "Bartleby 🎉", "Cy", "Di", setup=["SET TEAMS 2"])
    party.guest().text(f"{party.code} Tex")
    bo.tap("TEAM Quixotic Rum Walruses")
    bo.tap("NAME Ishmael")
    if moment != "left":
        for command in ("GO", "SKIP", "FINISH"):
            ann.tap(command)
    ann.tap("SET GAME CZAR")
    bo.tap("ADD Why is _ so perspicacious?")
    bo.tap("ADD a lugubrious sock")
    if moment == "left":
        bo.tap("LEAVE")
        Visitor(party).tap(f"JOIN {party.code} Ed")
    if moment in ("playing", "next game"):
        ann.tap("GO")
        party.next_phase()
    if moment == "next game":
        ann.tap("AGAIN NOW")
    words = ("bartleby", "ishmael", "quixotic", "perspicacious", "lugubrious")
    assert all(holders(redis, word) for word in words)
    bo.type("FORGET")
    assert [(word, kind) for word in words for kind in holders(redis, word)] == []
    sheets = [
        results.by_code(party.runtime, party.code),
        *map(history.sheet, history.nights(party.runtime)),
    ]
    assert not [word for word in words if word in str(sheets).lower()]
