import asyncio

import aiohttp
import pytest
from aiohttp import web

from phonegame.ops.supervisor import free_port
from phonegame.simulator.demo import screen, site
from phonegame.simulator.twilio import HttpPoster, StandIn, serve


def visit(steps):
    """Runs `steps(client, origin)` against a room whose product is down."""

    async def run():
        down = f"http://127.0.0.1:{free_port()}"
        async with StandIn("AC" + "0" * 32, "token", "+12025550100", HttpPoster(down)) as standin:
            app = web.Application()
            site.furnish(app, standin)
            screen.pass_through(app, down)
            origin = await serve(standin, app=app)
            async with aiohttp.ClientSession(origin) as client:
                return await steps(client, origin)

    return asyncio.run(run())


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("localhost:9000", "http://localhost:9000", 101),  # Forwarded under another number.
        ("[::1]:9000", "http://[::1]:9000", 101),
        ("localhost:9000", "http://localhost:9001", 403),
        ("localhost:9000", "https://elsewhere.example", 403),
        ("localhost:9000", "null", 403),
        ("localhost:9000", None, 403),
        ("localhost.example", "http://localhost.example", 403),
    ],
)
def test_only_the_rooms_own_page_on_loopback_may_work_the_phones(host, origin, status):
    async def steps(client, _):
        try:
            async with client.ws_connect("/room/socket", origin=origin, headers={"Host": host}):
                return 101
        except aiohttp.WSServerHandshakeError as refusal:
            return refusal.status

    assert visit(steps) == status


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "tunnel.example", 403),
        ("/room/..%2Fsite.py", "localhost", 404),
        ("/tv/any", "localhost", 502),
    ],
)
def test_the_port_serves_the_room_and_says_why_not(path, host, status):
    async def steps(client, _):
        async with client.get(path, headers={"Host": host}) as response:
            return response.status

    assert visit(steps) == status


def test_a_bad_order_is_explained_and_the_next_one_works():
    async def steps(client, origin):
        async with client.ws_connect("/room/socket", origin=origin) as socket:
            await socket.receive_json()
            for order in (
                "{",
                '{"type": "dance"}',
                '{"type": "press", "phone": 0, "keys": "x"}',
                '{"type": "carrier", "delay": -1, "loss": 0}',
            ):
                await socket.send_str(order)
                assert "cannot do that" in (await socket.receive_json())["problem"]
            await socket.send_json({"type": "add"})
            return (await socket.receive_json())["state"]["phones"]

    assert [phone["name"] for phone in visit(steps)] == ["Ann", "Bo"]
