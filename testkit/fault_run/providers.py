"""The fault run's providers, each with a witness that notes every text that it is handed.

Twilio and SMSGate are our stand-ins. Kannel is the real one, with our SMPP peer behind it and a
proxy on each side. The one that takes its callbacks shares them among the web processes.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web

from phonegame.channels.kannel import settings as kannel
from phonegame.channels.sms.gateway import Response
from phonegame.channels.smsgate import settings as smsgate
from phonegame.ops.supervisor import free_port
from testkit.fault_run.record import Key, Record, Request
from testkit.kannel import boxes
from testkit.smsgate.phone import GatewayPhone
from testkit.smsgate.server import LocalServer
from testkit.twilio import Event, HttpPoster, Reply, StandIn

KANNELS_TRIES = 4  # At a callback, as `boxes` configures it.
UNTHROTTLED = 100_000

Handler = Callable[[web.Request], Awaitable[web.Response]]

_request: ContextVar[Request] = ContextVar("request")


class Arrivals(list[str]):
    """What one guest has been sent. `next` gives each in turn, waiting for it if need be."""

    def __init__(self) -> None:
        self._unread: asyncio.Queue[str] = asyncio.Queue()

    def append(self, body: str) -> None:
        super().append(body)
        self._unread.put_nowait(body)

    async def next(self) -> str:
        return await self._unread.get()


class Providers:
    """`env` is phonegame's settings for them, and `arrived` each guest's texts."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.arrived: dict[str, Arrivals] = defaultdict(Arrivals)
        self.env: dict[str, str] = {}
        self.kannel: KannelWitness | None = None
        self.webs = HttpPoster()

    async def open(self, stack: AsyncExitStack, folder: Path) -> None:
        self.gateway = GatewayWitness(self)
        address = await _serve(stack, self.gateway.application())
        self.env = {
            smsgate.URL: f"http://sms:stand-in@{address}",
            smsgate.NUMBER: self.gateway.phone.number,
            "PHONEGAME_SMSGATE_SEGMENTS_PER_MINUTE": str(UNTHROTTLED),
            "PHONEGAME_BROWSER": "on",
        }
        if boxes.installed():
            self.kannel = KannelWitness(self)
            self.env |= await self.kannel.open(stack, folder)

    def reach(self, stack: AsyncExitStack, origins: list[str]) -> None:
        """Where browsers and Kannel find the web processes."""
        self.webs = HttpPoster(*origins, connections=0)
        stack.push_async_callback(self.webs.close)

    def note(self, channel: str, phone: str, body: str) -> Request:
        self.record.requests.append(Request(channel, phone, body, time.time()))
        return self.record.requests[-1]


