"""The only gate for secrets: what one player, or the whole room, may see of a table."""

import dataclasses
import math
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from phonegame.core.ask import Ask, Item, Pick, Reply, Rest
from phonegame.core.board import Board, Seat
from phonegame.core.language import SOURCE
from phonegame.core.options import Number, Option, Someone
from phonegame.core.scene import Marking
from phonegame.core.show import moment
from phonegame.core.view import HOST, Me, Person, Standing, Turn, View
from phonegame.table import (
    actions,
    ask_view,
    audience,
    awards,
    night,
    ownership,
    pack_choice,
    removal,
    seating,
    show,
    stalls,
    standings,
    striking,
)
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext


class _Edition(NamedTuple):
    """The table in one language."""

    board: Board
    ask: Ask
    public: View


class Views:
    """Views of a table as it stands. What is public is worked out once for each language."""

    def __init__(self, context: StepContext) -> None:
        self._context, self._table = context, context.table
        self._editions: dict[str, _Edition] = {}

    def of(self, player: Player) -> View:
        table, wait, phase = self._table, self._table.wait, self._table.match.phase
        board, ask, public = self._edition(player.language)
        hand: tuple[Item, ...] = ()
        own, turn = None, None
        open_to_them = not table.paused and player.id != HOST
        if player.seat is not None and phase is not None:
            seat = self._seats[player.seat]
            hand, own = table.game.hand(board, phase, seat), table.game.own_entry(phase, seat)
            if wait and not table.paused and player.seat in self._asked_seats:
                turn = ask_view.turn(board, ask, wait, player)
                if wait.slow and (clock := wait.clocks.get(player.id)):
                    left = min(wait.seconds or 0, round(clock.due - self._context.now))
                    turn = replace(turn, left=max(1, left))
        elif wait and open_to_them and (ballot := audience.ballot(table, ask, player)):
            vote = wait.votes.get(player.id)
            turn = Turn(ballot.audience, reply=Reply((Pick(vote),)) if vote else None)
        me = Me(
            player.id, player.name, player.seat, player.team, turn, hand, own, player.more_seconds
        )
        me = replace(me, avatar=player.avatar)
        if player.id not in (table.host, HOST):
            me = replace(me, standing=self._standings.get(player.seat or seating.seat_for(player)))
        if player.seat is not None and table.game.owner_plays:
            joker = self._seats[player.seat].joker
            me = replace(me, joker=joker, last_reply=_last(board, table, player))
        if table.moves:
            me = replace(me, moves=self._moves(player))
        if table.is_run_by(player) and not public.show:
            me = replace(me, marking=self._marking(board, player))
        return replace(public, me=me, actions=actions.of_player(self._context, public, player, me))

    @property
    def public(self) -> View:
        return self._edition(self._table.language).public

    def _edition(self, language: str) -> _Edition:
        if language not in self._editions:
            table, board = self._table, self._context.board_in(language)
            showing = table.match.phase is not None and (table.wait or table.ending)
            scene = striking.scene(table.game, board) if showing else None
            public = replace(self._common, scene=scene, language_code=language)
            if scene and table.wait and (playing := table.wait.show):
                public = replace(public, scene=None, show=moment(scene, playing.beats, playing.at))
            public = replace(public, actions=actions.in_charge(self._context, public))
            if language != SOURCE and table.teams:
                public = _with_teams_translated(public)
            ask = self._context.ask_in(language)
            self._editions[language] = _Edition(board, ask, public)
        return self._editions[language]

    @cached_property
    def _common(self) -> View:
        """All that is public and the same in every language."""
        context, table, game = self._context, self._table, self._table.game
        ending, outline, placed = table.ending, table.outline, self._standings.values()
        seats = min(max(seating.seats_wanted(table), game.min_seats), game.max_seats)
        short = table.paused == "short"
        return View(
            code=table.code,
            game=table.game_name,
            stage=table.stage,
            paused=table.paused,
            locked=table.locked,
            on_screen=context.on_screen,
            owner=table.in_charge,
            options=_options(table),
            chosen=table.chosen,
            teams=table.teams,
            target=table.chosen[game.target] if game.target else None,
            round=table.match.round,
            expected_rounds=outline.rounds
            if outline
            else game.expected_rounds(table.chosen, seats),
            missing_players=(
                game.missing_seats(context.board) if short else seating.players_missing(table)
            ),
            people=tuple(
                Person(
                    p.id,
                    p.name,
                    p.bot,
                    p.seat,
                    p.team,
                    p.away,
                    p.line is not None,
                    p.avatar,
                    metered=context.profile(p).metered,
                    origin=p.origin,
                    paper=p.paper,
                    timed=_is_timed(context, p),
                )
                for p in table.present
            ),
            standings=tuple(self._standings[seat.id] for seat in table.match.seats),
            ranking=tuple(standing for standing in placed if standing.present),
            invitation=table.invitation,
            host=table.host,
            team_names=dict(table.team_names),
            own_teams=table.own_teams,
            typed_questions=outline.typed if outline else 0,
            pictures=outline.pictures if outline else 0,
            sounds=outline.sounds if outline else 0,
            has_screen=context.now < table.watched_until,
            segment_seconds=_segment_seconds(context),
            slow=table.slow,
            games_played=table.night.games,
            night=night.standings(table) if table.night.games else (),
            party=table.party,
            appointed=table.appointed,
            removed=tuple(player.name for player in removal.removed(table)),
            changes_at=self._changes_at(),
            scene=None,
            waiting=ask_view.waiting(context, self._ask, table.wait, self._stall)
            if table.wait
            else None,
            outcome=ending.outcome if ending else None,
            ending=ending.cause if ending else None,
            ended=ending.at if ending else None,
            finale_at=ending.finale_at if ending else 0.0,
            segments=table.bill.segments,
            minutes=table.bill.minutes,
            units=table.bill.units,
            awards=awards.earned(table.match) if ending else {},
            table_language=table.language,
            daily_cap=table.bill.daily,
        )

    @cached_property
    def _stall(self) -> stalls.Stall | None:
        return stalls.of(self._table)

    def _changes_at(self) -> float:
        table, stall = self._table, self._stall
        moments = (
            table.ending.finale_at if table.ending else 0.0,
            stall.since if stall else 0.0,
            ownership.unattended_from(table),
            *(move.until for move in table.moves.values()),
        )
        return min((each for each in moments if each > self._context.now), default=math.inf)

    def _moves(self, asker: Player) -> tuple[tuple[str, str], ...]:
        return tuple(
            ("" if player is asker else player.name, move.code)
            for player_id, move in self._table.moves.items()
            if move.asker == asker.id and self._context.now < move.until
            if (player := self._table.player(player_id))
        )

    def _marking(self, board: Board, player: Player) -> Marking | None:
        """One who plays, or may not see the pack, is shown no answer before the room is."""
        table, ask = self._table, self._ask
        board = dataclasses.replace(board, censor=str)  # An answer is ruled on as it was typed.
        phase = table.match.phase if table.wait else None
        marking = table.game.marking(board, phase) if table.wait or table.ending else None
        seatless = player.id in (table.host, HOST)
        if not marking or (seatless and pack_choice.may_see_answers(table, player)):
            return marking
        checking = isinstance(ask, Rest) and ask.checking
        questions = tuple(each for each in marking.questions if each.shown or checking)
        return Marking(questions=questions, earlier=marking.earlier)

    @cached_property
    def _standings(self) -> dict[int, Standing]:
        table = show.before_the_result(self._table, self._context.board)
        return {standing.seat: standing for standing in standings.of(table)}

    @cached_property
    def _ask(self) -> Ask:
        return self._context.ask

    @cached_property
    def _seats(self) -> dict[int, Seat]:
        return {seat.id: seat for seat in self._table.match.seats}

    @cached_property
    def _asked_seats(self) -> frozenset[int]:
        return frozenset(self._ask.seats)


