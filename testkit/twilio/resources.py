"""The JSON of each REST resource, with every field that Twilio's OpenAPI description gives it."""

from email.utils import formatdate
from functools import lru_cache

from phonegame.simulator.twilio import Call
from phonegame.simulator.twilio.account import API_VERSION
from phonegame.simulator.twilio.outbound import Message
from phonegame.simulator.twilio.rest import Json
from testkit.twilio.account import Account

_EPOCH = 1_767_225_600  # The loop's clock has no date, so its 0 is the start of 2026.


def date(at: float) -> str:
    return _format(int(at))


@lru_cache(maxsize=16)
def _format(second: int) -> str:
    return formatdate(_EPOCH + second).replace("-0000", "+0000")


def _uri(account: Account, path: str) -> str:
    return f"/{API_VERSION}/Accounts/{account.account_sid}{path}.json"


def _common(account: Account, path: str, created: float) -> Json:
    return {
        "account_sid": account.account_sid,
        "date_created": date(created),
        "date_updated": date(account.now()),
        "uri": _uri(account, path),
    }


def page(account: Account, path: str, key: str, items: list[Json]) -> Json:
    uri = f"{_uri(account, path)}?PageSize=50&Page=0"
    return {
        key: items,
        "uri": uri,
        "first_page_uri": uri,
        "next_page_uri": None,
        "previous_page_uri": None,
        "page": 0,
        "page_size": 50,
        "start": 0,
        "end": max(0, len(items) - 1),
    }


def of_account(account: Account) -> Json:
    return {
        "sid": account.account_sid,
        "owner_account_sid": account.account_sid,
        "auth_token": account.auth_token,
        "friendly_name": "Local stand-in",
        "status": "active",
        "type": "Trial" if account.conditions.trial else "Full",
        "date_created": date(0),
        "date_updated": date(0),
        "uri": _uri(account, ""),
        "subresource_uris": {
            "calls": _uri(account, "/Calls"),
            "messages": _uri(account, "/Messages"),
        },
    }


def of_number(account: Account) -> Json:
    setting, texts = account.webhooks.get, account.conditions.takes_texts
    return {
        **_common(account, f"/IncomingPhoneNumbers/{account.number_sid}", 0),
        **dict.fromkeys(("address_sid", "bundle_sid", "emergency_address_sid", "identity_sid")),
        "sms_application_sid": setting("SmsApplicationSid") or None,
        "voice_application_sid": setting("VoiceApplicationSid") or None,
        "trunk_sid": setting("TrunkSid") or None,
        "sid": account.number_sid,
        "api_version": API_VERSION,
        "phone_number": account.number,
        "friendly_name": setting("FriendlyName", account.number),
        "capabilities": {"sms": texts, "mms": texts, "voice": True, "fax": False},
        "sms_url": setting("SmsUrl", ""),
        "sms_method": setting("SmsMethod", "POST"),
        "sms_fallback_url": setting("SmsFallbackUrl", ""),
        "sms_fallback_method": setting("SmsFallbackMethod", "POST"),
        "voice_url": setting("VoiceUrl", ""),
        "voice_method": setting("VoiceMethod", "POST"),
        "voice_fallback_url": setting("VoiceFallbackUrl", ""),
        "voice_fallback_method": setting("VoiceFallbackMethod", "POST"),
        "status_callback": setting("StatusCallback", ""),
        "status_callback_method": setting("StatusCallbackMethod", "POST"),
        "address_requirements": "none",
        "beta": False,
        "emergency_address_status": "unregistered",
        "emergency_status": "Inactive",
        "origin": "twilio",
        "status": "in-use",
        "type": "tollfree" if account.toll_free else "local",
        "voice_caller_id_lookup": False,
        "voice_receive_mode": "voice",
    }


def of_message(account: Account, message: Message) -> Json:
    path, service_sid = f"/Messages/{message.sid}", message.form.get("MessagingServiceSid")
    return {
        **_common(account, path, message.accepted),
        **dict.fromkeys(("date_sent", "error_code", "error_message", "price")),
        "sid": message.sid,
        "api_version": API_VERSION,
        "to": message.phone.number,
        # A Messaging Service has not yet chosen a sender, and so cannot count segments either.
        "from": None if service_sid else account.number,
        "num_segments": "0" if service_sid else str(message.segments),
        "status": "accepted" if service_sid else "queued",
        "messaging_service_sid": service_sid or None,
        "body": message.body,
        "direction": "outbound-api",
        "num_media": "0",
        "price_unit": "USD",
        "subresource_uris": {"media": _uri(account, f"{path}/Media")},
    }


def of_call(account: Account, call: Call) -> Json:
    path = f"/Calls/{call.sid}"
    unknown = "caller_name forwarded_from group_sid parent_call_sid price trunk_sid"
    return {
        **_common(account, path, call.created),
        **dict.fromkeys(unknown.split()),
        **dict.fromkeys(("to", "to_formatted"), call.to),
        **dict.fromkeys(("from", "from_formatted"), call.from_),
        "sid": call.sid,
        "api_version": API_VERSION,
        "phone_number_sid": account.number_sid,
        "status": call.status,
        "direction": call.direction,
        "answered_by": None,
        "start_time": None if call.answered is None else date(call.answered),
        "end_time": None if call.ended is None else date(call.ended),
        "duration": None if call.live else str(call.duration),
        "price_unit": "USD",
        "queue_time": "0",
        "subresource_uris": {"events": _uri(account, f"{path}/Events")},
    }
