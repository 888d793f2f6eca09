"""Word that something has changed, for the pages that show it.

An announcement names a topic and may be lost: whoever hears it reads the state afresh. All of a
commit's topics go as one message, to every process that has a page waiting.
"""

import math
import threading
import time
from collections.abc import Callable, Collection

from redis import Redis, RedisError

from phonegame.store.transaction import Transaction

CHANNEL = "pg:changed"
TOPICS_KEPT = 20_000
_TURN, _RETRY = 0.25, 0.5


def announce(tx: Transaction, topic: str) -> None:
    """A table's topic is its code."""
    tx.publish(CHANNEL, topic)


def headlines(code: str) -> str:
    """The topic for what concerns everyone at a table, as each join and answer does not."""
    return f"{code}:all"


def messages(guest: str) -> str:
    """The topic for a guest's plain page. That for their controller's news is `guest` itself."""
    return f"{guest}:inbox"


def seat(guest: str) -> str:
    """The topic for where a guest sits, and their own part of that table."""
    return f"{guest}:seat"


def topics(code: str) -> tuple[str, str]:
    """For a page that shows all that happens at a table."""
    return code, headlines(code)


class Heard:
    """When each topic may last have changed, by the monotonic clock."""

    def __init__(self) -> None:
        self.forget(math.inf)

    def last(self, topic: str) -> float:
        times, any_other = self._known
        return times.get(topic, any_other)

    def note(self, topics: Collection[str]) -> None:
        if len(self._known[0]) > TOPICS_KEPT:
            self.forget(time.monotonic())
        self._known[0].update(dict.fromkeys(topics, time.monotonic()))

    def forget(self, moment: float) -> None:
        """Anything may have changed until then."""
        self._known = dict[str, float](), moment


class Listener:
    """A thread that keeps `heard` up to date while it is `needed`, and passes each message on.

    It passes on None as it begins to listen, since anything may have changed just before.
    """

    def __init__(
        self, redis: Redis, heard: Heard, pass_on: Callable[[list[str] | None], object]
    ) -> None:
        self._redis, self._heard, self._pass_on = redis, heard, pass_on
        self.needed = threading.Event()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped = True
        while self._thread.is_alive():
            self.needed.set()
            self._thread.join(_TURN)

    def _run(self) -> None:
        while self.needed.wait() and not self._stopped:
            try:
                self._listen()
            except (RedisError, OSError):
                time.sleep(_RETRY)

    def _listen(self) -> None:
        with self._redis.pubsub() as pubsub:
            pubsub.subscribe(CHANNEL)
            try:
                while self.needed.is_set() and not self._stopped:
                    match pubsub.get_message(timeout=_TURN):
                        case {"type": "subscribe"}:
                            self._heard.forget(time.monotonic())
                            self._pass_on(None)
                        case {"type": "message", "data": bytes(data)}:
                            self._heard.note(announced := data.decode().split())
                            self._pass_on(announced)
            finally:
                self._heard.forget(math.inf)
