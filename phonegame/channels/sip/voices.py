"""Piper's voices: finding the one for a language, and getting it from their hub."""

import os
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from phonegame.core.language import Language, all_languages
from phonegame.core.line_status import Speaker

HUB = "https://huggingface.co"
USUAL = {"en": "en_US-ljspeech-medium", "es": "es_MX-ald-medium"}  # By language.
_CHUNK = 2**18


def find(folder: Path, language: Language) -> Path | None:
    """A host's own choice comes before the usual one."""
    if find_spec("piper") is None:
        return None
    models = sorted(folder.glob(f"{language.code}[_-]*.onnx"))
    whole = [model for model in models if model.with_suffix(".onnx.json").is_file()]
    return min(whole, key=lambda model: model.stem == USUAL.get(language.code), default=None)


def missing(folder: Path) -> dict[Language, str]:
    """The usual voice of each language that has none."""
    lacking = (each for each in all_languages().values() if not find(folder, each))
    return {language: USUAL[language.code] for language in lacking if language.code in USUAL}


def speaker(folder: Path, language: Language) -> Speaker:
    """The program that would speak it, if any."""
    if find(folder, language):
        return "piper"
    return "espeak-ng" if shutil.which("espeak-ng") else ""


def download(name: str, folder: Path, progress: Callable[[int, int], object]) -> None:
    """`progress` is told how many bytes have come, and of how many. Raises OSError."""
    locale, voice, quality = name.split("-")
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    shelf = f"{hub}/rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{voice}/{quality}"
    folder.mkdir(parents=True, exist_ok=True)
    _fetch(f"{shelf}/{name}.onnx.json", folder / f"{name}.onnx.json", lambda *_: None)
    _fetch(f"{shelf}/{name}.onnx", folder / f"{name}.onnx", progress)


def _fetch(url: str, path: Path, progress: Callable[[int, int], object]) -> None:
    """The file has its name only once it is whole."""
    from urllib.error import HTTPError  # These are slow to load, and `party` loads this module.
    from urllib.request import urlopen

    partial = path.with_name(f"{path.name}.part")
    try:
        with urlopen(url, timeout=30) as response, partial.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            while chunk := response.read(_CHUNK):
                file.write(chunk)
                progress(file.tell(), size)
            if file.tell() < size:
                raise OSError("the download was cut short")
        partial.replace(path)
    except HTTPError as refusal:
        refusal.close()
        raise
    finally:
        partial.unlink(missing_ok=True)
