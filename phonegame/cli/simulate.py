"""`phonegame simulate`: the real product and simulated phones, on a virtual clock."""

import json
from dataclasses import asdict, replace

import click

from phonegame.core.language import SOURCE, all_languages
from phonegame.games import all_games
from phonegame.ops.embedded.store import in_memory
from phonegame.simulator import party, transcript, virtual_time
from phonegame.simulator.rig import SETTINGS, Rig
from phonegame.simulator.twilio import Conditions, Delay

USUAL_PLAYERS = 4
NO_CAP = 10**9
CARRIER = Conditions(segments_per_second=3, delivery_delay=Delay(1, 3), return_delay=Delay(0.5, 2))


@click.command()
@click.argument("game", type=click.Choice([*all_games()], case_sensitive=False), metavar="GAME")
@click.option("--players", type=int, help=f"How many play.  [default: {USUAL_PLAYERS}; SOLO: 1]")
@click.option("--callers", type=click.IntRange(0), default=0, help="How many of them call in.")
@click.option("--seed", type=int, default=0, help="The same seed plays the same game.")
@click.option(
    "--lang",
    "language",
    type=click.Choice([*all_languages()], case_sensitive=False),
    default=SOURCE,
    help="The language that everyone plays in.",
)
@click.option("--set", "options", multiple=True, help='As the owner would: --set "PACKS history".')
@click.option("--json", "as_json", is_flag=True, help="Print the totals, not the transcript.")
def simulate(
    game: str,
    players: int | None,
    callers: int,
    seed: int,
    language: str,
    options: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play one whole GAME, such as trivia or quip, and print its transcript."""
    least, most = all_games()[game].min_seats, all_games()[game].max_seats
    count = min(max(USUAL_PLAYERS, callers), most) if players is None else players
    if not least <= count <= most:
        seats = f"{least} to {most} players" if most > 1 else "one player"
        raise click.BadParameter(f"{game} takes {seats}.", param_hint="--players")
    if callers > count:
        raise click.BadParameter(f"there are only {count} players.", param_hint="--callers")

    async def play() -> party.Result:
        settings = replace(
            SETTINGS, table_segments=NO_CAP, daily_segments=NO_CAP, language=language
        )
        async with Rig(in_memory(), seed, CARRIER, settings) as rig:
            setup = [f"SET {option}" for option in options]
            return await party.play(rig, game, count, callers, seed, setup)

    result = virtual_time.run(play())
    if as_json:
        click.echo(json.dumps({k: v for k, v in asdict(result).items() if k != "transcript"}))
    else:
        click.echo("\n".join((transcript.LEGEND, "", *result.transcript, "", _summary(result))))
    if not result.finished:
        raise click.ClickException("The game did not finish.")


def _summary(result: party.Result) -> str:
    return (
        f"{result.rounds} rounds in {result.seconds // 60} minutes: {result.texts_out} texts out "
        f"({result.segments_out} segments), {result.texts_in} in, "
        f"{result.call_minutes} call minutes, about ${result.dollars:.2f}."
    )
