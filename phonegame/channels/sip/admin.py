"""The SIP line's part of `phonegame setup` and `phonegame doctor`."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any

import click
from redis import RedisError

from phonegame.channels.admin import Console, Findings, wait_for
from phonegame.channels.sip import channel, voices
from phonegame.channels.sip.line import TO_START, Line
from phonegame.channels.sip.settings import NUMBER, SipSettings, read
from phonegame.channels.voice import Call, CallSink, Keyed
from phonegame.config import SettingError, Settings
from phonegame.core.call import Place
from phonegame.core.language import SOURCE, all_languages, language_for
from phonegame.core.line_status import LineStatus, Trial
from phonegame.present import phone_line
from phonegame.present.voice.verbs import Gather, HangUp, Verbs, say
from phonegame.store.connection import connect

WAIT_ATTENDED, WAIT_UNATTENDED = 90.0, 10.0  # For a test call to come.
RECENTLY = 15 * 60

Look = Callable[[], LineStatus | None]


def set_up(settings: Settings, console: Console) -> None:
    """Get the voices that are missing. Only that of the usual language has to come."""
    folder = Path(read(settings).voice_dir)
    if wanted := voices.missing(folder):
        names = " and ".join(wanted.values())
        console.say(f"To speak on calls, get {names} from Piper's hub, about 60 MB each.")
        console.say(f"Voices are kept in {folder}.")
        console.confirm()
    for language, name in wanted.items():
        try:
            _download(name, folder)
        except (OSError, HTTPException) as error:
            trouble = f"Could not get {name} ({error}), so espeak-ng speaks {language.facts.name}."
            if language is language_for(settings.language):
                raise SettingError(trouble) from None
            console.say(trouble)
    console.say("The SIP line has its voice.")


def _download(name: str, folder: Path) -> None:
    with ExitStack() as stack:
        bar: Any = None

        def show(so_far: int, size: int) -> None:
            nonlocal bar
            bar = bar or stack.enter_context(click.progressbar(length=size or 1, label=name))
            bar.update(so_far - bar.pos)

        voices.download(name, folder, show)


def check(settings: Settings, console: Console) -> Findings:
    sip = read(settings)
    yield from _voices(settings, Path(sip.voice_dir))
    if not sip.number:
        yield "check", f"{NUMBER} is not set, so no screen can tell guests what to dial."
    with _running_line(settings) as running:
        if running:
            yield from _line(sip, running, console)
            return
    with _trial_line(sip) as trial:
        yield from _line(sip, trial, console)


def _voices(settings: Settings, folder: Path) -> Findings:
    for language in all_languages().values():
        name, usual = language.facts.name, language is language_for(settings.language)
        match voices.speaker(folder, language):
            case "piper":
                yield "ok", f"Piper speaks {name} on the SIP line."
            case "espeak-ng":
                yield "note", f"espeak-ng speaks {name}: `phonegame setup` gets a clearer voice."
            case _:
                mend = "run `phonegame setup`, or install espeak-ng"
                yield "FAIL" if usual else "note", f"Nothing can speak {name} on calls: {mend}."


def _line(sip: SipSettings, look: Look, console: Console) -> Findings:
    english = language_for(SOURCE)
    wait_for(lambda: (status := look()) and status.registration != "starting", TO_START)
    if (status := look()) is None:
        raise SettingError("The SIP library does not start: install phonegame[sip] again.")
    yield phone_line.of_registration(status, sip.account.server, english)
    if status.registration != "registered":
        return

    def last_call(since: float) -> Trial | None:
        call = status.last_call if (status := look()) else None
        return call if call and (call.began >= since or not call.over) else None

    asked = time.time()
    earlier = phone_line.of_call(last_call(asked - RECENTLY), english)
    if earlier and (earlier.verdict == "ok" or not console.attended):
        yield earlier
        return
    seconds = WAIT_ATTENDED if console.attended else WAIT_UNATTENDED
    dial = f"Call {sip.number or 'the line'} now, and press a key when it speaks."
    console.say(f"      {dial} Waiting {seconds:.0f} s...")
    if wait_for(lambda: last_call(asked), seconds):
        wait_for(lambda: phone_line.of_call(last_call(asked), english), phone_line.KEY_PATIENCE + 5)
    if found := phone_line.of_call(last_call(asked), english):
        yield "ok" if found.verdict == "ok" else "FAIL", found.text
    else:
        untried = "No call came, so its audio and keys are untried. If you did call, have the "
        yield earlier or ("check", f"{untried}provider send the number's calls to this account.")


@contextmanager
def _running_line(settings: Settings) -> Iterator[Look | None]:
    """A second registration could take its calls away, so one that is running is only watched."""
    if not settings.redis_url:
        yield None
        return
    with connect(settings.redis_url) as redis:

        def look() -> LineStatus | None:
            with suppress(RedisError):
                return channel.status(redis)
            return None

        yield look if look() else None


@contextmanager
def _trial_line(sip: SipSettings) -> Iterator[Look]:
    line, over = Line(sip, _TestCalls(), began=lambda _: None), threading.Event()

    async def run() -> None:
        running = asyncio.create_task(line.run())
        await asyncio.to_thread(over.wait)
        await asyncio.to_thread(wait_for, lambda: not line.live, 5)  # Time to say goodbye.
        running.cancel()
        await asyncio.wait([running])

    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield lambda: line.status
    finally:
        over.set()
        thread.join()


class _TestCalls(CallSink):
    def respond(self, call: Call, place: Place, keyed: Keyed) -> Verbs:
        if keyed.digits:
            return Verbs(say(phone_line.PASSED, SOURCE), HangUp())
        return Verbs(say(phone_line.TEST, SOURCE), Gather(Place("ring"), wait=3))

    def page_id(self) -> str:
        return ""
