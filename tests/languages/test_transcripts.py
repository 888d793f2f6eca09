"""Whole games in two languages at once. `UPDATE_TRANSCRIPTS=1 pytest` rewrites them.

Ann texts in English, Bo texts in Spanish, and the last player calls in Spanish.
"""

import os
from pathlib import Path

import pytest

from phonegame.core.gsm import is_gsm
from phonegame.simulator import party, virtual_time
from testkit.rig import Rig

MIXED = ("en", "es", "es")
GAMES = {
    "trivia-mixed": ("TRIVIA", MIXED, 1, "SET POINTS 3"),
    "czar-mixed": ("CZAR", MIXED, 1, "SET SCORE 3", "SET HAND 5"),
    "spot-mixed": ("SPOT", MIXED, 1, "SET SCORE 2"),
    "hill-mixed": ("HILL", MIXED, 1, "SET ROUNDS 1", "SET ARGUE TEXT"),
    "quiz-mixed": ("QUIZ", MIXED, 1, "SET QUESTIONS 6", "SET PLAY ON"),
    "solo-spanish": ("SOLO", ("es",), 0, "PONER RONDAS 5"),
    "solo-spanish-calls": ("SOLO", ("es",), 1),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_in_two_languages_reads_as_it_did(redis, name):
    game, languages, callers, *setup = GAMES[name]

    async def whole_game():
        async with Rig(redis, 1) as rig:
            players = len(languages) - (game == "QUIZ")  # Its quizmaster is not counted.
            result = await party.play(rig, game, players, callers, 1, setup, languages)
            assert not rig.standin.alerts
            assert all(is_gsm(text.body) for p in rig.standin.phones.values() for text in p.inbox)
            return result

    result = virtual_time.run(whole_game())
    assert result.finished
    written = "\n".join(result.transcript) + "\n"
    golden = Path(__file__).parents[1] / "transcripts" / f"{name}.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        golden.write_text(written, "utf-8")
    assert written == golden.read_text("utf-8")
