"""Two ways to carry a webhook to the product."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

import aiohttp
from werkzeug.test import EnvironBuilder, run_wsgi_app
from yarl import URL


@dataclass(slots=True)
class Reply:
    status: int
    content_type: str = ""
    body: bytes = b""


class Poster(Protocol):
    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        """POST `body`, or GET if it is None. Raises ConnectionError if no reply can come."""

    async def close(self) -> None: ...


class WsgiPoster:
    """Calls a WSGI app in this process, which takes no time on a virtual clock."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        parts = urlsplit(url)
        environ = EnvironBuilder(
            path=parts.path,
            base_url=f"{parts.scheme}://{parts.netloc}",
            query_string=parts.query,
            method="GET" if body is None else "POST",
            headers=list(headers.items()),
            data=body,
            environ_base={"REMOTE_ADDR": "127.0.0.1"},
        ).get_environ()
        chunks, status, got = run_wsgi_app(self._app, environ, buffered=True)
        return Reply(int(status[:3]), got.get("Content-Type", ""), b"".join(chunks))

    async def close(self) -> None:
        pass


class HttpPoster:
    """Real HTTP to `origin`, whatever a URL's own, as a proxy in front of the product would."""

    connections = 100

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._session: aiohttp.ClientSession | None = None

    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        return await self._request(self._origin, url, body, headers)

    async def _request(
        self, origin: str, url: str, body: bytes | None, headers: Mapping[str, str]
    ) -> Reply:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=self.connections),
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(),  # Each webhook has its own.
            )
        if self._session.closed:
            raise ConnectionError("The poster is closed.")
        method = "GET" if body is None else "POST"
        target = URL(origin + URL(url, encoded=True).raw_path_qs, encoded=True)
        try:
            async with self._session.request(
                method, target, data=body, headers=headers, allow_redirects=False
            ) as got:
                return Reply(got.status, got.headers.get("Content-Type", ""), await got.read())
        except aiohttp.ClientConnectorError:
            raise ConnectionRefusedError("The connection was refused.") from None
        except aiohttp.ClientError as error:
            raise ConnectionError(f"The connection broke: {error!r}") from error

    async def close(self) -> None:
        if self._session:
            await self._session.close()
