"""Read, decide, then write all or nothing, provided that what was read still stands.

The comparison is made by a script, which saves WATCH's round trips. A transaction reads its own
writes to strings and sets, so several inputs can share one.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from redis import Redis
from redis.client import Pipeline

from phonegame.store.scripts import Word, script

_COMMIT = script("commit")


class Member(NamedTuple):
    """A hash's field, or something that a set may hold: that reads as b"1", or as None."""

    command: Literal["HGET", "SISMEMBER"]
    key: str
    name: str | int


Slot = str | Member  # Whatever can be read and relied on. A plain key holds a string.


class Transaction:
    """What has been read and relied on, and the writes that wait for the commit."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read: dict[Slot, bytes | None] = {}
        self._relied_on: dict[Slot, bytes] = {}
        self._written: dict[Slot, bytes | None] = {}
        self._writes: list[tuple[Word, ...]] = []
        self._published: dict[str, dict[str, None]] = {}

    def fetch(self, *slots: Slot) -> None:
        """Read several in one round trip, ahead of need."""
        unread = [slot for slot in dict.fromkeys(slots) if slot not in self._read]
        keys = [slot for slot in unread if isinstance(slot, str)]
        members = [slot for slot in unread if not isinstance(slot, str)]
        if not unread:
            return
        replies: list[Any]
        if members:
            with self._redis.pipeline(transaction=False) as pipeline:
                for member in members:
                    pipeline.execute_command(*member)  # type: ignore[no-untyped-call]
                if keys:
                    pipeline.mget(keys)
                replies = pipeline.execute()
        else:
            replies = [self._redis.mget(keys)]
        if keys:
            self._read.update(zip(keys, replies.pop(), strict=True))
        for member, reply in zip(members, replies, strict=True):
            self._read[member] = b"1" if reply == 1 else reply or None

    def get(self, slot: Slot) -> bytes | None:
        """The commit fails if this value changes first."""
        value = self.glance(slot)
        if slot not in self._written:
            self._relied_on[slot] = value or b""
        return value

    def glance(self, slot: Slot) -> bytes | None:
        """A value that may change without harm."""
        if slot in self._written:
            return self._written[slot]
        if slot not in self._read:
            self.fetch(slot)
        return self._read[slot]

    def set(self, key: str, value: Word, seconds: float) -> None:
        self.write("SET", key, value, "EX", max(1, int(seconds)))

    def write(self, *command: Word) -> None:
        self._writes.append(command)
        match command:
            case "SET", str(key), value, *_:
                self._written[key] = value if isinstance(value, bytes) else str(value).encode()
            case "DEL", *keys:
                self._written |= dict.fromkeys(map(str, keys))
            case "SADD", str(key), str(name) | int(name):
                self._written[Member("SISMEMBER", key, name)] = b"1"

    def publish(self, channel: str, word: str) -> None:
        """Each channel is sent one message, which has its words with spaces between."""
        self._published.setdefault(channel, {})[word] = None

    @property
    def has_writes(self) -> bool:
        return bool(self._writes or self._published)

    def commit(self, also: Callable[[Pipeline], object] | None = None) -> bool:
        """`also` adds commands to the same MULTI. They run even if the commit is refused."""
        if not self.has_writes:
            return True
        if also is None:
            return bool(_COMMIT(self._redis, [], *self._arguments()))
        with self._redis.pipeline() as pipeline:
            pipeline.multi()  # Or RQ calls it, too late.
            _COMMIT(pipeline, [], *self._arguments())
            also(pipeline)
            return bool(pipeline.execute()[0])

    def _arguments(self) -> list[Word]:
        arguments: list[Word] = [len(self._relied_on)]
        for slot, value in self._relied_on.items():
            read = ("GET", slot) if isinstance(slot, str) else slot
            arguments += (len(read), *read, value)
        for command in self._writes:
            arguments += (len(command), *command)
        for channel, words in self._published.items():
            arguments += (3, "PUBLISH", channel, " ".join(words))
        return arguments
