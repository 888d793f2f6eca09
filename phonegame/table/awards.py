"""What each seat has done in a game besides scoring, for the awards at its end."""

from collections import Counter
from collections.abc import Iterable

from phonegame.core.ask import Reply, Rest
from phonegame.core.board import Match
from phonegame.core.scene import Entry, Scene
from phonegame.core.view import Award
from phonegame.table.step_context import StepContext

MOST_SHARING = 2
FEWEST_TO_STAND_ALONE = 3  # Voters.


def note(context: StepContext, replies: dict[int, Reply]) -> None:
    """Call once an Ask is resolved. `replies` goes by player, earliest first."""
    table, match = context.table, context.table.match
    seats = {player.id: player.seat for player in table.people}
    order = list(dict.fromkeys(seat for player in replies if (seat := seats.get(player))))
    if len(order) > 1:
        _add(match, "first", order[:1])
        _add(match, "last", order[-1:])
    if isinstance(context.ask, Rest):
        scene = table.game.scene(context.board, match.phase)
        _count_votes(match, scene)
        _count_streaks(match, scene)


def uncount(match: Match, entry: Entry) -> None:
    """The votes for an answer that has been struck earn no award."""
    counts = match.feats.get("votes", {})
    for seat in counts.keys() & entry.authors:
        counts[seat] = max(0, counts[seat] - len(entry.voters))


def earned(match: Match) -> dict[str, Award]:
    """By feat, those who did it most. None goes to a crowd, or to one who has left."""
    awards, here = {}, {seat.id for seat in match.seats if not seat.left}
    for feat, counts in match.feats.items():
        most = max(counts.values(), default=0)
        best = tuple(seat for seat, count in counts.items() if count == most)
        if most and len(best) <= MOST_SHARING and here > set(best):
            awards[feat] = Award(best, most)
    return awards


def _count_votes(match: Match, scene: Scene) -> None:
    if not scene.tallied:
        return
    voters = [seat for entry in scene.entries for seat in entry.voters]
    decided = any(entry.won for entry in scene.entries)
    for entry in scene.entries:
        _add(match, "votes", entry.authors * len(entry.voters))
        if decided:
            _add(match, "right" if entry.won else "wrong", entry.voters)
        if len(entry.voters) == 1 and len(voters) >= FEWEST_TO_STAND_ALONE:
            _add(match, "alone", entry.voters)


def _count_streaks(match: Match, scene: Scene) -> None:
    """A streak is of two or more rounds won in a row."""
    runs = match.feats.get("run", {})
    match.feats["run"] = {s: runs.get(s, 0) + 1 for s, points in scene.points.items() if points > 0}
    streaks = match.feats.setdefault("streak", {})
    for seat, run in match.feats["run"].items():
        if run > streaks.get(seat, 1):
            streaks[seat] = run


def _add(match: Match, feat: str, seats: Iterable[int]) -> None:
    counts = match.feats.setdefault(feat, {})
    for seat, count in Counter(seats).items():
        counts[seat] = counts.get(seat, 0) + count
