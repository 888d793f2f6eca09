"""HILL's wording."""

from collections.abc import Iterator

from phonegame.core.ask import Item
from phonegame.core.language import message, messages
from phonegame.core.scene import Entry, Scene
from phonegame.core.view import View
from phonegame.games.hill import ARGUE
from phonegame.present.phrases import about, is_you, lines, named, standing, words
from phonegame.present.wording import (
    ALONE,
    PACE_AWARDS,
    TASTE,
    TO_VOTE,
    WINNER_STRUCK,
    Script,
    Wording,
    as_items,
)


class HillWording(Wording):
    blurb = message("Two of you defend the indefensible. Everyone else votes.")
    rules = message(
        "The Hill gives two players a ridiculous statement each. They take turns to defend it, "
        "then everyone else votes, and the Hill's vote settles a tie. The winner scores, and the "
        "Hill moves on. By tradition the shortest player is the first Hill."
    )
    lead = message("Hill")
    lead_waits = message("You're the Hill, so wait for the others.")
    how = messages(
        "Two of you get a ridiculous statement each.",
        "Defend it as if you meant it.",
        "Everyone else votes for the better case.",
    )
    awards = {"votes": message("Most persuasive"), "right": TASTE, "alone": ALONE} | PACE_AWARDS
    suspense = message("And the better case is...")
    round_seconds = 120
    round_segments = 4.0

    def caption(self, view: View, scene: Scene) -> str:
        say = view.language.say
        match scene.phase:
            case "sides":
                return about(
                    view,
                    scene.leads,
                    message("You pick who defends what"),
                    "{names} picks who defends what",
                    "{names} pick who defends what",
                )
            case "argue" if view.chosen[ARGUE] == "TEXT":
                return say("The debaters are writing")
            case "argue":
                return say("{name} has the floor", name=named(view, [_speaker(scene).seat]))
            case "vote":
                return say("Who made the better case?")
        return say(WINNER_STRUCK) if "struck" in scene.facts else _result(view, scene)

    def news(self, view: View, scene: Scene) -> str:
        say, dropped = view.language.say, named(view, scene.dropped)
        return lines(
            say("Knocked out: {names}.", names=dropped) if dropped else "",
            say("A stalemate, so we go another lap!") if "stalemate" in scene.facts else "",
        )

    def scripts(self, view: View, scene: Scene) -> Iterator[Script]:
        say = view.language.say
        match scene.phase:
            case "sides":
                goofy, crazy = scene.context
                if view.turn:
                    intro = say('You\'re the Hill! Who must defend "{statement}"', statement=goofy)
                    other = say('The other gets "{statement}"', statement=crazy)
                    purpose = message("Text {letters} to choose.")
                    yield Script(lines(intro, other), as_items(scene), purpose)
                else:
                    number = say("Debate {round}.", round=view.round)
                    yield Script(f"{number} {self.caption(view, scene)}.", texted=False)
            case "argue":
                yield from _arguing(view, scene)
            case "vote":
                items = tuple(Item(entry.key, _case(view, entry)) for entry in scene.entries)
                written = any(entry.argument for entry in scene.entries)
                texted = written or view.turn is not None
                aside = say("The others are voting.")
                yield Script(self.caption(view, scene), items, TO_VOTE, aside, texted=texted)
                yield Script(say("Who won?"), items, TO_VOTE, aside, terse=True, texted=texted)
            case _:
                result = f"{self.caption(view, scene)}."
                yield Script(lines(result, self.news(view, scene), standing(view)))

    def recap(self, view: View, scene: Scene) -> str:
        return lines(*(_defends(view, entry) for entry in scene.entries))

    def length(self, view: View) -> str:
        return view.language.plural(
            "You'll have {count} debate, about {minutes} minutes.",
            "You'll have {count} debates, about {minutes} minutes.",
            view.expected_rounds,
            minutes=self.minutes(view),
        )

    def who_leads(self, view: View, leads: tuple[int, ...]) -> str:
        return view.language.plural(
            "The Hill is {names}.", "The Hills are {names}.", len(leads), names=named(view, leads)
        )


def _speaker(scene: Scene) -> Entry:
    return next(entry for entry in scene.entries if entry.argument is None)


def _case(view: View, entry: Entry) -> str:
    argument = f'"{entry.argument}"' if entry.argument else ""
    return words(f"{named(view, [entry.seat])}: {entry.text}", argument)


def _arguing(view: View, scene: Scene) -> Iterator[Script]:
    say, how = view.language.say, view.chosen[ARGUE]
    mine = next((entry for entry in scene.entries if entry.seat == view.seat), None)
    first = all(entry.argument is None for entry in scene.entries)
    if mine and view.turn and how == "TEXT":
        yield Script(say('Defend this: "{statement}"', statement=mine.text))
    elif mine and view.turn and any(p.calling and p.seat == view.seat for p in view.people):
        yield Script(say('You\'re up! Say this and defend it: "{statement}"', statement=mine.text))
    elif mine and view.turn:
        yield Script(
            say('You\'re up! Read this out and defend it: "{statement}"', statement=mine.text)
        )
    elif how == "TEXT":
        cases = (_defends(view, entry) for entry in scene.entries)
        yield Script(lines(*cases, say("Their arguments are on the way.")))
    elif mine and first:
        intro = say(
            '{name} speaks first. You\'re next, defending "{statement}"',
            name=named(view, [_speaker(scene).seat]),
            statement=mine.text,
        )
        dial = say("Call this number now, to be ready.") if how == "CALL" else ""
        yield Script(intro, aside=dial)
    else:
        # In one room the speaker reads it out, so only listeners who must dial in need a text.
        dial = say("Call this number to listen.") if how == "CALL" else ""
        yield Script(_defends(view, _speaker(scene)), aside=dial, texted=first and how == "CALL")


def _defends(view: View, entry: Entry) -> str:
    name = named(view, [entry.seat])
    return view.language.say('{name} defends "{statement}"', name=name, statement=entry.text)


def _result(view: View, scene: Scene) -> str:
    say = view.language.say
    winner = next((entry for entry in scene.entries if entry.won), None)
    forfeit = "forfeit" in scene.facts
    if winner is None or winner.seat is None:
        if forfeit:
            return say("No contest, so nobody scores")
        return say("A dead heat, so nobody scores")
    against = sum(len(entry.voters) for entry in scene.entries if not entry.won)
    if forfeit:
        you, other = message("You win by forfeit"), message("{name} wins by forfeit")
    elif "settled" in scene.facts:
        you, other = message("You win the debate"), message("{name} wins the debate")
    elif against == len(winner.voters):
        you = message("You win the debate, {votes} to {against}, on the Hill's vote")
        other = message("{name} wins the debate, {votes} to {against}, on the Hill's vote")
    else:
        you = message("You win the debate, {votes} to {against}")
        other = message("{name} wins the debate, {votes} to {against}")
    return say(
        you if is_you(view, [winner.seat]) else other,
        name=named(view, [winner.seat]),
        votes=len(winner.voters),
        against=against,
    )


WORDING = HillWording()
