"""Pages that wait for a change. Each costs a coroutine, which runs only when it has news.

A page gets server-sent events. Behind a proxy that holds those back, it gets long polls.
"""

import asyncio
import logging
import math
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from phonegame.core.feed import Feed, Snapshot
from phonegame.service.runtime import Runtime
from phonegame.store.changes import Listener
from phonegame.store.connection import AWAY
from phonegame.web.live import Following

KEEP_ALIVE = 15.0  # Proxies close a quiet connection after 30 s or more.
LONG_POLL = 25.0  # 144 requests an hour.
# Between two looks for chatter, so that a burst of answers is drawn once: so many times the last
# look's cost, within these seconds.
GAP_BY_COST, LEAST_GAP, LONGEST_GAP = 200, 0.05, 0.5
MOST_FOR_ONE_GUEST = 6  # Each waiting page beyond these ends that guest's oldest.
DRAWN_AT_ONCE = 100

_GZIP_WITH_4_KB_OF_HISTORY = 16 + 12
_OF_THE_BODY = {"content-type", "content-length", "etag", "x-now"}
_OF_A_STREAM = {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}

log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class _Page:
    """One waiting request. Its times are the loop's."""

    feed: Feed
    latest: Snapshot | None  # None: what it followed is gone.
    began: float
    longest: float
    told_at: float  # When it was last given news, or the time.
    news: asyncio.Future[None]
    topics: tuple[str, ...] = ()
    ended: bool = False
    quiet_until: float = 0.0  # Chatter does not have it drawn before then.
    due: float = math.inf  # When it is next to be drawn, if nothing is announced.
    timer: asyncio.Handle | None = None
    rings_at: float = math.inf  # It is not put back each time that `due` is.

    def tell(self) -> None:
        if not self.news.done():
            self.news.set_result(None)

    def end(self) -> None:
        self.ended = True
        self.tell()

    async def has_news(self) -> bool:
        """False once it has ended. It may be only that the connection needs a word."""
        await self.news
        self.news = self.news.get_loop().create_future()
        return not self.ended


