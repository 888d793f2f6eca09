"""A text's way out: accepted or refused, queued, sent, then delivered or not, with its receipts."""

from collections.abc import Callable
from dataclasses import dataclass

from phonegame.core.gsm import segments
from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.records import ReceivedText
from phonegame.simulator.twilio.webhooks import Params, Webhooks

TEN_HOURS = 36_000
_EXPIRED, _LOST = 30036, 30008


@dataclass(slots=True)
class Message:
    sid: str
    phone: Handset
    body: str
    segments: int
    accepted: float
    form: Params  # As it was asked for.
    code: int  # The error that awaits it, or 0.


class Outbound:
    def __init__(
        self, account: Account, webhooks: Webhooks, phone: Callable[[str], Handset]
    ) -> None:
        self._account = account
        self._webhooks = webhooks
        self._phone = phone
        self._queue_ends = 0.0
        self.latest: dict[str, Message] = {}  # By recipient.

    def accept(self, form: Params) -> Message:
        account, phone, body = self._account, self._phone(form["To"]), form["Body"]
        code = self._fate(phone, form)
        size = segments(body, toll_free=account.toll_free)
        message = Message(account.new_sid("SM"), phone, body, size, account.now(), form, code)
        self.latest[phone.number] = message
        account.totals.texts_out += 1
        account.totals.segments_out += size
        account.emit("text_accepted", phone.number, body, message.sid, size)
        self._queue(message)
        return message

    def _fate(self, phone: Handset, form: Params) -> int:
        """Raises what is refused at once; returns the code of a later failure, or 0."""
        if phone.opted_out:
            raise ApiError(21610, "The recipient has opted out")
        return _LOST if self._account.happens(self._account.conditions.loss) else 0

    def _queue(self, message: Message) -> None:
        account, wait = self._account, max(0, self._queue_ends - message.accepted)
        if wait > (validity := int(message.form.get("ValidityPeriod", TEN_HOURS))):
            account.later(validity, self._fail, message, "failed", _EXPIRED)
        else:
            wait += message.segments / account.conditions.segments_per_second
            self._queue_ends = message.accepted + wait
            account.later(wait, self._send, message)

    def _send(self, message: Message) -> None:
        account = self._account
        self._report(message, "sent")
        account.later(account.conditions.delivery_delay.draw(account.random), self._land, message)

    def _land(self, message: Message) -> None:
        phone = message.phone
        if message.code:
            silent = message.code == _LOST and not phone.receipts
            self._fail(message, "" if silent else "undelivered", message.code)
            return
        now = self._account.now()
        phone.receive(
            ReceivedText(message.body, message.segments, message.accepted, now, message.sid)
        )
        if phone.receipts:
            self._report(message, "delivered")

    def _fail(self, message: Message, status: str, code: int) -> None:
        number = message.phone.number
        self._account.emit("text_failed", number, message.body, message.sid, message.segments, code)
        if status:
            self._report(message, status, code)

    def _report(self, message: Message, status: str, code: int = 0) -> None:
        if callback := message.form.get("StatusCallback"):
            params = {
                "MessageSid": message.sid,
                "MessageStatus": status,
                "From": self._account.number,
                "To": message.phone.number,
                **({"ErrorCode": str(code)} if code else {}),
            }
            self._webhooks.notify(callback, params)
