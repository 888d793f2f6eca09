"""Running Flask for the front: which thread each whole request gets, and when.

A request costs two or three times as much on a thread that has just woken as on one that is running
many in a row. So those that a whole room makes at once wait a moment for each other.
"""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Any, TypeVar, cast
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ
from starlette.responses import Response
from starlette.types import Scope
from werkzeug.test import run_wsgi_app

from phonegame.service.batches import Input, hand_in
from phonegame.service.runtime import Runtime
from phonegame.service.table_queues import TableQueue
from phonegame.web.live import INPUT, OUTCOME

T = TypeVar("T")
_Held = tuple[Scope, bytes, Future[Response]]

LONGEST_HOLD = 0.25  # Of `with_others`, which holds a request only if another has just run.


class FlaskThreads:
    """Each method gives Flask's whole answer. The scope then has whatever the view left in it."""

    def __init__(self, app: WSGIApplication, runtime: Runtime, pool: Executor) -> None:
        self._app, self._runtime, self._pool = app, runtime, pool
        self._first_thread, self._first_is_busy = ThreadPoolExecutor(1), False
        self._held = TableQueue[_Held]()
        self._held.rest_for = LONGEST_HOLD

    async def at_once(self, scope: Scope, body: bytes) -> Response:
        return await self.on_a_thread(partial(self._call, scope, body))

    async def with_others(self, scope: Scope, body: bytes) -> Response:
        """For a view that only reads."""
        answered: Future[Response] = Future()
        self._held.leave((scope, body, answered), self._call_each)
        return await asyncio.wrap_future(answered)

    async def in_a_batch(self, scope: Scope, body: bytes, table: str) -> Response:
        """For a view that only gives `live.committed` an input. It waits in that table's queue."""

        def run_the_view() -> Input[object] | None:
            # That thread may be in another request, of which this one must see nothing.
            responses.append(Context().run(self._call, scope, body))
            given: Input[object] | None = scope.pop(INPUT)
            return given

        responses, scope[INPUT] = list[Response](), None
        outcome = hand_in(self._runtime, run_the_view, table)
        with suppress(Exception):  # The view is given it next.
            if not await asyncio.wrap_future(outcome):
                return responses[0]
        return await self.at_once({**scope, OUTCOME: outcome}, body)

    async def on_a_thread(self, work: Callable[[], T]) -> T:
        """A pool goes round all its threads, and each is cold by then. So one is preferred."""
        loop = asyncio.get_running_loop()
        if self._first_is_busy:
            return await loop.run_in_executor(self._pool, work)
        self._first_is_busy = True
        try:
            return await loop.run_in_executor(self._first_thread, work)
        finally:
            self._first_is_busy = False

    def _call_each(self, held: list[_Held]) -> None:
        for scope, body, answered in held:
            if answered.set_running_or_notify_cancel():
                try:
                    answered.set_result(self._call(scope, body))
                except Exception as error:
                    answered.set_exception(error)

    def _call(self, scope: Scope, body: bytes) -> Response:
        """In one visit to a thread, where a2wsgi's middleware would make five."""
        environ: Any = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
        environ["wsgi.input_terminated"] = True
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        response = Response(b"".join(chunks), int(status[:3]))
        response.raw_headers = [
            (name.lower().encode(), text.encode("latin-1")) for name, text in headers
        ]
        return response
