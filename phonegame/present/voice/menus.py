"""The spoken menus. A key keeps its meaning when its neighbours come and go."""

from collections.abc import Callable, Sequence
from functools import partial

from phonegame.core import commands as c
from phonegame.core.actions import Action
from phonegame.core.ask import label
from phonegame.core.language import message
from phonegame.core.options import Number, Seconds, Word
from phonegame.core.view import View
from phonegame.games import all_games
from phonegame.present import actions, options
from phonegame.present.games import wording_for
from phonegame.present.phrases import lines, owner
from phonegame.present.refusals import option_of
from phonegame.present.voice import speech
from phonegame.present.voice.menu import Menu, MenuItem

HOME, MAIN, ANOTHER_TABLE = "home", "main", "another"
MOST_PACKS, MOST_ANSWERS = 20, 9
ON_KEY = "1"
_SPECIAL_VALUES = {
    "OFF": message("0 turns it off."),
    "MANUAL": message("0 waits for you each time."),
    "ALL": message("0 is all of them."),
    "ON": message("1 lets players name their own."),
}


def below(path: str, name: str) -> str:
    return name if path in ("", HOME) else f"{path}-{name}"


def above(path: str) -> str:
    """The path of the menu that holds this one; empty for one at the top."""
    return path.rpartition("-")[0]


def menu(path: str, view: View, packs: Callable[[], Sequence[str]], public_url: str = "") -> Menu:
    name = path.rpartition("-")[2]
    if name in _MENUS:
        return _MENUS[name](view)
    if name == "screen":
        return _screen(view, public_url)
    if name == "PACKS":
        return _numbered([_toggle(view, pack) for pack in packs()[:MOST_PACKS]])
    if name.startswith("remove"):
        return _remove(view, int(name.removeprefix("remove")))
    return _values(name, view) or _main(view)


def keys(view: View, name: actions.VoiceMenu) -> dict[int, MenuItem]:
    """The keys that this caller's actions have in one menu."""
    entries: dict[int, MenuItem] = {}
    for action, offer in actions.offered(view):
        if name in offer.keys:
            about = view.round if action is Action.SKIP else view.game
            item = MenuItem(offer.spoken, offer.keyed, {"game": view.game}, about)
            entries.setdefault(offer.keys[name], item)
    return dict(sorted(entries.items()))


def while_waiting(view: View) -> Menu:
    """A quizmaster's keys. One who is playing has them only between questions."""
    return Menu("", {} if view.turn else keys(view, "waiting"))


def _home(view: View) -> Menu:
    """What a caller hears while no round is being played."""
    language = view.language
    needs = language.plural(
        "{game} needs {count} more player. The code is {code}.",
        "{game} needs {count} more players. The code is {code}.",
        view.missing_players,
        game=view.game,
        code=view.code,
    )
    needs = needs if view.actions.awaited is Action.FILL else ""
    paused = needs or language.say("The game is paused.")
    if view.paused and (entries := keys(view, "owner")):
        return Menu(paused, entries)
    if view.paused:
        return Menu(needs or language.say("Waiting for {owner} to carry on.", owner=owner(view)))
    if Action.SET_UP not in view.actions:
        return Menu(language.say("Waiting for {owner} to start a game.", owner=owner(view)))
    entries = keys(view, "home") | {
        2: MenuItem(message("For another game, press {key}."), "games"),
        3: MenuItem(message("For options, press {key}."), "options"),
        5: MenuItem(message("For who's here, and the code, press {key}."), c.Show("who")),
    }
    return Menu(needs, dict(sorted(entries.items())))


def _main(view: View) -> Menu:
    playing, me = view.stage == "playing", view.me
    entries = keys(view, "main") | {
        1: MenuItem(message("For scores, press {key}."), c.Show("score")),
        3: MenuItem(message("For who's here, press {key}."), c.Show("who")),
        4: MenuItem(message("For the rules, press {key}."), c.Show("rules")),
        9: MenuItem(message("To leave, or change phones, press {key}."), "leave"),
    }
    if playing:
        entries[3] = MenuItem(message("For who we're waiting on, press {key}."), c.Show("who"))
    if wording_for(view.game).lead:
        entries[2] = MenuItem(message("For who leads this round, press {key}."), c.Show("judge"))
    if playing and me and me.hand:
        entries[5] = MenuItem(message("For your play, press {key}."), c.Show("play"))
    elif view.night:
        entries[5] = MenuItem(message("For the night's standings, press {key}."), c.Show("night"))
    if view.is_owner:
        entries[8] = MenuItem(message("To run the table, press {key}."), "owner")
    return Menu("", dict(sorted(entries.items())))


def _screen(view: View, public_url: str) -> Menu:
    address = speech.address(f"{public_url}/tv", view.language)
    how = view.language.say("On it, open {address}. Key the number on the screen.", address=address)
    return Menu(how, of_number=c.Tv)


def _finish(view: View) -> Menu:
    finish = MenuItem(message("To finish it, press {key}."), c.Finish())
    return Menu(view.language.say("This ends the game for everyone."), {1: finish})


def _kick(view: View) -> Menu:
    words = message("To remove {name}, press {key}.")
    others = (person for person in view.people if person.id != view.owner)
    entries = {p.id: MenuItem(words, f"remove{p.id}", {"name": p.name}) for p in others}
    return Menu("" if entries else view.language.say("Nobody else is here."), entries)


