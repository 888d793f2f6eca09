"""The editor's routes: saving, two tabs, copies, previews, dropped files and printing."""

import io
import zipfile

import pytest

from phonegame.packs.pack_file import load
from tests.visitors import Visitor

KEY = "a-key-that-only-the-host-has"
SAW = {"type": "choice", "question": "Cuts?", "options": ["Hoe", "Saw"], "answer": "B"}
NILE = {"type": "typed", "question": "Longest river?", "answer": "Nile", "round": "Maps"}
KEYS = {"type": "closest", "question": "Piano keys?", "answer": "88", "points": "0.5"}


@pytest.fixture
def party(open_party, tmp_path):
    return open_party(browser=True, host_key=KEY, deck_dir=tmp_path)


@pytest.fixture
def host(party):
    party.web.get(f"/host?key={KEY}")
    return party.web


class Tab:
    def __init__(self, host, address):
        self.host, self.address = host, address
        self.state = host.post(address, json={"version": ""}).json
        self.rows = self.state["rows"]

    def write(self, rows, at=0, replacing=None):
        end = len(self.rows) if replacing is None else at + replacing
        self.sent = {
            "version": self.state["version"],
            "at": at,
            "old": self.rows[at:end],
            "new": rows,
        }
        self.state = self.host.post(self.address, json=self.sent).json
        self.rows = self.state.get("rows", self.rows[:at] + rows + self.rows[end:])
        return self


def start(host, title="Shed night", game="quiz"):
    return Tab(host, host.post("/host/packs/new", data={"title": title, "game": game}).location)


def drop(host, *files, headers=None, **fields):
    given = [(io.BytesIO(c if isinstance(c, bytes) else c.encode()), name) for name, c in files]
    return host.post("/host/packs/import", data={"file": given, **fields}, headers=headers)


def test_a_guest_reaches_none_of_it(party, host):
    address, guest = start(host).write([SAW]).address, Visitor(party).web
    for path in ("/host/packs", address, f"{address}/script", f"{address}/zip"):
        assert (guest.get(path).status_code, host.get(path).status_code) == (403, 200)
    assert drop(guest, ("a.csv", "Question,Answer\nWho?,Al")).status_code == 403


def test_an_unfinished_card_is_kept_as_typed_and_not_played(host, tmp_path):
    half = {"type": "choice", "question": "Which <b> ", "options": ["", "x"], "time": "soon"}
    tab = start(host).write([SAW, half, NILE, KEYS, {"type": "list"}])
    assert Tab(host, tab.address).rows == tab.rows
    assert list(tab.state["faults"]) == ["1", "4"]
    played = load(tmp_path / "shed-night.toml")[0].deck.questions
    assert [question.solution for question in played] == ["Saw", "Nile", "88"]


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (
            "czar",
            [{"type": "answer", "text": "bees"}, {"type": "prompt", "text": "Why _?", "pick": "2"}],
        ),
        ("spot", [{"prompt": "Why _?", "answer": "bees", "trait": "N"}]),
        ("hill", [{"goofy": "Nap more.", "crazy": "Ban soup."}]),
        ("quip", [{"prompt": "A bad name for a boat", "answers": "Sinky\nThe Colander"}]),
        ("bluff", [{"fact": "Geese eat _.", "truth": "grass", "decoys": "tin\nsoap\nhats\nwool"}]),
        ("trivia", [SAW, {"type": "poll", "question": "Best?", "options": ["Tea", "Soup"]}]),
    ],
)
def test_every_games_cards_are_written_by_their_own_fields(host, game, rows):
    tab = start(host, game=game).write(rows)
    assert (Tab(host, tab.address).rows, tab.state["faults"]) == (rows, {})
    assert host.get(tab.address).status_code == 200
    assert host.post("/host/packs/preview", json={"game": game, "row": rows[0]}).json["text"]


def test_two_tabs_lose_nothing(host):
    one = start(host).write([SAW, NILE, KEYS])
    two = Tab(host, one.address)
    amazon, congo, more = (
        NILE | {"answer": "Amazon"},
        NILE | {"answer": "Congo"},
        KEYS | {"answer": "89"},
    )
    one.write([], 0, 1).write([amazon], 0, 1)
    assert two.write([congo, more], 1, 2).rows == [amazon, congo, more]


