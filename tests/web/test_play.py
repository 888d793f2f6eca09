"""The browser channel, through its routes: the plain page, the controller, and their safety."""

import json
import re
from urllib.parse import urljoin

import pytest

from phonegame.present.controller.shared import SMALL_TABLE
from phonegame.service.browser.controllers import Controllers
from phonegame.service.browser.taps import Visitor as Known
from phonegame.service.inbound import rate_limits
from phonegame.store import changes, keys
from phonegame.web.visitors import COOKIE
from tests.screens import context
from tests.visitors import Visitor, blocks, buttons, table_of


@pytest.fixture
def party(open_party):
    return open_party(browser=True)


@pytest.fixture
def trivia(party):
    """Ann hosts the first question, which Bo and Cy have yet to be shown."""
    return table_of(party, "TRIVIA", "Ann", "Bo", "Cy", setup=["SET HOST Ann", "GO"])


def replies(party):
    return {party.table.player(p).name: reply.key for p, reply in party.table.wait.replies.items()}


def test_there_is_no_such_page_unless_browsers_are_turned_on(open_party):
    assert open_party().web.get("/play").status_code == 404


def test_the_page_preloads_just_the_modules_that_its_script_imports(party):
    def imports(address):
        script = party.web.get(address, buffered=True).text
        direct = {urljoin(address, path) for path in re.findall(r'^import .*"(.+)";', script, re.M)}
        return direct.union(*map(imports, direct))

    preloaded = re.findall(r'rel="modulepreload" href="(.+?)"', party.web.get("/play").text)
    assert set(preloaded) == imports("/tv/static/play/play.js") != set()


def test_a_whole_game_is_played_with_a_cookie_and_one_field(party):
    ann, bo, cy = people = [Visitor(party) for _ in range(3)]
    party.code = re.search(r"\d{4}", ann.type("NEW TRIVIA Zoë"))[0]
    assert "You're in, Bo!" in bo.type(f"{party.code} Bo")
    cy.type(f"{party.code} Cy")
    ann.type("SET POINTS 3")
    ann.type("GO")
    while party.table.stage == "playing":
        for visitor, letter in zip(people, "ABC", strict=True):
            if re.search(r"Text [A-Z]\b.*$", visitor.messages[-1]):
                visitor.type(letter)
        party.wait(2)
    said = "\n".join(ann.messages)
    assert "Game over." in said
    assert "Zoë" in "\n".join(bo.messages)
    assert not re.search(r"STOP|\$|segment|\(1/2\)", said)
    assert party.table.bill.units == 0


def test_a_hand_is_one_message_and_emoji_and_markup_stay_text(party):
    ann, bo, _ = table_of(party, "CZAR", "Ann", "Bo", "Cy", setup=["SET HAND 15"])
    bo.tap("ADD <b>crème brûlée</b> 🔥")
    ann.tap("GO")
    assert len(re.findall(r"^\d+\) ", bo.messages[-1], re.M)) == 15
    bo.type("<b>é🔥</b>")
    assert "&lt;b&gt;é🔥&lt;/b&gt;" in bo.get("/play").text


def test_the_clock_starts_when_the_page_shows_the_question(party, trivia):
    _, bo, cy = trivia
    party.wait(8)
    assert bo.frame["unshown"]
    bo.post("/play/shown", json=bo.frame["ask"])
    party.wait(4)
    assert cy.messages
    bos, cys = (each.frame["countdown"]["closes"] for each in (bo, cy))
    assert cys - bos == pytest.approx(4, abs=0.2)
    assert bos > party.runtime.now() + 6
    assert "unshown" not in bo.frame


def test_a_locked_phone_loses_nothing_but_a_page_that_is_ignored_does(party, trivia):
    assert trivia[1].messages
    assert party.next_phase() < 45
    assert party.scores == {"Ann": 10, "Bo": 9, "Cy": 10}


def test_a_tap_shows_at_once_and_may_be_changed(party, trivia):
    bo = trivia[1]
    frame = bo.tap(picks=[[2]])
    assert (frame["options"]["chosen"], frame["status"]["tone"]) == ([2], "good")
    assert bo.tap(picks=[[1]])["options"]["chosen"] == [1]
    assert replies(party) == {"Bo": 1}


