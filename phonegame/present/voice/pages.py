"""The pages at a table: a menu, the question, its reminder, the read-back, and the wait."""

from msgspec.structs import replace

from phonegame.core.ask import SHORT_ANSWERS, Item, Pick
from phonegame.core.call import Place
from phonegame.core.language import Language, message
from phonegame.core.options import SLOW_PLAY
from phonegame.core.view import Turn, View, Waiting
from phonegame.present import queries
from phonegame.present.durations import time_left
from phonegame.present.fill import capitalised, fill, sentence
from phonegame.present.games import fullest_script
from phonegame.present.installation import Installation
from phonegame.present.phrases import lines, words
from phonegame.present.voice import short_answers
from phonegame.present.voice.menu import END_WITH_POUND, Menu
from phonegame.present.voice.menus import HOME, while_waiting
from phonegame.present.voice.page import Conference, Page
from phonegame.present.wording import Script

YES, NO = 1, 2
FINISH, GO_ON = 1, 2  # For a speaker.
KEYS_REPEATED = 4  # A quizmaster hears their keys again after this many silent pages.

NO_SUCH_KEY = message("That key does nothing here.")
CHANGED = message("That has changed since I read it out.")
NOT_HEARD = message("Sorry, I didn't catch that.")
TOO_LATE = message("Too late, that one had closed.")
TIME_IS_UP = message("Time's up.")
ALL_IN = message("The answers are in.")
SENT = message("Your play is in.")
BYE = message("Goodbye!")
GOODBYE = message("Thanks for playing. Goodbye!")
IDLE = message("It's gone quiet, so I'll hang up. Call back any time, and your seat will be here.")

_SEVERAL = {
    "all": message("Key every one that is right, then pound."),
    "order": message("Key them all in order, then pound."),
}
_WILD_CARD = message("a mystery card")
_KEYS = message("Star repeats, and 0 is the menu.")
_KEYS_WITH_POUND = message("Star pound repeats, and 0 pound is the menu.")
_FINISHING = message("Press 1 when you finish.")
_WHICH_CARD = (
    message("Pick your first of {count} cards."),
    message("Pick your second of {count} cards."),
    message("Pick your third of {count} cards."),
)


def of_home(menu: Menu, loops: int, language: Language) -> Page:
    quiet = not menu.entries and loops % 2
    say = "" if quiet else lines(menu.speech(language), language.say("For more, press 0."))
    return Page(say, Place("home", menu=HOME, offer=menu.offer, loops=loops))


def of_menu(menu: Menu, place: Place, language: Language) -> Page:
    if menu.takes_zero:
        back = language.say("To go back, just hold on.")
    elif menu.until_pound:
        back = language.say("To go back, press 0, then pound.")
    else:
        back = language.say("To go back, press 0.")
    then = Place("menu", place.ask, place.picks, place.menu, menu.offer)
    return Page(lines(menu.speech(language), back), then, until_pound=menu.until_pound)


def of_round(view: View, place: Place, installation: Installation) -> Page:
    """The Ask is read in full unless `place` says that it has been."""
    waiting, turn = view.waiting, view.turn
    assert waiting is not None
    if place.ask != waiting.id or not set(place.picks) <= {item.key for item in choices(view)}:
        place = Place(ask=waiting.id)
    if _is_on_air(view, waiting):
        return _conference(view, waiting, full=not place.loops)
    if turn is None or turn.reply:
        return _wait(view, waiting, place.loops)
    if place.words:
        replies = yes_or_no(view.language)
        return short_answers.read_back(view, place, tuple(item.text for item in replies))
    if waiting.kind in SHORT_ANSWERS:
        return short_answers.asking(view, waiting, _script(view).intro, place, installation)
    dictation = waiting.kind == "line" and installation.speech
    if place.picks and (waiting.kind != "hand" or len(place.picks) >= turn.pick):
        return _read_back(view, waiting, place.picks, installation)
    say = _reminder(view, waiting, place.picks)
    if not place.loops:
        say = lines(_so_far(view, place.picks), _options(view, waiting, turn, place.picks))
    if dictation:
        say = lines(say, view.language.say("Or say your own."))
    listens = installation.speech and not takes_several(view)
    hints = tuple(item.text for item in choices(view) if item.text) if listens else ()
    return Page(
        say,
        Place("play", waiting.id, place.picks, loops=place.loops),
        wait=15 if waiting.kind == "aloud" else 8,
        until_pound=_needs_pound(view),
        hints=() if dictation else hints,
        dictation=dictation,
        readings=1 if takes_several(view) else turn.pick - len(place.picks),
    )