def test_a_save_that_is_sent_twice_counts_once(host):
    tab = start(host).write([SAW]).write([NILE], 1, 0)
    assert host.post(tab.address, json=tab.sent).json["rows"] == [SAW, NILE]


def test_a_like_name_overwrites_nothing(host):
    long = "The very long name of our Friday quiz, part "
    titles = ["Shed", "shed!", "base", long + "one", long + "two", "?", "?"]
    tabs = [start(host, title).write([NILE | {"answer": title}]) for title in titles]
    assert [Tab(host, tab.address).rows[0]["answer"] for tab in tabs] == titles
    assert not tabs[2].address.endswith("/base")


def test_a_copy_of_a_shipped_pack_has_its_cards_and_its_spanish(party, host, tmp_path):
    tab = Tab(host, host.post("/host/packs/quiz/base/copy?shipped").location)
    packs = {pack.name: pack for pack in party.runtime.decks.packs() if pack.game == "quiz"}
    copy = packs[tab.address.rpartition("/")[2]]
    assert (copy.deck, copy.is_private()) == (packs["base"].deck, True)
    assert (tmp_path / f"{copy.name}.es.po").is_file()
    assert host.post("/host/packs/quiz/base", json={"version": ""}).status_code == 404


def test_a_deleted_pack_can_be_put_back_by_hand(host, tmp_path):
    address = start(host).write([SAW]).address
    host.post(f"{address}/delete")
    assert host.get(address).status_code == 404
    assert len(load(tmp_path / ".deleted" / "1-shed-night.toml")[0].deck.questions) == 1


def test_a_file_with_comments_is_copied_before_it_is_edited(host, tmp_path):
    text = '# Ask Al.\ngame = "quiz"\n[[cards]]\nquestion = "A &amp; B?"\nanswer = "x"\n'
    (tmp_path / "mine.toml").write_text(text)
    tab = Tab(host, "/host/packs/quiz/mine").write([SAW], 1, 0)
    assert Tab(host, tab.address).rows[0]["question"] == "A & B?"
    assert (tmp_path / "mine.toml.bak").read_text() == text


def test_a_card_that_could_not_be_read_is_not_lost_by_an_edit(host, tmp_path):
    text = 'game = "quiz"\nliteral = true\n[[cards]]\nquestion = "Why?"\nanwser = "x"\n'
    (tmp_path / "mine.toml").write_text(text)
    Tab(host, "/host/packs/quiz/mine").write([SAW], 1, 0)
    assert (tmp_path / "mine.toml.bak").read_text() == text


@pytest.mark.parametrize("title", ["Tools", "Round 2: Tools"])
def test_a_round_is_numbered_once(host, title):
    wanted = {"game": "quiz", "row": SAW | {"round": title}, "number": 3, "total": 9}
    text = host.post("/host/packs/preview", json=wanted | {"opens_round": 2}).json["text"]
    assert "Round 2: Tools" in text
    assert text.count("Round") == 1


def test_a_preview_is_the_games_own_wording(host):
    wanted = {"game": "quiz", "row": SAW, "number": 3, "total": 10}
    shown = host.post("/host/packs/preview", json=wanted).json
    assert "3 of 10" in shown["text"]
    assert "B) Saw" in shown["text"]
    assert (shown["segments"], shown["screen"]["stage"]["cards"][1]["text"]) == ("1 segment", "Saw")
    assert "press 2" in shown["call"]


@pytest.mark.parametrize(
    ("row", "answer", "verdict"),
    [
        (NILE, "the nile", "It would score 1 point."),
        (NILE, "Congo", "It would not score."),
        (NILE | {"answer": "moose"}, "goose", "The quizmaster would be asked to rule on it."),
        (
            {"type": "list", "question": "Both?", "answer": "a cat, a dog"},
            "dog",
            "It would score 0.5 points.",
        ),
        (SAW | {"type": "order", "answer": "B,A"}, "ba", "It would score 1 point."),
        (SAW, "b", "It would score 1 point."),
        (KEYS, "lots", "It would not be taken as an answer."),
    ],
)
def test_an_answer_can_be_tried(host, row, answer, verdict):
    wanted = {"game": "quiz", "row": row, "answer": answer}
    assert host.post("/host/packs/preview", json=wanted).json["verdict"] == verdict


