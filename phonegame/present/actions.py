"""How each action is offered: as a word to text, as a button, and as a key on a call."""

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import Literal, NamedTuple

from phonegame.core import commands as c
from phonegame.core.actions import Action
from phonegame.core.language import message
from phonegame.core.view import View
from phonegame.games import all_games
from phonegame.present.phrases import owner

# Where a button goes: under the question, among a game's controls, with the players, or under More.
Place = Literal["turn", "controls", "players", "seat"]
# A call's menus: at a stopped table, under 0, under 0 then 8 or 9, and while others answer.
VoiceMenu = Literal["home", "main", "owner", "leave", "waiting"]


class Offer(NamedTuple):
    """One action's wording. Without a `label` it has no button, though it may have a form."""

    command: str = ""  # As it is texted.
    label: str = ""
    place: Place = "turn"
    confirm: str = ""  # What a button asks first.
    hint: str = ""  # What to text, when this is the next step.
    others: str = ""  # What everyone else is told, while the table waits for it.
    spoken: str = ""
    keyed: c.Command | str = ""  # What its key does, or the name of the menu that it opens.
    keys: Mapping[VoiceMenu, int] = {}
    shortcut: str = ""  # Its key on the console's keyboard.


_CARRY_ON_KEY = message("To carry on, press {key}.")

# In the order of their buttons. Where two want one key, the first has it.
OFFERS: dict[Action, Offer] = {
    Action.COME_BACK: Offer("WHO", message("I'm back"), hint=message("Text anything to rejoin.")),
    Action.CARRY_ON: Offer(
        "WHO",  # Any sign of life ends this pause.
        message("Carry on"),
        hint=message("Text anything to carry on."),
        others=message("Anyone can resume it."),
        spoken=_CARRY_ON_KEY,
        keyed=c.Wave(),
        keys={"home": 1, "owner": 1},
    ),
    Action.GO: Offer(
        "GO",
        message("Start {game}"),
        hint=message("Text GO when everyone's in."),
        others=message("{owner} starts the game."),
        spoken=message("To start {game}, press {key}."),
        keyed=c.Go(),
        keys={"home": 1},
    ),
    Action.AGAIN: Offer(
        "AGAIN",
        message("Play again"),
        hint=message("Text AGAIN to replay, or AGAIN {other_game}."),
        others=message("{owner} can start another game."),
        spoken=message("To play {game} again, press {key}."),
        keyed=c.Again(),
        keys={"home": 1},
    ),
    Action.FILL: Offer(
        "BOT {missing}",
        "{add_bots}",
        hint=message("Friends can text {code}, or text BOT {missing} to play with bots."),
        others="{players_needed}",
    ),
    Action.RESUME: Offer(
        "RESUME",
        message("Resume"),
        hint=message("Text RESUME to carry on."),
        others=message("{owner} can resume it."),
        spoken=_CARRY_ON_KEY,
        keyed=c.Resume(),
        keys={"owner": 1},
    ),
    Action.HURRY: Offer(
        "HURRY",
        message("Hurry it along"),
        spoken=message("To hurry the screen, press {key}."),
        keyed=c.Hurry(),
        keys={"waiting": 4, "owner": 2},
        shortcut="N",
    ),
    Action.REVEAL: Offer(
        "REVEAL",
        message("Reveal the answer"),
        hint=message("Text REVEAL to close it early."),
        spoken=message("To close the question, press {key}."),
        keyed=c.Reveal(),
        keys={"waiting": 1},
        shortcut="R",
    ),
    Action.NEXT: Offer(
        "NEXT",
        "{next_question}",
        hint=message("Text NEXT to go on."),
        others=message("{owner} says when we go on."),
        spoken=message("To go on, press {key}."),
        keyed=c.Next(),
        keys={"waiting": 2},
        shortcut="N",
    ),
    Action.GO_ON: Offer(
        "REVEAL",
        message("Go on without {unreached}"),
        hint=message("It hasn't reached {unreached}. Text REVEAL to go on."),
        spoken=message("To go on without those it hasn't reached, press {key}."),
        keyed=c.Reveal(),
        keys={"owner": 9},
    ),
    Action.SHOW_RESULT: Offer(
        "REVEAL",
        message("Show the result"),
        hint=message("REVEAL counts the rest as wrong."),
        others=message("{owner} is checking the answers."),
        shortcut="R",
        spoken=message("To count the rest as wrong and show the result, press {key}."),
        keyed=c.Reveal(),
        keys={"waiting": 1},
    ),
    Action.ACCEPT: Offer(
        spoken=message("To accept an answer, press {key}."),
        keyed="accept",
        keys={"waiting": 3, "home": 6},
    ),
    Action.REJECT: Offer(
        spoken=message("To reject an answer, press {key}."),
        keyed="reject",
        keys={"waiting": 4, "home": 7},
    ),
    Action.UNDO: Offer(
        "UNDO",
        message("Undo"),
        spoken=message("To undo your last ruling, press {key}."),
        keyed=c.Undo(),
        keys={"waiting": 5, "home": 8},
    ),
    Action.JOKER: Offer(
        "JOKER",
        message("Play your joker"),
        confirm=message("Double round {joker_round}? You have one joker a game."),
        spoken=message("To play your joker, press {key}."),
        keyed=c.Joker(),
        keys={"main": 2},
    ),
    Action.DONE: Offer("DONE", message("I'm done"), hint=message("Text DONE when you finish.")),
    Action.PASS: Offer("PASS", message("Write one for me")),
    Action.TEAM: Offer(
        spoken=message("To change team, press {key}."), keyed="teams", keys={"main": 7}
    ),
    Action.SWAP: Offer(
        "SWAP",
        message("Swap my hand"),
        spoken=message("To swap your hand, press {key}."),
        keyed=c.Swap(),
        keys={"main": 7},
    ),
    Action.PAUSE: Offer(
        "PAUSE",
        message("Pause"),
        "controls",
        spoken=message("To pause, press {key}."),
        keyed=c.Pause(),
        keys={"owner": 1},
    ),
    Action.SKIP: Offer(
        "SKIP",
        message("Skip"),
        "controls",
        spoken=message("To skip this round, press {key}."),
        keyed=c.Skip(),
        keys={"owner": 2},
    ),
    Action.MORE: Offer(
        "MORE",
        message("More time"),
        "controls",
        spoken=message("For more time for everyone, press {key}."),
        keyed=c.More(),
        keys={"main": 6},
    ),
    Action.SLOW_DOWN: Offer(
        spoken=message("For more time for yourself, press {key}."),
        keyed=c.SlowDown(),
        keys={"main": 6},
    ),
    Action.FINISH: Offer(
        "FINISH",
        message("Finish"),
        "controls",
        confirm=message("End this game now?"),
        spoken=message("To finish the game, press {key}."),
        keyed="finish",
        keys={"owner": 3},
    ),
    Action.ADD_BOT: Offer(
        "BOT",
        message("Add a bot"),
        "players",
        spoken=message("To add a bot, press {key}."),
        keyed=c.Bots(),
        keys={"home": 4, "owner": 4},
    ),
    Action.LOCK: Offer(
        "LOCK",
        message("Lock the table"),
        "players",
        spoken=message("To lock the table, press {key}."),
        keyed=c.Lock(True),
        keys={"owner": 5},
    ),
    Action.UNLOCK: Offer(
        "UNLOCK",
        message("Unlock the table"),
        "players",
        spoken=message("To unlock the table, press {key}."),
        keyed=c.Lock(False),
        keys={"owner": 5},
    ),
    Action.KICK: Offer(
        spoken=message("To remove a player, press {key}."), keyed="kick", keys={"owner": 6}
    ),
    Action.STRIKE: Offer(  # While there is an answer to strike, it has the next one's key.
        spoken=message("To strike an answer, press {key}."), keyed="strike", keys={"owner": 8}
    ),
    Action.UNKICK: Offer(
        spoken=message("To let a player back, press {key}."), keyed="unkick", keys={"owner": 8}
    ),
    Action.MOVE: Offer(
        "MOVE",
        message("Move my seat to another phone"),
        "seat",
        spoken=message("To move your seat to another phone, press {key}."),
        keyed=c.Move(),
        keys={"leave": 4},
    ),
    Action.MOVE_ANOTHER: Offer(
        spoken=message("To move another player's seat, press {key}."),
        keyed="move",
        keys={"leave": 5},
    ),
    Action.AVATAR: Offer(
        spoken=message("To change your avatar, press {key}."),
        keyed=c.ChooseAvatar(),
        keys={"main": 7},
    ),
    Action.PAIR: Offer(
        spoken=message("To connect a big screen, press {key}."), keyed="screen", keys={"owner": 7}
    ),
}


