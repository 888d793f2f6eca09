"""A controller's part in the show: it points to the screen, strikes answers and picks an avatar."""

from functools import lru_cache

from phonegame.core.actions import Action
from phonegame.core.ask import label
from phonegame.core.avatars import COLORS, FIGURES, Avatar
from phonegame.core.language import Language
from phonegame.core.view import View
from phonegame.present import awards
from phonegame.present.controller.model import Button, Buttons, Controller, Panel, Row, Rows
from phonegame.present.fill import capitalised
from phonegame.present.screen import tally
from phonegame.present.screen.frame import Run

OPENING = 24  # Characters of an answer, on the button that strikes it.


def fill_in(page: Controller, view: View) -> None:
    """The phase comes to the page whole, once the screen has played it."""
    page.caption = view.language.say("Look up!")
    page.prompt = (Run(view.language.say("Watch the big screen.")),)


def striking(view: View) -> tuple[Panel, ...]:
    """Each button says what it does, since the ballot beside it has the same words."""
    scene, say = view.scene_so_far, view.language.say
    if Action.STRIKE not in view.actions or scene is None:
        return ()
    entries = tally.highlights(scene) if tally.is_open_ended(scene) else scene.entries
    buttons = tuple(
        _strike(say('Strike "{words}"', words=_opening(entry.argument or entry.text)), entry.key)
        for entry in entries
        if entry.written
    )
    return (
        (Panel("strike", say("Take an answer off the screen"), (Buttons(buttons),)),)
        if buttons
        else ()
    )


def striking_this(view: View) -> tuple[Buttons, ...]:
    """For the answer that is in the spotlight."""
    if view.show is None or view.show.beat.act != "answer" or Action.STRIKE not in view.actions:
        return ()
    entry = view.show.scene.entries[-1]
    return (
        (Buttons((_strike(view.language.say("Strike it"), entry.key),)),) if entry.written else ()
    )


def _strike(words: str, key: int) -> Button:
    return Button(words, f"STRIKE {label('ballot', key)}", "danger")


def _opening(text: str) -> str:
    return text if len(text) <= OPENING else f"{text[:OPENING]}…"


def avatars(view: View) -> tuple[Panel, ...]:
    if Action.AVATAR not in view.actions or view.me is None:
        return ()
    return (_avatars(view.language, view.me.avatar),)


@lru_cache(maxsize=256)
def _avatars(language: Language, own: Avatar) -> Panel:
    say = language.say

    def button(name: str, avatar: Avatar) -> Button:
        return Button(
            capitalised(say(name)), f"AVATAR {name}", pressed=avatar == own, avatar=avatar
        )

    figures = (button(name, Avatar(place, own.color)) for place, name in enumerate(FIGURES))
    colors = (button(name, Avatar(own.figure, place)) for place, name in enumerate(COLORS))
    blocks = Buttons(tuple(figures)), Buttons(tuple(colors), say("Color"))
    return Panel("avatar", say("Your avatar"), blocks, folded=True)


def honours(view: View) -> tuple[Panel, ...]:
    rows = tuple(
        Row(place, award.names, note=f"{award.title}: {award.reason}")
        for place, award in enumerate(awards.given(view))
    )
    return (Panel("awards", view.language.say("Awards"), (Rows(rows),)),) if rows else ()