def test_a_dropped_sheet_is_a_grid_and_then_a_whole_quiz(host, tmp_path):
    sheet = ("Pub.csv", "Our quiz\nQuestion,A,B,Answer,Mood\nCuts?,Hoe,Saw,B,x\nDigs?,Hoe,Net,D,y")
    (grid,) = drop(host, sheet).json["tables"]
    assert grid["roles"] == ["question", "option", "option", "answer", ""]
    assert [line["verdict"] for line in grid["lines"]] == [
        "Not a card",
        "Header",
        "Multiple choice: Saw",
        'the answer "D" matches no option',
    ]
    assert not list(tmp_path.iterdir())
    tab = Tab(host, drop(host, sheet, then="save").json["url"])
    assert (tab.address, tab.rows[0], tab.rows[1]["question"]) == (
        "/host/packs/quiz/pub",
        SAW,
        "Digs?",
    )
    assert tab.state["faults"] == {"1": "it has no right answer"}


def test_what_is_ambiguous_is_chosen_on_the_page_in_the_hosts_language(host):
    sheet = ("a.csv", "Question,Answer,Option 1,Option 2,Option 3\nLegs?,3,2,5,6\nWheels?,1,4,5,6")
    found = drop(host, sheet, headers={"Accept-Language": "es"}).json
    assert (found["settles"], len(found["tables"][0]["lines"])) == ("answer-is", 3)
    assert found["error"].startswith("a.csv: la respuesta")
    assert "--" not in found["error"]
    rows = drop(host, sheet, then="rows", **{"answer-is": "position"}).json["rows"]
    assert [row["answer"] for row in rows] == ["C", "A"]


def test_columns_that_we_do_not_know_are_named_on_the_grid(host):
    sheet = ("a.csv", "Soal,Satu,Dua\nHot?,Yes,No\nCold?,No,Yes")
    assert drop(host, sheet).json["settles"] == "columns"
    found = drop(host, sheet, **{"columns ": ["question", "answer", "wrong"]}).json
    assert found["summary"] == "2 cards are ready for QUIZ."


def test_two_dropped_files_are_both_read(host):
    found = drop(host, ("../../a.txt", "Why _?\nWho _?"), ("b.txt", "bees\nants\nhats")).json
    assert found["summary"] == "5 cards are ready for CZAR."


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a,b\n" * 1_500_000, "limit of 5 MB"), ("a,b\n" * 250_000, "over 200,000 lines")],
    ids=["bytes", "lines"],
)
def test_an_oversized_sheet_is_refused_unread(host, content, cause):
    with drop(host, ("big.csv", content)) as response, response.request.input_stream:
        assert cause in response.json["error"]


def test_the_script_has_the_answers_and_the_sheets_have_not_even_the_questions(host):
    address = start(host).write([SAW, NILE | {"explanation": "By a little."}]).address
    script, sheets = (host.get(f"{address}/{paper}").text for paper in ("script", "sheets"))
    assert all(words in script for words in ("B) Saw", "Nile", "By a little.", "Maps"))
    assert "Maps" in sheets
    assert not any(words in sheets for words in ("Saw", "Nile", "river"))


def test_a_zip_comes_back_as_the_same_pack(host):
    tab = start(host).write([SAW, NILE, KEYS])
    zipped = host.get(f"{tab.address}/zip").data
    assert zipfile.ZipFile(io.BytesIO(zipped)).namelist() == ["shed-night.toml"]
    assert Tab(host, drop(host, ("a.zip", zipped), then="save").json["url"]).rows == tab.rows


def test_a_new_pack_does_not_take_the_name_of_a_file_in_capitals(host, tmp_path):
    (tmp_path / "Shed-Night.TOML").write_text('game = "quiz"')
    assert start(host).address == "/host/packs/quiz/shed-night-2"