def offered(view: View) -> list[tuple[Action, Offer]]:
    """A start that only lacks players is among them, so that it keeps its key and its place."""
    return _offered(view.actions.offered, view.stage)


@lru_cache(maxsize=256)  # A crowd's pages nearly all have the same.
def _offered(actions: frozenset[Action], stage: str) -> list[tuple[Action, Offer]]:
    start = {"lobby": Action.GO, "over": Action.AGAIN}.get(stage)
    coming = start if Action.FILL in actions else None
    return [(a, offer) for a, offer in OFFERS.items() if a in actions or a is coming]


def worded(view: View, text: str) -> str:
    """One of an offer's messages, for this table."""
    wanted = (name for _, name, _, _ in Formatter().parse(text) if name)
    return view.language.say(text, **{name: _value(view, name) for name in wanted})


def hint(view: View, action: Action | None) -> str:
    """What to text to take this action."""
    return worded(view, OFFERS[action].hint) if action in OFFERS else ""


def waiting_for(view: View) -> str:
    """Who has to do what before the table moves, with no word of how."""
    awaited = view.actions.awaited
    return worded(view, OFFERS[awaited].others) if awaited else ""


def _value(view: View, name: str) -> object:
    """What a placeholder in an offer's messages stands for."""
    language, missing = view.language, view.missing_players
    match name:
        case "owner":
            return owner(view)
        case "other_game":
            games = all_games().items()
            return next(n for n, game in games if n != view.game and not game.solitaire)
        case "unreached":
            return unreached(view)
        case "joker_round":
            return view.scene.joker if view.scene else 1
        case "add_bots":
            return language.plural("Add {count} bot", "Add {count} bots", missing)
        case "players_needed":
            return language.plural(
                "{count} more player needed.", "{count} more players needed.", missing
            )
        case "next_question" if view.scene and "last" in view.scene.facts:
            return language.say("Show the final scores")
        case "next_question":
            return language.say("Next question")
    return {"game": view.game, "code": view.code, "missing": missing}[name]


def unreached(view: View) -> str:
    """Who alone holds the question up. Where names would give a secret away, only how many."""
    ids = set(view.waiting.unreached if view.waiting else ())
    if names := [person.name for person in view.people if person.id in ids]:
        return view.language.all_of(names, most=3)
    count = len(view.waiting.unreached) if view.waiting else 0
    return view.language.plural("{count} player", "{count} players", count)
