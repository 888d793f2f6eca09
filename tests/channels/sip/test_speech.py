"""Making speech, with a program that behaves as Piper does in place of its 60 MB voice."""

import asyncio

import pytest

from phonegame.channels.sip import voices
from phonegame.channels.sip.phone import speech
from phonegame.present.voice.verbs import Play, Say
from testkit.sip import programs

pytestmark = pytest.mark.skipif(not programs.find("espeak-ng"), reason="espeak-ng is not here.")

PIPER = """
import pathlib, sys, wave
folder = pathlib.Path(sys.argv[sys.argv.index("--output-dir") + 1])
for number, line in enumerate(sys.stdin):
    assert "crash" not in line
    with (folder / "said").open("a") as said:
        said.write(line)
    with wave.open(str(folder / f"{number}.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(bytes(2 * 22050))
    print(f"INFO:__main__:Wrote {folder}/{number}.wav", file=sys.stderr, flush=True)
"""


@pytest.fixture
def speak(tmp_path, monkeypatch):
    """Runs a coroutine function on a `Speech`. Returns its result, and what Piper was given."""
    for name, text in (
        ("piper.py", PIPER),
        ("en_GB-x-low.onnx", ""),
        ("en_GB-x-low.onnx.json", ""),
    ):
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(voices, "find_spec", lambda name: True)

    async def run(work):
        speaker = speech.Speech(tmp_path, tmp_path, fetch=None)
        try:
            return await work(speaker), (tmp_path / "said").read_text().splitlines()
        finally:
            await speaker.close()

    return lambda work: asyncio.run(run(work))


def test_words_are_split_into_sentences_and_what_cannot_be_said_is_dropped():
    sounds = [Say('Say "hi." ... [[h@loU]] For 3.5, press 1. U.S. states? 🙂', "en"), Play("/a")]
    said = [piece.text if isinstance(piece, Say) else piece.path for piece in speech.pieces(sounds)]
    assert said == ['Say "hi."', "... h@loU For 3.5, press 1.", "U.S. states?", "/a"]


def test_a_sentence_is_made_once_and_not_at_all_if_its_caller_has_moved_on(speak):
    async def work(speaker):
        texts = ("One.", "Gone.", "One.", "Two.")
        tasks = [asyncio.create_task(speaker.audio(Say(text, "en"))) for text in texts]
        await asyncio.sleep(0)
        tasks.pop(1).cancel()
        return [*await asyncio.gather(*tasks), await speaker.audio(Say("One.", "en"))]

    audio, said = speak(work)
    assert said == ["One.", "Two."]
    assert [round(len(each) / speech.BYTES_A_SECOND, 1) for each in audio] == [1.1] * 4


def test_espeak_says_what_piper_crashes_on_or_has_no_voice_for(speak):
    async def work(speaker):
        sentences = (
            Say("One.", "en"),
            Say("A crash.", "en"),
            Say("Hola.", "es"),
            Say("Two.", "en"),
        )
        return [await speaker.audio(each) for each in sentences]

    audio, said = speak(work)
    assert said == ["One.", "Two."]
    assert [any(each) for each in audio] == [False, True, True, False]
