"""A player's controller, made from their own view alone, and so holding no other's secret."""

from itertools import islice

from phonegame.core.events import Paused
from phonegame.core.language import Language
from phonegame.core.view import View
from phonegame.games import all_games
from phonegame.present import actions, forecast, setting_up
from phonegame.present.controller import buttons, menus, owner, quizmaster, show, turn
from phonegame.present.controller.model import (
    Controller,
    Extras,
    Field,
    Form,
    Link,
    Panel,
    Row,
    Rows,
    Status,
)
from phonegame.present.controller.shared import SMALL_TABLE, Shared
from phonegame.present.games import wording_for
from phonegame.present.installation import Installation
from phonegame.present.notices import notice
from phonegame.present.phrases import lines, signed, team_name, words
from phonegame.present.phrases import owner as owners_name
from phonegame.present.screen.frame import Run
from phonegame.table.names import LONGEST

LEADERS = 5  # How many of a crowd's standings a guest is shown, besides their own.
ON_THE_CONSOLE = 200


def controller(view: View, shared: Shared, extras: Extras, now: float) -> Controller:
    page = stage(view, shared, extras, now)
    page.me = _me(view, shared)
    page.sections += (
        *owner.sections(view, extras),
        *show.avatars(view),
        *menus.sections(view, extras.screen),
    )
    return page


def stage(view: View, shared: Shared, extras: Extras, now: float) -> Controller:
    """What is happening, what this reader can do about it, and the scores."""
    assert view.me is not None
    page = Controller(view.language.code, "", view.code, view.game)
    page.place = page.footer = view.language.say("Table {code}", code=view.code)
    finished = view.stage == "over" and now >= view.finale_at
    if view.outcome and finished:
        _finale(page, view, shared)
    elif view.show and not view.paused:
        show.fill_in(page, view)
    elif view.scene and view.stage != "lobby" and not view.paused:
        turn.fill_in(page, view, view.scene, shared, extras.closes)
        if view.me.marking and view.waiting:
            quizmaster.fill_in(page, view, view.me.marking, view.waiting)
    elif view.paused:
        page.caption = view.language.say("Hold on")
        page.prompt = (Run(notice(Paused(view.paused), view, extras.installation, {}).what),)
        if not view.actions.next and (meanwhile := actions.waiting_for(view)):
            page.status = Status(meanwhile)
    else:
        _lobby(page, view, extras.installation)
    if view.stage != "over" or finished:
        page.actions += buttons.at(view, "turn")
    if finished and extras.results:
        page.actions += (Link(view.language.say("Download the results"), extras.results),)
    page.sections += (
        *quizmaster.sections(view),
        *show.striking(view),
        *(show.honours(view) if finished else ()),
        *menus.teams(view),
        *_roster(view, shared, finished=finished),
        *(_people(view, shared) if finished or view.stage == "lobby" else ()),
        *_night(view, finished=finished),
    )
    prompt = "".join(run.text for run in page.prompt)
    page.speech = page.speech or lines(page.caption, prompt, page.note)
    return page


def welcome(language: Language, code: str, name: str) -> Controller:
    """For a browser at no table. `code` and `name` are our guesses."""
    say = language.say
    named = Field("name", say("Your name"), name, limit=LONGEST)
    coded = Field("code", say("Table code"), code, "digits", limit=6)
    games = Field("game", say("Game"), choices=tuple((game, game) for game in all_games()))
    join = Form((coded, named), "JOIN {code} {name}", say("Join"), primary=True)
    new = Form((games, named), "NEW {game} {name}", say("Open the table"))
    which = say("The code from your other phone, or from whoever is in charge")
    take = menus.seat_form(which, say("Move my seat here"))
    return Controller(
        language.code,
        say("Come and play"),
        prompt=(
            Run(say("What shall we call you?") if code else say("Got a code? Then you're in.")),
        ),
        actions=(join,),
        sections=(
            Panel("new", say("Start a table of your own"), (new,), folded=True),
            Panel("move", say("Take back my seat"), (take,), folded=True),
            Panel("more", say("More"), menus.elsewhere(language), folded=True),
        ),
    )


