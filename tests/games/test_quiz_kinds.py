"""QUIZ's kinds of question, rulings, jokers and held answers. The pack is `_every_kind`."""

import pytest

from phonegame.core import commands as c
from phonegame.core import reports as r
from phonegame.table import results
from phonegame.table.step import step
from tests.pure import Table, unchanged_by

ANY, ALL, ORDER, EXACT, MONET, LIST, OPEN, SCORE = range(1, 9)


def quiz(question=1, players=4, **options):
    t = Table("QUIZ", players, PACKS="kinds", **options)
    while t.view().round < question:
        t.answer(Ann="SKIP")
    return t


def sheet(t):
    """By name: the total, and each question's answer and points, as the CSV has them."""
    (game,) = results.games(t.table, t.records)
    return {seat.name: (seat.total, seat.answers, seat.points) for seat in game.seats}


def test_any_right_option_scores_and_a_half_is_shown_as_one():
    t = quiz(ANY)
    assert "For 0.5 points." in t.last("Bo")
    t.answer(Bo="A", Cy="saw", Di="B")
    assert "Answer: Hoe / Saw." in t.last("Di")
    t.answer(Ann="AWARD Bo 2")
    t.answer(Ann="AWARD Cy ½")
    t.answer(Di="SCORE")
    assert "Bo 2.5, Cy 1, Di 0" in t.last("Di")


@pytest.mark.parametrize("typed", ["A C", "ca", "A, C", "a and c", "Saw, hoe", "I think A and C"])
def test_all_needs_exactly_the_right_options(typed):
    t = quiz(ALL)
    assert "You have 20 seconds. Text all their letters" in t.last("Bo")
    assert unchanged_by(t, "Bo", "AAC") == "LETTER_TWICE"
    assert unchanged_by(t, "Bo", "A F") == "NO_SUCH_ITEM"
    t.answer(Bo=typed, Cy="A", Di="ABC")
    assert t.scores == {"Bo": 1, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("typed", ["CBDA", "c b d a", "C, B, D then A", "c>b>d>a", "C\nB\nD\nA"])
def test_an_order_must_be_whole(typed):
    t = quiz(ORDER)
    for bad in ("AAB", "CBD", "C", "CBDAA"):
        assert unchanged_by(t, "Bo", bad) == "NOT_AN_ORDER"
    t.answer(Bo=typed, Cy="CBAD", Ann="REVEAL")
    assert t.scores == {"Bo": 1, "Cy": 0, "Di": 0}
    assert "Answer: Saw, Net, Mop, Hoe.\nYou said Saw, Net, Hoe, Mop." in t.last("Cy")
    assert unchanged_by(t, "Di", "CBDA") == "LATE"


def test_an_exact_number_scores_alone_and_each_sees_how_theirs_was_read():
    t = quiz(EXACT)
    t.answer(Bo="fourteen")
    assert 'Got it: "14"' in t.last("Bo")
    t.answer(Cy="13")
    assert t.texted == []
    t.answer(Di="minus 14")
    assert t.scores == {"Bo": 1, "Cy": 0, "Di": 0}
    assert "I counted.\nYou said -14." in t.last("Di")


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("Navy, red and green", 3),
        ("red green blue", 3),
        ("red\ngreen", 2),
        ("blue, navy, blue", 1),
        ("pink, red, green, blue", 2),
        ("pink", 0),
    ],
)
def test_a_list_scores_a_share_for_each_different_item_among_as_many_as_were_asked(typed, points):
    t = quiz(LIST)
    assert unchanged_by(t, "Bo", "red, green, blue, tan, pink, gold, teal") == "TOO_MANY_ITEMS"
    t.answer(Bo=typed, Ann="REVEAL")
    assert t.scores["Bo"] == points


def test_a_rush_of_lists_does_not_work_out_who_is_asked_for_each(monkeypatch):
    t = quiz(LIST)
    t.context.more_to_come = True
    step(t.context, t.player("Bo"), c.Answer(t.table.wait.id, words="red"))
    monkeypatch.setattr(t.table.game, "ask", lambda *_: pytest.fail("It walks the seats."))
    step(t.context, t.player("Cy"), c.Answer(t.table.wait.id, words="blue"))
    assert len(t.table.wait.replies) == 2


