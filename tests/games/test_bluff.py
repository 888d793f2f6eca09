"""BLUFF, rule by rule."""

import pytest

from phonegame.core.ask import label
from phonegame.core.cards import OwnCard
from phonegame.games import bluff
from tests.pure import Table


def truth(t):
    return f"truth{t.table.match.phase.card}"


def pick(t, **texts):
    keys = {entry.text: entry.key for entry in t.scene.entries}
    t.answer(**{name: label("ballot", keys[text]) for name, text in texts.items()})


def test_the_truth_is_two_points_and_a_victim_one_and_the_last_question_counts_double():
    t = Table("BLUFF", 3, QUESTIONS=2)
    for scores in ({"Ann": 4, "Bo": 0, "Cy": 0}, {"Ann": 12, "Bo": 0, "Cy": 0}):
        t.answer(Ann="ants", Bo="bees", Cy="cats")
        pick(t, Ann=truth(t), Bo="ants", Cy="ants")
        assert t.scores == scores
        assert 'Ann fooled Bo and Cy with "ants".' in t.last("Bo")
        t.time_out()
    assert t.winners == ["Ann"]


@pytest.mark.parametrize("lie", ["{truth}", "The {truth}!", "VERITY", "veritty"])
def test_the_truth_is_refused_and_its_writer_tries_again(lie):
    t = Table("BLUFF", 2)
    assert t.text("Ann", lie.format(truth=truth(t))) == "TOO_CLOSE"
    assert t.last("Ann") == "That's too close. Try a lie."
    assert t.text("Ann", "x" * 41) == "TOO_LONG"
    assert t.text("Ann", "🦆") == "NO_WORDS"
    t.answer(Ann="ants")


@pytest.mark.parametrize(("players", "items"), [(2, 5), (4, 5), (8, 9)])
def test_decoys_make_up_at_least_five_items_and_nobody_picks_their_own(players, items):
    t = Table("BLUFF", players)
    t.answer(**{name: f"lie of {name}" for name in t.names})
    assert len({entry.text for entry in t.scene.entries}) == items
    assert t.text("Ann", label("ballot", t.view("Ann").me.own_entry)) == "OWN_ENTRY"


def test_the_same_lie_is_shown_once_and_both_score():
    t = Table("BLUFF", 3)
    t.answer(Ann="A goat!", Bo="goat", Cy="cats")
    assert [entry.text for entry in t.scene.entries].count("goat") == 1
    pick(t, Ann="cats", Bo=truth(t), Cy="goat")
    assert t.scores == {"Ann": 1, "Bo": 3, "Cy": 1}


@pytest.mark.parametrize(("one", "other"), [("año", "ano"), ("Papá", "papa"), ("3 años", "3 anos")])
def test_lies_that_an_accent_makes_other_words_are_both_shown(one, other):
    t = Table("BLUFF", 3)
    t.answer(Ann=one, Bo=other, Cy="cats")
    pick(t, Ann=other, Bo="cats", Cy=other)
    assert t.scores == {"Ann": 0, "Bo": 2, "Cy": 1}


@pytest.mark.parametrize(("one", "other"), [("limón", "limon"), ("bees 🐝", "bees")])
def test_a_lie_is_the_same_with_an_emoji_or_a_forgotten_accent(one, other):
    t = Table("BLUFF", 3)
    t.answer(Ann=one, Bo=other, Cy="cats")
    assert t.view("Ann").me.own_entry == t.view("Bo").me.own_entry


def test_every_item_has_the_same_case_and_form():
    t = Table("BLUFF", 4)
    t.answer(Ann='"THE Big  Ones!!" 🦆', Bo="an eel’s knee.", Cy="-1,000.5%", Di="T-shirts")
    shown = {entry.text for entry in t.scene.entries}
    assert shown == {"big ones", "eel's knee", "-1,000.5%", "t shirts", truth(t)}


def test_passing_and_silence_are_given_decoys_that_can_score():
    t = Table("BLUFF", 3)
    t.answer(Ann="PASS", Bo="bees")
    t.time_out()
    own = {name: t.scene.entries[t.view(name).me.own_entry - 1].text for name in ("Ann", "Cy")}
    assert len(set(own.values()) & {"goat", "cheese", "moon", "socks"}) == 2
    pick(t, Ann=own["Cy"], Bo=own["Ann"], Cy="bees")
    assert t.scores == {"Ann": 1, "Bo": 1, "Cy": 1}


def test_a_skipped_fact_is_replaced():
    t = Table("BLUFF", 2, QUESTIONS=1)
    first = t.scene.prompt
    t.text("Ann", "SKIP")
    assert (t.phase, t.scene.section.number) == ("lie", 1)
    assert t.scene.prompt != first


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"fact": "No blank."}, "one blank"),
        ({"decoys": "a | b | c | c"}, "4 different decoys"),
        ({"truth": "x" * 41}, "40 characters"),
    ],
)
def test_a_card_that_cannot_be_played_says_why(change, why):
    fields = {"fact": "It is _.", "truth": "so", "decoys": "a | b | c | d"} | change
    with pytest.raises(ValueError, match=why):
        OwnCard(tuple(fields.items())).read_as(bluff.Card)
