"""The REST API with its latency, faults and checks, and the routes of `setup` and `doctor`."""

import asyncio
from contextlib import suppress

from phonegame.simulator.twilio import Call, rest
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.outbound import Message, Outbound
from phonegame.simulator.twilio.rest import Auth, Json
from phonegame.simulator.twilio.switchboard import Switchboard
from phonegame.simulator.twilio.webhooks import Params
from testkit.twilio import forms, messaging, resources
from testkit.twilio.account import Account
from testkit.twilio.errors import refusal

_NUMBER_URLS = ("SmsUrl", "SmsFallbackUrl", "VoiceUrl", "VoiceFallbackUrl", "StatusCallback")
_NUMBER_SETTINGS = {
    "FriendlyName",
    "SmsApplicationSid",
    "VoiceApplicationSid",
    "TrunkSid",
    *_NUMBER_URLS,
    *(forms.method_of(name) for name in _NUMBER_URLS),
}


class RestApi(rest.RestApi):
    versions = (*rest.RestApi.versions, messaging.PREFIX.strip("/"))
    _account: Account

    def __init__(self, account: Account, outbound: Outbound, switchboard: Switchboard) -> None:
        super().__init__(account, outbound, switchboard)
        self._routes |= {
            "": {"GET": lambda form: resources.of_account(account)},
            "IncomingPhoneNumbers": {"GET": self._list_numbers},
            "IncomingPhoneNumbers/*": {"GET": self._fetch_number, "POST": self._update_number},
        }

    async def _answer(self, method: str, path: str, form: Params, auth: Auth) -> tuple[int, Json]:
        account, conditions = self._account, self._account.conditions
        if conditions.api_latency:
            await asyncio.sleep(conditions.api_latency)
        if account.happens(conditions.rate_429):
            raise refusal(20429)
        if account.happens(conditions.rate_5xx):
            raise refusal(account.random.choice((20500, 20503)))
        if not account.happens(conditions.rate_hang):
            return await super()._answer(method, path, form, auth)
        try:
            if not account.happens(conditions.hang_accepts):
                raise refusal(20503)
            return await super()._answer(method, path, form, auth)
        finally:
            with suppress(TimeoutError):
                await asyncio.wait_for(account.closed.wait(), conditions.hang_seconds)

    def _route(self, method: str, path: str, form: Params) -> tuple[int, Json]:
        if method == "GET" and path.startswith(messaging.PREFIX):
            return 200, messaging.read(self._account, path, form)
        return super()._route(method, path, form)

    def _create_message(self, form: Params) -> Json:
        forms.check_message(self._account, form)
        return super()._create_message(form)

    def _list_messages(self, form: Params) -> Json:
        forms.recipient(form, missing=21604)
        found = super()._list_messages(form)["messages"]
        return resources.page(self._account, "/Messages", "messages", found)

    def _create_call(self, form: Params) -> Json:
        forms.check_call(self._account, form)
        return super()._create_call(form)

    def _update_call(self, form: Params, sid: str) -> Json:
        forms.check_redirect(form)
        return super()._update_call(form, sid)

    def _of_message(self, message: Message) -> Json:
        return resources.of_message(self._account, message)

    def _of_call(self, call: Call) -> Json:
        return resources.of_call(self._account, call)

    def _list_numbers(self, form: Params) -> Json:
        account = self._account
        matches = form.get("PhoneNumber", "") in account.number
        found = [resources.of_number(account)] if matches else []
        return resources.page(account, "/IncomingPhoneNumbers", "incoming_phone_numbers", found)

    def _fetch_number(self, form: Params, sid: str) -> Json:
        if sid != self._account.number_sid:
            raise ApiError(20404, f"There is no number {sid}", 404)
        return resources.of_number(self._account)

    def _update_number(self, form: Params, sid: str) -> Json:
        self._fetch_number(form, sid)
        for name in _NUMBER_URLS:
            forms.hook(form, name, 21402)
        emptied = any(name.endswith("Sid") and not form[name] for name in form)
        if emptied and self._account.conditions.refuses_empty_sids:
            raise ApiError(20001, "A SID has 34 characters")
        self._account.webhooks |= {name: form[name] for name in form if name in _NUMBER_SETTINGS}
        return resources.of_number(self._account)
