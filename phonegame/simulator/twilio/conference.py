"""Conferences: who is in one, and who is heard."""

import math
from xml.etree.ElementTree import Element

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.errors import WebhookError

_MOST_CALLERS = 250


class Participant:
    def __init__(self, room: "Conference", call: Call, dial: Element, joined: float) -> None:
        self.room = room
        self.call = call
        self.name = room.name
        self.joined = joined
        self.leaves_on_star = dial.get("hangupOnStar") == "true"
        self.muted = dial[0].get("muted") == "true"

    def speak(self, words: str) -> bool:
        hearers = [] if self.muted else [each for each in self.room.present if each is not self]
        for hearer in hearers:
            hearer.call.hear(words)
        return bool(hearers)

    def leave(self) -> None:
        self.room.remove(self)


class Conference:
    """Calls that hear each other.

    It is in `rooms`, under its name, for as long as anyone is in it.
    """

    def __init__(self, account: Account, rooms: dict[str, "Conference"], name: str) -> None:
        self.sid = account.new_sid("CF")
        self.name = name
        self.present: list[Participant] = []
        self._account = account
        self._rooms = rooms
        rooms[name] = self

    def add(self, call: Call, dial: Element) -> None:
        if len(self.present) >= _MOST_CALLERS:
            raise WebhookError(16025, f"The conference is full, at {_MOST_CALLERS}.")
        call.conference = joiner = Participant(self, call, dial, self._account.now())
        self.present.append(joiner)
        self._changed(call, "join")

    def remove(self, participant: Participant) -> None:
        self.present.remove(participant)
        participant.call.conference = None
        minutes = math.ceil((self._account.now() - participant.joined) / 60)
        self._account.totals.conference_minutes += max(1, minutes)
        if not self.present:
            del self._rooms[self.name]
        self._changed(participant.call, "leave")

    def _changed(self, call: Call, change: str) -> None:
        self._account.emit("conference", call.number, change, call.sid)
        call.notify()
