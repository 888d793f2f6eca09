"""Who is at the table, for whoever runs it: putting in charge, renaming, moving and removing."""

from collections import defaultdict
from collections.abc import Iterable

from phonegame.core.actions import Action
from phonegame.core.view import Person, View
from phonegame.games import all_games
from phonegame.present import moving
from phonegame.present.controller import buttons
from phonegame.present.controller.model import Block, Button, Buttons, Field, Form, Paragraph

A_FLOOD = 4  # So many players from one address may be one guest's private tabs.


def for_owner(view: View) -> tuple[Block, ...]:
    say = view.language.say
    others = [person for person in view.people if person.id != view.owner]
    blocks: list[Block] = [*buttons.at(view, "players"), *_rename(view, others)]
    if Action.KICK in view.actions:
        label, submit = say("Player to remove"), say("Remove from the table")
        blocks.append(_of_one(label, _names(others), "KICK {who}", submit))
    blocks += _let_back(view)
    if Action.HAND_OVER in view.actions:
        people = _names(person for person in others if not person.bot)
        label, submit = say("Player to put in charge"), say("Put them in charge")
        blocks.append(_of_one(label, people, "OWNER {who}", submit))
    return (*blocks, *moves(view, others))


def for_host(view: View) -> tuple[Block, ...]:
    return (
        _in_charge(view),
        *_take_charge(view),
        *buttons.at(view, "players"),
        *_floods(view),
        *_remove_many(view),
        *_let_back(view),
        *_rename(view, view.people),
    )


def _in_charge(view: View) -> Form:
    say, owner = view.language.say, view.person(view.owner)
    people = _names(person for person in view.people if not person.bot)
    decided = owner or view.appointed
    nobody = say("Nobody but the host") if decided else say("Whoever joins first")
    choices = (("", nobody), *((name, name) for name in people))
    label = (
        say("The quizmaster") if all_games()[view.game].owner_plays else say("Who runs the game")
    )
    field = Field("who", label, owner.name if owner else "", choices=choices)
    return Form((field,), "OWNER {who}")


def _take_charge(view: View) -> tuple[Buttons, ...]:
    button = Button(view.language.say("Take charge"), "OWNER")
    return () if view.appointed and not view.owner else (Buttons((button,)),)


def moves(view: View, among: Iterable[Person]) -> tuple[Block, ...]:
    """A form that gives a code for another's seat, and the codes that it has given."""
    say, people = view.language.say, _names(person for person in among if not person.bot)
    if Action.MOVE_ANOTHER not in view.actions or not people:
        return ()
    label, submit = say("Player with a new phone"), say("Move their seat to another phone")
    return (_of_one(label, people, "MOVE {who}", submit), *codes(view, own=False))


def codes(view: View, *, own: bool) -> tuple[Paragraph, ...]:
    assert view.me is not None
    how = view.language.say("On the other phone, open the game and choose “Take back my seat”.")
    return tuple(
        paragraph
        for name, code in view.me.moves
        if own != bool(name)
        for paragraph in (
            Paragraph(code, large=True),
            Paragraph(f"{moving.code_for(view, name, code)} {how}"),
        )
    )


def _floods(view: View) -> tuple[Buttons, ...]:
    language, by_origin = view.language, defaultdict(list)
    for person in view.people:
        by_origin[person.origin].append(person)
    found = tuple(
        Button(
            language.say("Remove all {count} from one address", count=len(group)),
            " ".join(["REMOVE", *(str(person.id) for person in group)]),
            "danger",
            note=language.all_of(_names(group)),
        )
        for origin, group in by_origin.items()
        if origin and len(group) >= A_FLOOD
    )
    return (Buttons(found),) if found and Action.KICK in view.actions else ()


def _remove_many(view: View) -> tuple[Form, ...]:
    say, everyone = view.language.say, tuple((str(p.id), p.name) for p in view.people)
    label = say("Players, in the order they came. Hold Shift to tick many.")
    ticks = Field("ids", label, kind="ticks", choices=everyone)
    form = Form((ticks,), "REMOVE {ids}", say("Remove from the table"))
    return (form,) if Action.KICK in view.actions else ()


def _let_back(view: View) -> tuple[Form, ...]:
    say = view.language.say
    form = _of_one(say("Removed players"), list(view.removed), "UNKICK {who}", say("Let them back"))
    return (form,) if Action.UNKICK in view.actions else ()


def _rename(view: View, among: Iterable[Person]) -> tuple[Form, ...]:
    say, teams = view.language.say, view.team_names.values()
    if Action.RENAME not in view.actions:
        return ()
    label = say("Player or team") if teams else say("Player to rename")
    who = Field("who", label, choices=_menu([*_names(among), *teams]))
    return (Form((who, Field("name", say("New name"))), "NAME {who} = {name}", say("Rename them")),)


def _of_one(label: str, names: list[str], command: str, submit: str) -> Form:
    return Form((Field("who", label, choices=_menu(names)),), command, submit)


def _menu(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return (("", ""), *((name, name) for name in names))


def _names(people: Iterable[Person]) -> list[str]:
    return [person.name for person in people]