def test_nothing_from_a_stale_page_counts_for_the_next_question(party, trivia):
    ann, _, cy = trivia
    assert cy.messages
    stale = cy.frame["ask"]
    ann.press("Skip")
    asks = party.table.asks
    cy.tap(picks=[[1]], ask=stale)
    cy.post("/play", data={"text": "A"})
    assert cy.messages
    cy.post("/play", data={"text": "A", "ask": stale})
    ann.tap("SKIP", ask=stale)
    assert (replies(party), party.table.asks) == ({}, asks)


def test_a_pick_for_the_first_question_counts_though_the_page_is_still_the_lobbys(party, trivia):
    cy = trivia[2]
    assert "Too late" not in cy.type("A", ask=0)
    assert len(replies(party)) == 1


def test_a_tap_that_is_sent_twice_is_done_once(party):
    (ann,) = table_of(party, "TRIVIA", "Ann")
    for _ in range(2):
        ann.tap("BOT", id="same")
        ann.type("BOT", id="same")
    assert len(party.table.players) == 3


def test_a_hand_is_previewed_and_played_and_reaches_no_other_browser(party):
    ann, bo, cy = table_of(party, "CZAR", "Ann", "Bo", "Cy", setup=["GO"])
    hand = bo.frame["hand"]
    others = json.dumps([ann.frame, cy.frame, ann.messages, cy.messages]).lower()
    assert not [card for card in hand["cards"] if json.dumps(card["text"].lower()) in others]
    picks = [[card["key"]] for card in hand["cards"][: hand["pick"]]]
    runs = bo.post("/play/preview", json=picks).json
    filled = [run["text"].lower() for run in runs if run.get("mark") == "filled"]
    assert filled[0] in hand["cards"][0]["text"].lower()
    assert Visitor(party).post("/play/preview", json=picks).json == []
    played = bo.tap(picks=picks)
    assert (played["prompt"], "hand" in played) == (runs, False)


def test_a_judge_is_not_told_to_play_a_card(party):
    ann, bo, _ = table_of(party, "CZAR", "Ann", "Bo", "Cy", setup=["GO"])
    assert ann.frame["caption"] == "You're the judge!"
    assert bo.frame["caption"].startswith("Play ")


def test_only_the_owner_has_the_controls_and_each_of_them_works(party):
    ann, bo = table_of(party, "TRIVIA", "Ann", "Bo")
    assert not {"CZAR", "Add 1 bot", "Base"} & set(buttons(bo.frame))
    ann.press("CZAR")
    ann.press("Family")
    assert party.table.packs == ("base", "family")
    ann.press("Add 1 bot")
    for form in (block for block in blocks(ann.frame) if "SET" in block.get("command", "")):
        for value, _ in (form["fields"][0]["choices"][n] for n in (0, -1)):
            after = blocks(ann.tap(form["command"].format(value=value)))
            (shown,) = (block for block in after if block.get("command") == form["command"])
            assert shown["fields"][0]["value"] == value
        ann.tap(form["command"].format(value=form["fields"][0]["value"]))
    ann.press("Start CZAR")
    ann.press("Pause")
    assert party.table.paused == "owner"
    ann.press("Resume")
    ann.press("Finish")
    assert party.table.stage == "over"


def menu(visitor, command):
    """The values that the form for this command offers, by their labels."""
    (form,) = (block for block in blocks(visitor.frame) if block.get("command") == command)
    return {label: value for value, label in form["fields"][0]["choices"] if value}


def test_the_time_menu_reaches_slow_play_in_the_games_that_have_it(party):
    (ann,) = table_of(party, "TRIVIA", "Ann")
    assert list(menu(ann, "SET TIME {value}"))[-1] == "60 seconds"
    ann.press("CZAR")
    times = menu(ann, "SET TIME {value}")
    for label, hours in {"1 hour": 1, "12 hours": 12, "3 days": 72}.items():
        ann.tap(f"SET TIME {times[label]}")
        assert party.table.options["TIME"] == hours * 3600
        assert menu(ann, "SET TIME {value}") == times


def test_the_owner_hands_the_table_to_a_person_and_never_to_a_bot(party):
    ann, bo = table_of(party, "TRIVIA", "Ann", "Bo", setup=["BOT"])
    assert menu(ann, "OWNER {who}") == {"Bo": "Bo"}
    ann.tap("OWNER Bo")
    assert "Start TRIVIA" in buttons(bo.frame)
    assert "Start TRIVIA" not in buttons(ann.frame)