def off_the_air(view: View, place: Place, number: str) -> Page:
    """In place of a conference, on a line that cannot join one. `number` is of one that can."""
    assert view.waiting is not None
    loops = place.loops if place.ask == view.waiting.id else 0
    then = Place("play" if view.turn else "wait", view.waiting.id, loops=loops)
    if loops:
        return Page("", then)
    say = view.language.say
    why = say("The debate's conference needs Twilio, and this line can't join it.")
    how = say("To join it, call {number}.", number=", ".join(number.lstrip("+"))) if number else ""
    return Page(lines(_script(view).intro, why, how), then, readings=1)


def of_break(view: View, place: Place) -> Page:
    """A conference hears only star, so a speaker's other keys are here."""
    say = view.language.say(
        "To finish, press 1. To hear your statement and go on, press 2. For the menu, press 0."
    )
    return Page(say, Place("break", place.ask), wait=3)


def tips(view: View, page: Page) -> list[str]:
    """What a caller should know before this page, if they have not been told yet."""
    language, waiting, place = view.language, view.waiting, page.then
    if not (page.readings and waiting and place and place.step in ("play", "wait")) or place.loops:
        return []
    known = [language.say(_KEYS_WITH_POUND if page.until_pound else _KEYS)]
    brisk = waiting.seconds is not None and waiting.seconds <= SLOW_PLAY
    if place.step == "play" and waiting.kind != "aloud" and brisk and view.seat:
        limit = language.plural(
            "After the reading, you have {count} second to choose.",
            "After the reading, you have {count} seconds to choose.",
            _seconds(view, waiting),
        )
        known.insert(0, limit)
    elif view.slow:
        if view.turn and view.turn.left and not view.turn.reply:
            known.insert(0, time_left(view.turn.left, language))
        known.insert(0, language.say("This is a slow game: hang up when you like, and call back."))
    return known


def chosen(view: View, *keys: int) -> str:
    texts = {item.key: item.text for item in choices(view)}
    listed = ", ".join(texts.get(key, "") for key in keys)
    return fill(view.language.say("You chose _."), [listed], view.language)


def takes_several(view: View) -> bool:
    return bool(view.turn and view.waiting and view.waiting.instruction in _SEVERAL)


def choices(view: View) -> tuple[Item, ...]:
    """What this caller's keys stand for. One who must write picks ready-made words."""
    if not (view.turn and view.waiting):
        return ()
    return view.turn.ready_made or view.turn.items


def yes_or_no(language: Language) -> tuple[Item, ...]:
    return Item(YES, language.say("yes")), Item(NO, language.say("no"))


def can_change(view: View) -> bool:
    """Whether the caller has replied, and another key would replace that."""
    final = view.waiting is None or view.waiting.kind == "hand"
    keyed = choices(view) or (view.waiting and view.waiting.kind == "number")
    return bool(view.turn and view.turn.reply and keyed) and not final


def _wait(view: View, waiting: Waiting, loops: int) -> Page:
    page = Page("", Place("wait", waiting.id, loops=loops), until_pound=_needs_pound(view))
    keys = while_waiting(view).speech(view.language)
    if keys and waiting.kind == "rest":
        return replace(page, say="" if loops % KEYS_REPEATED else keys)
    if loops % 2:
        progress = queries.progress(view) if len(waiting.answered) > 1 else ""
        return replace(page, say=words(progress, queries.who(view)))
    if loops or waiting.kind == "rest":
        return page
    return replace(
        page, say=lines(_script(view).intro, _overheard(view, waiting), keys), readings=1
    )


def _overheard(view: View, waiting: Waiting) -> str:
    """For a caller who has nothing to send."""
    if view.turn and view.turn.reply and waiting.kind in SHORT_ANSWERS:
        return short_answers.recorded(view, view.turn.reply.words)
    if view.turn and can_change(view):
        change = view.language.say("Your answer is in, but you can change it.")
        return lines(change, _options(view, waiting, view.turn, ()))
    if view.turn:
        return view.language.say(SENT)
    script = _script(view)
    aside = "" if waiting.kind == "call" else script.aside
    return lines(*(capitalised(item.text) for item in script.items), aside)


def _read_back(
    view: View, waiting: Waiting, picks: tuple[int, ...], installation: Installation
) -> Page:
    language = view.language
    if waiting.kind == "hand":
        how = language.say("To play that, press 1. To change it, press 2.")
        say = lines(_filled(view, picks), how)
    else:
        say = language.say(short_answers.DID_YOU_SAY, answer=_text(view, picks[0]))
    # A long hand has taught its holder to end every key with pound, so one is waited for.
    return Page(
        say,
        Place("confirm", waiting.id, picks),
        until_pound=_needs_pound(view),
        key_gap=2,
        hints=tuple(item.text for item in yes_or_no(language)) if installation.speech else (),
        readings=1,
    )