class RecordingTwilio(StandIn):
    def __init__(self, providers: Providers, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._providers = providers
        self.last_sid: dict[str, str] = {}  # Of the latest text from each phone.
        self.listeners.append(self._note)

    async def request(
        self, method: str, path: str, form: Mapping[str, Any] | None = None, auth: Any = None
    ) -> tuple[int, Any]:
        if not form or "Body" not in form:
            return await super().request(method, path, form, auth)
        noted = self._providers.note("twilio", form["To"][0], form["Body"][0])
        _request.set(noted)
        noted.status, reply = await super().request(method, path, form, auth)
        noted.ended = time.time()
        return noted.status, reply

    def _note(self, event: Event) -> None:
        if event.kind == "text_accepted":
            _request.get().accepted = True
        elif event.kind in ("text_delivered", "speech"):
            self._providers.arrived[event.phone].append(event.text)
        elif event.kind == "text_in":
            self.last_sid[event.phone] = event.sid


class RecordingPoster(HttpPoster):
    """Carries Twilio's webhooks, and notes each one that answered a question by key."""

    def __init__(self, record: Record, *origins: str) -> None:
        super().__init__(*origins)
        self._record = record

    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        reply = await super().__call__(url, body, headers)
        if "/voice/table" in url and reply.status == 200:
            place, form = (
                dict(parse_qsl(urlsplit(url).query)),
                dict(parse_qsl((body or b"").decode())),
            )
            if place.get("step") == "play" and "ask" in place and form.get("Digits", "").isdigit():
                key = Key(form["From"], int(place["ask"]), form["Digits"], reply.body.decode())
                self._record.keys.append(key)
        return reply


class GatewayWitness(LocalServer):
    def __init__(self, providers: Providers) -> None:
        phone = GatewayPhone("+12025550099", time.time)
        phone.order, phone.limit, phone.delivery_seconds = "FIFO", UNTHROTTLED, 0.1
        phone.arrived = providers.arrived  # type: ignore[assignment]
        super().__init__(phone)
        self._providers = providers

    async def request(
        self, method: str, path: str, query: Mapping[str, str] | None = None, json: Any = None
    ) -> Response:
        response = await super().request(method, path, query, json)
        if method == "POST":
            text = self.phone.submitted[json["id"]]
            noted = self._providers.note("smsgate", text.to, text.text)
            noted.ended, noted.status = noted.began, response.status
            noted.accepted = response.status == 202
        return response


class KannelWitness:
    def __init__(self, providers: Providers) -> None:
        self._providers = providers
        self._fates: dict[tuple[str, str], asyncio.Future[tuple[str, bool]]] = {}
        self._tries: Counter[str] = Counter()

    async def open(self, stack: AsyncExitStack, folder: Path) -> dict[str, str]:
        public = await _serve(stack, _application(self._call_back))
        self._boxes = await stack.enter_async_context(boxes.running(folder, f"http://{public}"))
        self._boxes.peer.arrived = self._providers.arrived
        self._smsbox = HttpPoster(f"http://127.0.0.1:{self._boxes.sendsms_port}")
        stack.push_async_callback(self._smsbox.close)
        sendsms = await _serve(stack, _application(self._send))
        env: dict[str, str] = self._boxes.env
        return env | {kannel.URL: f"{env[kannel.URL].partition('@')[0]}@{sendsms}"}

    async def text(self, phone: str, body: str) -> tuple[str, bool]:
        """Returns Kannel's id for it, and whether we took it before Kannel gave up."""
        self._fates[phone, body] = asyncio.get_running_loop().create_future()
        self._boxes.peer.text(phone, body)
        return await self._fates[phone, body]

    async def _send(self, request: web.Request) -> web.Response:
        query = request.query
        noted = (
            self._providers.note("kannel", query["to"], query["text"]) if "text" in query else None
        )
        response = await _forward(self._smsbox, request)
        if noted:
            noted.ended, noted.status = time.time(), response.status
            noted.accepted = response.status == 202
        return response

    async def _call_back(self, request: web.Request) -> web.Response:
        response, query = await _forward(self._providers.webs, request), request.query
        if request.path == "/kannel/sms":
            self._tries[query["id"]] += 1
            taken, text = response.status == 200, (f"+{query['from'].strip('+ ')}", query["body"])
            if (taken or self._tries[query["id"]] == KANNELS_TRIES) and text in self._fates:
                self._fates.pop(text).set_result((query["id"], taken))
        return response


async def _forward(poster: HttpPoster, request: web.Request) -> web.Response:
    try:
        reply = await poster(request.raw_path, None, {})
    except ConnectionError:
        return web.Response(status=502)
    return web.Response(status=reply.status, body=reply.body, content_type="text/plain")


def _application(handler: Handler) -> web.Application:
    application = web.Application()
    application.router.add_get("/{path:.*}", handler)
    return application


async def _serve(stack: AsyncExitStack, application: web.Application) -> str:
    """Returns its host and port."""
    runner, port = web.AppRunner(application, access_log=None, shutdown_timeout=1), free_port()
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, "127.0.0.1", port).start()
    return f"127.0.0.1:{port}"
