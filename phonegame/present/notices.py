"""One event, in a sentence or two, for one player."""

from phonegame.core import events as e
from phonegame.core.language import language_for, message
from phonegame.core.view import View
from phonegame.present import (
    audience,
    avatars,
    conversation,
    forecast,
    moving,
    queries,
    quizmaster,
    setting_up,
    spending_cap,
)
from phonegame.present.games import wording_for
from phonegame.present.hints import NO_TABLE, hint
from phonegame.present.installation import Installation
from phonegame.present.phrases import owner, team_name, words
from phonegame.present.refusals import refusal
from phonegame.present.wording import Notice

# Each catalog names its own language here, and in "For English, text ENGLISH."
LANGUAGE_SET = message("OK, English it is!")
FORGOTTEN = message("Done: your number and name are erased. Text NEW to play again.")
TURNED_AWAY = message("Sorry, we missed your last text. Please send it again.")
FORGOTTEN_ALOUD = message("Your number and name are erased. Goodbye!")

SHUT = message("Whoever runs this service has closed the table. Thanks for playing!")
_TROUBLE = {
    "unreachable": message("{name}'s phone isn't getting our texts."),
    "landline": message("{name}'s phone can't get texts."),
    "filtered": message("{name}'s carrier blocked one of our texts."),
    "service": message("We can't text {name} just now."),
}


def notice(event: e.Event, view: View, installation: Installation, names: dict[int, str]) -> Notice:
    """`names` covers those who have left, whom the view does not."""
    say = view.language.say
    match event:
        case e.Started():
            return Notice(_start(view, installation))
        case e.Paused("capped") if view.paused == "capped":
            billed = view.is_owner and installation.segment_price and view.stage == "playing"
            bill = cost(view, installation) if billed else ""
            advice = words(spending_cap.scores(view), bill, hint(view))
            return Notice(spending_cap.reason(view), advice)
        case e.Shut():
            return Notice(say(SHUT))
        case e.Paused(cause) if view.paused == cause:
            return Notice(_pause(view), hint(view))
        case e.Resumed() if not view.paused:
            return Notice(say("We're back!"), "" if view.stage == "playing" else hint(view))
        case e.Skipped(leaver) if leaver:
            return Notice(say("{name} left, so that round is off.", name=leaver))
        case e.Skipped():
            return Notice(say("Skipped."))
        case e.ScreenLost():
            return Notice(say("The screen's gone, so texts are back."))
        case e.CapNeared() if view.daily_cap:
            return Notice(say("Heads up: this service is near its spending limit for today."))
        case e.CapNeared():
            return Notice(
                say("Heads up: this table is near its spending limit, and will pause there.")
            )
        case e.WinnersChanged() if view.outcome:
            verdict = wording_for(view.game).verdict(view, view.outcome)
            return Notice(words(say("That changes the result."), verdict))
        case e.Ruled() | e.Awarded() | e.Entered() | e.PaperTeamAdded() | e.JokerPlayed():
            return quizmaster.notice(event, view)
        case e.TeamRenamed(team=team):
            return Notice(say("The team is now {name}.", name=team_name(view, team)))
        case e.PlayerEvent(player) if view.me and view.me.id == player:
            return _own(event, view, installation)
        case e.PlayerEvent(player):
            return _about_another(event, view, installation, names[player])
    return Notice("")


def cost(view: View, installation: Installation) -> str:
    language = view.language
    segments = language.plural("{count} segment", "{count} segments", view.segments)
    minutes = language.plural("{count} call minute", "{count} call minutes", view.minutes)
    used = [text for text, count in ((segments, view.segments), (minutes, view.minutes)) if count]
    if not used:
        return ""
    price = language.dollars(view.units * installation.segment_price)
    return language.say(
        "Cost: {used}, about {price}, for all this table's games.",
        used=language.all_of(used),
        price=price,
    )


def _start(view: View, installation: Installation) -> str:
    if not installation.segment_price:
        return view.language.say("Here we go!")
    price = view.language.dollars(forecast.units(view, installation) * installation.segment_price)
    return view.language.say("Here we go! This game should cost about {price}.", price=price)


def _pause(view: View) -> str:
    language = view.language
    if view.paused == "short":
        return language.plural(
            "Paused: {game} needs {count} more player.",
            "Paused: {game} needs {count} more players.",
            view.missing_players,
            game=view.game,
        )
    if view.paused == "idle":
        return language.say("It's gone quiet, so the game is paused.")
    return language.say("Game paused.")


