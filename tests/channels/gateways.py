"""For each channel, the provider on its far side, as the conformance suite drives it.

Each is entered once, and `attach`ed to a fresh rig for every test.
"""

import asyncio
import secrets
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from itertools import count

from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from phonegame.channels.browser import channel as browser
from phonegame.simulator.rig import EPOCH
from phonegame.store import inbox, keys
from phonegame.web.visitors import COOKIE
from testkit.kannel import boxes
from testkit.smsgate.phone import GatewayPhone
from testkit.smsgate.server import LocalServer
from testkit.twilio import Conditions

_guests, _ids = count(1000), count(1)


class Gateway:
    """`options` are the rig's. A channel that has no provider sets `can_go_down` false."""

    can_go_down = True

    async def enter(self, stack: AsyncExitStack, folder):
        self.options = {}

    def attach(self, rig):
        self.rig = rig

    def guest(self):
        """A new identity."""
        return f"+1202556{next(_guests)}"

    async def text(self, guest, body):
        raise NotImplementedError

    async def text_twice(self, guest, body):
        """One text, which the provider hands over twice."""
        raise NotImplementedError

    def arrived(self, guest):
        raise NotImplementedError

    def look(self, guest):
        """The guest looks at what has arrived."""

    def forge(self, guest, body):
        """The response to a text that does not come from the provider; None if none can be sent."""

    async def go_down(self):
        await self.cable.unplug()

    async def come_back(self):
        await self.cable.plug_in()


