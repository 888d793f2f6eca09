"""A tiny signed Flask app behind the stand-in. Tests that take `rig` are coroutines."""

import inspect

import flask
import pytest
from twilio.request_validator import RequestValidator
from twilio.rest import Client

from phonegame.simulator import virtual_time
from testkit.twilio import Conditions, InProcessClient, StandIn, WsgiPoster


class Rig:
    sid, token, number = "AC" + "1" * 32, "secret", "+12025550100"
    url = "https://game.example"

    def __init__(self):
        self.pages = {}  # By path: TwiML verbs, or a function that returns a Flask response.
        self.requests = []
        self.app = flask.Flask(__name__)
        self.app.add_url_rule("/<path:_>", view_func=self._page, methods=["GET", "POST"])
        self.build()

    def build(self, post=None, number=number, **options):
        post = post or WsgiPoster(self.app)
        self.standin = StandIn(self.sid, self.token, number, post, **options)
        self.standin.point_at(self.url)
        self.client = Client(self.sid, self.token, http_client=InProcessClient(self.standin))
        self.client.api.base_url = "http://stand-in.invalid"
        self.ann, self.bob = self.standin.phone("+12025550101"), self.standin.phone("+12025550102")
        self.events = []
        self.standin.listeners.append(self.events.append)

    def _page(self, _):
        request = flask.request
        query = request.query_string.decode()
        url = self.url + request.path + (f"?{query}" if query else "")
        signature = request.headers["X-Twilio-Signature"]
        if not RequestValidator(self.token).validate(url, request.form, signature):
            return "", 403
        self.requests.append((request.path, request.values.to_dict()))
        page = self.pages.get(request.path, "")
        if callable(page):
            return page()
        return flask.Response(f"<Response>{page}</Response>", mimetype="text/xml")

    def under(self, **conditions):
        self.standin.conditions = Conditions(**conditions)

    def posted(self, path):
        return [params for at, params in self.requests if at == path]

    def alerts(self):
        return [alert.code for alert in self.standin.alerts]

    def receipts(self):
        return [(p["MessageStatus"], p.get("ErrorCode")) for p in self.posted("/receipt")]

    async def send(self, body="Hello", **options):
        usual = {"to": self.ann.number, "from_": self.standin.number}
        usual["status_callback"] = f"{self.url}/receipt"
        return await self.client.messages.create_async(body=body, **usual | options)


@pytest.fixture
def rig():
    return Rig()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None

    async def main():
        try:
            await test(**{name: given[name] for name in inspect.signature(test).parameters})
        finally:
            await given["rig"].standin.close()

    virtual_time.run(main())
    return True


@pytest.fixture
def requests_fit_twilios_api():
    """These tests send wrong requests on purpose, to see the stand-in refuse them."""
