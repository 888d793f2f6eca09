"""The middle of the big screen during a show, one beat at a time."""

from phonegame.core.ask import label
from phonegame.core.cards import BLANK
from phonegame.core.scene import Entry
from phonegame.core.show import Moment
from phonegame.core.view import View
from phonegame.present.fill import capitalised, sentence
from phonegame.present.games import wording_for
from phonegame.present.phrases import named
from phonegame.present.screen import centre
from phonegame.present.screen.frame import Card, Centre, Run

UNKNOWN = "?"


def playing(view: View, moment: Moment) -> Centre:
    say, wording = view.language.say, wording_for(view.game)
    beat, scene = moment.beat, moment.scene
    stage = Centre("show", "", "", prompt=centre.blanks(scene.prompt), beat=beat.act)
    entry = next((entry for entry in scene.entries if entry.key == beat.key), None)
    match beat.act:
        case "how":
            stage.steps = tuple(map(say, (wording.how or (wording.blurb,))[: beat.key]))
            stage.caption, stage.speech = say("How to play"), stage.steps[-1]
        case "prompt":
            stage.caption, stage.speech = say("The prompt"), scene.prompt
        case "answer" if entry:
            _spotlight(stage, view, moment, entry)
        case "suspense":
            stage.cards = _cards(view, moment)
            stage.caption = stage.speech = say(wording.suspense)
        case "vote" if entry:
            stage.cards, stage.caption = _cards(view, moment), say(wording.votes_in)
            stage.speech = f"{named(view, entry.voters[-1:])}."
        case "out":
            stage.cards = _cards(view, moment)
            stage.caption = say("It's not {letter}...", letter=label("ballot", beat.key))
            stage.speech = stage.caption
        case _:
            stage.cards = _cards(view, moment)
            stage.caption = say(wording.authors_in if beat.act == "author" else wording.votes_in)
            stage.speech = _said(view, moment, entry) if entry else stage.caption
    return stage


def _spotlight(stage: Centre, view: View, moment: Moment, entry: Entry) -> None:
    """One answer, inside its sentence. The room has heard the sentence, so only it is spoken."""
    stage.caption = view.language.say("Answer {number}", number=len(moment.scene.entries))
    stage.speech = sentence(entry.argument or entry.text)
    if entry.argument:
        stage.caption = named(view, entry.authors)
        stage.prompt = (Run(entry.text),)
        stage.cards = (Card(entry.key, entry.argument, state="live"),)
    elif BLANK in moment.scene.prompt:
        stage.prompt = centre.filled(moment.scene.prompt, entry.cards, view.language)
    else:
        stage.cards = (Card(entry.key, capitalised(entry.text), state="live"),)


def _cards(view: View, moment: Moment) -> tuple[Card, ...]:
    alone, entries = "backers" in moment.acts, moment.scene.entries
    return tuple(_card(view, moment, e) for e in entries if e.key == moment.beat.key or not alone)


def _card(view: View, moment: Moment, entry: Entry) -> Card:
    """What is still to come keeps its room, so that no card moves when it does."""
    card = centre.card(view, moment.scene, entry, "rest")
    if "author" in moment.acts:
        card.label, card.by = "", _author(view, entry) if entry.key in moment.signed else UNKNOWN
    if "backers" in moment.acts:
        card.label = ""
        card.votes = centre.votes(view, entry, max(len(view.ranking), len(entry.voters)))
    elif moment.votes:
        card.votes = centre.votes(view, entry, moment.votes)
    if entry.key == moment.beat.key and entry.key not in moment.out:
        card.state = "live"
    else:
        card.state = "lost" if entry.key in (*moment.signed, *moment.out) else ""
    return card


def _author(view: View, entry: Entry) -> str:
    return centre.author(view, entry) or view.language.say(wording_for(view.game).unsigned)


def _said(view: View, moment: Moment, entry: Entry) -> str:
    if moment.beat.act == "author":
        return f"{_author(view, entry)}."
    return sentence(entry.text)
