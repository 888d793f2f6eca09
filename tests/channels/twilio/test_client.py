import asyncio
import socket
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from phonegame.channels.outcomes import Accepted
from phonegame.channels.twilio.client import TIMEOUT, Carrier, http_client_for_loop
from phonegame.channels.twilio.errors import NO_CONNECTION, NO_REPLY, STRANGE_REPLY, failure
from phonegame.simulator.rig import TWILIO
from testkit.twilio import Conditions, InProcessClient
from tests import twilio_api
from tests.delivery import PHONE

HOOK, SERVICE, CALL = "https://games.example/hook", "MG" + "a" * 32, "CA" + "a" * 32


def text(carrier):
    return carrier.text(PHONE, "Hi & bye 🎉", 120, f"{HOOK}?mail=1")


async def through(url, request=text, **settings):
    http = http_client_for_loop()
    try:
        return await request(Carrier(replace(TWILIO, api_url=url, **settings), http))
    finally:
        await http.close()


def against(status, body, request=text, **settings):
    """The outcome, and the path and form of each request, from a server with one fixed reply."""
    heard = []

    async def handle(incoming):
        heard.append((incoming.path, dict(await incoming.post())))
        if not status:
            incoming.transport.abort()
        return web.Response(status=status or 200, text=body)

    async def run():
        app = web.Application()
        app.router.add_post("/{path:.*}", handle)
        async with Server(app, host="127.0.0.1") as server:
            return await through(f"http://127.0.0.1:{server.port}", request, **settings)

    outcome = asyncio.run(run())
    if twilio_api.PRESENT:
        assert not [fault for each in heard for fault in twilio_api.faults("POST", *each)]
    return outcome, heard


def test_a_text_has_a_validity_and_a_callback_that_twilio_will_retry(monkeypatch):
    monkeypatch.setenv("TWILIO_EDGE", "sydney")  # Neither may lead it away from its URL.
    monkeypatch.setenv("TWILIO_REGION", "au1")
    outcome, [(path, form)] = against(201, "{}")
    assert outcome == Accepted()
    assert path == f"/2010-04-01/Accounts/{TWILIO.account_sid}/Messages.json"
    assert form == {
        "To": PHONE,
        "From": TWILIO.number,
        "Body": "Hi & bye 🎉",
        "ValidityPeriod": "120",
        "StatusCallback": f"{HOOK}?mail=1#rc=2&rp=ct,rt,5xx&rt=4000",
    }


def test_a_messaging_service_still_sends_from_the_games_number():
    _, [(_, form)] = against(201, "{}", messaging_service_sid=SERVICE)
    assert (form["MessagingServiceSid"], form["From"]) == (SERVICE, TWILIO.number)


@pytest.mark.parametrize(
    "send", [lambda c: c.ring(PHONE, HOOK, HOOK), lambda c: c.redirect(CALL, HOOK)]
)
def test_a_ring_and_a_push_have_retries_and_a_fallback(send):
    _, [(_, form)] = against(200, "{}", send)
    assert form["Url"] == f"{HOOK}#rc=2&rp=ct,rt,5xx&rt=4000"
    assert form["FallbackUrl"].startswith(f"{TWILIO.public_url}/twilio/voice/fallback#")
    assert "MachineDetection" not in form


@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (400, '{"code": 21610, "message": "No", "status": 400}', failure(21610, 400)),
        (429, '{"type": "t", "title": "t", "status": 429, "code": 20429}', failure(20429, 429)),
        (400, '{"code": "21211"}', failure(21211, 400)),
        (422, '{"code": "invalid_number"}', failure(422, 422)),
        (400, '{"code": 0}', failure(400, 400)),
        (502, "<html>Bad gateway</html>", failure(502, 502)),
        (201, "<html>A proxy</html>", failure(STRANGE_REPLY)),
        (201, "[]", failure(STRANGE_REPLY)),
        (0, "", failure(NO_REPLY)),
    ],
)
def test_any_reply_but_success_is_one_failure_and_is_not_retried_here(status, body, expected):
    outcome, heard = against(status, body)
    assert (outcome, len(heard)) == (expected, 1)


def test_a_refused_connection_is_known_not_to_have_been_taken():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        outcome = asyncio.run(through(f"http://127.0.0.1:{deaf.getsockname()[1]}"))
    assert outcome == failure(NO_CONNECTION)


def test_a_request_that_hangs_is_given_up(party):
    party.standin.conditions = Conditions(rate_hang=1, hang_accepts=0)
    began = party.runtime.now()
    assert party.run(text(Carrier(TWILIO, InProcessClient(party.standin)))) == failure(NO_REPLY)
    assert party.runtime.now() - began == pytest.approx(TIMEOUT)