def _remove(view: View, player: int) -> Menu:
    if (person := view.person(player)) is None:
        return Menu(view.language.say("They have already left."))
    remove = MenuItem(message("To remove them, press {key}."), c.Kick(person.name))
    warning = view.language.say("{name} can come back only if you let them.", name=person.name)
    return Menu(warning, {1: remove})


def _unkick(view: View) -> Menu:
    words = message("To let {name} back, press {key}.")
    return _numbered([MenuItem(words, c.Unkick(name), {"name": name}) for name in view.removed])


def _move(view: View) -> Menu:
    words = message("For {name}, press {key}.")
    others = (person for person in view.people if person.id != view.owner and not person.bot)
    return Menu("", {p.id: MenuItem(words, c.Move(p.name), {"name": p.name}) for p in others})


def _leave(view: View) -> Menu:
    leaving = _numbered(
        [
            MenuItem(message("To leave the table, press {key}."), c.Leave()),
            MenuItem(message("To leave and erase your number, press {key}."), c.Leave("forgotten")),
            MenuItem(message("To go to another table, press {key}."), ANOTHER_TABLE),
        ]
    )
    return Menu("", {**leaving.entries, **keys(view, "leave")})


def _teams(view: View) -> Menu:
    """A team's key is its number."""
    named, numbered = message("For {name}, press {key}."), message("For team {key}, press {key}.")
    entries = {team: MenuItem(numbered, c.Team(team)) for team in range(1, view.teams + 1)}
    for team, name in view.team_names.items():
        entries[team] = MenuItem(named, c.Team(name=name), {"name": name})
    return Menu("", dict(sorted(entries.items())))


def _rule(view: View, *, accepting: bool) -> Menu:
    """Those in doubt come first."""
    questions = view.me.marking.questions if view.me and view.me.marking else ()
    ruling, other = (c.Accept, "wrong") if accepting else (c.Reject, "right")
    words = (
        message("To accept {answer}, press {key}.")
        if accepting
        else message("To reject {answer}, press {key}.")
    )
    entries = [
        MenuItem(words, ruling(f"#{answer.number}", question.number), {"answer": answer.text})
        for verdict in ("unsure", other)
        for question in questions
        for answer in question.answers
        if question.typed and answer.verdict == verdict
    ]
    return _numbered(entries[:MOST_ANSWERS])


def _strike(view: View) -> Menu:
    scene, words = view.scene_so_far, message("To strike {answer}, press {key}.")
    written = [entry for entry in scene.entries if entry.written] if scene else []
    return _numbered(
        [
            MenuItem(words, c.Strike(label("ballot", e.key)), {"answer": e.text})
            for e in written[:MOST_ANSWERS]
        ]
    )


def _games(view: View) -> Menu:
    def entry(game: str) -> MenuItem:
        values = {"game": game, "blurb": view.language.say(wording_for(game).blurb)}
        return MenuItem(
            message("{game}. {blurb} For that, press {key}."), c.Set("GAME", game), values
        )

    return _numbered([entry(game) for game in all_games()])


def _options(view: View) -> Menu:
    def entry(name: str) -> MenuItem:
        option, written = option_of(view, name), view.options[name]
        now = options.value(view, option, written) if option else written
        values = {"option": options.label(view, name), "value": now.lower()}
        return MenuItem(message("{option}, now {value}, press {key}."), name, values)

    known = (name for name in view.options if isinstance(option_of(view, name), Number | Word))
    return _numbered([entry(name) for name in (*known, "PACKS") if name != "TEXTS"])


def _values(name: str, view: View) -> Menu | None:
    option, language = option_of(view, name), view.language
    if isinstance(option, Number):
        bounds = language.say("It can be {low} to {high}.", low=option.low, high=option.high)
        intro = lines(bounds, *(language.say(_SPECIAL_VALUES[word]) for word in option.special))
        if isinstance(option, Seconds) and option.slow:
            intro = lines(intro, language.say("For slow play, key more: 43200 is 12 hours."))
        return Menu(intro, of_number=partial(_set_number, option), takes_zero=option.off)
    if isinstance(option, Word):
        words = message("{value}, press {key}.")
        return _numbered(
            [
                MenuItem(words, c.Set(name, word), {"value": options.value(view, option, word)})
                for word in option.words
            ]
        )
    return None


def _set_number(option: Number, keyed: str) -> c.Set:
    return c.Set(option.name, "ON" if keyed == ON_KEY and "ON" in option.special else keyed)


def _toggle(view: View, pack: str) -> MenuItem:
    chosen = view.options["PACKS"].split()
    if pack not in chosen:
        words, packs = message("To add {pack}, press {key}."), [*chosen, pack]
    elif len(chosen) > 1:
        words, packs = message("To drop {pack}, press {key}."), [p for p in chosen if p != pack]
    else:
        words, packs = message("To keep {pack}, press {key}."), chosen
    return MenuItem(words, c.Set("PACKS", " ".join(packs)), {"pack": pack})


def _numbered(entries: list[MenuItem]) -> Menu:
    return Menu("", dict(enumerate(entries, 1)))


_MENUS: dict[str, Callable[[View], Menu]] = {
    HOME: _home,
    "owner": lambda view: Menu("", keys(view, "owner")),
    "finish": _finish,
    "kick": _kick,
    "strike": _strike,
    "unkick": _unkick,
    "move": _move,
    "leave": _leave,
    "teams": _teams,
    "accept": partial(_rule, accepting=True),
    "reject": partial(_rule, accepting=False),
    "games": _games,
    "options": _options,
}
