"""The caller's reading allowance against the time that espeak-ng takes to say the same words.

The allowance was fitted to calls with the `base` packs. It is judged here on the `family`
packs, which played no part in that, in each language.
"""

import asyncio
import re
import shutil
import statistics
import subprocess
import tempfile
import wave
from collections.abc import Iterator
from functools import partial

from phonegame.core.language import Language, all_languages
from phonegame.present.voice import speech
from phonegame.simulator import guests
from phonegame.table.fair_window import GRACE
from testkit.rig import Rig
from testkit.virtual import on_rig, scratch_redis

HELD_OUT = "family"
GAMES = {"TRIVIA": 60, "CZAR": 20}  # How many rounds of each are read out.
ESPEAK_VOICES = {"es-MX": "es-419"}


def run() -> Iterator[str]:
    if shutil.which("espeak-ng"):
        yield from map(_judged, all_languages().values())
    else:
        yield "Reading allowance: not measured, as espeak-ng is not on PATH."


def _judged(language: Language) -> str:
    with scratch_redis() as redis:
        pages = {
            page
            for game in GAMES
            for page in on_rig(redis, 1, partial(_hear, game), language=language.code)
        }
    spare = sorted(speech.seconds(page, language) - _spoken(page, language) for page in pages)
    return (
        f"{language.facts.name}: allowance less espeak-ng's time, on {len(pages)} held-out pages: "
        f"{spare[0]:+.1f} to {spare[-1]:+.1f} s, median {statistics.median(spare):+.1f} s. "
        f"{sum(each < 0 for each in spare)} fall short, "
        f"{sum(each < -GRACE for each in spare)} by more than the grace."
    )


async def _hear(game: str, rig: Rig) -> list[str]:
    """The choices that are read to a caller while the owner skips round after round."""
    owner, caller = (rig.standin.phone(guests.number(index)) for index in range(2))
    await owner.text(f"NEW {game} Ann")
    call = await caller.dial()
    call.press(f"{rig.code_of(owner.number)}#")
    await asyncio.sleep(1)
    for text in (f"SET PACKS {HELD_OUT}", "BOT 3", "GO"):
        await owner.text(text)
    began = len(call.heard)
    for _ in range(GAMES[game]):
        await asyncio.sleep(8)
        await owner.text("SKIP")
    return [said.text for said in call.heard[began:] if len(re.findall(r" \d+\.", said.text)) > 2]


def _spoken(text: str, language: Language) -> float:
    tag = language.facts.voice.language
    voice = ESPEAK_VOICES.get(tag, tag.lower())
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["espeak-ng", "-v", voice, "-w", file.name, "--", text], check=True)
        with wave.open(file.name) as sound:
            return float(sound.getnframes() / sound.getframerate())


if __name__ == "__main__":
    print(*run(), sep="\n")