class Cable:
    """A loopback port that leads to another, until it is unplugged."""

    def __init__(self, target):
        self.port, self._target, self._carrying = 0, target, set()

    async def __aenter__(self):
        await self.plug_in()
        return self

    async def __aexit__(self, *_):
        await self.unplug()

    async def plug_in(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", self.port)
        self.port = self._server.sockets[0].getsockname()[1]

    async def unplug(self):
        self._server.close()
        await asyncio.gather(*self._carrying)

    async def _carry(self, reader, writer):
        self._carrying.add(asyncio.current_task())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        self._carrying.discard(asyncio.current_task())

    @staticmethod
    async def _copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()


async def serve(stack, app):
    return (await stack.enter_async_context(Server(app, host="127.0.0.1"))).port


class Twilio(Gateway):
    async def text(self, guest, body):
        await self.rig.standin.phone(guest).text(body)

    async def text_twice(self, guest, body):
        self.rig.standin.conditions = Conditions(duplicate_webhooks=1)
        await self.text(guest, body)
        await self.rig.standin.idle()

    def arrived(self, guest):
        return [text.body for text in self.rig.standin.phone(guest).inbox]

    def forge(self, guest, body):
        form = {"MessageSid": "SM1", "From": guest, "Body": body}
        return self.rig.app.test_client().post("/twilio/sms", data=form)

    async def go_down(self):
        self.rig.standin.conditions = Conditions(rate_5xx=1)

    async def come_back(self):
        self.rig.standin.conditions = Conditions()


class SmsGate(Gateway):
    async def enter(self, stack, folder):
        loop = asyncio.get_running_loop()
        self.phone = GatewayPhone("+12025550180", lambda: EPOCH + loop.time())
        self.phone.limit = 1000
        port = await serve(stack, LocalServer(self.phone, "sms", "p@ss/word").application())
        self.cable = await stack.enter_async_context(Cable(port))
        env = {
            "PHONEGAME_SMSGATE_URL": f"http://sms:p@ss/word@127.0.0.1:{self.cable.port}",
            "PHONEGAME_SMSGATE_NUMBER": self.phone.number,
        }
        self.options = {"env": env}

    def attach(self, rig):
        self.rig = rig
        self.phone.inbox.clear()
        self.phone.submitted.clear()  # Each rig gives its mail the same ids.
        rig.runtime.channels["smsgate"].poll_every = 0.03

    async def text(self, guest, body):
        await asyncio.sleep(0.002)  # Or its stamp could be the last one's, or before the rig's.
        self.phone.receive(guest.removeprefix("+1"), body)

    text_twice = text  # Every poll hands it over again.

    def arrived(self, guest):
        return self.phone.arrived[guest]


class Kannel(Gateway):
    async def enter(self, stack, folder):
        app = web.Application()
        app.router.add_get("/{path:.*}", self._call_back)
        public_url = f"http://127.0.0.1:{await serve(stack, app)}"
        kannel = await stack.enter_async_context(boxes.running(folder, public_url))
        self.cable = await stack.enter_async_context(Cable(kannel.sendsms_port))
        url = f"http://game:{boxes.PASSWORD}@127.0.0.1:{self.cable.port}"
        self.options = {"env": kannel.env | {"PHONEGAME_KANNEL_URL": url}, "public_url": public_url}
        self.peer, self._refusals = kannel.peer, 0

    async def _call_back(self, request):
        response = self.rig.app.test_client().get(request.raw_path)
        self.rig.nudge()
        if self._refusals and request.path == "/kannel/sms":
            self._refusals -= 1
            return web.Response(status=503)
        return web.Response(status=response.status_code, text=response.text)

    async def text(self, guest, body):
        self.peer.text(guest, body)

    async def text_twice(self, guest, body):
        self._refusals = 2  # It is acted on, but Kannel is told otherwise, and tries again.
        await self.text(guest, body)
        while self._refusals:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    def arrived(self, guest):
        return self.peer.arrived[guest]

    def forge(self, guest, body):
        query = {"key": "wrong", "id": "1", "from": guest, "body": body}
        return self.rig.app.test_client().get("/kannel/sms", query_string=query)


class Browser(Gateway):
    can_go_down = False

    async def enter(self, stack, folder):
        self.options, self._browsers = {"browser": True}, {}

    def guest(self):
        client = self.rig.app.test_client()
        client.set_cookie(COOKIE, cookie := secrets.token_urlsafe(32))
        identity = browser.identity(cookie)
        self._browsers[identity] = client
        return identity

    async def text(self, guest, body):
        self._browsers[guest].post("/play", data={"text": body})
        self.rig.nudge()

    async def text_twice(self, guest, body):
        for _ in range(2):
            self._browsers[guest].post("/play/tap", json={"id": "1", "ask": 0, "command": body})

    def look(self, guest):
        self._browsers[guest].get("/play")

    def arrived(self, guest):
        entries = inbox.entries(self.rig.runtime.redis, keys.digest(guest))
        return [entry.body for entry in entries if not entry.sent]

    def forge(self, guest, body):
        elsewhere = {"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"}
        return self._browsers[guest].post("/play", data={"text": body}, headers=elsewhere)


class Relay(Gateway):
    """The imagined gateway of the example in the docs."""

    async def enter(self, stack, folder):
        app, self._arrived = web.Application(), defaultdict(list)
        app.router.add_post("/", self._take)
        self.cable = await stack.enter_async_context(Cable(await serve(stack, app)))
        url = f"http://127.0.0.1:{self.cable.port}/"
        self.options = {
            "env": {"RELAY_URL": url, "RELAY_NUMBER": "+12025550170", "RELAY_SECRET": "s"}
        }

    async def _take(self, request):
        text = await request.json()
        self._arrived[text["to"]].append(text["text"])
        return web.Response()

    def _post(self, text_id, guest, body, secret="s"):
        text = {"id": text_id, "from": guest, "text": body}
        self.rig.nudge()
        return self.rig.app.test_client().post(
            "/relay/text", json=text, headers={"X-Secret": secret}
        )

    async def text(self, guest, body):
        self._post(next(_ids), guest, body)

    async def text_twice(self, guest, body):
        for _ in range(2):
            self._post("again", guest, body)

    def arrived(self, guest):
        return self._arrived[guest]

    def forge(self, guest, body):
        return self._post(next(_ids), guest, body, "wrong")


GATEWAYS = {each.__name__.lower(): each for each in Gateway.__subclasses__()}
