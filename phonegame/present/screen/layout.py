"""The big screen's frame, made from the public view alone, and so holding no secret."""

from msgspec.structs import replace

from phonegame.core.actions import Action
from phonegame.core.events import Paused
from phonegame.core.scene import Scene
from phonegame.core.view import Turn, View, Waiting
from phonegame.games import all_games
from phonegame.present import actions, forecast, queries
from phonegame.present.games import wording_for
from phonegame.present.hints import call_to_action, hint
from phonegame.present.installation import Installation
from phonegame.present.notices import notice
from phonegame.present.phrases import named, owner, words
from phonegame.present.screen import beats, centre, finale, joining
from phonegame.present.screen.frame import Centre, Countdown, Frame, Interlude, Progress, Run
from phonegame.present.screen.roster import roster
from phonegame.present.voice.speech import speakable
from phonegame.present.wording import as_items

ANSWER_STANDS = 7  # Seconds, before a round's leaderboard takes its place, or charts a podium's.


def frame(view: View, installation: Installation, now: float, second: View | None = None) -> Frame:
    """`second` is the same view in another language, for a screen that shows both."""
    assert view.me is None, "A screen is for everyone."
    waiting = None if view.paused else view.waiting
    alone = all_games()[view.game].solitaire
    joinable = not (alone or view.locked or view.ending == "shut" or view.paused == "capped")
    stage = _stage(view, installation, now, joinable)
    if second and stage.invitation and not view.paused:
        stage = replace(stage, prompt=())  # How to join, twice over, leaves the blurb no room.
    asking = waiting if waiting and waiting.kind != "rest" else None
    join, small_print = "", ""
    if stage.invitation:
        small_print = joining.disclosures(installation, view.language)
    elif joinable:
        join = joining.how_to_join(installation, view.code, view.language)
        small_print = joining.brief_disclosures(view.language) if installation.number else ""
    return Frame(
        language=view.language.code,
        game=view.game,
        round=_round(view, stage),
        join=join,
        small_print=small_print,
        hint=_hint(view, installation, stage, asking),
        stage=replace(stage, speech=speakable(stage.speech, view.code, view.language)),
        roster=None if alone else roster(view, stage, asking),
        progress=_progress(view, asking) if asking else None,
        countdown=(
            Countdown(asking.seconds, asking.closes)
            if asking and asking.seconds and asking.closes
            else None
        ),
        interlude=_interlude(view, stage),
        echo=replace(frame(second, installation, now), roster=None) if second else None,
    )


def _stage(view: View, installation: Installation, now: float, joinable: bool) -> Centre:
    if view.outcome and view.stage == "over" and now >= view.finale_at:
        return finale.finale(view, view.outcome)
    if view.show and not view.paused:
        return beats.playing(view, view.show)
    if view.scene and view.stage != "lobby" and not view.paused:
        return centre.playing(view, view.scene)
    say = view.language.say
    invitation = (
        joining.invitation(installation, view.code, view.language, view.invitation)
        if joinable
        else None
    )
    if view.paused:
        why = notice(Paused(view.paused), view, installation, {}).what
        return Centre("pause", say("Hold on"), why, prompt=(Run(why),), invitation=invitation)
    wording = wording_for(view.game)
    how = f"{joining.how_to_join(installation, view.code, view.language)}." if joinable else ""
    return Centre(
        "lobby",
        say("Grab any phone") if joinable else say("This table is locked"),
        words(f"{view.game}.", say(wording.blurb), how),
        topic="" if view.missing_players else forecast.length(view).rstrip("."),
        prompt=(Run(say(wording.blurb)),),
        invitation=invitation,
    )


def _interlude(view: View, stage: Centre) -> Interlude | None:
    scene, waiting = view.scene, view.waiting
    if stage.podium and view.outcome and view.outcome.traits:
        return Interlude(finale.charted(view, view.outcome, stage), ANSWER_STANDS)
    if not (
        stage.mood == "reveal" and waiting and scene and scene.section and scene.section.closes
    ):
        return None
    seconds = min(ANSWER_STANDS, waiting.seconds / 2) if waiting.seconds else ANSWER_STANDS
    return Interlude(centre.leaderboard(view, scene), seconds)


