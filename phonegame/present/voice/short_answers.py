"""The pages of a question that takes a number or words, and has no options to key."""

from phonegame.core.call import Place
from phonegame.core.language import message
from phonegame.core.view import View, Waiting
from phonegame.present.installation import Installation
from phonegame.present.phrases import lines
from phonegame.present.voice.page import Page

DID_YOU_SAY = message("Did you say {answer}? For yes, press 1. For no, press 2.")


def asking(
    view: View, waiting: Waiting, intro: str, place: Place, installation: Installation
) -> Page:
    """The question, or after the first time only a reminder of how to answer."""
    say, listens = view.language.say, installation.speech
    intro = "" if place.loops else intro
    then = Place("play", waiting.id, loops=place.loops)
    if waiting.kind == "number":
        how = say("Key your guess, then pound.")
        if place.loops:
            how = lines(how, say("Star is a point, or at the start a minus. For zero, key 0 0."))
        return Page(
            lines(intro, how), then, wait=8, until_pound=True, dictation=listens, readings=1
        )
    if listens:
        return Page(lines(intro, say("Say your answer.")), then, wait=8, dictation=True, readings=1)
    if place.loops:
        return Page("", Place("wait", waiting.id, loops=place.loops))
    if view.me and view.me.team:
        how = say("This one takes words, so your team answers for you.")
    else:
        how = say("This one takes words. You can text them, or wait for the next.")
    return Page(lines(intro, how), Place("wait", waiting.id), readings=1, unanswerable=True)


def read_back(view: View, place: Place, yes_or_no: tuple[str, ...]) -> Page:
    """For words that were not heard well."""
    say = view.language.say(DID_YOU_SAY, answer=place.words)
    return Page(say, Place("confirm", place.ask, words=place.words), hints=yes_or_no, readings=1)


def recorded(view: View, answer: str) -> str:
    return view.language.say("Your answer is {answer}.", answer=answer.rstrip(".!?"))
