"""Whatever a sheet's layout, each card has its true answer or is reported."""

import csv
import io
import json
import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from phonegame.importers import reader
from phonegame.importers.reading import Reading
from phonegame.packs.builder import Draft, Heading
from phonegame.packs.choices import Choices
from phonegame.packs.errors import DeckError

EXAMPLES = int(os.environ.get("DECK_EXAMPLES", "150"))
POOLS = [list("0123456"), list("12345"), ["Saw", "Rake", "Net", "Hoe", "Axe"], list("ABCDK")]
POOLS += [["1", "2", "3", "None", "Five"]]
WAYS = ["letter", "position", "index", "text", "separate"]


def drafted(text, **choices):
    reading = Reading(Choices(**choices))
    return Draft(reading.heading).add(reader.rows_of(text.encode(), reading))


@st.composite
def sheets(draw):
    """A way of giving answers, the sheet, and each question's true answer."""
    way, count = draw(st.sampled_from(WAYS)), draw(st.integers(2, 4))
    width = count - (way == "separate")
    styles = ["Option {n}", "Choice {n}"]
    if way != "separate":  # Under A, B and C, an answer "B" is taken for a label.
        styles += ["{a}", "Option {a}"]
    style = draw(st.sampled_from(styles))
    names = [style.format(n=n + 1, a="ABCD"[n]) for n in range(width)]
    name = draw(st.sampled_from(["Answer", "Correct answer", "Correct"]))
    name = "correct_answer" if way == "index" else name
    first = draw(st.booleans())
    rows, truth = [["Question", name, *names] if first else ["Question", *names, name]], {}
    for number in range(draw(st.integers(1, 7))):
        options = draw(st.permutations(draw(st.sampled_from(POOLS))))[:count]
        right = draw(st.integers(0, count - 1))
        text = f"Which is number {number}?"
        truth[text] = options[right]
        cell = {"letter": "ABCD"[right], "position": right + 1, "index": right}.get(way)
        cell = options[right] if cell is None else cell
        if way == "separate":
            del options[right]
        rows.append([text, cell, *options] if first else [text, *options, cell])
    csv.writer(saved := io.StringIO()).writerows(rows)
    return way, saved.getvalue(), truth


@settings(max_examples=EXAMPLES * 2, derandomize=True, deadline=None, database=None)
@given(sheets())
@example(("index", "Question,Option 1,Option 2,correct_answer\nOne?,1,2,1", {"One?": "2"}))
def test_every_card_has_its_true_answer_or_is_reported_and_the_flag_settles_it(sheet):
    way, text, truth = sheet
    told = drafted(text, answer_is=way)
    assert {q.text: q.solution for q in told.deck().questions} == truth
    draft, refusal = Draft(Heading()), "--answer-is"
    try:
        draft = drafted(text)
        assert len(draft.deck().questions) + len(draft.skipped) == len(truth)
    except DeckError as error:
        refusal = str(error)
    assert "--answer-is" in refusal
    assert {q.text: q.solution for q in draft.deck().questions}.items() <= truth.items()


def test_numbers_that_may_be_positions_or_answers_need_the_flag(read, rights):
    sheet = "Question,Answer,Option 1,Option 2,Option 3\nLegs?,3,2,5,6\nWheels?,1,4,5,6"
    with pytest.raises(DeckError, match=r"--answer-is separate.*--answer-is position"):
        read(sheet)
    assert rights(read(sheet, answer_is="separate")) == ["3", "1"]
    assert rights(read(sheet, answer_is="position")) == ["6", "4"]
    assert rights(read(sheet + "\nCuts?,2,Hoe,Saw,Net")) == ["6", "4", "Saw"]


def test_one_wrong_option_headed_a_is_not_a_second_answer(read, rights):
    assert rights(read("Question,Answer,A\nCuts?,Saw,Net\nDigs?,Hoe,Net")) == ["Saw", "Hoe"]


def test_a_sheet_of_sums_whose_answers_are_positions_needs_no_flag(read, rights):
    rows = [f"{n} x 9?,{n * 9 - 1},{n * 9},{n * 9 + 1},2" for n in range(2, 6)]
    assert rights(read("\n".join(["Question,A,B,C,Answer", *rows]))) == ["18", "27", "36", "45"]


def test_small_sums_whose_answers_may_be_positions_are_asked_about(read, rights):
    rows = [f"{n} + 4?,{n + 4},10,11,12,1" for n in range(2, 6)]
    sheet = "\n".join(["Question,A,B,C,D,Answer", *rows])
    with pytest.raises(DeckError, match="--answer-is position"):
        read(sheet)
    assert rights(read(sheet, answer_is="position")) == ["6", "7", "8", "9"]


def test_a_programs_numbers_are_not_assumed_to_count_from_one(read, rights):
    questions = [{"question": "Cuts?", "options": ["Hoe", "Saw", "Net"], "answer": 1}]
    for content in ("question,A,B,C,correctAnswer\nCuts?,Hoe,Saw,Net,1", json.dumps(questions)):
        with pytest.raises(DeckError, match="--answer-is index"):
            read(content)
        assert rights(read(content, answer_is="index")) == ["Saw"]


def test_a_second_answer_column_that_explains_is_not_used(read, rights):
    sheet = "Question,A,B,Answer,Solution\nCuts?,Hoe,Saw,B,It has teeth\nDigs?,Hoe,Saw,A,It is flat"
    assert (rights(read(sheet)), read(sheet).notes) == (
        ["Saw", "Hoe"],
        ['columns not used: "Solution"'],
    )


def test_a_position_in_scientific_form_is_no_option_of_its_own(rights):
    sheet = "Question,A,B,C,Answer\nCuts?,Hoe,Saw,Awl,2E+00\nBores?,Hoe,Saw,Awl,3E+00"
    assert rights(drafted(sheet)) == ["Saw", "Awl"]
