"""Twilio's REST API: Basic auth, and the routes that a game uses, with the fields that it reads."""

from collections.abc import Callable
from typing import Any

from phonegame.simulator.twilio.account import API_VERSION, Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.outbound import Message, Outbound
from phonegame.simulator.twilio.switchboard import Switchboard
from phonegame.simulator.twilio.webhooks import Params

Auth = tuple[str, str] | None
Json = dict[str, Any]


class RestApi:
    versions: tuple[str, ...] = (API_VERSION,)  # What its paths begin with.

    def __init__(self, account: Account, outbound: Outbound, switchboard: Switchboard) -> None:
        self._account = account
        self._outbound = outbound
        self._switchboard = switchboard
        # By the path below the account, with * for each SID; a handler takes the form and the SIDs.
        self._routes: dict[str, dict[str, Callable[..., Json]]] = {
            "Messages": {"GET": self._list_messages, "POST": self._create_message},
            "Calls": {"POST": self._create_call},
            "Calls/*": {"POST": self._update_call},
        }

    async def request(self, method: str, path: str, form: Params, auth: Auth) -> tuple[int, Json]:
        try:
            return await self._answer(method, path, form, auth)
        except ApiError as error:
            return error.reply()

    async def _answer(self, method: str, path: str, form: Params, auth: Auth) -> tuple[int, Json]:
        account = self._account
        if account.closed.is_set():
            raise ApiError(20503, "Service unavailable", 503)
        if auth != (account.account_sid, account.auth_token):
            raise ApiError(20003, "Wrong account SID or auth token", 401)
        return self._route(method, path, form)

    def _route(self, method: str, path: str, form: Params) -> tuple[int, Json]:
        parts = path.removesuffix(".json").split("/")
        route = "/".join("*" if n % 2 else part for n, part in enumerate(parts[4:]))
        ours = parts[:4] == ["", API_VERSION, "Accounts", self._account.account_sid]
        if not (ours and path.endswith(".json") and route in self._routes):
            raise ApiError(20404, f"The stand-in has nothing at {path}", 404)
        if not (handler := self._routes[route].get(method)):
            raise ApiError(20004, f"The stand-in does not take {method} at {path}", 405)
        created = method == "POST" and not route.endswith("*")
        return 201 if created else 200, handler(form, *parts[5::2])

    def _create_message(self, form: Params) -> Json:
        return self._of_message(self._outbound.accept(form))

    def _list_messages(self, form: Params) -> Json:
        """Only the latest to each phone is kept."""
        latest = self._outbound.latest.get(form["To"])
        return {"messages": [self._of_message(latest)] if latest else []}

    def _create_call(self, form: Params) -> Json:
        return self._of_call(self._switchboard.create(form))

    def _update_call(self, form: Params, sid: str) -> Json:
        return self._of_call(self._switchboard.update(form, sid))

    def _of_message(self, message: Message) -> Json:
        return {"sid": message.sid, "status": "queued", "body": message.body}

    def _of_call(self, call: Call) -> Json:
        return {"sid": call.sid, "status": call.status}
