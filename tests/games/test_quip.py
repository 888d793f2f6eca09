"""QUIP, rule by rule."""

import pytest

from phonegame.core import commands as c
from phonegame.core import reports as r
from phonegame.core.ask import label
from phonegame.core.profile import Profile
from phonegame.present import queries
from tests.pure import Table


def write(t, **lines):
    """Everyone answers the open prompt; by default with their own name in it."""
    for name in t.awaited:
        t.answer(**{name: lines.get(name, f"joke {t.table.match.round} of {name}")})


def to_duels(t):
    write(t)
    write(t)
    assert t.phase == "vote"


def authors(t):
    """Of the open ballot, in its order."""
    keys = {name: t.view(name).me.own_entry for name in t.names}
    return sorted((name for name in keys if keys[name]), key=keys.get)


def voters(t):
    return [name for name in t.names if t.view(name).turn]


def vote(t, letters):
    for name, letter in zip(voters(t), letters, strict=True):
        t.answer(**{name: letter})


def test_each_player_gets_two_prompts_and_each_prompt_goes_to_two_players():
    t, prompts = Table("QUIP", 5), {}
    for _ in range(2):
        assert t.scene.prompt == ""
        for name in t.names:
            prompt = t.view(name).turn.prompt
            assert prompt.replace("_", "___") in t.last(name)
            prompts.setdefault(prompt, set()).add(name)
        write(t)
    assert sorted(map(len, prompts.values())) == [2] * 5
    assert set(authors(t)) == prompts[t.scene.prompt]


def test_a_vote_is_one_point_then_two_then_three():
    t, gains = Table("QUIP", 4), []
    for _ in range(2):
        to_duels(t)
        for _ in range(4):
            (a, b), before = authors(t), t.scores
            vote(t, "AB")
            gains.append((t.scores[a] - before[a], t.scores[b] - before[b]))
        t.time_out()
    assert gains == [(1, 1)] * 4 + [(2, 2)] * 4
    assert len({t.view(name).turn.prompt for name in t.names}) == 1
    write(t)
    assert t.text("Ann", label("ballot", t.view("Ann").me.own_entry)) == "OWN_ENTRY"
    t.vote(Ann="Bo", Bo="Ann", Cy="Bo", Di="Bo")
    assert t.scores == {"Ann": 9, "Bo": 15, "Cy": 6, "Di": 6}
    assert t.winners == ["Bo"]


@pytest.mark.parametrize(("players", "points"), [(4, 2), (5, 4)])
def test_every_vote_of_three_or_more_earns_one_more(players, points):
    t = Table("QUIP", players)
    to_duels(t)
    a, b = authors(t)
    assert t.text(a, "A") == "NOT_ASKED"
    vote(t, "A" * (players - 2))
    assert (t.scores[a], t.scores[b]) == (points, 0)


def test_a_texter_gets_a_result_and_the_next_ballot_in_one_text():
    t = Table("QUIP", 4)
    to_duels(t)
    (a, _), sent = authors(t), len(t.inbox[t.ids["Ann"]])
    vote(t, "AA")
    assert len(t.inbox[t.ids["Ann"]]) == sent + 1
    assert f"{a} +2" in t.last("Ann")
    assert f"\nA) {t.scene.entries[0].text}" in t.last("Ann")


def test_a_result_stands_where_a_page_can_show_it_and_is_still_texted_only_once():
    t = Table("QUIP", 4)
    t.profile = Profile(inbox=True)
    to_duels(t)
    vote(t, "AA")
    assert (t.phase, t.texted) == ("result", [])
    assert t.lasts() == 5
    assert "+2" in t.last("Ann")


def test_during_a_duel_the_awaited_are_counted_and_not_named():
    t = Table("QUIP", 5)
    to_duels(t)
    t.answer(**{voters(t)[0]: "A"})
    assert queries.who(t.view("Ann")) == "Waiting for 2 votes."
    assert queries.progress(t.view()) == "1 of 3 is in."
    assert all(entry.seat is None for entry in t.scene.entries)


