"""TRIVIA's wording. A shipped question, and any result, has a script that fits one segment."""

from collections.abc import Iterator

from phonegame.core.language import message, messages
from phonegame.core.scene import Outcome, Scene
from phonegame.core.view import View
from phonegame.present.fill import sentence
from phonegame.present.phrases import about, lines, named, scores, words
from phonegame.present.wording import ALONE, PACE_AWARDS, Script, Wording, as_items

NAMED_IN_A_CAPTION = 3  # The scores beside it mark each loser.


class TriviaWording(Wording):
    blurb = message("Quick questions. Be right, or side with the room.")
    rules = message(
        "Answer each question fast. Some have a correct answer; on the rest, the majority rules. "
        "A wrong or missing answer costs a point. Hosts take turns, sit out and break ties. "
        "Don't run out!"
    )
    lead = message("host")
    lead_waits = message("You're the host, so wait for the others.")
    how = messages(
        "Everyone starts with points to lose.",
        "Be right, or guess what most will pick.",
        "Miss, and you lose one. Stay off zero!",
    )
    votes_in = message("The answers are in")
    awards = {"right": message("Safe most often"), "alone": ALONE} | PACE_AWARDS
    round_seconds = 22

    def caption(self, view: View, scene: Scene) -> str:
        say = view.language.say
        if scene.phase == "tiebreak":
            return say("A tie! {name} decides", name=named(view, scene.leads))
        if scene.phase == "question":
            return (
                say("Majority rules") if "majority" in scene.facts else say("Correct answer wins")
            )
        if not scene.points:
            return say("Nobody loses a point")
        if len(scene.points) > NAMED_IN_A_CAPTION:
            return view.language.plural(
                "{count} player loses a point", "{count} players lose a point", len(scene.points)
            )
        you = message("You lose a point")
        return about(
            view, tuple(scene.points), you, "{names} loses a point", "{names} lose a point"
        )

    def scripts(self, view: View, scene: Scene) -> Iterator[Script]:
        if scene.phase == "reveal":
            yield from map(Script, _reveals(view, scene))
        elif scene.phase == "tiebreak":
            yield from _tiebreaks(view, scene)
        else:
            yield from _questions(view, scene)

    def verdict(self, view: View, outcome: Outcome) -> str:
        everyone_else = all(each.won or each.seat in outcome.losers for each in view.ranking)
        if outcome.losers and everyone_else and len(outcome.winners) > 1:
            return about(
                view,
                outcome.losers,
                message("You lose, everyone else wins!"),
                "{names} loses, everyone else wins!",
                "{names} lose, everyone else wins!",
            )
        return super().verdict(view, outcome)

    def who_leads(self, view: View, leads: tuple[int, ...]) -> str:
        return view.language.plural(
            "The host is {names}.", "The hosts are {names}.", len(leads), names=named(view, leads)
        )


def _questions(view: View, scene: Scene) -> Iterator[Script]:
    say, items, hosting = view.language.say, as_items(scene), view.seat in scene.leads
    kind = say("Majority rules!") if "majority" in scene.facts else say("Correct answer wins!")
    if scene.topic:
        number = say("Question {round}, {topic}.", round=view.round, topic=scene.topic)
    else:
        number = say("Question {round}.", round=view.round)
    if hosting:
        host, aside = "", say("You're hosting, so sit this one out.")
    else:
        host = say("{name} hosts.", name=named(view, scene.leads))
        aside = say("You're watching.")
    yield Script(lines(words(kind, number, host), scene.prompt), items, aside=aside)
    aside = say("You're hosting.") if hosting else say("Just watch.")
    for brief in (number, say("Q{round}", round=view.round), ""):
        yield Script(lines(words(kind, brief), scene.prompt), items, aside=aside, terse=True)


def _tiebreaks(view: View, scene: Scene) -> Iterator[Script]:
    items, hosting = as_items(scene), view.seat in scene.leads
    you = message("A tie! You break it.")
    full = about(view, scene.leads, you, "A tie! {names} breaks it.", "A tie! {names} break it.")
    yield Script(lines(full, scene.prompt), items, texted=hosting)
    brief = view.language.say("Break the tie!")
    yield Script(lines(brief, scene.prompt), items, terse=True, texted=hosting)


def _reveals(view: View, scene: Scene) -> Iterator[str]:
    language = view.language
    answer, mine, fallen = _answer(view, scene), _mine(view, scene), _fallen(view, scene)
    out = language.say("Out: {names}.", names=named(view, scene.dropped)) if scene.dropped else ""
    if view.stage == "over":  # The finale follows, with the scores.
        yield lines(answer, mine)
        yield mine or answer
        return
    left = ""
    if view.seat:
        score = view.standing(view.seat).score
        left = language.plural("{count} point left.", "{count} points left.", score)
    yield lines(answer, mine, fallen, out, f"{scores(view)}.")
    yield lines(answer, mine, out, f"{scores(view)}.")
    yield lines(answer, words(mine, left), fallen, out)
    yield lines(answer, words(mine, left))


def _fallen(view: View, scene: Scene) -> str:
    """The others who lost a point."""
    others = [seat for seat in scene.points if seat != view.seat]
    if not others:
        return ""
    plural, count, names = view.language.plural, len(others), named(view, others)
    if view.seat in scene.points:
        return plural("{names} loses one too.", "{names} lose one too.", count, names=names)
    return plural("{names} loses a point.", "{names} lose a point.", count, names=names)


def _answer(view: View, scene: Scene) -> str:
    say, safe = view.language.say, [entry for entry in scene.entries if entry.won]
    answer = sentence(view.language.all_of([entry.text for entry in safe]))
    if "majority" not in scene.facts:
        return say("Answer: {answer}", answer=answer)
    if not safe:
        return say("Nobody voted.")
    if "tie" in scene.facts and len(safe) > 1:
        return say("A tie, so all are safe: {answer}", answer=answer)
    if "settled" in scene.facts:
        return say("The audience's pick: {answer}", answer=answer)
    if "tie" in scene.facts:
        return say("Host's pick: {answer}", answer=answer)
    votes, total = len(safe[0].voters), sum(len(entry.voters) for entry in scene.entries)
    return say("Majority, {votes} of {total}: {answer}", votes=votes, total=total, answer=answer)


def _mine(view: View, scene: Scene) -> str:
    """What was recorded for this player, and what it cost them."""
    if view.me is None or view.seat is None:
        return ""
    say, team = view.language.say, view.me.team
    said = next((entry for entry in scene.entries if view.seat in entry.voters), None)
    cost = say("Lose a point.") if view.seat in scene.points else say("Safe!")
    if view.seat in scene.leads:
        return say("Your team hosted.") if team else say("You hosted.")
    if view.standing(view.seat).out and view.seat not in scene.points:
        cost = ""
    if said:
        recorded = message("Your team said {answer}") if team else message("You said {answer}")
        return words(say(recorded, answer=sentence(said.text)), cost)
    if view.seat in scene.excused:
        return say("That one didn't get through, so you're safe.")
    silent = say("No answer from your team.") if team else say("No answer from you.")
    return cost and words(silent, cost)


WORDING = TriviaWording()
