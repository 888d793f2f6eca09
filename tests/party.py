"""The whole product on a virtual clock and a real Redis, driven one text or key at a time."""

import asyncio
import re

from phonegame.simulator import guests
from testkit.rig import Rig

MOMENT = 0.05


class Party:
    def __init__(self, runner, redis, **options):
        self.run = runner.run
        self.rig = self.run(self._start(redis, options))
        self.standin, self.runtime = self.rig.standin, self.rig.runtime
        self.web = self.rig.app.test_client()
        self.guests, self.code = [], ""

    @staticmethod
    async def _start(redis, options):
        return await Rig(redis, **options).__aenter__()

    def close(self):
        self.run(self.rig.__aexit__())

    def wait(self, seconds=MOMENT):
        self.rig.nudge()
        self.run(asyncio.sleep(seconds))

    def until(self, condition, seconds=300):
        """Returns how long it took."""
        began = self.runtime.now()
        while not condition():
            assert self.runtime.now() - began < seconds, "It never happened."
            self.run(asyncio.sleep(0.25))
        return self.runtime.now() - began

    def guest(self, number=None):
        index = len(self.guests)
        self.guests.append(Guest(self, number or guests.number(index), guests.name(index)))
        return self.guests[-1]

    def call_in(self, **how):
        guest = self.guest()
        assert "Key your table's code" in guest.dial(**how)
        guest.name = re.search(r"You're in, (\w+)", guest.press(f"{self.code}#"))[1]
        return guest

    def lobby(self, game="TRIVIA", players=3, *setup):
        """Ann opens a table; Bo, Cy and so on join it. Everyone's texts are then marked read."""
        people = [self.guest() for _ in range(players)]
        people[0].text(f"NEW {game} {people[0].name}")
        self.code = self.rig.code_of(people[0].number)
        for guest in people[1:]:
            guest.text(f"{self.code} {guest.name}")
        for command in setup:
            people[0].text(command)
        for guest in people:
            guest.read()
        return people

    def game(self, game="TRIVIA", players=3, *setup):
        people = self.lobby(game, players, *setup)
        self.run(people[0].phone.text("GO"))
        self.wait()
        return people

    @property
    def table(self):
        return self.rig.table(self.code)

    @property
    def scores(self):
        return {seat.name: seat.score for seat in self.table.match.seats}

    @property
    def phase(self):
        return type(self.table.match.phase).__name__

    def next_phase(self):
        """Let the open Ask run out. Returns how long that took."""
        ask = self.table.asks
        return self.until(lambda: self.table.asks != ask or self.table.wait is None)


class Guest:
    def __init__(self, party, number, name):
        self.party, self.number, self.name = party, number, name
        self.phone = party.standin.phone(number)
        self._read = self._heard = 0

    def text(self, body, media=0):
        """Returns all that this phone is sent in the next moment."""
        self.read()
        assert self.party.run(self.phone.text(body, media)) == 200
        self.party.wait()
        return self.read()

    def read(self):
        texts = list(self.phone.inbox)[self._read :]
        self._read += len(texts)
        return "\n".join(text.body for text in texts if not text.automatic)

    @property
    def last(self):
        return self.phone.inbox[-1].body

    @property
    def options(self):
        """The labelled lines of the last text."""
        return dict(re.findall(r"^(\w{1,2})\) (.*)", self.last, re.MULTILINE))

    def dial(self, **how):
        self.call = self.party.run(self.phone.dial(**how))
        return self.listen()

    def listen(self):
        """All that is said until the call next waits for a key."""
        return self.party.run(self.call.listen())

    def hear(self, words, pages=30):
        """Stay on the line until `words` have been said. Returns all that was."""
        said = ""
        for _ in range(pages):
            if words in said:
                return said
            speech = self.party.run(self.call.next_speech())
            assert speech, f"The call ended after: {said}"
            said += f" {speech.text} {self.listen()}"
        raise AssertionError(f"Never heard {words!r} in: {said}")

    def press(self, keys):
        self.party.run(self.key(keys))
        return self.listen()

    async def key(self, keys):
        await self._do(self.call.press, keys)

    def say(self, words, confidence=0.9):
        self.party.run(self._do(self.call.say, words, confidence))
        self.party.wait(2)  # Twilio waits for the speaker to finish.
        return self.listen()

    def pick_up(self):
        self.call = self.phone.call
        self.party.run(self._do(self.call.answer))
        return self.listen()

    def hang_up(self):
        self.party.run(self._do(self.call.hang_up))

    async def _do(self, action, *args):
        assert action(*args) is not False, "The call was not listening."
        await asyncio.sleep(MOMENT)
