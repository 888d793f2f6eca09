"""Real HTTP in both directions, between servers that these tests start on loopback."""

import asyncio
import threading
from contextlib import ExitStack, contextmanager

import aiohttp
import flask
import pytest
from aiohttp import web
from twilio.base.exceptions import TwilioRestException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client
from werkzeug.serving import make_server

from testkit.twilio import HttpPoster, serve


@contextmanager
def served(app):
    server = make_server("127.0.0.1", 0, app)
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


def sdk(rig, api_url, token):
    http = TwilioHttpClient(pool_connections=False, timeout=10)
    client = Client(rig.sid, token, http_client=http, environment={"TWILIO_EDGE": ""})
    client.api.base_url = api_url
    return client


def test_the_sdk_texts_and_calls_over_http_and_webhooks_come_back(rig):
    async def main():
        rig.build(HttpPoster())
        async with rig.standin as standin, asyncio.timeout(20):
            api_url = await serve(standin)
            client = sdk(rig, api_url, rig.token)
            assert await rig.ann.text("Zoë + 😀") == 200
            options = {"to": rig.ann.number, "from_": rig.number}
            receipt = f"{rig.url}/receipt?who=O%27Neil"
            await asyncio.to_thread(
                client.messages.create, body="é & +", status_callback=receipt, **options
            )
            assert (await rig.ann.next_text()).body == "é & +"
            await asyncio.to_thread(
                client.calls.create,
                url=f"{rig.url}/out",
                status_callback=f"{rig.url}/status",
                **options,
            )
            await standin.idle()
            await rig.ann.call.listen()
            await standin.idle()
            listing = client.incoming_phone_numbers.list
            assert await asyncio.to_thread(listing, phone_number="+12025550199") == []
            with pytest.raises(TwilioRestException) as caught:
                await asyncio.to_thread(
                    sdk(rig, api_url, "wrong").incoming_phone_numbers("PN").fetch
                )
            assert (caught.value.status, caught.value.code) == (401, 20003)

    with served(rig.app) as rig.url:
        asyncio.run(main())
    assert rig.posted("/twilio/sms")[0]["Body"] == "Zoë + 😀"
    assert (len(rig.receipts()), len(rig.posted("/status")), rig.alerts()) == (2, 1, [])


def test_requests_are_spread_over_origins_and_pass_over_one_that_has_stopped(rig):
    ports = []

    def page():
        ports.append(flask.request.environ["SERVER_PORT"])
        return "", 204

    async def main():
        rig.build(HttpPoster(first, second))
        rig.standin.point_at(rig.url, "rc=0")
        async with rig.standin:
            statuses = [await rig.ann.text("Hi") for _ in range(4)]
            stop_second.close()
            statuses += [await rig.ann.text("Hi") for _ in range(2)]
            stop_first.close()
            assert [*statuses, await rig.ann.text("Hi")] == [204] * 6 + [0]

    rig.pages["/twilio/sms"] = page
    with served(rig.app) as rig.url, ExitStack() as stop_first, ExitStack() as stop_second:
        first = stop_first.enter_context(served(rig.app))
        second = stop_second.enter_context(served(rig.app))
        asyncio.run(main())
    assert [f"http://127.0.0.1:{port}" for port in ports] == [second, first] * 2 + [first] * 2
    assert rig.alerts() == [11205]


@pytest.mark.parametrize("origin", ["https://game.invalid", "http://127.0.0.1.invalid", "", "/sms"])
def test_a_poster_cannot_be_made_for_anything_but_loopback(origin):
    with pytest.raises(ValueError, match="only to loopback"):
        HttpPoster(origin)


def test_further_routes_are_served_beside_the_api(rig):
    async def room(request):
        return web.Response(text="A room of phones")

    async def main():
        app = web.Application()
        app.router.add_get("/", room)
        async with rig.standin, aiohttp.ClientSession() as session:
            url = await serve(rig.standin, app=app)
            async with session.get(url) as page, session.get(f"{url}/2010-04-01/Accounts") as api:
                return await page.text(), api.status

    assert asyncio.run(main()) == ("A room of phones", 401)
