import subprocess
import sys

import pytest

from phonegame.packs import pack_cache, pack_file, save
from phonegame.packs.catalog import Catalog
from phonegame.packs.errors import DeckError
from phonegame.packs.pack_cache import SMALL_BYTES
from phonegame.packs.pack_file import load

CZAR = 'game = "czar"\nanswers = ["bees"]\n'
TRIVIA = 'game = "trivia"\n[[cards]]\nquestion = "Who?"\noptions = ["Al", "Jo"]\n'


def own(catalog, folder):
    return {pack.name: pack for path, pack in catalog.files() if folder in path.parents}


def test_a_new_changed_or_deleted_file_shows_without_a_restart(tmp_path):
    catalog = Catalog(tmp_path)
    assert own(catalog, tmp_path) == {}
    (tmp_path / "Office.toml").write_text(CZAR)
    first = own(catalog, tmp_path)["office"]
    assert own(catalog, tmp_path)["office"] is first
    (tmp_path / "Office.toml").write_text(CZAR.replace("bees", "wasps") + "adult = true")
    second = own(catalog, tmp_path)["office"]
    assert (second.adult, second.digest != first.digest) == (True, True)
    (tmp_path / "Office.toml").unlink()
    assert own(catalog, tmp_path) == {}


def test_a_broken_file_is_a_problem_and_hides_no_other(tmp_path):
    (tmp_path / "bad.toml").write_text("game = “czar”")
    (tmp_path / ".hidden.toml").write_text("?")
    (tmp_path / "base.toml").write_text(CZAR)
    catalog = Catalog(tmp_path)
    (problem,) = catalog.problems()
    assert "bad.toml: line 1" in problem
    bases = {pack.game: pack for pack in catalog.packs() if pack.name == "base"}
    assert (bases["czar"].deck.answers, "trivia" in bases) == (("bees",), True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 9\n" + CZAR, "upgrade phonegame"),
        (TRIVIA + 'anwser = "B"', "did you mean answer"),
        (TRIVIA + "answer = 1", "write an option's letter"),
        (CZAR.replace("czar", "hill"), "these are CZAR cards"),
        ("a" + ".a" * 40 + " = 1", "nested over 32"),
    ],
)
def test_a_mistake_in_our_format_is_named(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(DeckError, match=cause):
        load(tmp_path / "a.toml")


def test_a_game_that_we_do_not_know_may_bring_cards_that_we_do(tmp_path):
    (tmp_path / "a.toml").write_text(TRIVIA.replace("trivia", "riddle"))
    pack, _ = load(tmp_path / "a.toml")
    assert (pack.game, len(pack.deck.questions)) == ("riddle", 1)


def test_web_processes_do_not_pay_for_the_importers():
    code = "import sys, phonegame.packs.catalog; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "phonegame.packs.catalog" in loaded.split()
    heavy = {"ftfy", "openpyxl", "pyjson5", "python_calamine", "charset_normalizer", "rich"}
    assert heavy.isdisjoint(loaded.split())


def large(word):
    cards = ", ".join(f'"{word} {n} {"x" * 200}"' for n in range(SMALL_BYTES // 200))
    return f'game = "czar"\nanswers = [{cards}]'


def test_a_request_never_parses_a_large_pack(tmp_path, monkeypatch):
    catalog, path = Catalog(tmp_path), tmp_path / "big.toml"
    catalog.packs()
    path.write_text(large("bees"))
    expected = load(path)[0]
    monkeypatch.setattr(pack_file, "load", None)  # Only another process can parse now.
    assert expected not in catalog.packs(wait=False)
    assert catalog.unread() == {"big"}
    catalog.catch_up()
    assert expected in catalog.packs(wait=False)
    assert catalog.unread() == set()
    path.write_text(large("wasps"))
    assert expected in catalog.packs(wait=False)
    assert pack_cache.cached(path) is None


def test_an_imported_pack_is_offered_at_once_however_it_was_cached(tmp_path, read):
    path = save.save(read(large("bees")), tmp_path / "decks", "big")
    assert load(path)[0] in Catalog(path.parent).packs(wait=False)
    path.with_name(".big.toml.cache").write_text("damaged")
    assert load(path)[0] in Catalog(path.parent).packs()


@pytest.mark.parametrize("padding", [0, SMALL_BYTES])
@pytest.mark.parametrize("pack", ["a/quiz.toml", "a/b/c/quiz.toml"])
def test_a_pack_in_a_subfolder_has_only_the_pictures_that_can_be_shown(tmp_path, pack, padding):
    path, card = tmp_path / pack, '[[cards]]\nquestion = "{0}?"\nanswer = "x"\nimage = "{0}.png"\n'
    for picture in (tmp_path / "media" / "kept.png", path.parent / "media" / "stray.png"):
        picture.parent.mkdir(parents=True)
        picture.touch()
    path.write_text(f'game = "quiz"\n{card.format("kept")}{card.format("stray")}#{"x" * padding}')
    catalog = Catalog(tmp_path)
    catalog.catch_up()
    assert [each.text for each in own(catalog, tmp_path)["quiz"].deck.questions] == ["kept?"]
    assert 'there is no file "stray.png"' in catalog.problems()[0]
