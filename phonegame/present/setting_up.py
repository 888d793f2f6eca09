"""Notices about setting a game up: a welcome, a team, an option, and a guest turned away."""

from phonegame.core import events as e
from phonegame.core.language import message
from phonegame.core.options import FAMILY, FAMILY_PACK, TEXTS
from phonegame.core.view import View
from phonegame.games import all_games
from phonegame.present import audience, command_words, forecast, media, quizmaster
from phonegame.present.hints import hint
from phonegame.present.installation import Installation
from phonegame.present.phrases import owner, team_name, words
from phonegame.present.wording import Notice

_PICK_A_TEAM = message("Text TEAM and a name to join a team, or to start it.")


def turned_away(view: View, installation: Installation, country: str) -> Notice:
    language = view.language
    refused = language.say(
        "A guest sent your code from a number in {country}, which this service doesn't text.",
        country=language.locale.territories.get(country, country),
    )
    if not installation.browser:
        return Notice(words(refused, language.say("Whoever runs the service can allow it.")))
    link = installation.play_link(view.code)
    return Notice(refused, language.say("They can play in a browser: {link}", link=link))


def welcome(view: View, event: e.Joined) -> Notice:
    assert view.me is not None
    say, me, game = view.language.say, view.me, view.game
    refused = say("That name won't work here.") if event.name_refused else ""
    if all_games()[game].solitaire:
        return Notice(say("{game} has no clock, and FINISH ends it early.", game=game))
    if view.is_owner and (view.stage != "lobby" or len(view.people) > 1):
        return Notice(say("You're in, {name}! You run this table.", name=me.name), hint(view))
    if view.is_owner:
        opened = say(
            "Your {game} table is open, {name}! Its code is {code}.",
            game=game,
            name=me.name,
            code=view.code,
        )
        if view.is_host:
            role = say("You're the quizmaster.")
            how = say("Players text the code and their name. Text SET for options, or GO to start.")
            return Notice(words(refused, opened, role), how)
        how = say("Friends text it and their name. Text GO, or BOT.")
        if event.unnamed:
            how = say("Friends text it and a name. Text GO, or BOT. What's your name?")
        return Notice(words(refused, opened), how)
    team = say("You're on {team}.", team=team_name(view, me.team)) if me.team else ""
    hello = words(refused, say("You're in, {name}!", name=me.name), team)
    if event.watchers:
        when = audience.welcome(view)
    elif view.stage == "lobby":
        when = say("{owner} will start {game} soon.", owner=owner(view), game=game)
    elif view.stage == "over":
        when = say("{owner} will start the next game.", owner=owner(view))
    elif view.seat is not None:
        teamless = view.own_teams and not me.team
        return Notice(hello, say(_PICK_A_TEAM) if teamless else hint(view))
    elif event.short_of_cards:
        when = say("There are too few cards to deal you in, so you'll watch for now.")
    else:
        when = say("You join {game} from the next round.", game=game)
    meanwhile = say("What's your name?") if event.unnamed else say("Text RULES to learn it.")
    if view.own_teams and not me.team and not event.unnamed:
        meanwhile = say(_PICK_A_TEAM)
    return Notice(words(hello, when), meanwhile)


def joined_team(view: View, team: int, lobby: str, *, started: bool) -> Notice:
    language, say, name = view.language, view.language.say, team_name(view, team)
    if not team:
        return Notice(say("We're playing in teams."), say(_PICK_A_TEAM))
    if started:
        how = say("Teammates text TEAM {team}", team=name)
        return Notice(say("Your team is {team}!", team=name), how)
    if view.stage == "playing" and not all_games()[view.game].seats_at_once:
        joined = say("You're on {team} from the next round.", team=name)
    else:
        joined = say("You're on {team}.", team=name)
    if view.own_teams:
        members = language.all_of([p.name for p in view.people if p.team == team])
        return Notice(words(joined, say("That's {names}.", names=members)))
    change = say("To change, text it like TEAM {team}.", team=2 if team == 1 else 1)
    return Notice(joined, lobby if view.is_owner else change)


def warnings(view: View, installation: Installation) -> str:
    missing_out = who_misses_out(view, installation)
    return words(forecast.crowd(view, installation), missing_out, quizmaster.untimed(view))


def who_misses_out(view: View, installation: Installation) -> str:
    return words(forecast.unheard_callers(view, installation), media.who_would_miss(view))


def game_length(view: View) -> str:
    ready = view.stage != "playing" and not view.missing_players
    return forecast.length(view) if ready else ""


def option_set(view: View, installation: Installation, option: str, lobby: str) -> Notice:
    say = view.language.say
    value = command_words.value(view.options[option], view.language)
    done = say(
        "{option} is now {value}.", option=command_words.option(option, view.language), value=value
    )
    if option == TEXTS.name and view.chosen[TEXTS] == "FEW":
        when = say("It applies while a screen is open.")
        return Notice(words(done, when), say("Text TV for the link."))
    if option in ("GAME", FAMILY.name):
        done = words(done, _family(view))
    return Notice(words(done, game_length(view), warnings(view, installation)), lobby)


def _family(view: View) -> str:
    say = view.language.say
    if view.options["PACKS"] == FAMILY_PACK:
        return say("You'll get the family pack.")
    if view.chosen[FAMILY]:
        return say("{game} has no family pack, so you'll get its base one.", game=view.game)
    return ""
