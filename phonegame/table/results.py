"""A table's results: each game that it has played, with every seat's answers and total."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from phonegame.core.ask import Choice, Reply, Request, Writing, is_marked
from phonegame.core.board import Board, places
from phonegame.core.language import language_for
from phonegame.core.points import Points, in_halves
from phonegame.core.view import Standing
from phonegame.table import standings
from phonegame.table.records import STRUCK, Record, Scored, Total, Totals, accents, fingerprint
from phonegame.table.state import Table


class SeatResult(NamedTuple):
    """How one seat did in one game.

    `answers` and `points` go by round. A name is empty if its player is no longer known.
    """

    name: str
    members: tuple[str, ...]
    place: int
    total: Points
    awarded: Points
    answers: dict[int, str]
    points: dict[int, Points]
    won: bool = False


class GameResult(NamedTuple):
    """One game's questions and seats. `prompts` go by round, and `seats` are best first."""

    game: str
    prompts: dict[int, str]
    seats: list[SeatResult]


def scored(
    board: Board,
    ask: Request,
    given: dict[int, Reply],
    before: dict[int, Points],
    replies: dict[int, Reply],
) -> Scored:
    """The record of an Ask that has just been resolved. `before` holds the scores until then.

    `given` goes by seat, and `replies` by player.
    """
    own_prompts = ask.prompts if isinstance(ask, Writing) else {}
    changes = {seat.id: in_halves(seat.score - before[seat.id]) for seat in board.match.seats}
    return Scored(
        board.match.round,
        ask.prompt or " / ".join(dict.fromkeys(own_prompts.values())),
        {seat: answer_text(board, ask, seat, reply) for seat, reply in given.items()},
        {seat: change for seat, change in changes.items() if change},
        {player: own for player, reply in replies.items() if (own := reply.own_words)},
        marked=is_marked(ask),
    )


def answer_text(board: Board, ask: Request, seat: int, reply: Reply) -> str:
    if not isinstance(ask, Choice):
        return board.say(reply.said)
    texts = {item.key: item.text for item in ask.items[seat]}
    return " / ".join(pick.words or texts[pick.key] for pick in reply.picks)


def totals(table: Table) -> Totals:
    """The scores of the game in play, or of the last one."""
    members: dict[int, list[int]] = {}
    for player in table.players:
        members.setdefault(player.seat or -player.team, []).append(player.id)

    def total(row: Standing) -> Total:
        team, players = (row.name, members.get(row.seat, [])) if row.seat < 0 else ("", [row.seat])
        return Total(row.seat, team, tuple(players), row.score, row.place, row.won)

    return Totals(table.game_name, tuple(map(total, standings.of(table))))


def games(table: Table, records: Sequence[Record]) -> list[GameResult]:
    """In the order played. The last may still be under way."""
    names = {player.id: player.name for player in table.players if player.phone or player.bot}
    results, rounds = [], list[Scored]()
    for record in (*records, totals(table)):
        if isinstance(record, Scored):
            if record.struck:
                rounds = [_after_strike(table, each, record) for each in rounds]
            rounds.append(record)
            continue
        if record.seats:
            results.append(_game(record, rounds, names))
        rounds = []
    return results


def _after_strike(table: Table, record: Scored, strike: Scored) -> Scored:
    """A line may have been written rounds before, but a guess is struck from one question only."""
    if record.marked and record.round != strike.round:
        return record
    instead = language_for(table.language).say(STRUCK)
    struck = (
        seat
        for seat, text in record.answers.items()
        if fingerprint(text) == strike.struck
        if record.marked or strike.struck_accents in (None, accents(text))  # Marking ignores them.
    )
    return replace(record, answers=record.answers | dict.fromkeys(struck, instead))


def _game(totals: Totals, rounds: list[Scored], names: dict[int, str]) -> GameResult:
    prompts: dict[int, str] = {}
    answers: dict[int, dict[int, str]] = {total.seat: {} for total in totals.seats}
    points: dict[int, dict[int, Points]] = {total.seat: {} for total in totals.seats}
    for record in rounds:
        if record.round:
            prompts.setdefault(record.round, record.prompt)
        for seat in record.answers.keys() & answers.keys():
            if record.marked or record.round not in answers[seat]:  # The play, not the vote.
                answers[seat][record.round] = record.answers[seat]
        for seat in record.points.keys() & points.keys():
            so_far = points[seat].get(record.round, 0)
            points[seat][record.round] = in_halves(so_far + record.points[seat])
    by_score = places(total.score for total in totals.seats)

    def result(total: Total) -> SeatResult:
        known = tuple(names[player] for player in total.players if player in names)
        return SeatResult(
            total.team or "".join(known),
            known if total.team else (),
            total.place or by_score[total.score],
            total.score,
            points[total.seat].pop(0, 0),
            answers[total.seat],
            points[total.seat],
            total.won,
        )

    # One who sat alone only until they found their team has nothing to show.
    teamed = {player for total in totals.seats if total.team for player in total.players}
    shown = [t for t in totals.seats if t.seat not in teamed or t.score or answers[t.seat]]
    return GameResult(totals.game, prompts, sorted(map(result, shown), key=lambda s: s.place))
