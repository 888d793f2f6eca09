"""What a game will take, told to its owner: money, and time spent sending."""

import math

from phonegame.core.events import Overrun
from phonegame.core.view import View
from phonegame.present import command_words
from phonegame.present.games import wording_for
from phonegame.present.installation import Installation
from phonegame.present.phrases import words

CROWD = 20  # Paying players, from whom the cost is worth a word before GO.
SLOW = 8.0  # Seconds for one text to reach everyone, from which the wait is.
EVERY = 5  # Joins, between one telling and the next.
SHARE_WITH_A_SCREEN = 0.4  # Of the segments: answers still come in.


def units(view: View, installation: Installation) -> float:
    """What the whole game should cost, in segments' worth."""
    wording = wording_for(view.game)
    texter = view.expected_rounds * wording.round_segments
    if view.on_screen:
        texter *= SHARE_WITH_A_SCREEN
    price = installation.segment_price
    caller = wording.minutes(view) * installation.minute_price / price if price else 0
    return sum(caller if p.calling else texter for p in view.people if p.metered and not p.bot)


def length(view: View) -> str:
    """How long the game will take. A slow one takes as long as its players do."""
    if not view.slow:
        return wording_for(view.game).length(view)
    return view.language.plural(
        "Slow play: about {count} round, with no texts in anyone's night.",
        "Slow play: about {count} rounds, with no texts in anyone's night.",
        view.expected_rounds,
    )


def crowd(view: View, installation: Installation) -> str:
    """How slow and dear texts will be, and the cure. Nothing, while they are neither."""
    language, expected = view.language, units(view, installation)
    texters = sum(p.metered and not p.bot and not p.calling for p in view.people)
    if view.on_screen or view.stage == "playing":
        return ""
    if texters < CROWD and view.segment_seconds < SLOW:
        return ""
    seconds = max(1, math.ceil(view.segment_seconds))
    if seconds < 120:
        time = language.plural("{count} second", "{count} seconds", seconds)
    else:
        time = language.plural("{count} minute", "{count} minutes", round(seconds / 60))
    forecast = language.say(
        "Each question will take about {time} to reach {phones} phones by text, "
        "and the game will cost about {price}.",
        time=time,
        phones=texters,
        price=language.dollars(expected * installation.segment_price),
    )
    capped = ""
    if 0 < installation.table_segments < view.units + expected:
        capped = language.say("That's over this table's spending limit, so it would pause there.")
    cure = language.say("A big screen is faster and cheaper: text TV, then SET TEXTS FEW.")
    browser = ""
    if installation.browser:
        link = installation.play_link(view.code)
        browser = language.say("Or guests can play free in a browser: {link}", link=link)
    return words(forecast, capped, cure, browser)


def too_slow(per_minute: int, view: View, installation: Installation) -> str:
    """For when the table needs more texts than its number may send."""
    say, link = view.language.say, installation.play_link(view.code)
    return words(
        say(
            "This number can send only {count} texts a minute, so play will be slow.",
            count=per_minute,
        ),
        say("For a big screen, text TV, then SET TEXTS FEW."),
        say("Or play in a browser: {link}", link=link) if installation.browser else "",
    )


def over_the_cap(view: View, installation: Installation, overrun: Overrun) -> tuple[str, str]:
    """Why the game has not started, and the ways to make it fit."""
    say, price = view.language.say, installation.segment_price
    problem = say(
        "This game would cost about {price}, and the spending limit leaves {left}.",
        price=view.language.dollars(overrun.units * price),
        left=view.language.dollars(overrun.left * price),
    )
    option, _, value = overrun.setting.partition(" ")
    setting = f"{command_words.option(option, view.language)} {value}"
    shorter = say("To make it fit, text SET {setting}.", setting=setting)
    screen = say("A big screen is cheaper: text TV, then SET TEXTS FEW.")
    anyway = say("Or text GO again to play until the limit.")
    ways = (shorter if overrun.setting else "", "" if view.on_screen else screen, anyway)
    return problem, words(*ways)


def unheard_callers(view: View, installation: Installation) -> str:
    """A warning that callers with only keys, and no team to answer for them, will miss out."""
    if installation.speech or not view.typed_questions or view.stage == "playing":
        return ""
    writing = {person.team for person in view.people if person.team and not person.calling}
    names = [
        p.name for p in view.people if p.calling and p.id != view.host and p.team not in writing
    ]
    if not names:
        return ""
    return view.language.plural(
        "{count} question takes words, which {names} can't give on a call. "
        "They can text them, or join a team.",
        "{count} questions take words, which {names} can't give on a call. "
        "They can text them, or join a team.",
        view.typed_questions,
        names=view.language.all_of(names),
    )
