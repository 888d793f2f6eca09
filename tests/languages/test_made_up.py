"""A language that nobody speaks, added as one folder. It is English in Cyrillic letters, so any
word that is left in Latin ones has come by some way other than the catalogs."""

import asyncio
import html
import re
import string

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from phonegame.core import language as languages
from phonegame.core import translation
from phonegame.core.refusal import Why
from phonegame.games import all_games
from phonegame.packs.catalog import Catalog as Packs
from phonegame.present.refusals import refusal
from phonegame.simulator import guests, party, virtual_time
from phonegame.table.step_context import StepContext
from phonegame.table.tokens import screen_token
from phonegame.table.view import Views
from scripts import catalogs
from testkit.rig import Rig
from tests.visitors import Visitor

CODE = "zz"
FACTS = """
name = "Выдумка"
locale = "ru"
reading_speed = 15
guest_names = "Выдра Панда Морж"
bot_names = "Гайка Болт Шуруп"
sms_keeps_accents = true
voice = { language = "ru-RU", characters_per_second = 14 }
"""
SHORT_GAMES = {
    "TRIVIA": ("SET POINTS 3", "SET TEAMS 2"),
    "CZAR": ("SET SCORE 3", "SET HAND 5", "SET BLANKS 5"),
    "SPOT": ("SET SCORE 2",),
    "HILL": ("SET ROUNDS 1", "SET ARGUE TEXT"),
    "QUIZ": ("SET QUESTIONS 7",),
}
QUESTIONS = ("RULES", "WHO", "SCORE", "SCORES", "JUDGE", "HAND", "VIEW", "SET", "CODE", "qqq")
# Commands are in capitals, and stay English in a language with no vocabulary of its own.
PROPER_NAMES = {*guests.NAMES, *map(str.title, all_games()), *map(str.lower, all_games())}
PROPER_NAMES |= {"phonegame", "English", "Español", *(pack.name for pack in Packs(None).packs())}
PROPER_NAMES |= set(" ".join(guests.WILD_GUESSES).title().split())  # Passed on as typed.
PROPER_NAMES |= set(" ".join(guests.WILD_GUESSES).split())
FOR_SCRIPTS = {
    "kind",
    "state",
    "type",
    "mark",
    "mood",
    "beat",
    "look",
    "tone",
    "command",
    "id",
    "language",
}

_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())


def disguised(text):
    kept = r"(\{\w+\}|\b[A-Z]{2,}\b)"
    return "".join(
        piece if index % 2 else piece.translate(_CYRILLIC)
        for index, piece in enumerate(re.split(kept, text))
    )


def english_in(text):
    words = re.findall(r"\b[A-Za-zñ]*[a-z][A-Za-zñ]*\b", re.sub(r"\S*[/.]\w{2,}\S*", "", text))
    return set(words) - PROPER_NAMES


def save(path, catalog):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, 0)


@pytest.fixture(scope="module", autouse=True)
def made_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages") / CODE
    messages = Catalog("ru")
    for each in filter(lambda each: each.id, catalogs.template()):
        forms = (each.id[0], each.id[1], each.id[1]) if each.pluralizable else None
        text = tuple(map(disguised, forms)) if forms else disguised(each.id)
        messages.add(each.id, text, context=each.context)
    save(folder / "messages.po", messages)
    (folder / "language.toml").write_text(FACTS, "utf-8")
    for pack in filter(lambda pack: pack.name == "base", Packs(None).packs()):
        cards = Catalog("ru")
        for card in translation.cards(pack.deck):
            for context, text in (*translation.headings(card), *translation.sources(card)):
                cards.add(text, text.translate(_CYRILLIC), context=context)
        save(folder / "decks" / pack.game / "base.po", cards)
    with pytest.MonkeyPatch.context() as patch:
        installed = languages.all_languages()
        patch.setattr(languages, "FOLDER", folder.parent)
        patch.setitem(installed, CODE, languages.all_languages.__wrapped__()[CODE])
        yield installed[CODE]


def shown(frame):
    """The words of a screen's or a controller's frame, without those that only its script reads."""
    if isinstance(frame, dict):
        unseen = {*FOR_SCRIPTS, "name"} if "label" in frame else FOR_SCRIPTS
        return " ".join(shown(value) for key, value in frame.items() if key not in unseen)
    if isinstance(frame, list):
        return " ".join(map(shown, frame))
    return frame if isinstance(frame, str) else ""


def words_of(page):
    page = re.sub(r"(?s)<(script|style|svg)\b.*?</\1>", " ", page)
    labels = re.findall(r'(?:aria-label|title|alt|placeholder)="([^"]*)"', page)
    return html.unescape(" ".join((re.sub(r"<[^>]*>", " ", page), *labels)))


@pytest.mark.parametrize("game", all_games())
def test_every_game_plays_by_text_call_and_screen_with_no_english(redis, game):
    seen = []

    async def watch(rig):
        web = rig.app.test_client()
        while True:
            await asyncio.sleep(17)
            if table := rig.table(rig.code_of(guests.number(0))):
                seen.append(shown(web.get(f"/tv/{screen_token(table)}/frame").json))

    def listen(event):
        if event.kind in ("text_delivered", "speech") and not re.match("(For|Para) E", event.text):
            seen.append(event.text)

    async def play():
        async with Rig(redis, 1, language=CODE) as rig:
            rig.standin.listeners.append(listen)
            screen = asyncio.create_task(watch(rig))
            players, callers = (1, 0) if all_games()[game].solitaire else (3, 1)
            result = await party.play(rig, game, players, callers, 1, SHORT_GAMES.get(game, ()))
            screen.cancel()
            return result

    assert virtual_time.run(play()).finished
    assert set().union(*map(english_in, seen)) == set()


@pytest.mark.parametrize("game", all_games())
def test_no_reply_refusal_or_controller_is_english(open_party, made_up, game):
    table = open_party(language=CODE, browser=True)
    visitor, seen = Visitor(table), []
    table.code = visitor.tap(f"NEW {game}")["code"]
    for command in ("BOT 3", "GO"):
        seen.append(shown(visitor.tap(command)))
    for question in QUESTIONS:
        visitor.tap(question)
    context = StepContext(table.table, table.runtime.decks, table.runtime.now())
    view = Views(context).of(table.table.people[0])
    details = dict.fromkeys(("item", "length", "limit", "missing", "seats", "teams", "free"), 3)
    details |= dict.fromkeys(("word", "name", "pack", "number", "most"), "X") | {"option": "TEXTS"}
    seen += (" ".join(refusal(why, details, view)) for why in Why)
    seen += (shown(visitor.tap("FINISH")), *visitor.messages)
    assert set().union(*map(english_in, seen)) == set()


@pytest.mark.parametrize("path", ["/", "/privacy", "/terms", "/play", "/tv", "/tv/gone"])
def test_no_page_is_english(open_party, path):
    page = open_party(browser=True).web.get(path, headers={"Accept-Language": CODE})
    assert english_in(words_of(page.text)) == set()