def test_a_tap_says_if_it_was_refused_so_that_the_page_keeps_its_words(party):
    ann, _ = table_of(party, "CZAR", "Ann", "Bo")
    for n, (command, refused) in enumerate({"NAME Bo": True, "ADD a sock": False}.items()):
        posted = ann.post("/play/tap", json={"id": f"t{n}", "ask": 0, "command": command})
        assert ("X-Refused" in posted.headers) == refused


def test_after_a_game_the_page_lists_who_is_here_now(party):
    ann, bo, _ = table_of(party, "TRIVIA", "Ann", "Bo", "Cy", setup=["GO", "FINISH"])
    bo.tap("LEAVE")
    Visitor(party).tap(f"JOIN {party.code} Di")
    (people,) = (each for each in ann.frame["sections"] if each["id"] == "people")
    assert [row["name"] for row in people["blocks"][0]["rows"]] == ["Ann", "Cy", "Di"]


def test_a_refusal_is_news_without_advice_on_what_to_text(party):
    ann, bo = table_of(party, "TRIVIA", "Ann", "Bo")
    assert "Text" not in bo.tap("NAME Ann")["news"]["text"]
    assert "removed you" in (ann.tap("KICK Bo") and bo.frame)["news"]["text"]
    assert "code" not in bo.tap(f"JOIN {party.code} Bo")


def test_a_link_to_another_table_offers_it_without_giving_up_the_seat(party):
    (ann,) = table_of(party, "TRIVIA", "Ann")
    (join,) = ann.get("/play/frame?code=0123").json["actions"]
    assert [field["value"] for field in join["fields"]] == ["0123", "Ann"]
    assert ann.get(f"/play/frame?code={party.code}").json["code"] == party.code
    assert 'value="0123 "' in ann.get("/play?code=0123").text


def test_a_browser_a_texter_and_a_caller_share_a_table(party):
    (ann,) = table_of(party, "TRIVIA", "Ann")
    bo = Visitor(party)
    bo.tap(f"JOIN {party.code} Bo")
    texter = party.guest()
    texter.text(f"{party.code} Cy")
    caller = party.call_in()
    ann.tap("SET HOST Ann")
    ann.tap("SET PACE 30")  # A caller hears the result out, however long the card is.
    ann.press("Start TRIVIA")
    for visitor in (ann, bo):
        visitor.tap(picks=[[1]])
    texter.text("A")
    caller.hear("press 2")
    party.run(caller.key("1"))
    party.until(lambda: party.phase == "Reveal", 5)
    assert ann.frame["options"]["cards"][0]["votes"]["count"] >= 3  # Ann may be sitting it out.
    assert texter.number not in json.dumps([ann.frame, ann.messages])


def test_a_crowds_pages_do_not_follow_each_answer(party):
    names = [f"Guest{chr(97 + n // 5)}{chr(97 + n % 5)}" for n in range(SMALL_TABLE + 1)]
    table_of(party, "TRIVIA", *names, setup=["GO"])
    controllers = Controllers(party.runtime)
    owner, guest = (
        controllers.feed(Known(player.phone, "", ""))(True) for player in party.table.players[:2]
    )
    assert party.code in owner.topics
    assert (guest.topics[2:], len(guest.body) < 4000) == ((changes.headlines(party.code),), True)


def test_forget_erases_the_messages(party, redis):
    ann, _ = table_of(party, "TRIVIA", "Ann", "Bo")
    ann.type("FORGET")
    assert len(ann.messages) == 1
    assert "FORGET" not in ann.get("/play").text


def test_the_cookie_is_secret_from_scripts_other_sites_and_redis(party, redis):
    cookie = party.web.get("/play").headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert (
        "Secure"
        in party.web.get("/play", headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    )
    (ann,) = table_of(party, "TRIVIA", "Ann")
    value = ann.web.get_cookie(COOKIE, path="/play").value
    assert len(value) >= 43
    assert value.encode() not in redis.get(keys.table(party.code)) + b"".join(redis.keys())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 303),
        ({"Origin": "http://localhost"}, 303),
        ({"Origin": "https://games.example"}, 303),  # A tunnel may rewrite Host.
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:8001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_our_own_pages_may_post(party, redis, headers, status):
    response = party.web.post("/play", data={"text": "NEW"}, headers=headers)
    assert response.status_code == status
    assert ("Set-Cookie" in response.headers) == bool(redis.zcard(keys.TABLES)) == (status == 303)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"id":"\\u001f","ask":0}',
        b'{"id":"\xff","ask":0}',
        b'{"id":"1","ask":"x"}',
        b'{"id":"1","ask":0,"to":1}',
    ],
)
def test_a_malformed_tap_is_a_400(party, body):
    posted = Visitor(party).post("/play/tap", data=body, content_type="application/json")
    assert posted.status_code == 400


