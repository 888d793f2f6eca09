"""A struck answer cannot win, whenever it is struck, and is in no results."""

from zlib import crc32

import pytest

from phonegame.core.ask import label
from phonegame.table import results
from phonegame.table.records import Scored
from tests.pure import Table

RUDE = "The Rude word!"


def ballot(game, **options):
    t = Table(game, 4, **options)
    t.answer(Ann="ants", Bo=RUDE, Cy="cats", Di="dogs")
    return t, label("ballot", t.view("Bo").me.own_entry)


def kept(t):
    (game,) = results.games(t.table, t.records)
    assert "rude" not in repr(game).lower()
    return {seat.name: sum(seat.points.values()) for seat in game.seats}


def test_votes_for_it_are_handed_back_and_it_takes_no_more():
    t, letter = ballot("QUIP", ROUNDS=1)
    t.vote(Cy="Bo", Bo="Di")
    assert not t.text("Ann", f"STRIKE {letter}")
    assert t.awaited == ["Ann", "Cy", "Di"]
    assert t.text("Di", letter)
    t.vote(Cy="Di", Ann="Di", Di="Cy")
    assert t.scores == kept(t) == {"Ann": 0, "Bo": 0, "Cy": 3, "Di": 9}


def test_struck_after_the_last_vote_it_loses_the_game_that_it_had_won():
    t, letter = ballot("QUIP", ROUNDS=1)
    t.vote(Ann="Bo", Cy="Bo", Di="Bo", Bo="Di")
    assert t.winners == ["Bo"]
    assert not t.text("Ann", f"STRIKE {letter}")
    assert t.winners == ["Di"]
    assert t.text("Ann", f"STRIKE {letter}") == "NOTHING_TO_STRIKE"
    assert t.scores == kept(t) == {"Ann": 0, "Bo": 0, "Cy": 0, "Di": 3}
    assert not any(entry.won for entry in t.scene.entries)
    assert t.named(t.view().awards["votes"].seats) == ["Di"]


def test_a_liar_keeps_what_they_scored_for_the_truth():
    t, letter = ballot("BLUFF")
    truth = next(e.key for e in t.scene.entries if e.text.startswith("truth"))
    t.answer(Bo=label("ballot", truth))
    t.vote(Ann="Bo", Cy="Bo", Di="Bo")
    assert (t.scores["Bo"], t.text("Ann", f"STRIKE {letter}")) == (5, None)
    assert t.scores["Bo"] == kept(t)["Bo"] == t.scene.points[t.ids["Bo"]] == 2


def test_another_word_that_differs_by_an_accent_stays_in_the_results():
    t = Table("QUIP", 3, ROUNDS=1)
    t.answer(Ann="año", Bo="ano", Cy="cats")
    assert not t.text("Ann", "STRIKE ano")
    (game,) = results.games(t.table, t.records)
    assert [seat.answers[1] for seat in game.seats] == ["año", "(struck out)", "cats"]


def test_a_strike_that_was_stored_without_its_accents_still_holds():
    t = Table("QUIP", 3, ROUNDS=1)
    t.answer(Ann="año", Bo="bees", Cy="cats")
    (game,) = results.games(t.table, [*t.records, Scored(1, struck=crc32(b"ano"))])
    assert game.seats[0].answers[1] == "(struck out)"


def test_an_answer_that_needs_no_vote_scores_nothing_once_struck():
    t = Table("QUIP", 3, ROUNDS=1)
    t.answer(Ann=RUDE, Bo=RUDE, Cy=RUDE)
    t.text("Ann", "STRIKE A")
    t.wait(10)
    assert set(t.scores.values()) == set(kept(t).values()) == {0}


@pytest.mark.parametrize("late", [False, True])
def test_a_struck_argument_does_not_win_its_debate(late):
    t = Table("HILL", 4, ARGUE="TEXT")
    t.play()
    rude, polite = t.awaited
    t.answer(**{rude: RUDE, polite: "Because."})
    voters = t.awaited
    t.vote(**dict.fromkeys(voters[: 1 + late], rude))
    assert not t.text("Ann", "STRIKE the rude")
    if not late:
        t.play()
    t.text("Ann", "REPEAT")
    assert t.scores[rude] == kept(t)[rude] == 0
    assert t.scores[polite] == (not late)
    assert ("struck out" in t.last("Ann")) == late
