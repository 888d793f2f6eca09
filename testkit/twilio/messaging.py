"""The messaging host's routes, which say whether the number is registered to send."""

from typing import Any

from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.webhooks import Params
from testkit.twilio.account import Account

PREFIX = "/v1/"
_VERIFICATION = {
    "approved": "TWILIO_APPROVED",
    "pending": "IN_REVIEW",
    "rejected": "TWILIO_REJECTED",
}
_CAMPAIGN = {"approved": "VERIFIED", "pending": "IN_PROGRESS", "rejected": "FAILED"}


def read(account: Account, path: str, form: Params) -> dict[str, Any]:
    registration, owner = account.conditions.registration, {"account_sid": account.account_sid}
    match path.removeprefix(PREFIX).split("/"):
        case ["Tollfree", "Verifications"]:
            ours = form.get("TollfreePhoneNumberSid", account.number_sid) == account.number_sid
            verification = owner | {
                "tollfree_phone_number_sid": account.number_sid,
                "status": _VERIFICATION.get(registration),
                "rejection_reason": "Personal use" if registration == "rejected" else None,
            }
            listed = ours and account.toll_free and registration != "none"
            return _page(path, "verifications", [verification] if listed else [])
        case ["Services", sid] if sid == account.service_sid:
            defers = account.conditions.service_defers
            return owner | {"sid": sid, "use_inbound_webhook_on_number": defers}
        case ["Services", sid, "Compliance", "Usa2p"] if sid == account.service_sid:
            campaign = owner | {
                "messaging_service_sid": sid,
                "campaign_status": _CAMPAIGN.get(registration),
            }
            listed = not account.toll_free and registration != "none"
            return _page(path, "compliance", [campaign] if listed else [])
    raise ApiError(20404, f"The stand-in has nothing at {path}", 404)


def _page(path: str, key: str, items: list[Any]) -> dict[str, Any]:
    url = f"https://messaging.invalid{path}?PageSize=50&Page=0"
    links = {"url": url, "first_page_url": url, "next_page_url": None, "previous_page_url": None}
    return {key: items, "meta": {"key": key, "page": 0, "page_size": 50, **links}}