def _me(view: View, shared: Shared) -> Row:
    assert view.me is not None
    me = Row(view.me.id, view.me.name, view.me.name[0].upper())
    if view.seat in shared.standings and not all_games()[view.game].solitaire:
        me.figure = view.language.number(shared.standings[view.seat].score)
        me.note = view.language.say("Your score")
    return me


def _lobby(page: Controller, view: View, installation: Installation) -> None:
    assert view.me is not None
    say, wording = view.language.say, wording_for(view.game)
    page.caption = view.game if view.is_hosts_page else say("You're in, {name}!", name=view.me.name)
    page.prompt = (Run(say(wording.blurb)),)
    if not view.is_owner:
        page.status = Status(say("{owner} starts the game.", owner=owners_name(view)))
    elif missing := view.missing_players:
        needed = view.language.plural(
            "{game} needs {count} more player.",
            "{game} needs {count} more players.",
            missing,
            game=view.game,
        )
        page.note = words(needed, say("Friends join with the code {code}.", code=view.code))
    else:
        warnings = setting_up.warnings(view, installation)
        page.note = words(forecast.length(view), warnings, say("Start when everyone's in."))


def _finale(page: Controller, view: View, shared: Shared) -> None:
    assert view.outcome is not None
    say, charts = view.language.say, shared.finale.charts
    page.caption, page.topic = shared.finale.caption, shared.finale.topic
    page.prompt = (Run(wording_for(view.game).verdict(view, view.outcome)),)
    if not view.is_owner:
        page.status = Status(say("{owner} can start another game.", owner=owners_name(view)))
    if len(charts) == 1:
        page.note = charts[0].reading
        rows = [Row(n, name, figure=share) for n, (name, share, _) in enumerate(charts[0].traits)]
    else:
        rows = [Row(n, chart.name, note=chart.reading) for n, chart in enumerate(charts)]
    if rows:
        page.sections += (Panel("charts", say("The verdict"), (Rows(tuple(rows)),)),)


def _night(view: View, *, finished: bool) -> tuple[Panel, ...]:
    assert view.me is not None
    if not view.night or (view.stage == "over" and not finished):
        return ()
    me, language = view.me.id, view.language
    rows = tuple(
        Row(
            row.player,
            row.name,
            str(row.place),
            figure=language.number(row.points),
            mine=row.player == me,
        )
        for index, row in enumerate(view.night)
        if index < SMALL_TABLE or row.player == me
    )
    folded = not (finished and view.games_played > 1)
    return (Panel("night", language.say("The night"), (Rows(rows),), folded=folded),)


def _people(view: View, shared: Shared) -> tuple[Panel, ...]:
    """Who is here now, for the next game."""
    assert view.me is not None
    language = view.language
    if all_games()[view.game].solitaire or not (shared.small or view.is_owner):
        return ()
    rows = tuple(
        Row(
            person.id,
            person.name,
            person.name[0].upper(),
            language.say("in charge") if person.id == view.owner else team_name(view, person.team),
            mine=person.id == view.me.id,
        )
        for person in view.people[-SMALL_TABLE:]
    )
    title = language.plural("{count} player", "{count} players", len(view.people))
    return (Panel("people", title, (Rows(rows),)),)


def _roster(view: View, shared: Shared, *, finished: bool) -> tuple[Panel, ...]:
    assert view.me is not None
    language = view.language
    if all_games()[view.game].solitaire or view.stage == "lobby":
        return ()
    listed = None if shared.small else LEADERS
    if view.me.marking and listed:
        listed = ON_THE_CONSOLE if view.is_hosts_page else SMALL_TABLE
    seats = list(islice(shared.standings, listed))
    if view.seat in shared.standings and view.seat not in seats and not view.me.marking:
        seats.append(view.seat)
    points = view.scene.points if view.scene and not finished else {}
    rows = []
    for seat in seats:
        standing = shared.standings[seat]
        change = signed(points.get(seat))
        figure = language.number(standing.score)
        rows.append(
            Row(seat, standing.name, str(standing.place), "", figure, change, seat == view.seat)
        )
    blocks = quizmaster.scores(view, tuple(rows)) if view.me.marking else (Rows(tuple(rows)),)
    return (Panel("roster", language.say("Scores"), blocks),)
