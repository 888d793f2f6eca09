"""Plays TwiML into one call, document after document, and hangs up when the verbs run out."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.conference import Conference
from phonegame.simulator.twilio.errors import WebhookError
from phonegame.simulator.twilio.gather import Gathering
from phonegame.simulator.twilio.webhooks import Document, Params, Webhooks

LONGEST_CALL = 4 * 3600
_APOLOGY = "Sorry, an application error has occurred. Goodbye."
# Twilio has no such cap, but a loop of documents that takes no time would stop a virtual clock.
_MOST_SILENT_DOCUMENTS = 100


@dataclass(frozen=True)
class Fetch:
    url: str
    params: Params = field(default_factory=dict)


class Interpreter:
    def __init__(
        self, account: Account, webhooks: Webhooks, rooms: dict[str, Conference], call: Call
    ) -> None:
        self.fallback = ""
        self._account = account
        self._webhooks = webhooks
        self._rooms = rooms
        self._call = call
        self._task: asyncio.Task[Any] | None = None
        self._dial_action: Fetch | None = None
        self._silent_documents = 0

    def start(self, source: Fetch) -> None:
        """Drop whatever is playing, and play this."""
        if self._task:
            self._task.cancel()
        self._dial_action = None
        self._call.interrupt()
        self._task = self._account.spawn(self._run(source), lasting=True)

    def stop(self) -> None:
        """The call is over. Twilio still requests the action of a <Dial> that was under way."""
        if self._task:
            self._task.cancel()
        if action := self._dial_action:
            self._webhooks.notify(action.url, {**self._call.params(), **action.params})

    async def _run(self, first: Fetch) -> None:
        call = self._call
        source: Fetch | None = first
        try:
            while source is not None and call.live:
                source = await self._play(await self._load(source))
        except WebhookError:
            call.answer()
            await self._wait(call.hear(_APOLOGY))
        except Exception:
            call.end("failed")
            raise
        call.end()

    async def _load(self, source: Fetch) -> Document:
        self._silent_documents += 1
        if self._silent_documents > _MOST_SILENT_DOCUMENTS:
            with self._webhooks.alerting(source.url):
                raise WebhookError(11215, "The TwiML redirects for ever, and plays nothing.")
        params = {**self._call.params(), **source.params}
        return await self._webhooks.fetch(source.url, params, self.fallback)

    async def _play(self, document: Document) -> Fetch | None:
        call = self._call
        with self._webhooks.alerting(document.url):
            for verb in document.verbs:
                if verb.tag not in ("Reject", "Redirect", "Pause"):
                    call.answer()
                if not call.live:
                    return None
                following = None
                match verb.tag:
                    case "Say" | "Play" | "Pause":
                        await self._prompt(verb)
                    case "Gather":
                        following = await self._gather(verb, document)
                    case "Dial":
                        following = await self._dial(verb, document)
                    case "Redirect":
                        following = Fetch(document.target(words(verb)))
                    case "Reject":
                        call.end("no-answer")
                    case "Hangup":
                        call.end()
                if following:
                    return following
        call.answer()
        return None

    async def _wait(self, seconds: float, unless: Callable[[], object] = bool) -> bool:
        """Let time pass on the call. Returns whether `unless` cut it short."""
        if seconds > 0:
            self._silent_documents = 0
        self._call.playing = True
        self._call.notify()
        return await self._call.until(unless, seconds)

    async def _prompt(self, verb: Element, unless: Callable[[], object] = bool) -> None:
        if verb.tag == "Pause":
            await self._wait(int(verb.get("length", 1)), unless)
        elif verb.tag == "Play":  # The sound is not fetched: its address is heard in its place.
            await self._wait(self._call.hear(f"({words(verb)})"), unless)
        else:
            if verb.get("voice") not in ("man", "woman"):
                self._account.totals.paid_characters += len(words(verb))
            await self._wait(self._call.hear(words(verb)), unless)

    async def _gather(self, verb: Element, document: Document) -> Fetch | None:
        call = self._call
        action = document.target(verb.get("action", ""))
        gathering = call.gathering = Gathering(verb)
        self._account.totals.speech_gathers += gathering.takes_speech
        for prompt in verb:
            if not gathering.begun:
                await self._prompt(prompt, unless=lambda: gathering.begun)
        gathering.prompted = True
        while not gathering.finished and await self._another_key(gathering):
            pass
        call.gathering = None
        if seconds := gathering.seconds_to_recognise():
            await self._wait(seconds)
        if (result := gathering.result()) or verb.get("actionOnEmptyResult") == "true":
            return Fetch(action, result or gathering.keyed())
        return None

    async def _another_key(self, gathering: Gathering) -> bool:
        had = gathering.digits
        return await self._wait(
            gathering.timeout, unless=lambda: gathering.finished or gathering.digits != had
        )

    async def _dial(self, verb: Element, document: Document) -> Fetch | None:
        call = self._call
        action = document.target(url) if (url := verb.get("action")) else None
        name = words(verb[0])
        room = self._rooms.get(name) or Conference(self._account, self._rooms, name)
        room.add(call, verb)
        params = {"DialCallStatus": "answered", "ConferenceSid": room.sid}
        self._dial_action = following = Fetch(action, params) if action else None
        await self._wait(int(verb.get("timeLimit", LONGEST_CALL)), lambda: not call.conference)
        self._dial_action = None
        call.interrupt()
        return following


def words(verb: Element) -> str:
    return (verb.text or "").strip()
