"""`make bench`, or `make bench ARGS="reveal soak"` by name. Run it on a quiet machine."""

import os
import platform
import time
from collections.abc import Callable, Iterable

import click

from benchmarks import (
    browsers,
    costs,
    decks,
    editor,
    fairness,
    faults,
    first_page,
    growth,
    live_pack,
    marking,
    party,
    phases,
    random_games,
    screens,
    segments,
    speech,
    speed_points,
    understanding,
)
from benchmarks.rooms import compare
from benchmarks.sip import bad_network
from benchmarks.sip import load as sip_load
from benchmarks.sip import speech as sip_speech
from benchmarks.speed import answers, big_quiz, load, memory, reveal, rounds

Benchmark = Callable[[], Iterable[str]]

# Together these must take under 20 minutes on two cores.
USUAL: dict[str, Benchmark] = {
    "reveal": reveal.run,
    "rounds": rounds.run,
    "answers": answers.run,
    "crowd": big_quiz.run,
    "browsers": browsers.run,
    "party": party.run,
    "segments": segments.run,
    "costs": costs.run,
    "speech": speech.run,
    "decks": decks.run,
    "editor": editor.run,
}
BY_NAME: dict[str, Benchmark] = {
    "texted-rooms": big_quiz.by_size,
    "rooms": compare.run,
    "tables": load.many_tables,
    "capacity": load.capacity,
    "soak": load.soak,
    "timers": reveal.timers,
    "memory": memory.run,
    "neighbours": load.neighbours,
    "screens": screens.run,
    "phases": phases.run,
    "growth": growth.run,
    "first-page": first_page.run,
    "live-pack": live_pack.run,
    "fairness": fairness.run,
    "speed-points": speed_points.run,
    "marking": marking.run,
    "understanding": understanding.run,
    "sip": sip_load.run,
    "sip-speech": sip_speech.run,
    "sip-network": bad_network.run,
    "faults": faults.run,
    "party-faults": party.faults,
    "games": random_games.run,
}
BENCHMARKS = USUAL | BY_NAME


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or the usual ones, and print each figure as it is ready."""
    click.echo(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    failed = False
    for name in names or USUAL:
        click.echo(f"\n{name}")
        began = time.monotonic()
        for line in BENCHMARKS[name]():
            click.echo(f"  {line}")
            failed |= "FAILED" in line
        click.echo(f"  ({time.monotonic() - began:.0f} s)")
    if not names:
        click.echo(f"\nThese run only by name: {' '.join(BY_NAME)}")
    if failed:
        raise click.ClickException("A check FAILED: see above.")


if __name__ == "__main__":
    main()
