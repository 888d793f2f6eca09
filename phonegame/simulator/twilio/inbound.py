"""A text's way in: Twilio's own keywords first, then the webhook."""

import asyncio

from phonegame.core import carrier_keywords
from phonegame.core.gsm import segments
from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.errors import WebhookError
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.records import ReceivedText
from phonegame.simulator.twilio.webhooks import Params, Webhooks

_KEYWORDS = {
    # Only Twilio Proxy acts on the French words, so here they are left to the product.
    **{word: "STOP" for word in carrier_keywords.OPT_OUT if not word.startswith("ARRET")},
    **dict.fromkeys(carrier_keywords.OPT_IN, "START"),
    **dict.fromkeys(carrier_keywords.HELP, "HELP"),
}
_ANSWERS = {
    "STOP": "You have opted out: this number will not text you again. Reply START to opt back in.",
    "START": "You have opted in to texts from this number. Reply STOP to opt out.",
    "HELP": "Reply STOP to opt out. Message and data rates may apply.",
}


class Inbound:
    def __init__(self, account: Account, webhooks: Webhooks) -> None:
        self._account = account
        self._webhooks = webhooks

    async def take(self, phone: Handset, body: str, media: int) -> int:
        account = self._account
        sid = account.new_sid("SM")
        size = segments(body, toll_free=account.toll_free)
        account.emit("text_in", phone.number, body, sid, size)
        if delay := account.conditions.return_delay.draw(account.random):
            await asyncio.sleep(delay)
        params = {
            "MessageSid": sid,
            "From": phone.number,
            "To": account.number,
            "Body": body,
            "NumMedia": str(media),
            "NumSegments": str(size),
        }
        return 0 if account.closed.is_set() else await self._arrive(phone, params)

    async def _arrive(self, phone: Handset, params: Params) -> int:
        self._account.totals.texts_in += 1
        self._account.totals.segments_in += int(params["NumSegments"])
        return await self._forward(params, self._obey(phone, params["Body"].strip().upper()))

    def _obey(self, phone: Handset, word: str) -> str:
        account = self._account
        if word not in _KEYWORDS or (word == "YES" and account.toll_free):
            return ""
        keyword = _KEYWORDS[word]
        if keyword != "HELP":
            phone.opted_out = keyword == "STOP"
        now, sid = account.now(), account.new_sid("SM")
        delay = account.conditions.delivery_delay.draw(account.random)
        answer = ReceivedText(_ANSWERS[keyword], 1, now, now + delay, sid, automatic=True)
        account.totals.texts_out += 1
        account.totals.segments_out += answer.segments
        account.later(delay, phone.receive, answer)
        return keyword

    async def _forward(self, params: Params, keyword: str) -> int:
        """The product never replies in its TwiML, so only the reply's status matters."""
        if keyword == "HELP" or not (url := self._webhooks.of_number("SmsUrl")):
            return 0
        fallback = self._webhooks.of_number("SmsFallbackUrl")
        try:
            return (await self._webhooks.fetch(url, params, fallback)).status
        except WebhookError as error:
            return error.status