def _round(view: View, stage: Centre) -> str:
    scene = view.scene_so_far
    if scene is None or stage.mood not in ("ask", "show", "reveal"):
        return ""
    return place_in_game(view, scene)


def place_in_game(view: View, scene: Scene) -> str:
    say, section = view.language.say, scene.section
    if scene.among:
        return say("Tie-break")
    if section and (section.count > 1 or not scene.rounds):
        return say("Round {round} of {rounds}", round=section.number, rounds=section.count)
    if section or scene.worth or scene.number:
        return say("Question {number} of {total}", number=view.round, total=scene.rounds)
    if scene.rounds:
        return say("Round {round} of {rounds}", round=view.round, rounds=scene.rounds)
    return say("Round {round}", round=view.round)


def _hint(view: View, installation: Installation, stage: Centre, asking: Waiting | None) -> str:
    """With TEXTS FEW, this is all that tells a player what to send."""
    if view.ending == "shut":
        return ""
    if view.paused == "capped":
        return hint(view)
    if asking and asking.unreached:
        return view.language.say("It has not reached {names}.", names=actions.unreached(view))
    if not installation.number:
        return _hint_without_texts(view, stage, asking)
    return (
        words(_instruction(view, asking), _to_watchers(view, asking))
        if asking
        else _next_step(view, stage)
    )


def _instruction(view: View, waiting: Waiting) -> str:
    assert view.scene is not None
    say = view.language.say
    turn = Turn(as_items(view.scene), view.scene.pick, waiting.limit)
    if waiting.kind == "call" and any(p.calling and p.seat in waiting.seats for p in view.people):
        return say("Call the game's number to listen.")
    if waiting.kind == "text":
        return _addressed(view, waiting, say("Text your argument."))
    untimed = replace(waiting, seconds=None)
    what = call_to_action(untimed, turn, "", terse=True, language=view.language)
    if waiting.kind == "line" and not view.scene.prompt:
        return words(say("Your prompt is on your phone."), what)
    if waiting.kind == "hand":
        return words(say("Your cards are on your phone."), what)
    return _addressed(view, waiting, what)


def _to_watchers(view: View, waiting: Waiting) -> str:
    if not waiting.watchers:
        return ""
    return view.language.say("Audience, vote too! ({votes} so far)", votes=waiting.votes)


def _addressed(view: View, waiting: Waiting, instruction: str) -> str:
    few = 0 < len(waiting.seats) <= 2 < len(view.standings)
    return f"{named(view, waiting.seats)}: {instruction}" if few else instruction


def _next_step(view: View, stage: Centre) -> str:
    step = view.actions.next
    if stage.beat == "how":
        return view.language.say("{owner} can text HURRY to skip this.", owner=owner(view))
    if not view.person(view.owner) or (view.stage == "over" and stage.mood != "finale"):
        return ""
    if step is Action.FILL:
        return view.language.plural(
            "{count} more player needed, or {owner} can text BOT {count}.",
            "{count} more players needed, or {owner} can text BOT {count}.",
            view.missing_players,
            owner=owner(view),
        )
    what = actions.hint(view, step)
    return f"{owner(view)}: {what}" if what and step is not Action.CARRY_ON else what


def _hint_without_texts(view: View, stage: Centre, asking: Waiting | None) -> str:
    """Browsers have buttons and callers hear their keys, so this says only who is to act."""
    say = view.language.say
    if asking:
        speaking = asking.kind in ("aloud", "call")
        what = say("The floor is yours.") if speaking else say("Answer on your phone.")
        return words(_addressed(view, asking, what), _to_watchers(view, asking))
    return "" if view.stage == "over" and stage.mood != "finale" else actions.waiting_for(view)


def _progress(view: View, waiting: Waiting) -> Progress | None:
    done, total = len(waiting.answered), len(waiting.answered) + len(waiting.awaited)
    hidden = waiting.kind in ("hand", "line", "typed", "number")
    return Progress(queries.progress(view), done, total, hidden) if total > 1 or hidden else None
