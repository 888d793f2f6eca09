"""How long a SIP line takes to make a page's speech: for a question, and for ten times as much.

Piper speaks if PHONEGAME_VOICE_DIR or the data folder has its voice, and otherwise espeak-ng.
"""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from faker import Faker

from phonegame import config
from phonegame.channels.sip import settings, voices
from phonegame.channels.sip.phone.speech import BYTES_A_SECOND, Speech, pieces
from phonegame.core.language import SOURCE, language_for
from phonegame.present.voice.verbs import Say

SENTENCES = (6, 60)


def run() -> Iterator[str]:
    yield from asyncio.run(_measure(settings.voice_dir(config.load())))


async def _measure(voice_dir: Path) -> list[str]:
    async def no_clip(_: str) -> bytes:
        return b""

    speaker = "Piper" if voices.find(voice_dir, language_for(SOURCE)) else "espeak-ng"
    words, lines = Faker(), []
    words.seed_instance(0)
    with TemporaryDirectory() as scratch:
        speech = Speech(voice_dir, Path(scratch), no_clip)
        await speech.audio(Say("This loads the voice.", SOURCE))
        for count in SENTENCES:
            began, made, size = time.monotonic(), [], 0
            for piece in pieces([Say(" ".join(words.sentences(count)), SOURCE)]):
                size += len(await speech.audio(piece))
                made.append(time.monotonic() - began)
            lines.append(
                f"{speaker}, {count} sentences: the first in {made[0]:.2f} s, and all "
                f"{size / BYTES_A_SECOND:.0f} s of speech in {made[-1]:.1f} s."
            )
        await speech.close()
    return lines