def _own(event: e.PlayerEvent, view: View, installation: Installation) -> Notice:
    assert view.me is not None
    language, say = view.language, view.language.say
    lobby = hint(view) if view.stage != "playing" or view.paused else ""
    match event:
        case e.Joined():
            return setting_up.welcome(view, event)
        case e.Left(by_host=True):
            return Notice(
                say("The host removed you from the table."), say("Text NEW for your own.")
            )
        case e.MoveOffered() | e.SeatMoved() | e.Unkicked():
            return moving.notice(event, view)
        case e.Left(how="kicked"):
            return Notice(
                say("{owner} removed you from the table.", owner=owner(view)),
                say("Text NEW for your own."),
            )
        case e.Left() if view.people and not all(person.bot for person in view.people):
            back = say("Text {code} to come back.", code=view.code)
            return Notice(say("You've left. Thanks for playing!"), back)
        case e.Left():
            return Notice(say("You've left. Thanks for playing!"), say(NO_TABLE))
        case e.BecameOwner():
            controls = lobby or say("You can text PAUSE, SKIP or FINISH.")
            return Notice(say("You run this table now."), controls)
        case e.HandedOver(to=""):
            return Notice(say("The host runs this table now."))
        case e.HandedOver(to=name):
            return Notice(say("{name} runs this table now.", name=name))
        case e.OwnerReturned(name=name):
            return Notice(say("{name} is back, and runs the table again.", name=name))
        case e.CameFrom(code=code):
            return Notice(say("You left table {code}: text {code} to go back.", code=code))
        case e.Queried(about=about, command=command, name=name):
            return Notice(*conversation.question(about, command, name, language))
        case e.Remarked():
            return Notice(*conversation.response(event, view))
        case e.CapAhead(overrun=overrun):
            return Notice(*forecast.over_the_cap(view, installation, overrun))
        case e.AvatarChosen():
            return Notice(avatars.described(view.me.avatar, view.language))
        case e.Struck():
            return Notice(say("It's struck out."))
        case e.PleaTakenAsAnswer():
            return Notice(say("That's your answer. To end these texts, send STOP by itself."))
        case e.WordsCut():
            return Notice(say("A phone number was taken out."))
        case e.PartReceived(part=part, parts=parts):
            got = say("Got part {part} of {parts}.", part=part, parts=parts)
            return Notice(got, say("Send the rest, if it isn't on its way."))
        case e.Renamed():
            return Notice(say("You're now {name}.", name=view.me.name), lobby)
        case e.LanguageSet():
            return Notice(say(LANGUAGE_SET), lobby)
        case e.LanguageOffered(code=code):
            return Notice(language_for(code).say("For English, text ENGLISH."))
        case e.JoinedTeam(started=started):
            return setting_up.joined_team(view, view.me.team, lobby, started=started)
        case e.ResultsOffered(token=token):
            link = f"{installation.public_url}/results/{token}.csv"
            return Notice(say("The results, for a spreadsheet. Save them today:"), link)
        case e.LeftWatching():
            watching = say("The seats are full, so you're watching until one is free.")
            return Notice(words(watching, say("You can vote with the audience.")))
        case e.Voted():
            return Notice(queries.recorded(view))
        case e.Reminded():
            return Notice(say("A reminder: we're waiting for you."))
        case e.LetSleep(names=names):
            asleep = language.all_of(names)
            return Notice(
                say("It's night for {names}, so we'll text them in the morning.", names=asleep)
            )
        case e.TurnedAway(country=country):
            return setting_up.turned_away(view, installation, country)
        case e.AskedAgain():
            return Notice(say("Sorry, we had a hiccup. If you answered, please answer again."))
        case e.PointsReturned():
            return Notice(say("Your texts aren't reaching us, so you get that point back."))
        case e.WentAway():
            return Notice(
                say("You missed two, so we won't wait for you."), say("Text anything to rejoin.")
            )
        case e.CameBack():
            return Notice(say("Welcome back!"), lobby)
        case e.Answered():
            return Notice(words(queries.recorded(view), queries.progress(view)))
        case e.Drafted() if view.turn:
            return Notice(
                say("So far: {play}", play=queries.filled(view, view.turn.draft)), hint(view)
            )
        case e.Rung():
            return Notice(say("Ringing you now. If you miss it, call this number."))
        case e.NotReached():
            return Notice(say("We couldn't reach you by phone. Call this number, or keep texting."))
        case e.SlowedDown():
            extra = view.me.more_seconds
            return Notice(say("From now on you get {seconds} extra seconds.", seconds=extra))
        case e.SenderTooSlow(per_minute=per_minute):
            return Notice(forecast.too_slow(per_minute, view, installation))
        case e.SenderBusy(seconds=seconds):
            return Notice(
                say("This number is busy: texts are {seconds} seconds behind.", seconds=seconds)
            )
        case e.Swapped():
            return Notice(say("Swapped!"))
        case e.Extended():
            return Notice(say("Ten more seconds for everyone."))
        case e.CardAdded(prompt=prompt):
            more = say("Text ADD and another; use _ for a blank.")
            if prompt:
                return Notice(say("Your prompt is in the deck, near the top."), more)
            return Notice(say("Your answer is in the deck, near the top."), more)
        case e.BotsAdded(names=names):
            joined = language.plural(
                "{names} joined.", "{names} joined.", len(names), names=language.all_of(names)
            )
            return Notice(words(joined, setting_up.game_length(view)), lobby)
        case e.Locked(locked=True):
            return Notice(say("The table is locked: nobody new can join."), lobby)
        case e.Locked():
            return Notice(say("The table is open to newcomers."), lobby)
        case e.OptionSet(option=option):
            return setting_up.option_set(view, installation, option, lobby)
        case e.ScreenOffered(token=token):
            return Notice(
                say("Open this on any big screen:"), f"{installation.public_url}/tv/{token}"
            )
        case e.ScreenPaired():
            return Notice(say("The screen is on!"), lobby)
        case e.PacksListed(packs=packs):
            listing = say(
                "{game} packs: {packs}.", game=view.game, packs=language.all_of(packs, 60)
            )
            example = say("Text it like SET PACKS {packs}.", packs=" ".join(packs[:2]))
            return Notice(listing, example if view.is_owner else "")
        case e.Requested(topic="who") if view.is_owner and view.stage != "playing":
            people, next_step = queries.reply(view, "who")
            return Notice(words(people, setting_up.warnings(view, installation)), next_step)
        case e.Requested(topic=topic, picks=picks):
            return Notice(*queries.reply(view, topic, picks))
        case e.Refused(why=why, details=details) | e.CannotStart(why=why, details=details):
            return Notice(*refusal(why, details, view))
    return Notice("")


