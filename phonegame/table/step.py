"""The one way to change a table: a command or a report goes in, and events come out."""

from phonegame.core import commands as c
from phonegame.core import events as e
from phonegame.core import reports as r
from phonegame.core.ask import Rest
from phonegame.core.refusal import Refusal, Why
from phonegame.table import (
    answers,
    avatars,
    cap,
    fair_window,
    interruptions,
    jokers,
    lobby,
    moving,
    ownership,
    pack_choice,
    quizmaster,
    reachability,
    removal,
    roster,
    rounds,
    screen_lease,
    seating,
    stalls,
    teams,
    throttle,
)
from phonegame.table.arrival import TextProgress
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext
from phonegame.table.tokens import results_token, screen_token

COUNTRIES_TOLD = 10


def admit(
    context: StepContext,
    phone: str,
    name: str,
    *,
    call: str = "",
    channel: str = "",
    language: str,
) -> Player:
    """Seat a phone that has texted, or that is on `call`. Raises Refusal, changing nothing."""
    if context.table.capped and not any(p.phone == phone for p in context.table.people):
        raise Refusal(Why.CAPPED)
    player = roster.join(context, phone, name, language)
    context.table.touched = player.active = context.now
    context.actor = player.id
    if channel and not (call and player.texts):  # A call does not move where their texts go.
        player.channel = channel
    if call:
        reachability.connect(context, player, call)
    else:
        player.texts = True
    player.unnamed &= not call and not context.table.game.solitaire  # Those are not asked.
    if context.table.game.solitaire and context.table.stage == "lobby":
        step(context, player, c.Go())
    elif context.table.joins == 1:
        pack_choice.review(context)
        throttle.warn_if_busy(context)
    if not call:
        throttle.warn_if_outgrown(context, player)
    if context.table.paused == "idle":
        rounds.resume(context)
    _settle(context, routine=False)
    return player


def step(context: StepContext, player: Player, command: c.Command) -> None:
    """A refused command changes nothing, bar showing that its sender is there.

    One who was away, or whom the open Ask never reached, is then given it.
    """
    table = context.table
    routine = isinstance(command, c.Answer) and not (player.away or table.paused)
    if not routine:
        context.kept.clear()
    was_away, player.misses, player.pending = player.away, 0, ""
    table.touched = player.active = context.now
    interruptions.heard_from(table, player)
    context.actor = player.id
    waking = table.paused == "idle" and not isinstance(command, c.Leave | c.Finish | c.Pause)
    if was_away and not isinstance(command, c.Leave):
        seating.refresh(table)
        context.tell(e.CameBack(player.id))
    try:
        _obey(context, player, command)
    except Refusal as refusal:
        aimless = isinstance(command, c.Next | c.Answer | c.Unclear)
        if not (aimless and (waking or was_away)):  # They were told to text anything.
            context.tell(e.Refused(player.id, refusal.why, refusal.details))
    if waking and table.paused == "idle":
        rounds.resume(context)
    elif table.wait and player.id not in table.wait.replies and not player.gone:
        unreached = player.line is None and fair_window.never_reached(table.wait, player)
        if unreached and player.texts:
            reachability.restart_clock(context, player)
        if was_away:
            _await_again(context, player)
        if was_away or (unreached and not table.paused):
            context.tell(e.PhaseOpened((player.id,)))
    _settle(context, routine=routine)


def report(context: StepContext, player: Player | None, news: r.Report) -> None:
    table = context.table
    match news:
        case r.ScreenSeen():
            screen_lease.renew(context)
        case r.Spent():
            cap.mind(context, news)
        case r.CapLifted(quietly) if table.capped:
            cap.lift(context, quietly=quietly)
        case r.Shut():
            _shut(context)
        case _ if player is not None:
            reachability.hear_of(context, player, news)
    _settle(context, routine=isinstance(news, TextProgress))


def _settle(context: StepContext, *, routine: bool) -> None:
    """Seeing what is due walks the roster, so a batch of answers and receipts does it only once."""
    context.unsettled = routine and context.more_to_come
    if not (context.unsettled or context.table.closed):
        context.kept.clear()
        rounds.settle(context)


def turn_away(context: StepContext, country: str) -> None:
    """Tell the owner that their code came from a country that is not served, once for each."""
    table = context.table
    told = table.refused_countries
    joinable = table.owner and not (table.game.solitaire or table.locked)
    if joinable and country not in told and len(told) < COUNTRIES_TOLD:
        table.refused_countries += (country,)
        context.tell(e.TurnedAway(table.in_charge, country))