def test_a_ruling_on_an_item_counts_once_in_each_list():
    t = quiz(LIST)
    t.answer(Bo="red, greed, green", Cy="greed, cyan", Di="cyan")
    t.answer(Ann="ACCEPT greed")
    t.answer(Ann="ACCEPT cyan")
    assert t.scores == {"Bo": 2, "Cy": 2, "Di": 1}


def test_open_answers_are_shown_and_score_only_what_the_quizmaster_gives():
    t = quiz(OPEN)
    t.answer(Bo="Walls", Cy="walls!", Di="Love")
    assert "The room says: Walls (2), Love (1)." in t.last("Di")
    assert set(t.scores.values()) == {0}
    t.answer(Ann="ACCEPT love")
    assert t.scores == {"Bo": 0, "Cy": 0, "Di": 1}


def test_a_command_word_is_an_answer_when_it_is_the_right_one():
    t = quiz(SCORE)
    t.answer(Bo="SCORE", Cy="WHO", Di="joker")
    assert t.awaited == ["Cy"]


def test_the_quizmaster_rules_on_what_is_unsure_before_the_room_sees_anything():
    t = quiz(MONET, players=7)
    t.answer(Bo="Monet", Cy="Claude", Di="Claude Manet", Ed="it's claude manet", Flo="Dali")
    t.answer(Gus="Claude Mannet")
    assert (t.phase, t.texted, set(t.scores.values())) == ("checking", ["Ann"], {0})
    assert "#1 Claude Manet (3), #2 Claude (1)." in t.last("Ann")
    assert "Dali" not in t.last("Ann")
    t.answer(Ann="ACCEPT claude mannet")
    assert (t.phase, t.texted, set(t.scores.values())) == ("checking", ["Ann"], {0})
    t.answer(Ann="REJECT #2")
    assert t.scores == {"Bo": 2, "Cy": 0, "Di": 2, "Ed": 2, "Flo": 0, "Gus": 2}
    assert "You said It's claude manet. Right! +2 points." in t.last("Ed")


@pytest.mark.parametrize("onward", ["REVEAL", "NEXT", "SKIP", "FINISH"])
def test_whatever_is_left_unsure_counts_as_wrong_and_can_still_be_accepted(onward):
    t = quiz(MONET)
    t.answer(Bo="Monet", Cy="Claude", Ann="REVEAL")
    t.answer(Ann=onward)
    assert t.scores == {"Bo": 2, "Cy": 0, "Di": 0}
    t.answer(Ann="ACCEPT Claude")
    assert t.scores["Cy"] == 2


def test_an_automatic_pace_waits_for_no_ruling():
    t = quiz(MONET, PACE=5)
    t.answer(Bo="Monet", Cy="Claude", Di="Dali")
    assert (t.phase, t.scores) == ("reveal", {"Bo": 2, "Cy": 0, "Di": 0})


def test_rejecting_one_right_spelling_leaves_the_others():
    t = quiz(MONET)
    t.answer(Bo="Monet", Cy="Claude Monet", Di="monet!")
    t.answer(Ann="REJECT monet")
    assert t.scores == {"Bo": 0, "Cy": 2, "Di": 0}
    assert "-2 points. You have 0 points, joint 2nd of 3." in t.last("Bo")
    assert unchanged_by(t, "Ann", "REJECT monet") == "ALREADY_WRONG"
    assert unchanged_by(t, "Ann", "REJECT Picasso") == "NO_SUCH_ANSWER"


def test_two_answers_that_read_alike_once_starred_are_ruled_on_apart():
    t = quiz(MONET)
    t.answer(Bo="shit", Cy="fuck", Di="Dali")
    t.answer(Ann="ACCEPT #2")
    assert t.scores == {"Bo": 0, "Cy": 2, "Di": 0}


def test_a_wrong_key_can_be_mended():
    t = quiz(ANY)
    t.answer(Bo="A", Cy="B", Di="B")
    t.answer(Ann="ACCEPT B")
    t.answer(Ann="REJECT Hoe")
    assert t.scores == {"Bo": 0, "Cy": 0.5, "Di": 0.5}
    assert [entry.text for entry in t.scene.entries if entry.won] == ["Net", "Saw"]


