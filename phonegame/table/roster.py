"""Coming and going: joins, departures, names, teams and bots."""

from contextlib import suppress
from hashlib import sha256

from phonegame.core import events as e
from phonegame.core.commands import Departure, Rename
from phonegame.core.language import all_languages, language_for
from phonegame.core.refusal import Refusal, Why
from phonegame.core.view import HOST
from phonegame.table import coining, names, night, ownership, rounds, seating, teams
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext

MOST_PRESENT = 500  # Players and watchers.


def join(context: StepContext, phone: str, wanted: str, language: str) -> Player:
    """Take a place, or take one's old place back. The first to join owns the table."""
    table = context.table
    player, name = table.with_phone(phone), names.clean(table, wanted, language)
    require_welcome(table, phone)
    if table.game.solitaire and any(other is not player for other in table.people):
        raise Refusal(Why.WRONG_CODE)
    if player is None and table.locked:
        raise Refusal(Why.LOCKED)
    if player is None or player.gone:
        others = [other for other in _remembered(table) if other is not player]
        if len(table.present) >= most_present(table) or len(others) >= _most_remembered(table):
            raise Refusal(Why.FULL)
        _tidy(table, player)
    unnamed = player is None and not name
    if player is None:
        given = names.unique(table, name) if name else names.sayable(table, language)
        player = _add(table, given, phone)
        coining.take_back(table, player)
    elif name and names.is_free(table, name, player):
        with suppress(Refusal):
            _name(player, name)
    if player.gone and not player.team:
        teams.join_smallest(table, player)
    player.gone, player.stopped, player.misses = False, False, 0
    player.unnamed |= unnamed
    seating.refresh(table)
    if not (table.owner or table.appointed):
        table.owner = player.id
    if player.id == table.host:
        player.team = 0
    ownership.give_back(context, player)
    _speak(table, player, language)
    refused = bool(wanted.strip()) and not name
    watchers = [watcher.id for watcher in seating.watchers(table)]
    watching = len(watchers) if player.id in watchers else 0
    short_of_cards = seating.is_short_of_cards(context, player)
    context.tell(e.Joined(player.id, unnamed, refused, short_of_cards, watching))
    return player


def require_welcome(table: Table, phone: str) -> None:
    player = table.with_phone(phone)
    if (player and player.kicked) or (table.barred and digest(table, phone) in table.barred):
        raise Refusal(Why.KICKED)


def leave(context: StepContext, players: list[Player], how: Departure) -> None:
    """A table closes with its last person, unless a host's page still has a use for it."""
    table = context.table
    for player in players:
        _depart(context, player, how)
    for player in players:
        ownership.pass_on(context, player, how)
    if table.people:
        return rounds.check_departures(context)
    if table.party and (table.stage == "lobby" or how == "kicked"):
        table.owner = HOST
        return rounds.check_departures(context)
    table.closed, table.wait = True, None
    return seating.refresh(table)


def _depart(context: StepContext, player: Player, how: Departure) -> None:
    table = context.table
    if not player.gone:
        context.tell(e.Left(player.id, how, by_host=how == "kicked" and context.actor == HOST))
    player.gone, player.seat, player.kicked = True, None, player.kicked or how == "kicked"
    player.stopped = how == "stopped"
    player.held, player.wakes_at = [], 0.0
    if how in ("stopped", "forgotten"):
        player.texts = player.greeted = False
    if how in ("moved", "forgotten"):
        player.line = None
    table.moves.pop(player.id, None)
    if how == "forgotten":
        night.strike(table, player.id)
        if player.kicked:
            table.barred.append(digest(table, player.phone))
        anyone = language_for(table.language).say("Someone")
        player.phone, player.name = "", names.unique(table, anyone)


def rename(context: StepContext, sender: Player, command: Rename) -> None:
    table = context.table
    if command.whom and not table.is_run_by(sender):
        raise Refusal(Why.NOT_OWNER)
    if command.whom and (team := teams.find(table, command.whom)):
        teams.rename(context, sender, team, command.name)
        seating.refresh(table)
        return
    player = names.find(table, command.whom) if command.whom else sender
    if not (name := names.clean(table, command.name, sender.language)):
        raise Refusal(Why.BAD_NAME)
    if not names.is_free(table, name, player):
        raise Refusal(Why.NAME_TAKEN, name=name, free=names.unique(table, name))
    _name(player, name)
    seating.refresh(table)
    context.tell(e.Renamed(player.id, sender.id))


def change_language(context: StepContext, player: Player, language: str) -> None:
    """What they are being asked is put to them again, on the same clock."""
    if language not in all_languages():
        raise Refusal(Why.NO_SUCH_LANGUAGE)
    table, changed = context.table, language != player.language
    _speak(table, player, language)
    context.tell(e.LanguageSet(player.id))
    asked = table.wait and player.seat in context.ask.seats and player.id not in table.wait.replies
    if changed and asked:
        context.tell(e.PhaseOpened((player.id,)))


def room_for_bots(table: Table) -> int:
    seats = table.game.max_seats - len(table.contestants)
    return max(0, min(seats, _most_remembered(table) - len(_remembered(table))))


def add_bots(context: StepContext, owner: Player, count: int) -> None:
    table = context.table
    free = room_for_bots(table)
    if not 1 <= count <= free:
        raise Refusal(Why.NO_ROOM_FOR_BOTS, free=free)
    _tidy(table)
    added = [_add(table, names.sayable(table, owner.language, bot=True), "") for _ in range(count)]
    context.tell(e.BotsAdded(owner.id, tuple(bot.name for bot in added)))


def digest(table: Table, phone: str) -> str:
    """Enough to know a phone, or an address, again at this table, and at no other."""
    return sha256(f"{table.dice.seed} {phone}".encode()).hexdigest()[:12]


def _name(player: Player, name: str) -> None:
    if name != player.name:
        coining.note(player, "names", player.name)
    player.name, player.unnamed = name, False


def _speak(table: Table, player: Player, language: str) -> None:
    """A screen follows the owner, unless its address names a language."""
    player.language = language
    if player.id == table.owner:
        table.language = language


def _add(table: Table, name: str, phone: str) -> Player:
    table.joins += 1
    player = Player(table.joins, name, phone, bot=not phone)
    teams.join_smallest(table, player)
    table.players.append(player)
    return player


def most_present(table: Table) -> int:
    return max(MOST_PRESENT, table.game.max_seats + 1)  # One more, for a host.


def _most_remembered(table: Table) -> int:
    return 2 * most_present(table)


def _tidy(table: Table, returning: Player | None = None) -> None:
    remembered = _remembered(table, returning)
    if len(remembered) < len(table.players):
        kept = {player.id for player in remembered}
        coining.set_aside(table, [player for player in table.players if player.id not in kept])
        table.players = remembered


def _remembered(table: Table, returning: Player | None = None) -> list[Player]:
    """All but those who left with no score to come back to or to list, who free their names."""
    seats = {seat.id for seat in table.match.seats}
    roomy = len(table.players) < _most_remembered(table)
    return [
        player
        for player in table.players
        if not player.gone
        or player is returning
        or seating.seat_for(player) in seats
        or (player.played and player.phone and roomy)
        or (player.kicked and player.phone)
    ]