def _obey(context: StepContext, player: Player, command: c.Command) -> None:
    match command:
        case _ if context.table.capped and not isinstance(command, cap.ALLOWED):
            raise Refusal(Why.CAPPED)
        case c.OwnersCommand() if not _may(context, player, command):
            raise Refusal(Why.NOT_OWNER)
        case c.OwnersCommand():
            _obey_owner(context, player, command)
        case c.Answer():
            answers.answer(context, player, command)
            player.unnamed = False
        case c.Confirm(about, words, name):
            player.pending = words
            context.tell(e.Queried(player.id, about, words, name))
        case c.Remark(kind) if context.table.paused != "idle" and not context.events:
            context.tell(e.Remarked(player.id, kind))  # Unless it has just brought them back.
        case c.Show("packs"):
            context.tell(e.PacksListed(player.id, pack_choice.playable(context, player)))
        case c.Show():
            answers.show(context, player, command)
        case c.Done():
            answers.done(context, player)
        case c.Pass():
            answers.take_ready(context, player)
        case c.More():
            answers.more(context, player)
        case c.SlowDown():
            answers.slow_down(context, player)
        case c.Joker(whose):
            jokers.play(context, player, whose)
        case c.Swap():
            answers.swap(context, player)
        case c.Leave(how):
            roster.leave(context, [player], how)
        case c.Move(name):
            moving.offer(context, player, name)
        case c.Rename():
            roster.rename(context, player, command)
        case c.Team():
            teams.join(context, player, command)
        case c.ChooseAvatar(words):
            avatars.choose(context, player, words)
        case c.Lang(code):
            roster.change_language(context, player, code)
        case c.Add(text):
            lobby.add_card(context, player, text)
        case c.Tv(code):
            offer = e.ScreenOffered(player.id, screen_token(context.table))
            context.tell(e.ScreenPaired(player.id) if code else offer)
        case c.Ring() if not context.profile(player).phones:
            raise Refusal(Why.GARBLED)
        case c.Ring() if player.line:
            raise Refusal(Why.ALREADY_CALLING)
        case c.Ring():
            player.ringing_until = context.now + fair_window.RING_PATIENCE
            context.tell(e.Rung(player.id))
        case c.Unclear(why, word):
            raise Refusal(why, word=word)


def _may(context: StepContext, player: Player, command: c.OwnersCommand) -> bool:
    if context.table.is_run_by(player):
        return True
    restarts = isinstance(command, c.Go | c.Resume | c.Again | c.Bots)
    return restarts and context.now >= ownership.unattended_from(context.table)


def _obey_owner(context: StepContext, owner: Player, command: c.OwnersCommand) -> None:
    table = context.table
    match command:
        case c.Go() if table.wait and table.game.solitaire and not table.paused:
            # It began by itself, so GO must not lose the picks.
            context.tell(e.PhaseOpened((owner.id,)))
        case c.Go() if not table.paused:
            lobby.go(context)
        case c.Again(game, packs):
            lobby.again(context, game, packs)
        case c.Restart(game):
            lobby.restart(context, game)
        case c.HandOver(name):
            ownership.hand_over(context, owner, name)
        case c.Set():
            lobby.set_option(context, owner, command)
        case c.Bots(count):
            roster.add_bots(context, owner, count)
        case c.Kick(name):
            removal.kick(context, owner, name)
        case c.Unkick(name):
            removal.unkick(context, owner, name)
        case c.Lock(locked):
            table.locked = locked
            context.tell(e.Locked(owner.id, locked))
        case c.Results():
            context.tell(e.ResultsOffered(owner.id, results_token(table)))
        case c.Reveal() if not table.game.owner_plays and stalls.has_begun(table, context.now):
            rounds.close(context)
        case c.Strike(words):
            rounds.strike(context, owner, words)
        case c.QuizmastersCommand():
            quizmaster.obey(context, owner, command)
        case _ if table.stage != "playing":
            raise Refusal(Why.NOT_STARTED if table.stage == "lobby" else Why.GAME_OVER)
        case c.Finish():
            rounds.end(context, "finished")
        case c.Go() | c.Resume() if table.paused == "short":
            raise Refusal(Why.PAUSED)
        case c.Go() | c.Resume() if table.paused:
            rounds.resume(context)
        case c.Resume():
            raise Refusal(Why.NOT_PAUSED)
        case c.Pause() if table.paused != "owner":
            rounds.pause(context, "owner")
        case c.Hurry() if not table.paused:
            if not (table.wait and table.wait.show):
                raise Refusal(Why.NO_SHOW)
            rounds.end_show(context)
        case c.Skip() if not table.paused:
            if not isinstance(context.ask, Rest):
                context.tell(e.Skipped())
            rounds.next_round(context)
        case _:
            raise Refusal(Why.PAUSED)


def _await_again(context: StepContext, player: Player) -> None:
    """One who is back from being away is put the open Ask, and so must be waited for."""
    wait, ask = context.table.wait, context.ask
    if wait and player.id not in wait.clocks and player.seat in ask.seats:
        wait.clocks[player.id] = fair_window.start(context, ask, player)


def _shut(context: StepContext) -> None:
    if context.table.stage == "playing":
        rounds.end(context, "shut")
    else:
        context.tell(e.Shut())
    context.table.closed, context.table.paused = True, None