class Push:
    """One process's waiting pages. Make it on the loop that will serve them."""

    def __init__(self, runtime: Runtime, loop: asyncio.AbstractEventLoop) -> None:
        self._runtime, self._loop = runtime, loop
        self._by_topic: dict[str, set[_Page]] = {}
        self._by_guest: defaultdict[str, dict[_Page, None]] = defaultdict(dict)  # Oldest first.
        self._closing = False
        self._stale: dict[_Page, None] = {}
        self._some_are_stale = asyncio.Event()
        self._drawing = loop.create_task(self._draw())
        self._listener = Listener(
            runtime.redis, runtime.heard, lambda said: loop.call_soon_threadsafe(self._hear, said)
        )

    def close(self) -> None:
        """End every wait; the pages will come back. Any thread may call it."""
        self._closing = True
        self._listener.stop()
        with suppress(RuntimeError):  # The loop may have ended already.
            self._loop.call_soon_threadsafe(self._end_all)

    def stream(self, request: Request, following: Following, headers: Mapping[str, str]) -> ASGIApp:
        """A frame mostly repeats the one before, so gzip sends little more than what changed."""
        headers, gzip = _without_body(headers) | _OF_A_STREAM, None
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            gzip = zlib.compressobj(wbits=_GZIP_WITH_4_KB_OF_HISTORY, memLevel=4)

        async def respond(_scope: Scope, _receive: Receive, send: Send) -> None:
            raw, shown = Headers(headers).raw, b""
            await send({"type": "http.response.start", "status": 200, "headers": raw})
            with self._waiting(request, following, math.inf) as page:
                while not shown or await page.has_news():
                    body = b"event: now\ndata: %.3f\n\n" % self._runtime.now()
                    if page.latest is None:
                        body += b"event: gone\ndata: \n\n"
                        page.end()
                    elif page.latest.body != shown:
                        body += b"event: frame\ndata: %b\n\n" % (shown := page.latest.body)
                    body = gzip.compress(body) + gzip.flush(zlib.Z_SYNC_FLUSH) if gzip else body
                    await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body", "body": gzip.flush() if gzip else b""})

        return respond

    async def long_poll(
        self, request: Request, following: Following, headers: Mapping[str, str]
    ) -> Response:
        """For a page that has the first snapshot already."""
        latest = await self.change(request, following)
        headers = _without_body(headers) | {"X-Now": f"{self._runtime.now():.3f}"}
        if latest is None:
            return Response(None, 404, headers)
        headers["ETag"] = f'"{latest.tag}"'
        if latest.body == following.first.body:
            return Response(None, 304, headers)
        return Response(latest.body, 200, headers, "application/json")

    async def change(self, request: Request, following: Following) -> Snapshot | None:
        """The feed's latest, once that has changed or a long poll's time is up."""
        with self._waiting(request, following, LONG_POLL) as page:
            while await page.has_news() and page.latest:
                if page.latest.body != following.first.body:
                    break
        return page.latest

    @contextmanager
    def _waiting(self, request: Request, following: Following, longest: float) -> Iterator[_Page]:
        now, guest = self._loop.time(), following.guest
        page = _Page(following.feed, following.first, now, longest, now, self._loop.create_future())
        own = self._by_guest[guest]
        if self._closing:
            page.end()
        own[page] = None
        for oldest in [*own][:-MOST_FOR_ONE_GUEST] if guest else ():
            oldest.end()
        hung_up = asyncio.ensure_future(request.receive())
        hung_up.add_done_callback(lambda _: page.end())
        self._listener.needed.set()
        try:
            self._keep_up(page, following.first, following.looked_at, 0.0)
            yield page
        finally:
            page.ended = True
            hung_up.cancel()
            if page.timer:
                page.timer.cancel()
            self._follow(page, ())
            del own[page]
            if not own:
                del self._by_guest[guest]
            if not self._by_guest:
                self._listener.needed.clear()

    def _end_all(self) -> None:
        for page in chain.from_iterable(self._by_guest.values()):
            page.end()

    def _hear(self, topics: list[str] | None) -> None:
        now = self._loop.time()
        for topic in self._by_topic if topics is None else topics:
            for page in self._by_topic.get(topic, ()):
                if page.latest and topic == page.latest.chatter and now < page.quiet_until:
                    self._draw_by(page, page.quiet_until)
                else:
                    self._draw_now(page)

    def _draw_now(self, page: _Page) -> None:
        self._stale[page] = None
        self._some_are_stale.set()

    def _draw_by(self, page: _Page, moment: float) -> None:
        page.due = min(page.due, moment)
        if page.due < page.rings_at:
            if page.timer:
                page.timer.cancel()
            page.rings_at = page.due
            page.timer = self._loop.call_at(page.due, self._ring, page)

    def _ring(self, page: _Page) -> None:
        rang_for, page.rings_at = page.rings_at, math.inf
        if rang_for < page.due:
            self._draw_by(page, page.due)
        elif page.latest and rang_for >= page.began + min(page.longest, page.latest.hold):
            page.end()
        else:
            self._draw_now(page)

    async def _draw(self) -> None:
        """Many pages in each visit to one thread, so that they share what the first works out."""
        thread = ThreadPoolExecutor(1)
        while await self._some_are_stale.wait():
            pages, looked_at = [*islice(self._stale, DRAWN_AT_ONCE)], time.monotonic()
            for page in pages:
                del self._stale[page]
                page.due, page.quiet_until = math.inf, self._loop.time() + LEAST_GAP
            if not self._stale:
                self._some_are_stale.clear()
            looks = await self._loop.run_in_executor(thread, _look_at, pages)
            for page, (snapshot, cost) in zip(pages, looks, strict=True):
                if isinstance(snapshot, Exception):
                    page.end()  # It asks again, and hears what is wrong.
                elif not page.ended:
                    self._take(page, snapshot, looked_at, cost)

    def _take(self, page: _Page, snapshot: Snapshot | None, looked_at: float, cost: float) -> None:
        before, page.latest, now = page.latest, snapshot, self._loop.time()
        same = before and snapshot and snapshot.body == before.body
        if not same or now + LEAST_GAP >= page.told_at + KEEP_ALIVE:
            page.told_at = now
            page.tell()
        if snapshot:
            self._keep_up(page, snapshot, looked_at, cost)

    def _keep_up(self, page: _Page, snapshot: Snapshot, looked_at: float, cost: float) -> None:
        """Have it drawn again whenever this snapshot may have ceased to be true."""
        if snapshot.topics != page.topics:
            self._follow(page, snapshot.topics)
            if any(self._runtime.heard.last(topic) >= looked_at for topic in snapshot.topics):
                self._draw_now(page)
        now, end = self._loop.time(), page.began + min(page.longest, snapshot.hold)
        page.quiet_until = now + min(max(LEAST_GAP, GAP_BY_COST * cost), LONGEST_GAP)
        stale = now + max(snapshot.fresh_for, LEAST_GAP)
        self._draw_by(page, min(page.told_at + KEEP_ALIVE, stale, end))

    def _follow(self, page: _Page, topics: tuple[str, ...]) -> None:
        for topic in topics:
            self._by_topic.setdefault(topic, set()).add(page)
        for topic in set(page.topics).difference(topics):
            self._by_topic[topic].discard(page)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        page.topics = topics


def _look_at(pages: Sequence[_Page]) -> list[tuple[Snapshot | Exception | None, float]]:
    """Each page's snapshot, and the processor time that it took."""
    looks: list[tuple[Snapshot | Exception | None, float]] = []
    for page in pages:
        began = time.thread_time()
        try:
            looks.append((page.feed(False), time.thread_time() - began))
        except Exception as error:
            if not isinstance(error, AWAY):
                log.exception("A page cannot be drawn.")
            looks.append((error, 0.0))
    return looks


def _without_body(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name.lower() not in _OF_THE_BODY}