def _about_another(
    event: e.PlayerEvent, view: View, installation: Installation, name: str
) -> Notice:
    say = view.language.say
    lobby = hint(view) if view.stage != "playing" else ""
    match event:
        case e.Joined(short_of_cards=True):
            watching = say(
                "{name} is watching: there are too few cards to deal them in.", name=name
            )
            return Notice(watching, say("Before the next game, text SET PACKS to add some."))
        case e.Joined(watchers=watchers) if watchers:
            crowd = "" if watchers % forecast.EVERY else forecast.crowd(view, installation)
            return Notice(words(audience.arrival(view, name, watchers), crowd), lobby)
        case e.Joined():
            total = sum(person.id != view.host for person in view.people)
            count = say("{name} is in! That makes {total}.", name=name, total=total)
            crowd = "" if total % forecast.EVERY else forecast.crowd(view, installation)
            missing_out = setting_up.who_misses_out(view, installation)
            return Notice(words(count, setting_up.game_length(view), crowd, missing_out), lobby)
        case e.Left(how="kicked" | "blocked"):
            return Notice(say("{name} was removed.", name=name), lobby)
        case e.Left():
            return Notice(say("{name} left.", name=name), lobby)
        case e.Renamed():
            return Notice(say("They're now {name}.", name=name), lobby)
        case e.StoppedReceiving(trouble=trouble):
            return Notice(
                words(say(_TROUBLE[trouble], name=name), say("They can call in to play."))
            )
        case e.Answered():
            return Notice(queries.progress(view))
        case e.HungUpOn():
            quiet = say("{name}'s call went quiet, so we hung up. They can call back.", name=name)
            return Notice(quiet)
        case e.Extended():
            return Notice(say("{name} added ten seconds.", name=name))
    return Notice("")
