"""One call, as the caller has it: what they hear, and what their keys and words reach.

Input and interruptions take effect before they return, so nothing lands in a Gather that is over.
"""

import asyncio
import math
from collections.abc import Callable
from typing import Protocol

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.gather import Gathering
from phonegame.simulator.twilio.records import SPOKEN_PER_SECOND, Speech

_KEYS = frozenset("0123456789*#")


class InConference(Protocol):
    """A call's place in a conference."""

    name: str
    muted: bool
    leaves_on_star: bool

    def speak(self, words: str) -> bool: ...

    def leave(self) -> None: ...


class Call:
    def __init__(
        self,
        account: Account,
        number: str,
        caller_id: str | None,
        on_status: Callable[["Call"], None],
    ) -> None:
        """`caller_id` is None for a call that Twilio places."""
        self.sid = account.new_sid("CA")
        self.number = number
        self.outbound = caller_id is None
        self.direction = "outbound-api" if self.outbound else "inbound"
        self.from_ = account.number if caller_id is None else caller_id
        self.to = number if self.outbound else account.number
        self.status = "queued" if self.outbound else "ringing"
        self.created = account.now()
        self.answered: float | None = None
        self.ended: float | None = None
        self.heard: list[Speech] = []
        self.gathering: Gathering | None = None
        self.conference: InConference | None = None
        self.playing = False  # Its first TwiML has begun.
        self._account = account
        self._on_status = on_status
        self._speech: Speech | None = None
        self._unread = 0
        self._changed = asyncio.Event()

    @property
    def live(self) -> bool:
        """Ringing or in progress."""
        return self.ended is None

    @property
    def duration(self) -> int:
        """Whole seconds from answer to end, as billed."""
        if self.answered is None or self.ended is None:
            return 0
        return max(1, math.ceil(round(self.ended - self.answered, 3)))

    def press(self, keys: str) -> bool:
        """Returns whether anything was listening. As on Twilio, other keys are lost."""
        if not _KEYS.issuperset(keys):
            raise ValueError(f"A keypad has only 0-9, * and #, not {keys!r}.")
        if self.live:
            self._account.emit("keys", self.number, keys, self.sid)
        taken = False
        for key in keys:
            if self.gathering:
                self.gathering.press(key)
                taken = self._took_input(self.gathering)
            elif self.conference and self.conference.leaves_on_star and key == "*":
                self.conference.leave()
                taken = True
        return taken

    def say(self, words: str, confidence: float | None = 0.9) -> bool:
        """Returns whether anything was listening: a Gather for speech, or a conference."""
        if self.live:
            self._account.emit("said", self.number, words, self.sid)
        if self.gathering and self.gathering.say(words, confidence):
            return self._took_input(self.gathering)
        return self.conference.speak(words) if self.conference else False

    def answer(self) -> None:
        if self.status == "ringing":
            self.answered = self._account.now()
            self.become("in-progress")
            self._account.emit("call_started", self.number, self.direction, self.sid)

    def hang_up(self) -> None:
        self.end("busy" if self.outbound else "canceled")

    async def next_speech(self) -> Speech | None:
        """The oldest unread speech, as soon as it starts; None once the call is over."""
        await self.until(lambda: self._unread or not self.live)
        return self._read() if self._unread else None

    async def listen(self) -> str:
        """Wait until it is the caller's turn, or the call is over. Returns the unread speech."""
        await self.until(
            lambda: not self.live or self.conference or (self.gathering and self.gathering.prompted)
        )
        return " ".join(self._read().audible for _ in range(self._unread))

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for a condition on this call. Returns whether it came in time."""
        try:
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._changed.wait()
        except TimeoutError:
            return bool(condition())
        return True

    # The rest is Twilio's side of the call.

    def params(self) -> dict[str, str]:
        return {
            "CallSid": self.sid,
            "CallStatus": self.status,
            "Direction": self.direction,
            "From": self.from_,
            "To": self.to,
        }

    def notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    def become(self, status: str) -> None:
        self.status = status
        self._on_status(self)
        self.notify()

    def hear(self, text: str) -> float:
        """Start some speech. Returns the seconds that it will take."""
        now, seconds = self._account.now(), len(text) / SPOKEN_PER_SECOND
        self._speech = Speech(text, now, now + seconds)
        self._account.remember(self.heard, self._speech)
        self._unread = min(self._unread + 1, len(self.heard))
        self._account.emit("speech", self.number, text, self.sid)
        self.notify()
        return seconds

    def interrupt(self) -> None:
        self.gathering = None
        self._cut_speech()
        if self.conference:
            self.conference.leave()

    def end(self, if_unanswered: str = "canceled") -> None:
        if not self.live:
            return
        self.ended = self._account.now()
        self.become(if_unanswered if self.answered is None else "completed")
        self.interrupt()
        self._account.emit("call_ended", self.number, self.status, self.sid)

    def _read(self) -> Speech:
        self._unread -= 1
        return self.heard[-self._unread - 1]

    def _took_input(self, gathering: Gathering) -> bool:
        if gathering.finished:
            self.gathering = None
        self._cut_speech()
        self.notify()
        return True

    def _cut_speech(self) -> None:
        speech, self._speech = self._speech, None
        now = self._account.now()
        # Within half a character of the end, it was all heard; timers are not more exact than that.
        if speech and speech.ends - now > 0.5 / SPOKEN_PER_SECOND:
            speech.ends, speech.cut_off = now, True
            self._account.emit("speech_cut", self.number, speech.audible, self.sid)