def test_the_same_answers_split_the_points_with_no_vote():
    t = Table("QUIP", 4)
    for _ in range(2):
        write(t, Ann="A duck", Bo="a DUCK!", Cy="duck", Di="the duck")
    assert t.phase == "result"
    assert sorted(t.scores.values()) == [0, 0, 1, 1]
    assert "Same answer!" in t.last("Ann")


def test_answers_with_other_emoji_are_voted_on():
    t = Table("QUIP", 3)
    for _ in range(2):
        write(t, Ann="cats 😂", Bo="cats 😭", Cy="cats")
    assert t.phase == "vote"
    assert len({entry.text for entry in t.scene.entries}) == 2


@pytest.mark.parametrize(
    ("one", "other", "shown"),
    [("un año", "un ano", 2), ("papá", "papa", 2), ("pápa", "papá", 2), ("¡PAPÁ!", "papá", 1)],
)
def test_answers_with_other_accents_are_voted_on(one, other, shown):
    t = Table("QUIP", 3, ROUNDS=1)
    write(t, Ann=one, Bo=other, Cy=other)
    assert len(t.scene.entries) == shown


def test_the_silent_and_those_who_pass_get_different_ready_answers():
    t = Table("QUIP", 3)
    write(t, Ann="PASS", Bo="pass", Cy="Pass.")
    t.answer(Ann="PASS")
    t.time_out()
    for _ in range(3):
        assert len({entry.text for entry in t.scene.entries}) == 2
        assert not any("pass" in entry.text.lower() for entry in t.scene.entries)
        vote(t, "A")
    assert sum(t.scores.values()) == 3


@pytest.mark.parametrize(
    ("typed", "why"),
    [("x" * 81, "TOO_LONG"), ("", "NO_WORDS"), ("?!", "NO_WORDS")]
    + [(word, "RESERVED_WORD") for word in ("yes", "Start!", "go", "Swap", "night", "new")],
)
def test_an_answer_that_will_not_do_gets_one_line_and_another_try(typed, why):
    t = Table("QUIP", 3)
    assert t.text("Ann", typed) == why
    assert "\n" not in t.last("Ann")
    assert "Ann" in t.awaited
    t.answer(Ann="x" * 80)


@pytest.mark.parametrize("typed", ["Kick Bo", "New York", "1969", "A", "Stop and shop", "🦆"])
def test_what_only_looks_like_a_command_is_an_answer(typed):
    t = Table("QUIP", 3)
    t.answer(Ann=typed)
    assert t.view("Ann").turn.reply.words == typed


def test_a_carriers_keyword_from_a_box_is_kept_off_the_ballot():
    t = Table("QUIP", 3)
    t.obey(t.ids["Bo"], c.Answer(t.table.wait.id, words="Stop!"))
    assert "STOP is a command" in t.last("Bo")
    assert "Bo" in t.awaited


def test_with_few_texts_only_a_players_own_prompts_are_texted():
    t = Table("QUIP", 3, go=False, TEXTS="FEW")
    t.report(0, r.ScreenSeen())
    t.answer(Ann="GO")
    t.answer(Ann="HURRY")
    assert t.view("Bo").turn.prompt.replace("_", "___") in t.last("Bo")
    write(t)
    write(t)
    t.answer(Ann="HURRY")
    assert (t.phase, t.texted) == ("vote", [])


def test_the_audience_settles_a_tied_duel():
    t = Table("QUIP", 9)
    to_duels(t)
    a, b = authors(t)
    t.answer(Ivy="B")
    vote(t, "AAABBBB")
    assert (t.scores[a], t.scores[b]) == (3, 4)
    assert "That settles the tie!" in t.last("Ann")


def test_skip_deals_other_prompts_or_drops_one_duel():
    t = Table("QUIP", 3)
    first = t.view("Ann").turn.prompt
    t.text("Ann", "SKIP")
    assert t.view("Ann").turn.prompt != first
    to_duels(t)
    t.text("Ann", "SKIP")
    vote(t, "A")
    vote(t, "A")
    assert (t.scene.section.number, sum(t.scores.values())) == (1, 2)
    assert t.phase == "result"