def _so_far(view: View, picks: tuple[int, ...]) -> str:
    if picks:
        return view.language.say("So far: {play}", play=_filled(view, picks))
    return _script(view).intro


def _options(view: View, waiting: Waiting, turn: Turn, picks: tuple[int, ...]) -> str:
    language, keys = view.language, {item.key for item in choices(view)} - set(picks)
    if waiting.kind == "aloud":
        return lines(_speaking_time(view, waiting), language.say(_FINISHING))
    items, lead = _script(view).items or choices(view), []
    if waiting.kind == "hand":
        items = tuple(item for item in reversed(items) if item.key in keys)
        if turn.pick > 1:
            lead.append(language.say(_WHICH_CARD[len(picks)], count=turn.pick))
        if not picks:
            lead.append(language.say("Your hand, newest first."))
    elif waiting.kind == "text":
        lead.append(language.say("Pick your argument."))
    elif waiting.kind == "line":
        lead.append(language.say("Pick one of these."))
    if _needs_pound(view):
        lead.append(language.say(_SEVERAL.get(waiting.instruction, END_WITH_POUND)))
    return lines(*lead, *(_option(item, item.key in keys, waiting, language) for item in items))


def _option(item: Item, offered: bool, waiting: Waiting, language: Language) -> str:
    text = language.say(_WILD_CARD) if item.write_in else item.text
    if not offered:
        return sentence(text)
    if waiting.kind in ("ballot", "text", "line") or text.endswith((".", "!", "?")):
        return words(sentence(text), language.say("For that, press {key}.", key=item.key))
    return fill(language.say("For _, press {key}.", key=item.key), [text], language)


def _reminder(view: View, waiting: Waiting, picks: tuple[int, ...]) -> str:
    language = view.language
    if waiting.kind == "aloud":
        return lines(language.say(_FINISHING), language.say("Star repeats your statement."))
    if _needs_pound(view):
        how = _SEVERAL.get(waiting.instruction, message("Key your choice, then pound."))
        return lines(language.say(how), language.say(_KEYS_WITH_POUND))
    keys = sorted({item.key for item in choices(view)} - set(picks))
    if len(keys) > 2 and keys == list(range(1, len(keys) + 1)):
        which = language.say("Press a key from 1 to {last}.", last=keys[-1])
    else:
        which = language.say("Press {keys}.", keys=language.one_of([str(key) for key in keys]))
    return lines(which, language.say(_KEYS))


def _is_on_air(view: View, waiting: Waiting) -> bool:
    """Listeners join only once the speaker is on a call, or they would sit in silence."""
    calling = any(person.calling and person.seat in waiting.seats for person in view.people)
    return waiting.kind == "call" and calling


def _conference(view: View, waiting: Waiting, *, full: bool) -> Page:
    language, speaking = view.language, view.turn is not None
    if speaking:
        go = language.say("Press star when you finish, or for the menu. Go!")
        cue = lines(_speaking_time(view, waiting), go)
    else:
        cue = language.say("Star is the menu.")
    # A push ends the turn. The limit is a backstop, which leaves a speaker room for more time.
    limit = (waiting.seconds or 0) + (105 if speaking else 15)
    return Page(
        lines(_script(view).intro, cue) if full else "",
        Place("floor", waiting.id),
        conference=Conference(f"{view.code}-{waiting.id}", not speaking, limit),
        readings=int(full or speaking),
    )


def _speaking_time(view: View, waiting: Waiting) -> str:
    seconds = _seconds(view, waiting)
    return view.language.plural("You have {count} second.", "You have {count} seconds.", seconds)


def _seconds(view: View, waiting: Waiting) -> int:
    return (waiting.seconds or 0) + (view.me.more_seconds if view.me else 0)


def _needs_pound(view: View) -> bool:
    guessing = view.turn is not None and view.waiting is not None and view.waiting.kind == "number"
    return guessing or takes_several(view) or any(item.key > 9 for item in choices(view))


def _script(view: View) -> Script:
    assert view.scene is not None
    return fullest_script(view, view.scene)


def _text(view: View, key: int) -> str:
    return next(item.text for item in choices(view) if item.key == key)


def _filled(view: View, keys: tuple[int, ...]) -> str:
    wild = view.language.say(_WILD_CARD)
    return queries.filled(view, tuple(Pick(key, _text(view, key) or wild) for key in keys))
