"""Two ways for the twilio SDK to reach the stand-in: over loopback, or with no socket at all."""

import base64
import logging
from collections.abc import Mapping
from urllib.parse import parse_qs, urlsplit

import msgspec
from aiohttp import web
from twilio.http import AsyncHttpClient
from twilio.http.response import Response

from phonegame.simulator.twilio.rest import Auth
from phonegame.simulator.twilio.standin import StandIn


async def serve(standin: StandIn, port: int = 0, app: web.Application | None = None) -> str:
    """Serve the REST API, beside `app`'s own routes, until the stand-in closes. Returns its URL."""

    async def handle(request: web.Request) -> web.Response:
        encoded = await request.text() or request.rel_url.raw_query_string
        form = parse_qs(encoded, keep_blank_values=True)
        auth = _basic(request.headers.get("Authorization", ""))
        status, body = await standin.request(request.method, request.path, form, auth)
        json = msgspec.json.encode(body)
        return web.Response(status=status, body=json, content_type="application/json")

    app = web.Application() if app is None else app
    for version in standin.rest_class.versions:
        app.router.add_route("*", f"/{version}/{{path:.*}}", handle)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    standin.cleanups.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
    return f"http://127.0.0.1:{runner.addresses[0][1]}"


def _basic(header: str) -> Auth:
    scheme, _, encoded = header.partition(" ")
    try:
        user, _, password = base64.b64decode(encoded).decode().partition(":")
    except ValueError:
        return None
    return (user, password) if scheme.lower() == "basic" else None


class InProcessClient(AsyncHttpClient):  # type: ignore[misc]
    """Carries the SDK's requests to the stand-in with no socket.

    The `http_client` of a `twilio.rest.Client`. It ignores the host in each URL.
    """

    def __init__(self, standin: StandIn) -> None:
        super().__init__(logging.getLogger(__name__), is_async=True)
        self._standin = standin

    async def request(
        self,
        method: str,
        uri: str,
        params: Mapping[str, object] | None = None,
        data: Mapping[str, object] | None = None,
        auth: Auth = None,
        **_: object,
    ) -> Response:
        status, body = await self._standin.request(method, urlsplit(uri).path, data or params, auth)
        json = msgspec.json.encode(body).decode()
        return Response(status, json, {"Content-Type": "application/json"})

    async def close(self) -> None:
        """There is nothing to close, but the SDK's own async client has this method."""
