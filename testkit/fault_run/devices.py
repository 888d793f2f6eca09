"""What a guest of the fault run holds: a phone on one of three channels, or a browser."""

import asyncio
import hmac
import html
import re
import secrets
from abc import ABC, abstractmethod
from urllib.parse import urlencode

from phonegame.channels.browser.channel import identity
from phonegame.store import keys
from phonegame.web.visitors import COOKIE
from testkit.fault_run.providers import Providers, RecordingTwilio
from testkit.twilio import Reply

_MESSAGE = re.compile(r'<li class="(sent|received)"[^>]*>(.*?)</li>', re.DOTALL)
_ASK, _TAG = re.compile(r'name="ask" value="(\d+)"'), re.compile(r"after=(\w+)")


class Device(ABC):
    channel: str

    def __init__(self, providers: Providers, phone: str) -> None:
        self.providers, self.phone, self.arrived = providers, phone, providers.arrived[phone]

    @abstractmethod
    async def send(self, body: str) -> tuple[str, bool]:
        """Returns the request's id, and whether it was acknowledged."""

    async def insist(self, body: str, every: float = 0.5) -> None:
        """Send until it is acknowledged."""
        while not (await self.send(body))[1]:  # noqa: ASYNC110
            await asyncio.sleep(every)


class OnTwilio(Device):
    channel = "twilio"

    def __init__(self, providers: Providers, phone: str, twilio: RecordingTwilio) -> None:
        super().__init__(providers, phone)
        self._twilio, self.handset = twilio, twilio.phone(phone)

    async def send(self, body: str) -> tuple[str, bool]:
        taken = await self.handset.text(body) == 200
        return self._twilio.last_sid[self.phone], taken


class OnSmsGate(Device):
    channel = "smsgate"

    async def send(self, body: str) -> tuple[str, bool]:
        """Nothing is turned away: once the gateway phone has a text, it is ours to fetch."""
        gateway = self.providers.gateway.phone
        gateway.receive(self.phone, body)
        text_id, sender = next(reversed(gateway.inbox))
        mark = hmac.digest(gateway.number.encode(), f"{text_id} {sender}".encode(), "sha256")
        return f"smsgate{mark[:12].hex()}", True


class OnKannel(Device):
    channel = "kannel"

    async def send(self, body: str) -> tuple[str, bool]:
        assert self.providers.kannel is not None
        text_id, taken = await self.providers.kannel.text(self.phone, body)
        return f"kannel{text_id.encode().hex()}", taken


class Browser(Device):
    """On the plain page, which `watch` keeps loading."""

    channel = "browser"

    def __init__(self, providers: Providers) -> None:
        cookie = secrets.token_urlsafe(32)
        super().__init__(providers, identity(cookie))
        self._headers = {"Cookie": f"{COOKIE}={cookie}"}
        self._ask = "0"

    async def send(self, body: str) -> tuple[str, bool]:
        form = {"text": body, "ask": self._ask, "id": secrets.token_hex(6)}
        reply = await self._request("/play", urlencode(form).encode())
        return keys.digest(f"{keys.digest(self.phone)} {form['id']} {body}"), reply.status == 303

    async def watch(self) -> None:
        """Until the game is over. A page that does not reload by itself is reloaded by hand."""
        shown: list[tuple[str, str]] = []
        tag: list[str] = []
        while not any("Game over" in body for body in self.arrived):
            reply = await self._request(f"/play?after={tag[0]}" if tag else "/play")
            page = reply.body.decode()
            tag = _TAG.findall(page)
            if 'id="latest"' in page:
                messages, self._ask = _MESSAGE.findall(page), _ASK.findall(page)[0]
                for kind, body in _added(shown, messages):
                    if kind == "received":
                        self.arrived.append(html.unescape(body.replace("<br>", "")))
                shown = messages
            await asyncio.sleep(0.2 if tag else 1)

    async def _request(self, path: str, form: bytes | None = None) -> Reply:
        kind = {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        try:
            return await self.providers.webs(path, form, self._headers | kind)
        except ConnectionError:
            return Reply(0)


def _added(before: list[tuple[str, str]], now: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The page keeps only its latest messages, so those before may have moved up."""
    kept = next(n for n in range(len(before), -1, -1) if before[len(before) - n :] == now[:n])
    return now[kept:]
