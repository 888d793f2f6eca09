"""Setting a game up on a page: the game, its packs and its options."""

from collections.abc import Mapping

from phonegame.core.language import Language
from phonegame.core.options import DAY, HOUR, MINUTE, TEXTS, Number, Option, Options, Someone
from phonegame.core.refusal import Refusal
from phonegame.core.view import View
from phonegame.games import all_games
from phonegame.present import options
from phonegame.present.controller.model import Block, Button, Buttons, Field, Form
from phonegame.present.games import wording_for
from phonegame.present.installation import Installation

MOST_CHOICES = 30
_ROUND_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 50, 60, 90, 120, 180, 300)
_SLOW_TIMES = (30 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY)


def games(view: View, *, blurbs: bool) -> Buttons:
    """A game for one is played at a table of its own, unless this one already is."""
    say, alone = view.language.say, sum(not person.bot for person in view.people) == 1
    found = []
    for name, game in all_games().items():
        button = Button(name, f"SET GAME {name}", pressed=name == view.game)
        button.note = say(wording_for(name).blurb) if blurbs else ""
        if game.solitaire and view.party:
            button.command, button.confirm = f"NEW {name}", say("Leave this table?")
        if not game.solitaire or (alone and view.me and view.person(view.me.id)):
            found.append(button)
    return Buttons(tuple(found), "" if blurbs else say("Pick a game"))


def packs(view: View, titles: Mapping[str, str]) -> Buttons:
    """Each button adds its pack, or takes it out unless it is the only one."""
    chosen = view.options["PACKS"].split()
    # Nobody wants the sample quiz and then their own.
    replaces = all_games()[view.game].follows_packs and chosen == ["base"]

    def toggled(pack: str) -> str:
        others = [other for other in chosen if other != pack and not replaces]
        return " ".join(others if others and pack in chosen else [*others, pack])

    labels = {pack: view.language.say_as("pack", title or pack) for pack, title in titles.items()}
    return Buttons(
        tuple(
            Button(label, f"SET PACKS {toggled(pack)}", pressed=pack in chosen)
            for pack, label in labels.items()
        )
    )


def private_pack(language: Language) -> Form:
    say = language.say
    fields = (Field("pack", say("A private pack's name")), Field("key", say("Its key")))
    return Form(fields, "SET PACKS {pack} {key}", say("Choose this pack"))


def menus(view: View, installation: Installation) -> tuple[Block, ...]:
    """One for each option that can be changed now."""
    game = all_games()[view.game]
    idle = (None if installation.number else TEXTS, None if view.owner else game.owner_plays)
    return tuple(
        _menu(view, option)
        for option in game.all_options.values()
        if (option.live or view.stage != "playing") and option not in idle
    )


def _menu(view: View, option: Option) -> Form:
    value = view.options[option.name]
    if isinstance(option, Someone):
        values = ["AUTO", *(person.name for person in view.people)]
    elif isinstance(option, Number):
        numbers = range(option.low, option.high + 1)
        offered = numbers if len(numbers) <= MOST_CHOICES else _ROUND_NUMBERS
        values = [
            *option.special,
            *(option.written(n) for n in (*offered, *_SLOW_TIMES) if option.allows(n)),
        ]
    else:
        values = list(option.words)
    listed = dict.fromkeys([*(each for each in values if _suits(view, option, each)), value])
    choices = tuple((each, options.value(view, option, each)) for each in listed)
    field = Field("value", options.label(view, option.name), value, choices=choices)
    return Form((field,), f"SET {option.name} {{value}}")


def _suits(view: View, option: Option, written: str) -> bool:
    """Whether the game takes this value beside the other options."""
    if isinstance(option, Someone) or (value := option.read(written)) is None:
        return True
    try:
        all_games()[view.game].check(Options({**view.chosen.values, option.name: value}))
    except Refusal:
        return False
    return True
