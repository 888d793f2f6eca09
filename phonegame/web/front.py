"""The asynchronous front. All waiting happens here, so Flask's threads see only whole requests."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, cast
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from phonegame.channels.browser.channel import identity
from phonegame.service.batches import table_of
from phonegame.service.runtime import Runtime
from phonegame.web import play, screen, visitors
from phonegame.web.flask_threads import FlaskThreads
from phonegame.web.live import FOLLOW, HOLD
from phonegame.web.push import Push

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
        middleware = WSGIMiddleware(cast(Any, app), workers=THREADS)
        self._flask = cast(ASGIApp, middleware)
        self._threads = FlaskThreads(app, runtime, middleware.executor)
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
            guest = identity(request.cookies.get(visitors.COOKIE, ""))
            return await self._threads.in_a_batch(scope, body, table_of(self._runtime, guest))
        streams = "text/event-stream" in request.headers.get("accept", "")
        if streams and scope["path"] == play.FRAME:
            response = await self._threads.with_others(scope, body)
        else:
            response = await self._threads.at_once(scope, body)
        if following := scope.get(HOLD):
            await self._push.change(request, following)
            return await self._threads.at_once(dict(request.scope), body)
        if following := scope.get(FOLLOW):
            if streams:
                return self._push.stream(request, following, response.headers)
            if response.status_code == 304 and "wait" in request.headers.get("prefer", ""):
                return await self._push.long_poll(request, following, response.headers)
        return GZipMiddleware(response) if scope["path"].startswith(screen.STATIC) else response

    def _refusal(self, status: int, why: str) -> Response:
        if time.monotonic() - self._complained >= _COMPLAINT_GAP:
            self._complained = time.monotonic()
            log.warning("Refused a request. %s Any more in the next minute go unlogged.", why)
        text = f"The request was refused. {why}\n"
        return PlainTextResponse(text, status, {"Connection": "close"})

    async def _pulse(self) -> None:
        """Shows that the loop turns, and that a thread is free."""
        while True:
            await self._threads.on_a_thread(time.monotonic)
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
