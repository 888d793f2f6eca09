"""The asynchronous front. All waiting happens here, so Flask's threads see only whole requests."""

import asyncio
import io
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any, TypeVar, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from werkzeug.test import run_wsgi_app

from phonegame.channels.browser.channel import identity
from phonegame.service.batches import Input, hand_in, table_of
from phonegame.service.runtime import Runtime
from phonegame.web import play, screen, visitors
from phonegame.web.live import FOLLOW, HOLD, INPUT, OUTCOME
from phonegame.web.push import Push

T = TypeVar("T")

LARGEST_BODY, BODY_SECONDS = 64 * 1024, 5.0
LARGEST_UPLOAD = 32 * 1024 * 1024
THREADS = 128  # Each text that waits in a table's queue holds one.
_PULSE = 0.5
_BINDING = 0.05  # granian opens its socket after it has called us, and does not say when.
_COMPLAINT_GAP = 60.0

log = logging.getLogger(__name__)


class Front:
    """An ASGI application.

    A request that `is_upload` vouches for may be large and slow, and its view reads it as it comes.
    """

    def __init__(
        self,
        app: WSGIApplication,
        runtime: Runtime,
        is_upload: Callable[[Request], bool] = lambda _: False,
    ) -> None:
        self._threads = WSGIMiddleware(cast(Any, app), workers=THREADS)
        self._first_thread, self._first_is_busy = ThreadPoolExecutor(1), False
        self._app = app
        self._flask = cast(ASGIApp, self._threads)
        self._runtime, self._is_upload = runtime, is_upload
        self._pulsed, self._complained = time.monotonic(), -_COMPLAINT_GAP
        self._push: Push | None = None
        self.on_listening: Callable[[], object] = lambda: None

    def stuck_for(self) -> float:
        """How long some answer could not have been taken. Any thread may ask."""
        return max(self._runtime.queues.longest_wait(), time.monotonic() - self._pulsed - _PULSE)

    def close(self) -> None:
        """End every wait, or the server could not stop. Any thread may call it."""
        if self._push:
            self._push.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            loop = asyncio.get_running_loop()
            self._push = Push(self._runtime, loop)
            pulse = loop.create_task(self._pulse())
            loop.call_later(_BINDING, self.on_listening)
            await self._flask(scope, receive, send)
            pulse.cancel()
            return
        # In WSGI such a header could pass for another, which a proxy had vouched for.
        scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
        request = Request(scope, receive)
        respond = self._flask if self._is_upload(request) else await self._response(request)

        async def next_message() -> Message:  # a2wsgi needs a coroutine, which granian's is not.
            return await receive()

        await respond(scope, next_message, send)

    async def _response(self, request: Request) -> ASGIApp:
        try:
            body = await _whole_body(request)
        except TimeoutError:
            return self._refusal(408, "Its body did not come in time.")
        except OverflowError:
            return self._refusal(413, "Its body is too large.")
        except ClientDisconnect:
            return self._refusal(400, "Its body was cut short.")
        assert self._push is not None
        scope = dict(request.scope)
        if play.can_be_queued(scope["path"], body):
            return await self._queued(scope, body, request.cookies.get(visitors.COOKIE, ""))
        response = await self._from_flask(scope, body)
        if following := scope.get(HOLD):
            await self._push.change(request, following)
            return await self._from_flask(dict(request.scope), body)
        if following := scope.get(FOLLOW):
            if "text/event-stream" in request.headers.get("accept", ""):
                return self._push.stream(request, following, response.headers)
            if response.status_code == 304 and "wait" in request.headers.get("prefer", ""):
                return await self._push.long_poll(request, following, response.headers)
        return GZipMiddleware(response) if scope["path"].startswith(screen.STATIC) else response

    async def _from_flask(self, scope: Scope, body: bytes) -> Response:
        return await self._on_a_thread(partial(self._call_flask, scope, body))

    async def _queued(self, scope: Scope, body: bytes, cookie: str) -> Response:
        """A room's requests wait in their table's queue with no thread, and then share one."""

        def run_its_view() -> Input[object] | None:
            # That thread may be in another request, of which this one must see nothing.
            responses.append(Context().run(self._call_flask, scope, body))
            return cast("Input[object] | None", scope.pop(INPUT))

        responses, scope[INPUT] = list[Response](), None
        outcome = hand_in(self._runtime, run_its_view, table_of(self._runtime, identity(cookie)))
        with suppress(Exception):
            if not await asyncio.wrap_future(outcome):
                return responses[0]
        return await self._from_flask({**scope, OUTCOME: outcome}, body)

    def _call_flask(self, scope: Scope, body: bytes) -> Response:
        """Its whole answer, in one visit to a thread. The middleware would make five."""
        environ: Any = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
        environ["wsgi.input_terminated"] = True
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        response = Response(b"".join(chunks), int(status[:3]))
        response.raw_headers = [
            (name.lower().encode(), text.encode("latin-1")) for name, text in headers
        ]
        return response

    async def _on_a_thread(self, work: Callable[[], T]) -> T:
        """A pool goes round all its threads, and each is cold by then. So one is preferred."""
        loop = asyncio.get_running_loop()
        if self._first_is_busy:
            return await loop.run_in_executor(self._threads.executor, work)
        self._first_is_busy = True
        try:
            return await loop.run_in_executor(self._first_thread, work)
        finally:
            self._first_is_busy = False

    def _refusal(self, status: int, why: str) -> Response:
        if time.monotonic() - self._complained >= _COMPLAINT_GAP:
            self._complained = time.monotonic()
            log.warning("Refused a request. %s Any more in the next minute go unlogged.", why)
        text = f"The request was refused. {why}\n"
        return PlainTextResponse(text, status, {"Connection": "close"})

    async def _pulse(self) -> None:
        """Shows that the loop turns, and that a thread is free."""
        while True:
            await self._on_a_thread(time.monotonic)
            self._pulsed = time.monotonic()
            await asyncio.sleep(_PULSE)


async def _whole_body(request: Request) -> bytes:
    length, body = int(request.headers.get("content-length") or 0), b""
    if length > LARGEST_BODY:
        raise OverflowError
    async with asyncio.timeout(BODY_SECONDS):
        while (message := await request.receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > LARGEST_BODY:
                raise OverflowError
            if not message.get("more_body"):
                break
    if len(body) < length or message["type"] != "http.request":
        raise ClientDisconnect
    return body
