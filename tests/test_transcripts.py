"""Whole games, word for word. `UPDATE_TRANSCRIPTS=1 pytest` rewrites them: read every change."""

import os
from pathlib import Path

import pytest

from phonegame.core.gsm import is_gsm
from phonegame.simulator import party, virtual_time
from testkit.rig import Rig

FOLDER = Path(__file__).parent / "transcripts"
GAMES = {
    "trivia": ("TRIVIA", 3, 0, "SET POINTS 3"),
    "trivia-teams": ("TRIVIA", 4, 0, "SET POINTS 3", "SET TEAMS 2"),
    "czar": ("CZAR", 3, 0, "SET SCORE 3", "SET HAND 5"),
    "spot": ("SPOT", 3, 0, "SET SCORE 2"),
    "solo": ("SOLO", 1, 0, "SET ROUNDS 5"),
    "hill": ("HILL", 3, 0, "SET ROUNDS 1"),
    "hill-text": ("HILL", 3, 0, "SET ROUNDS 1", "SET ARGUE TEXT"),
    "quip": ("QUIP", 3, 0, "SET ROUNDS 2"),
    "bluff": ("BLUFF", 3, 0, "SET QUESTIONS 2"),
    "quip-calls": ("QUIP", 3, 1, "SET ROUNDS 2"),
    "bluff-calls": ("BLUFF", 2, 1, "SET QUESTIONS 2"),
    "quiz": ("QUIZ", 2, 0, "SET QUESTIONS 8"),
    "quiz-calls": ("QUIZ", 3, 1, "SET QUESTIONS 6", "SET TEAMS 2"),
    "quiz-kinds": ("QUIZ", 2, 0, "SET PACKS kinds"),
    "quiz-kinds-calls": ("QUIZ", 2, 1, "SET PACKS kinds"),
    "quiz-kinds-rounds": ("QUIZ", 2, 0, "SET PACKS kinds", "SET ANSWERS ROUND", "SET JOKER ON"),
    "trivia-calls": ("TRIVIA", 3, 1, "SET POINTS 3"),
    "czar-calls": ("CZAR", 3, 1, "SET SCORE 3", "SET HAND 5"),
    "spot-calls": ("SPOT", 3, 1, "SET SCORE 2"),
    "solo-calls": ("SOLO", 1, 1),
    "hill-calls": ("HILL", 4, 2, "SET ROUNDS 1", "SET ARGUE CALL"),
}


def play(redis, game, players, callers=0, *setup, seed=1):
    async def whole_game():
        async with Rig(redis, seed, deck_dir=FOLDER / "decks") as rig:
            result = await party.play(rig, game, players, callers, seed, setup)
            assert not rig.standin.alerts
            return result

    result = virtual_time.run(whole_game())
    assert result.finished
    return result


@pytest.mark.parametrize("name", GAMES)
def test_a_game_reads_as_it_did(redis, name):
    written = "\n".join(play(redis, *GAMES[name]).transcript) + "\n"
    golden = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        golden.write_text(written)
    assert written == golden.read_text()
    assert is_gsm(written)


@pytest.mark.parametrize(("game", "budget"), [("TRIVIA", 2.3), ("CZAR", 5)])
def test_six_players_stay_within_the_budget_for_a_round(redis, game, budget):
    result = play(redis, game, 6)
    assert result.segments_out / 6 / result.rounds <= budget
