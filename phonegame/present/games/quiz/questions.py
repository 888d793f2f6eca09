"""A quiz's question, as it is put to a player and to the quizmaster."""

from collections.abc import Iterator

from phonegame.core.actions import Action
from phonegame.core.language import message
from phonegame.core.scene import Scene
from phonegame.core.view import View
from phonegame.present import quizmaster
from phonegame.present.phrases import lines, named, round_called, words
from phonegame.present.wording import Script, as_items

_HOW = {
    "poll": message("A poll, just for fun"),
    "open": message("There's no wrong answer"),
    "number": message("Closest wins"),
    "exact": message("It must be exact"),
    "all": message("Pick all that are right"),
    "order": message("Put them in order"),
    "list": message("Name {count}"),
    "tiebreak": message("Tie-break for {names}: closest wins"),
}


def number(view: View, scene: Scene) -> str:
    if scene.among:
        return ""
    say = view.language.say
    return say("Question {number} of {total}", number=scene.number, total=scene.rounds)


def how(view: View, scene: Scene) -> str:
    """What is unusual in how this question scores."""
    text = next((text for kind, text in _HOW.items() if kind in scene.facts), "")
    return view.language.say(text, count=scene.pick, names=named(view, scene.among, most=4))


def scripts(view: View, scene: Scene) -> Iterator[Script]:
    language, section = view.language, scene.section
    items = as_items(scene)
    title = worth = ""
    if section and section.opens and section.title:
        title = round_called(language, section.number, section.title)
    if scene.worth and "speed" in scene.facts:
        worth = language.say("Be quick: up to {points}.", points=language.number(scene.worth))
    elif scene.worth not in (0, 1):
        worth = language.plural("For {count} point.", "For {count} points.", scene.worth)
    title, unusual = lines(title, _joker(view)), _stopped(how(view, scene))
    heading = words(_stopped(number(view, scene)), unusual, worth)
    if view.is_host and view.me and view.me.marking:
        aside = lines(quizmaster.solution(view, view.me.marking), quizmaster.controls(view, scene))
        yield Script(lines(title, heading, scene.prompt), items, aside=aside)
        return
    aside = language.say("You're watching.")
    yield Script(lines(title, heading, scene.prompt), items, aside=aside)
    brief = "" if scene.among else language.say("Q{number}.", number=scene.number)
    heading = words(brief, unusual, worth)
    yield Script(lines(title, heading, scene.prompt), items, aside=aside, terse=True)


def _joker(view: View) -> str:
    if Action.JOKER not in view.actions or view.me is None:
        return ""
    if (person := view.person(view.me.id)) and person.calling:
        return view.language.say("Your joker, in the menu, doubles this round.")
    return view.language.say("Once a game, text JOKER first to double a round.")


def _stopped(text: str) -> str:
    return text and f"{text}."