def _with_teams_translated(view: View) -> View:
    """A team that has no name is called by its number."""

    def named(standing: Standing) -> Standing:
        if standing.seat > 0 or -standing.seat in view.team_names:
            return standing
        return replace(standing, name=view.language.say("Team {team}", team=-standing.seat))

    return replace(
        view, standings=tuple(map(named, view.standings)), ranking=tuple(map(named, view.ranking))
    )


def _is_timed(context: StepContext, player: Player) -> bool:
    profile = context.profile(player)
    return not player.paper and bool(player.bot or player.line or profile.receipts == "handset")


def _segment_seconds(context: StepContext) -> float:
    """Channels send side by side, so the slowest decides."""
    texters = Counter(p.channel for p in context.table.people if p.texts and not p.line)
    profiles = context.profiles
    waits = (
        profiles[name].seconds_for(count) for name, count in texters.items() if name in profiles
    )
    return max(waits, default=0.0)


def _last(board: Board, table: Table, player: Player) -> Reply | None:
    reply = table.last_replies.get(player.id)
    return reply and Reply(reply.picks, board.say(reply.said))


def _options(table: Table) -> dict[str, str]:
    def written(option: Option) -> str:
        if isinstance(option, Someone):
            player = table.player(table.chosen[option])
            return player.name if player and not player.gone else "AUTO"
        if isinstance(option, Number):
            return option.written(table.chosen[option])
        return str(table.chosen.values.get(option.name, option.default))

    own = {name: written(option) for name, option in table.game.all_options.items()}
    return {"GAME": table.game_name, "PACKS": " ".join(table.packs)} | own
