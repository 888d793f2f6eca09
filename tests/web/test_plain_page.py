"""The plain page: when it loads again by itself, and its buttons."""

import re

import pytest

from phonegame.channels.browser.channel import identity
from phonegame.service.batches import commit_each
from phonegame.service.browser import limits, taps
from phonegame.store import inbox, keys
from phonegame.web.play import BUTTONS
from tests.visitors import Visitor, table_of


@pytest.fixture
def party(open_party):
    return open_party(browser=True)


def refresh(visitor, path="/play"):
    """Where a browser that runs scripts, though not ours, is sent by itself."""
    page = re.sub("<noscript>.*?</noscript>", "", visitor.get(path).text, flags=re.S)
    found = re.search(r'http-equiv="refresh" content="1; url=([^"#]*)', page)
    return found and found[1].replace("&amp;", "&")


def replies(visitor):
    return re.findall(r'name="text" value="([^"]+)">', visitor.get("/play").text)


def test_it_loads_again_in_the_lobby_and_in_a_pause_but_not_under_its_own_players_move(party):
    ann, bo, _ = table_of(party, "TRIVIA", "Ann", "Bo", "Cy", setup=["SET HOST Ann"])
    assert (refresh(ann), replies(ann)) == (None, ["GO"])
    assert refresh(bo, "/play?plain=1").startswith("/play?plain=1&after=")
    ann.type("GO")
    assert (refresh(bo), replies(bo)[:2]) == (None, ["A", "B"])
    ann.type("PAUSE")
    assert (bool(refresh(bo)), replies(ann)) == (True, ["RESUME"])


def test_a_browser_that_has_run_the_controller_is_not_sent_anywhere(party):
    _, bo = table_of(party, "TRIVIA", "Ann", "Bo")
    bo.web.set_cookie(BUTTONS, "1", path="/play")
    assert refresh(bo) is None
    assert refresh(bo, "/play?plain=1")


def test_with_no_script_it_can_be_kept_still_until_a_text_is_sent(party):
    _, bo = table_of(party, "TRIVIA", "Ann", "Bo")
    still = re.search(r'<noscript><p><a href="([^"#]*)', bo.get("/play").text)[1]
    assert refresh(bo, still.replace("&amp;", "&")) is None
    sent = bo.post(still, data={"text": "WHO"})
    assert refresh(bo, sent.headers["Location"].partition("#")[0])


def test_one_who_leaves_the_buttons_for_the_plain_page_is_told_all_from_the_open_question_on(
    open_party, redis
):
    party = open_party(browser=True)
    ann, bo = table_of(party, "QUIZ", "Ann", "Bo", setup=["GO", "REVEAL", "NEXT"])
    prompt = bo.frame["prompt"][0]["text"]
    stored = inbox.entries(redis, keys.digest(party.table.players[1].phone))
    assert not any(entry.ask for entry in stored)  # His controller drew both questions.
    assert prompt in bo.messages[-1]
    assert sum(prompt in message for message in bo.messages) == 1
    assert "You said" in bo.type("A")
    ann.tap("NEXT")
    assert bo.frame["prompt"][0]["text"] in bo.messages[-1]


def test_one_who_joined_a_crowd_by_the_buttons_is_welcomed_once_on_the_plain_page(open_party):
    party = open_party(browser=True)
    (host,) = party.lobby("QUIZ", 1)
    browsers = [Visitor(party) for _ in range(51)]
    cookies = (each.web.get_cookie("phonegame", path="/play").value for each in browsers)
    joins = (
        taps.tap(
            party.runtime,
            limits.Visitor(identity(cookie), f"10.0.0.{n}", ""),
            taps.Tap("1", 0, f"JOIN {party.code} Guest {n}"),
        )
        for n, cookie in enumerate(cookies)
    )
    commit_each(party.runtime, [each.work for each in joins])
    party.wait(5)
    host.read()
    fiftieth = browsers[48]  # The host was told of them.
    assert not party.table.players[49].greeted
    for _ in range(2):
        (welcome,) = fiftieth.messages
        assert "Guest 48" in welcome
    party.wait(5)
    assert not host.read()
