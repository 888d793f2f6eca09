"""Webhooks with all of Twilio's fields, which come late, twice or never. Replies are checked."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from xml.etree.ElementTree import Element

from phonegame.simulator.twilio import webhooks
from phonegame.simulator.twilio.errors import WebhookError
from phonegame.simulator.twilio.posters import Poster, Reply
from phonegame.simulator.twilio.webhooks import Params
from testkit.twilio import twiml
from testkit.twilio.account import Account
from testkit.twilio.geography import geography
from testkit.twilio.resources import date


class Webhooks(webhooks.Webhooks):
    _account: Account

    def __init__(self, account: Account, post: Poster) -> None:
        super().__init__(account, _Proxy(account, post))

    def of_number(self, name: str) -> str:
        """While an application or a trunk has the number, Twilio ignores its own URLs."""
        taken_by = ("SmsApplicationSid",) if "Sms" in name else ("VoiceApplicationSid", "TrunkSid")
        return "" if any(map(self._account.webhooks.get, taken_by)) else super().of_number(name)

    def notify(self, url: str, params: Params) -> None:
        account = self._account
        delay = account.conditions.receipt_delay
        seconds = delay.draw(account.random) if "MessageStatus" in params else 0
        account.spawn(self._notify_after(seconds, url, params))

    async def _notify_after(self, seconds: float, url: str, params: Params) -> None:
        if seconds:
            await asyncio.sleep(seconds)
        await self._notify(url, params)

    def _read(self, reply: Reply, params: Params) -> list[Element]:
        return twiml.read(reply, twiml.VOICE if "CallSid" in params else twiml.MESSAGING)

    async def _send(self, url: str, params: Params) -> Reply:
        account, params = self._account, {**params, **self._unread_fields(params)}
        await self._delay()
        if account.happens(account.conditions.duplicate_webhooks):
            account.spawn(self._send_copy(url, params))
        return await super()._send(url, params)

    async def _send_copy(self, url: str, params: Params) -> None:
        await self._delay()
        with suppress(WebhookError), self.alerting(url):
            await super()._send(url, params)

    async def _delay(self) -> None:
        if seconds := self._account.conditions.webhook_delay.draw(self._account.random):
            await asyncio.sleep(seconds)

    def _unread_fields(self, params: Params) -> dict[str, str]:
        """The product needs none of these, but must parse them and check their signature."""
        sender, recipient = params["From"], params["To"]
        if "CallSid" in params:
            fields = geography("From", sender) | geography("To", recipient)
            fields |= geography("Caller", sender) | geography("Called", recipient)
            if "CallDuration" in params:
                fields["CallbackSource"], fields["SequenceNumber"] = "call-progress-events", "0"
                fields["Timestamp"] = date(self._account.now())
            return fields
        sid = params["MessageSid"]
        fields = {"SmsSid": sid, "SmsStatus": params.get("MessageStatus", "received")}
        if "Body" in params:
            fields |= (
                {"SmsMessageSid": sid} | geography("From", sender) | geography("To", recipient)
            )
        if self._account.service_sid:
            fields["MessagingServiceSid"] = self._account.service_sid
        return fields


class _Proxy:
    """What stands before the product, and now and then answers for it."""

    def __init__(self, account: Account, post: Poster) -> None:
        self._account, self._post = account, post

    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        if self._account.happens(self._account.conditions.bad_gateway):
            return Reply(502, "text/html", b"Bad gateway")
        return await self._post(url, body, headers)

    async def close(self) -> None:
        await self._post.close()
