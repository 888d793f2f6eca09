"""Finds what is new in the phone's inbox, which has no cursor and is sorted by unreliable stamps.

We keep a keyed digest of each text that has been dealt with. It tells nothing of the text or its
sender, and keeps a stranger's old words from becoming a move once they have joined a table.
"""

import hmac
import logging
from collections import Counter
from collections.abc import Callable

from redis import RedisError

from phonegame.channels.base import Incoming, Resources, Sink
from phonegame.channels.sms.numbers import international
from phonegame.channels.smsgate.api import Api, Received
from phonegame.core import commands as c
from phonegame.parse import text
from phonegame.store import keys

FIRST_PAGE, PAGE = 20, 500
OVERLAP = 50  # Between pages, since texts of the same second may change places.
LOOK_BACK = 2 * keys.DAY  # A carrier may hold a text for hours, or stamp it in the wrong zone.
SWEEP_EVERY = 30.0
TRIES = 3
LONGEST_COMMAND = 120

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, api: Api, resources: Resources, number: str) -> None:
        self._api, self._number = api, number
        self._redis, self._now = resources.redis, resources.now
        prefix = f"{keys.PRIVATE}:smsgate:{keys.digest(number)}"
        self._seen = f"{prefix}:seen"  # Sorted set: digests, by stamp.
        self._read_at = f"{prefix}:read"  # When the inbox was last read whole. Kept for ever.
        self._began = self._now()
        self._total, self._swept = -1, 0.0
        self._failures: Counter[str] = Counter()

    async def collect(self, sim: int | None) -> Callable[[Sink], None]:
        """Fetch the new texts. Returns the step that hands over this SIM's, earliest first."""
        now, stored = self._now(), self._redis.get(self._read_at)
        since = min(now, float(stored or now)) - LOOK_BACK
        rows, total = await self._api.inbox(since, FIRST_PAGE)
        new = self._unseen(rows)
        # A text with an old stamp sorts past the first page, and shows only in the total.
        surprised = total != self._total + len(new) or len(new) == FIRST_PAGE
        sweep = surprised or stored is None or now - self._swept > SWEEP_EVERY
        if sweep and len(rows) >= FIRST_PAGE:
            new |= await self._sweep(since)

        def hand_over(sink: Sink) -> None:
            for mark, row in _in_order(new, now):
                # At the very first reading, all that came before we began is the owner's.
                old = stored is None and not self._began <= row.stamp(0) <= self._now() + 1
                if old or not row.is_for(sim) or self._hand_over(sink, mark, row):
                    self._redis.zadd(self._seen, {mark: row.stamp(now)})
            self._total = -1 if self._failures else total  # So that the next poll sweeps for them.
            if sweep:
                self._swept = now
                self._redis.set(self._read_at, now)
                self._redis.zremrangebyscore(self._seen, "-inf", since - keys.DAY)

        return hand_over

    async def _sweep(self, since: float) -> dict[str, Received]:
        new: dict[str, Received] = {}
        offset = 0
        while True:
            rows, _ = await self._api.inbox(since, PAGE, offset)
            new |= self._unseen(rows)
            if len(rows) < PAGE:
                return new
            offset += PAGE - OVERLAP

    def _unseen(self, rows: list[Received]) -> dict[str, Received]:
        marked = {self._mark(row): row for row in rows}
        with self._redis.pipeline(transaction=False) as pipeline:
            for mark in marked:
                pipeline.zscore(self._seen, mark)
            scores = pipeline.execute()
        return {mark: marked[mark] for mark, at in zip(marked, scores, strict=True) if at is None}

    def _mark(self, row: Received) -> str:
        """The app's id is only 32 bits, so the sender is part of the mark."""
        named = f"{row.id} {row.sender}".encode()
        return hmac.digest(self._number.encode(), named, "sha256")[:12].hex()

    def _hand_over(self, sink: Sink, mark: str, row: Received) -> bool:
        """Whether we are done with this text. One that fails holds up no other."""
        try:
            if phone := international(row.sender, self._number):
                sink.text(Incoming(f"smsgate{mark}", phone, row.content_preview))
        except RedisError:
            raise
        except Exception:
            self._failures[mark] += 1
            if self._failures[mark] < TRIES:
                return False
            log.exception("A text cannot be acted on, and is dropped.")
        del self._failures[mark]
        return True


def _in_order(rows: dict[str, Received], now: float) -> list[tuple[str, Received]]:
    """Stamps are whole seconds, within which the app keeps no order. So the likeliest is taken:

    people sit down before they do anything else, and start or leave after it.
    """
    sharing = Counter(row.created_at for row in rows.values())

    def place(row: Received) -> tuple[float, int]:
        tied = sharing[row.created_at] > 1
        command = text.read(row.content_preview[:LONGEST_COMMAND]) if tied else None
        first, last = isinstance(command, c.New | c.Join), isinstance(command, c.Go | c.Leave)
        return row.stamp(now), last - first

    rising = list(rows.items())[::-1]
    return sorted(rising, key=lambda each: place(each[1]))
