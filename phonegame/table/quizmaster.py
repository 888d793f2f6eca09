"""What whoever runs a quiz may do: close a question, ask the next, and correct the scores."""

from phonegame.core import commands as c
from phonegame.core import events as e
from phonegame.core.ask import Rest
from phonegame.core.markbook import Verdict
from phonegame.core.points import in_halves
from phonegame.core.refusal import Refusal, Why
from phonegame.core.scene import Ruling
from phonegame.games.quiz import rulings
from phonegame.table import names, paper, rounds, teams
from phonegame.table.state import Player, Table
from phonegame.table.step_context import StepContext

LARGEST_AWARD = 10_000


def obey(context: StepContext, owner: Player, command: c.QuizmastersCommand) -> None:
    table, ask = context.table, context.ask
    checking = isinstance(ask, Rest) and ask.checking
    if table.game.owner_plays is None:
        raise Refusal(Why.NO_QUIZMASTER)
    match command:
        case c.AddTeam(name):
            paper.add_team(context, owner, name)
        case _ if table.stage == "lobby":
            raise Refusal(Why.NOT_STARTED)
        case c.Award() | c.Accept() | c.Reject() | c.Undo() | c.AnswerFor():
            _correct(context, owner, command)
            _follow_up(context, checking=checking)
        case _ if table.stage == "over":
            raise Refusal(Why.GAME_OVER)
        case _ if table.paused:
            raise Refusal(Why.PAUSED)
        case c.Reveal() if isinstance(ask, Rest) and not checking:
            raise Refusal(Why.REVEALED)
        case c.Next() if not isinstance(ask, Rest):
            raise Refusal(Why.STILL_OPEN, number=table.match.round)
        case _ if isinstance(ask, Rest):
            table.idle = 0
            rounds.next_round(context)
        case _:
            rounds.close(context, early=True)


def seat_named(table: Table, name: str) -> int:
    """A team's seat, or else the one that the player of that name holds."""
    seat: int | None = -teams.find(table, name)
    if not seat:
        # Whoever saw the game out is in its result, though they may have gone home since.
        placed = {each.id for each in table.match.seats if table.ending and not each.left}
        known = [player for player in table.players if not player.gone or player.id in placed]
        try:
            player = names.find(table, name, among=known)
            seat = player.id if player.gone else player.seat
        except Refusal:
            seat = None
    if seat is None or all(each.id != seat for each in table.match.seats):
        raise Refusal(Why.NO_SUCH_SEAT)
    return seat


def _correct(context: StepContext, owner: Player, command: c.QuizmastersCommand) -> None:
    table, board = context.table, context.board
    match command:
        case c.Accept(words, question) | c.Reject(words, question):
            verdict: Verdict = "right" if isinstance(command, c.Accept) else "wrong"
            _tell_ruling(context, owner, rulings.rule(board, verdict, words, question))
        case c.AnswerFor(name):
            paper.enter(context, owner, seat_named(table, name), command)
        case c.Award(name, points):
            if not 0 < abs(points) <= LARGEST_AWARD or in_halves(points) != points:
                raise Refusal(Why.BAD_AWARD, most=LARGEST_AWARD)
            rulings.award(board, seat := seat_named(table, name), in_halves(points))
            _tell_award(context, e.Awarded(owner.id, seat, in_halves(points)))
        case c.Undo():
            if isinstance(undone := rulings.undo(board), Ruling):
                _tell_ruling(context, owner, undone)
            else:
                _tell_award(context, e.Awarded(owner.id, undone.seat, -undone.points, undoing=True))


def _tell_ruling(context: StepContext, owner: Player, ruling: Ruling) -> None:
    context.note({ruling.round: ruling.points})
    context.tell(e.Ruled(owner.id, ruling))


def _tell_award(context: StepContext, award: e.Awarded) -> None:
    context.note({0: {award.seat: award.points}})
    context.tell(award)


def _follow_up(context: StepContext, *, checking: bool) -> None:
    """A result waits only while something needs a ruling, and a finished game is counted afresh."""
    table = context.table
    settled = not any(each.needs_quizmaster for each in table.match.markbook.questions)
    if checking and settled and not table.paused:
        rounds.next_round(context)
    else:
        rounds.recount(context)
