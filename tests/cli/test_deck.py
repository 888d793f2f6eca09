import json

import pytest
from click.testing import CliRunner

from phonegame.cli.deck import deck
from phonegame.packs.pack_file import load

QUIZ = "Question,A,B,Answer\nWho?,Al,Jo,B\nWho?,Al,Jo,B\nDrink?,Vodka,寿,A\nWhy?,x,y,D\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PHONEGAME_DECK_DIR", str(tmp_path / "decks"))
    (tmp_path / "Office Quiz.csv").write_text(QUIZ, encoding="utf-8")
    return lambda *args: CliRunner().invoke(deck, args, catch_exceptions=False)


def test_check_prints_one_object_and_writes_nothing(run, tmp_path):
    found = json.loads(run("check", "Office Quiz.csv", "--json").stdout)
    counts = [found[key] for key in ("format", "game", "questions", "prompts", "answers", "cards")]
    assert counts == ["csv", "trivia", 2, 0, 0, 0]
    assert found["skipped"] == [{"where": "row 5", "why": 'the answer "D" matches no option'}]
    assert found["merged"] == [{"where": "row 3", "why": "same as row 2"}]
    assert found["ucs2"] == [{"where": "row 4", "why": "寿"}]
    assert found["flagged"] == [{"where": "row 4", "why": "Vodka"}]
    assert found["segments"] == {"1": 2}
    assert not (tmp_path / "decks").exists()


@pytest.mark.parametrize(
    ("answers", "verdict"), [(29, "Too small"), (59, "3 to 5 players"), (500, "3 to 10 players")]
)
def test_check_says_how_many_can_play(run, tmp_path, answers, verdict):
    (tmp_path / "a").write_text("Why _?\n" + "".join(f"{n} bees\n" for n in range(answers)))
    assert verdict in run("check", "a").stdout


def test_a_file_with_nothing_usable_fails_and_names_the_cause(run, tmp_path):
    (tmp_path / "a").write_text("Pair {=a -> b =c -> d}")
    result = run("check", "a", "--json")
    assert (result.exit_code, json.loads(result.stdout)["questions"]) == (1, 0)
    assert "a: no usable cards: line 1: it is an essay or a matching question" in result.stderr
    assert run("import", "a").exit_code == 1
    assert "gone: cannot be read" in run("check", "gone").stderr
    assert not (tmp_path / "decks").exists()


def test_import_saves_a_pack_that_list_shows_and_says_what_to_text(run, tmp_path):
    assert "SET PACKS office-quiz" in run("import", "Office Quiz.csv", "--adult").stdout
    assert [path.name for path in (tmp_path / "decks").iterdir()] == ["office-quiz.toml"]
    (line,) = (line for line in run("list").stdout.splitlines() if "office-quiz" in line)
    assert line.split() == ["TRIVIA", "office-quiz", "2", "questions", "office-quiz", "(adult)"]


@pytest.mark.parametrize("place", ["office.toml", "Office.TOML", "old/office.toml"])
def test_import_replaces_a_pack_only_when_forced(run, tmp_path, place):
    path = tmp_path / "decks" / place
    path.parent.mkdir(parents=True)
    path.write_text('game="trivia"\n[[cards]]\nquestion="Old?"\noptions=["a","b"]')
    assert "--force" in run("import", "Office Quiz.csv", "--name", "office").stderr
    assert load(path)[0].deck.questions[0].text == "Old?"
    assert run("import", "Office Quiz.csv", "--name", "office", "--force").exit_code == 0
    assert load(path)[0].deck.questions[0].text == "Who?"
    assert [each for each in (tmp_path / "decks").rglob("*") if each.is_file()] == [path]


def test_import_does_not_quietly_hide_a_shipped_pack_or_leave_its_folder(run, tmp_path):
    assert "we ship" in run("import", "Office Quiz.csv", "--name", "base").stderr
    run("import", "Office Quiz.csv", "--name", "../Café")
    assert (tmp_path / "decks" / "cafe.toml").exists()


def test_a_folder_that_cannot_be_written_is_explained(run, tmp_path):
    (tmp_path / "decks").write_text("a file")
    assert "PHONEGAME_DECK_DIR" in run("import", "Office Quiz.csv").stderr


def test_the_packs_of_a_file_can_be_listed_and_picked(run, tmp_path):
    packs = [{"name": "One", "white": ["bees"]}, {"name": "Two", "white": ["ants", "hats"]}]
    (tmp_path / "many").write_text(json.dumps(packs))
    assert run("list", "many").stdout == "One  1 card\nTwo  2 cards\n"
    assert "SET PACKS base many" in run("import", "many", "--pack", "two").stdout
    assert load(tmp_path / "decks" / "many.toml")[0].deck.answers == ("ants", "hats")


def test_check_ends_with_three_cards_and_their_right_answers(run, tmp_path):
    sheet = "Round,Question,A,B,Answer\nOne,Who?,Al,Jo,B\nOne,Cuts?,,,Saw\nTwo,Legs?,,,3\n"
    (tmp_path / "a").write_text(sheet + "Two,Where?,Here,There,A")
    shown = run("check", "a", "--game", "quiz").stdout.split("As they will be played:")[1]
    assert " ".join(shown.split()) == (
        "One Who? A) Al B) Jo Right answer: B) Jo One Cuts? Right answer, typed: Saw "
        "Two Legs? Right answer, closest wins: 3"
    )
    found = json.loads(run("check", "a", "--game", "QUIZ", "--json").stdout)
    assert (found["game"], found["questions"]) == ("quiz", 4)
    assert "NEW QUIZ" in run("import", "a", "--game", "quiz").stdout
    assert load(tmp_path / "decks" / "a.toml")[0].game == "quiz"


@pytest.mark.parametrize(
    "name", ["quiz.xlsx", "quiz.csv", "trivia.csv", "czar.csv", "spot.csv", "hill.csv"]
)
def test_a_template_reads_whole_and_replaces_no_file(run, name):
    game = name.split(".")[0]
    assert f"deck check {name} --game {game}" in run("template", game, name).stdout
    found = json.loads(run("check", name, "--game", game, "--json").stdout)
    assert (found["game"], found["skipped"]) == (game, [])
    assert "exists" in run("template", game, name).stderr


def test_a_forced_import_replaces_the_twin_that_is_played(run, tmp_path):
    played, twin = tmp_path / "decks" / "office.toml", tmp_path / "decks" / "a" / "office.toml"
    twin.parent.mkdir(parents=True)
    for path in (played, twin):
        path.write_text('game="trivia"\n[[cards]]\nquestion="Old?"\noptions=["a","b"]')
    run("import", "Office Quiz.csv", "--name", "office", "--force")
    assert [load(path)[0].deck.questions[0].text for path in (played, twin)] == ["Who?", "Old?"]
