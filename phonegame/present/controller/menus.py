"""What every player may do besides answering: teams, rules, their name, language, leaving."""

from functools import lru_cache

from phonegame.core.actions import Action
from phonegame.core.language import Language, all_languages
from phonegame.core.view import View
from phonegame.present.controller import buttons, players
from phonegame.present.controller.model import (
    Block,
    Button,
    Buttons,
    Field,
    Form,
    Link,
    Panel,
    Paragraph,
)
from phonegame.present.games import wording_for
from phonegame.present.phrases import team_name
from phonegame.table.lobby import LONGEST_CARD

TEAM_BUTTONS = 8
PLAIN_PAGE = "/play?plain=1#latest"


def teams(view: View) -> tuple[Panel, ...]:
    """A few teams are buttons, and many are a menu. Where they may be named, there is a box."""
    assert view.me is not None
    if Action.TEAM not in view.actions:
        return ()
    say, own = view.language.say, view.me.team
    numbers = sorted(view.team_names) if view.own_teams else range(1, view.teams + 1)
    words = {team: view.team_names[team] if view.own_teams else str(team) for team in numbers}
    blocks: list[Block] = []
    if len(words) > TEAM_BUTTONS:
        choices = tuple((word, team_name(view, team)) for team, word in words.items())
        menu = Field("team", say("Team"), words.get(own, ""), choices=(("", ""), *choices))
        blocks.append(Form((menu,), "TEAM {team}", say("Join this team")))
    elif words:
        picks = (
            Button(team_name(view, team), f"TEAM {word}", pressed=team == own)
            for team, word in words.items()
        )
        blocks.append(Buttons(tuple(picks)))
    if view.own_teams or own not in view.team_names:
        name = Field("team", say("A team's name"))
        submit = say("Join it, or start it") if view.own_teams else say("Name our team")
        blocks.append(Form((name,), "TEAM {team}", submit))
    return (Panel("teams", say("Your team"), tuple(blocks), folded=view.stage == "playing"),)


def sections(view: View, screen: str) -> list[Panel]:
    assert view.me is not None
    say, found = view.language.say, []
    if Action.ADD_CARD in view.actions:
        card = Field("card", say("An answer, or a prompt with _ for its blank"), limit=LONGEST_CARD)
        add = Form((card,), "ADD {card}", say("Add it to the deck"))
        found.append(Panel("add", say("Write a card"), (add,), folded=True))
    name = Field("name", say("Your name"), view.me.name)
    rules, others = _for_anyone(view.language, view.game, screen)
    more = (
        Form((name,), "NAME {name}", say("Change my name")),
        *buttons.at(view, "seat"),
        *players.codes(view, own=True),
        *others,
    )
    return [*found, rules, Panel("more", say("More"), more, folded=True)]


@lru_cache(maxsize=256)
def _for_anyone(language: Language, game: str, screen: str) -> tuple[Panel, tuple[Block, ...]]:
    say = language.say
    rules = Paragraph(say(wording_for(game).rules))
    leave = Button(say("Leave the table"), "LEAVE", "danger", confirm=say("Leave this table?"))
    return Panel("rules", say("How to play"), (rules,), folded=True), (
        seat_form(say("A code for another seat"), say("Take back my seat")),
        Link(say("Open the big screen"), screen, apart=True),
        *elsewhere(language),
        Buttons((leave,)),
    )


def seat_form(label: str, submit: str) -> Form:
    return Form((Field("code", label, kind="digits", limit=12),), "MOVE {code}", submit)


def elsewhere(language: Language) -> tuple[Block, ...]:
    """Other ways to have this page: in another language, or as plain text."""
    plain = Link(language.say("Play by typing, on a plain page"), PLAIN_PAGE)
    picks = tuple(
        Button(each.facts.name, f"LANG {code.upper()}", pressed=each is language)
        for code, each in all_languages().items()
    )
    return (plain, Buttons(picks, language.say("Language"))) if len(picks) > 1 else (plain,)