def test_corrections_after_the_game_reach_the_winner_the_night_and_the_results():
    t = quiz(MONET)
    t.answer(Bo="Monet", Cy="Dali", Di="Klee")
    t.answer(Ann="NEXT")
    t.answer(Ann="FINISH")
    t.answer(Ann="ACCEPT Dali")
    t.answer(Ann="AWARD Cy 0.5")
    assert (t.winners, t.view().night[0].name) == (["Cy"], "Cy")
    assert sheet(t)["Cy"] == (2.5, {MONET: "Dali"}, {MONET: 2})
    t.answer(Ann="UNDO")
    t.answer(Ann="UNDO")
    assert (t.winners, t.view().night[0].name) == (["Bo"], "Bo")
    assert sheet(t)["Cy"] == (0, {MONET: "Dali"}, {MONET: 0})
    assert unchanged_by(t, "Ann", "UNDO") == "NOTHING_TO_UNDO"
    t.answer(Ann="AGAIN")
    assert unchanged_by(t, "Ann", "ACCEPT Dali") == "NOTHING_TO_RULE_ON"


@pytest.mark.parametrize(
    ("first", "second", "third", "said"),
    [
        ("Dali", "Monet", "It's Claude Monet", "Monet"),
        ("Congo", "Nile", "River nile", "Nile"),
        ("Congo", "Nile", "Niger", "Congo"),
    ],
)
def test_a_team_gives_its_commonest_answer_by_meaning(first, second, third, said):
    t = quiz(0, go=False, TEAMS="ON")
    t.answer(Bo="TEAM Owls", Cy="TEAM Owls", Di="TEAM Owls", Ann="GO")
    for _ in range(MONET - 1):
        t.answer(Ann="SKIP")
    t.answer(Bo=first, Cy=second, Di=third)
    assert f"You said {third}. Your team said {said}." in t.last("Di")


def test_a_team_on_paper_is_waited_for_and_has_its_answers_entered():
    t = quiz(0, players=2, go=False, TEAMS=2)
    t.answer(Ann="ADD TEAM The Owls")
    t.answer(Ann="GO")
    t.answer(Bo="B")
    assert t.awaited == ["The Owls"]
    t.answer(Ann="ANSWER the owls: saw")
    assert (t.phase, t.scores["The Owls"]) == ("reveal", 0.5)
    t.answer(Ann="NEXT", Bo="A")
    t.time_out()
    assert (t.phase, t.texted) == ("checking", ["Ann"])
    t.answer(Ann="ANSWER The Owls: AC")
    assert (t.phase, t.scores["The Owls"]) == ("reveal", 1.5)
    t.answer(Ann="ANSWER Q1 The Owls: B")
    assert sheet(t)["The Owls"] == (1, {1: "Net", 2: "Hoe / Saw"}, {1: 0, 2: 1})


def test_a_caller_with_only_keys_has_words_entered_after_the_question_has_closed():
    t = quiz(MONET, players=2)
    t.join("Cy", call="call1")
    t.tell("Cy", r.CannotAnswer)
    t.answer(Bo="Dali")
    t.time_out()
    t.answer(Ann="ANSWER Cy: Monet")
    assert t.scores == {"Bo": 0, "Cy": 2}


def test_held_answers_are_ruled_on_and_read_out_at_the_end_of_their_round():
    t = quiz(MONET, players=3, ANSWERS="ROUND")
    for bo, cy in [("Monet", "Claude"), ("red, green", "pink"), ("Love", "Walls")]:
        t.answer(Bo=bo, Cy=cy)
        assert (t.phase, t.texted, set(t.scores.values())) == ("held", ["Ann"], {0})
        t.answer(Ann="NEXT")
    t.answer(Bo="Run", Cy="score")
    assert (t.phase, t.texted) == ("checking", ["Ann"])
    t.answer(Ann="ACCEPT Claude")
    assert (t.phase, t.scores) == ("read_out", {"Bo": 4, "Cy": 3})
    assert "Answer: Red, green, blue. You said Red, green. 2 of 3 right. +2" in t.last("Bo")
    assert sheet(t)["Bo"][2] == {MONET: 2, LIST: 2}
    t.answer(Ann="NEXT")
    assert t.winners == ["Bo"]


@pytest.mark.parametrize("last", ["SKIP", "FINISH"])
def test_held_answers_count_though_their_round_is_cut_short(last):
    t = quiz(ORDER, players=2, ANSWERS="ROUND")
    t.answer(Bo="CBDA", Ann="NEXT")
    t.answer(Ann=last)
    assert t.scores == {"Bo": 1}