@pytest.mark.parametrize(
    "tap",
    [
        {"picks": [[0]]},
        {"picks": [[10**30]]},
        {"picks": [[1], [2]]},
        {"words": "\x1f"},
    ],
)
def test_a_senseless_tap_changes_nothing(party, trivia, tap):
    trivia[1].tap(**tap)
    assert replies(party) == {}


def test_new_cookies_buy_no_more_guesses_and_other_networks_go_on(party, monkeypatch):
    monkeypatch.setattr(
        rate_limits, "SHARED_WRONG_CODES", rate_limits.SHARED_WRONG_CODES._replace(most=3)
    )
    table_of(party, "TRIVIA", "Ann")
    for _ in range(3):
        Visitor(party).type("0000 Eve")
    for _ in range(2):
        assert "wrong codes" in Visitor(party).type(f"{party.code} Eve")
    afar = Visitor(party, headers={"X-Forwarded-For": "203.0.113.9"})
    assert "You're in" in afar.type(f"{party.code} Bo")


def test_an_address_has_room_for_a_crowd_and_no_more(party, monkeypatch):
    assert rate_limits.NEW_BROWSERS.most >= 3 * 500
    monkeypatch.setattr(rate_limits, "NEW_BROWSERS", rate_limits.NEW_BROWSERS._replace(most=2))
    ann, _ = table_of(party, "TRIVIA", "Ann", "Bo")
    assert Visitor(party).post("/play", data={"text": "NEW"}).status_code == 429
    assert "Ann" in ann.type("WHO")


def test_the_days_cap_does_not_touch_browsers(party, redis):
    redis.set(keys.spent(party.runtime.now()), 10**6)
    table_of(party, "TRIVIA", "Ann", "Bo", "Cy", setup=["GO"])
    assert context(party).ask.seats


def test_only_the_quizmaster_sees_the_answer_and_next_twice_asks_one_question(party):
    ann, bo, _ = table_of(party, "QUIZ", "Ann", "Bo", "Cy", setup=["GO"])
    assert list(ann.frame["options"]["tags"].values()) == ["The right answer"]
    assert "tags" not in bo.frame["options"]
    assert not buttons(bo.frame).keys() & {"Reveal the answer", "A point to Bo"}
    revealed = ann.press("Reveal the answer")["ask"]
    for _ in range(2):
        ann.tap("NEXT", ask=revealed)
    assert (party.table.match.round, ann.frame.get("news")) == (2, None)
    ann.press("A point to Bo")
    assert bo.frame["me"]["figure"] == "1"
    results = next(b["url"] for b in ann.press("Finish")["actions"] if b["type"] == "link")
    assert "Bo" in ann.get(results).text
    assert results not in json.dumps(bo.frame)


def test_a_team_is_named_by_one_guest_and_joined_with_a_tap_by_another(party):
    ann, bo, cy = table_of(party, "QUIZ", "Ann", "Bo", "Cy", setup=["SET TEAMS ON"])
    bo.tap("TEAM Les Quizérables")
    cy.press("Les Quizérables")
    ann.press("Start QUIZ")
    assert [seat.name for seat in party.table.match.seats] == ["Les Quizérables"]
    ann.press("A point to Les Quizérables")
    assert cy.frame["me"]["figure"] == "1"


def test_the_page_is_in_the_browsers_language_until_its_player_chooses(party):
    ana = Visitor(party, headers={"Accept-Language": "ca, es-MX;q=0.8, en;q=0.5"})
    assert ana.frame["language"] == "es"
    assert ana.tap("NEW TRIVIA Ana")["language"] == "es"
    assert ana.press("English")["language"] == "en"
    assert ana.tap("LEAVE")["language"] == "en"
