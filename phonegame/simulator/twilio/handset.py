"""A handset, as Twilio's network knows it: what it receives."""

import asyncio
from typing import Literal

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.records import ReceivedText


class Handset:
    def __init__(self, number: str, account: Account) -> None:
        self.number = number
        self.inbox: list[ReceivedText] = []
        self.call: Call | None = None  # The latest, live or not.
        self.on_ring: Literal["answer", "no answer"] = "answer"
        self.opted_out = False
        self._account = account
        self._unread = 0
        self._arrival = asyncio.Event()
        # Drawn once, so that raising the share of silent phones only ever adds to them.
        self._luck = account.random.random()

    @property
    def live_call(self) -> Call | None:
        return self.call if self.call and self.call.live else None

    @property
    def receipts(self) -> bool:
        """Whether its carrier reports delivery. Once set, it ignores the conditions."""
        return self._luck >= self._account.conditions.no_receipts

    @receipts.setter
    def receipts(self, given: bool) -> None:
        self._luck = 1 if given else -1

    async def next_text(self) -> ReceivedText:
        """The oldest text that this method has not yet returned, waiting for one if need be."""
        while not self._unread:
            self._arrival.clear()
            await self._arrival.wait()
        self._unread -= 1
        return self.inbox[-self._unread - 1]

    def receive(self, text: ReceivedText) -> None:
        self._account.remember(self.inbox, text)
        self._unread = min(self._unread + 1, len(self.inbox))
        self._arrival.set()
        self._account.emit("text_delivered", self.number, text.body, text.sid, text.segments)