def test_a_sheet_handed_in_at_the_end_of_a_round_is_entered_in_order():
    t = quiz(0, players=1, go=False, ANSWERS="ROUND")
    t.answer(Ann="ADD TEAM Owls")
    for order in ["GO", *["REVEAL", "NEXT"] * 3, "REVEAL"]:
        t.answer(Ann=order)
    for answer in ("A", "A C", "ABCD", "14"):
        assert t.phase == "checking"
        t.answer(Ann=f"ANSWER Owls: {answer}")
    assert (t.phase, t.scores) == ("read_out", {"Owls": 2.5})


def test_a_joker_doubles_one_round_once_and_only_before_its_first_question_closes():
    t = quiz(0, go=False, JOKER="ON")
    t.answer(Bo="JOKER", Ann="GO")
    assert ("JOKER" in t.last("Bo"), "JOKER" in t.last("Cy")) == (False, True)
    t.answer(Bo="A", Cy="A", Di="A")
    assert t.scores == {"Bo": 1, "Cy": 0.5, "Di": 0.5}
    assert unchanged_by(t, "Cy", "JOKER") == "JOKER_LATE"
    while t.view().round < MONET:
        t.answer(Ann="SKIP")
    assert unchanged_by(t, "Bo", "JOKER") == "JOKER_USED"
    t.answer(Cy="joker", Ann="JOKER Di")
    t.answer(Bo="Monet", Cy="Monet", Di="Dali")
    t.answer(Ann="ACCEPT Dali")
    assert t.scores == {"Bo": 3, "Cy": 4.5, "Di": 4.5}


def tied(**options):
    t = quiz(SCORE, players=5, **options)
    t.answer(Bo="score", Cy="score", Di="score", Ed="run", Ann="NEXT")
    return t


def test_a_tie_break_is_put_only_to_the_leaders_and_orders_them_for_no_points():
    t = tied()
    assert t.awaited == ["Bo", "Cy", "Di"]
    assert "Tie-break for Bo, Cy and Di: closest wins." in t.last("Ed")
    t.answer(Bo="1000", Cy="1600", Di="1700")
    places = [(each.name, each.score, each.place) for each in t.view().ranking]
    assert places == [("Di", 1, 1), ("Cy", 1, 2), ("Bo", 1, 3), ("Ed", 0, 4)]
    assert t.winners == ["Di"]
    t.answer(Ann="ACCEPT run")  # Ed was never asked it, so it settles nothing.
    assert t.winners == ["Bo", "Cy", "Di", "Ed"]
    t.answer(Ann="UNDO")
    assert t.winners == ["Di"]


def test_those_still_tied_get_the_next_tie_break_and_then_share():
    t = tied(ANSWERS="ROUND")
    t.answer(Bo="1600", Cy="1730", Di="1", Ann="NEXT")
    assert t.awaited == ["Bo", "Cy"]
    t.answer(Bo="6000", Cy="6k")
    assert t.winners == ["Bo", "Cy"]


def test_a_clear_leader_is_asked_no_tie_break():
    t = quiz(SCORE, players=2)
    t.answer(Bo="score")
    assert (t.winners, t.scene.rounds) == (["Bo"], 8)


def test_speed_is_timed_from_when_the_question_reached_each_player():
    t = quiz(ALL, SPEED="ON", slow=True)
    t.tell("Bo", r.Delivered)
    t.wait(9)
    t.tell("Cy", r.Delivered)
    t.tell("Di", r.Delivered)
    t.wait(1)
    t.answer(Bo="AC")
    t.wait(9)
    t.answer(Cy="AC", Bo="A C")  # The same again keeps its time.
    t.wait(14)
    t.answer(Di="AC")
    assert 800 < t.scores["Bo"] == t.scores["Cy"] < 900
    assert t.scores["Di"] == 500


def test_forgetting_reaches_answers_that_are_kept_for_rulings():
    t = quiz(LIST)
    t.answer(Bo="red, mauvish", Cy="red", Di="blue")
    t.table.match.markbook.erase(t.ids["Bo"], {"red, mauvish"})
    assert [entry.text for entry in t.scene.entries] == ["red", "blue", "(erased)"]


def test_the_quizmaster_is_told_before_go_where_speed_cannot_be_fair(open_party):
    party = open_party()
    ann, _ = party.lobby("QUIZ", 2)
    assert party.runtime.profiles["twilio"].receipts != "handset"
    assert "can't be quite fair to Bo" in ann.text("SET SPEED ON")
    ann.text("ADD TEAM Owls")
    assert "Answers that you enter get the room's usual time." in ann.text("SET TIME 20")
    assert "Slow play isn't timed" in ann.text("SET TIME 2 HOURS")
