"""`phonegame tables`: the games in play, and the controls for each. It shows no phone numbers."""

import sys
from datetime import UTC, datetime

import click

from phonegame.cli import output
from phonegame.cli.connected import connected, phone_number
from phonegame.core.view import Person, View
from phonegame.service import controls, results, spending
from phonegame.service.runtime import Runtime
from phonegame.store import keys, reservations
from phonegame.store import tables as stored
from phonegame.table.state import Table

_NUMBERS = ("Round", "People", "Bots", "Segments", "Call min", "Idle min", "Spent", "Cap", "Cost")


@click.group(invoke_without_command=True)
@click.pass_context
def tables(context: click.Context) -> None:
    """List the live tables, what each has spent, and today's total."""
    if context.invoked_subcommand is None:
        with connected() as runtime:
            _list(runtime)


@tables.command()
@click.argument("code")
def show(code: str) -> None:
    """Show who is at table CODE, their scores, and what it has spent."""
    with connected() as runtime:
        table, view = controls.look(runtime, code)
    spent, cap = table.bill.units, spending.table_cap(runtime.settings, table)
    channels = {person.id: person.channel for person in table.people}
    locked = ", locked" if view.locked else ""
    click.echo(f"Table {code}: {view.game}, {_state(table)}, round {view.round}{locked}.")
    click.echo(f"Spent {spent:,} of {cap:,} segments ({_cost(runtime, spent)}).")
    click.echo("Options: " + ", ".join(f"{name} {value}" for name, value in view.options.items()))
    scores = {standing.seat: str(standing.score) for standing in view.standings}
    listing = [("Name", "Channel", "Score", "")]
    for person in view.people:
        score = "" if person.seat is None else scores.get(person.seat, "")
        listing.append((person.name, channels.get(person.id, ""), score, _notes(view, person)))
    output.columns(listing, figures=[2])


@tables.command()
@click.argument("code")
def end(code: str) -> None:
    """Close table CODE, and send its players their scores. With no table, free a reserved CODE."""
    with connected() as runtime:
        was_live = controls.end(runtime, code)
    click.echo(f"Closed table {code}." if was_live else f"{code} is no longer reserved.")


@tables.command()
@click.argument("code")
def export(code: str) -> None:
    """Print the results of table CODE as CSV."""
    with connected() as runtime:
        sheet = results.by_code(runtime, code)
    if sheet is None:
        raise click.ClickException(f"No table has the code {code}. `phonegame tables` lists them.")
    click.echo(sheet.encode(), nl=False)  # As bytes, so that no console recodes it.


@tables.command("raise")
@click.argument("code")
@click.argument("segments", type=click.IntRange(1, 10**9), required=False)
def raise_cap(code: str, segments: int | None) -> None:
    """Raise table CODE's spending cap to SEGMENTS, or by PHONEGAME_TABLE_SEGMENTS.

    If it was paused at its cap, it carries on.
    """
    with connected() as runtime:
        table = controls.raise_cap(runtime, code, segments)
    cap = table.bill.cap
    click.echo(f"Table {code} may now spend {cap:,} segments in all ({_cost(runtime, cap)}).")
    if table.capped:
        click.echo(
            "It stays paused, as today's cap is spent too. "
            "Raise PHONEGAME_DAILY_SEGMENTS and restart; any player's text then resumes it."
        )


@tables.command()
@click.argument("code")
@click.argument("name", default="")
def move(code: str, name: str) -> None:
    """Print a code that takes NAME's seat at table CODE to another phone; or the owner's."""
    with connected() as runtime:
        digits = controls.move_code(runtime, code, name)
    click.echo(f"Within ten minutes, text MOVE {digits} from the new phone, or call and key it.")


@tables.command()
@click.argument("number", default="")
def reserve(number: str) -> None:
    """Print a code that is kept for a later party.

    The first to send the code opens the table and owns it. With NUMBER, only that phone can.
    """
    with connected() as runtime:
        code = controls.reserve(runtime, phone_number(runtime, number) if number else "")
    click.echo(code)
    if sys.stdout.isatty():  # A script reads the code alone.
        opener = "That phone" if number else "The first to send it"
        days = keys.RESERVATION_LIFE // keys.DAY
        click.echo(f"Kept for {days} days. {opener} opens the table. Next: phonegame poster {code}")


def _list(runtime: Runtime) -> None:
    listing = sorted(_row(runtime, table) for table in stored.every(runtime.redis, runtime.now()))
    if listing:
        heading = ("Code", "Game", "State", *_NUMBERS)
        output.columns([heading, *listing], figures=range(3, len(heading)))
    else:
        click.echo("No live tables.")
    for code, until in reservations.every(runtime.redis, runtime.now()).items():
        click.echo(f"{code} is reserved until {datetime.fromtimestamp(until, UTC):%Y-%m-%d}.")
    if (today := spending.today(runtime.redis, runtime.now())).total or listing:
        click.echo(
            f"Today (UTC): {today.total:,} segments ({_cost(runtime, today.total)}). "
            f"Tables {today.tables:,} of {runtime.settings.daily_segments:,}, "
            f"strangers {today.strangers:,}, ignored {today.ignored:,}."
        )


def _row(runtime: Runtime, table: Table) -> tuple[str, ...]:
    bill, people = table.bill, len(table.people)
    bots, idle = len(table.present) - people, int((runtime.now() - table.touched) // 60)
    cap, cost = spending.table_cap(runtime.settings, table), _cost(runtime, bill.units)
    numbers = (table.match.round, people, bots, bill.segments, bill.minutes, idle, bill.units, cap)
    return (table.code, table.game_name.upper(), _state(table), *map(str, numbers), cost)


def _state(table: Table) -> str:
    if not table.paused:
        return table.stage
    return "capped" if table.capped else "paused"


def _notes(view: View, person: Person) -> str:
    notes = {
        "owner": person.id == view.owner,
        "bot": person.bot,
        "on a call": person.calling,
        "away": person.away,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _cost(runtime: Runtime, units: int) -> str:
    return f"${units * runtime.installation.segment_price:,.2f}"
