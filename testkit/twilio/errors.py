"""The HTTP status of each of Twilio's refusals, and what it means. The wording is ours."""

from phonegame.simulator.twilio.errors import ApiError

_STATUS = {20003: 401, 20404: 404, 20429: 429, 21611: 429, 20500: 500, 20503: 503}
_MEANING = {
    10004: "Too many calls at once for this account's profile",
    14107: "Too many texts to this number in 30 seconds",
    20003: "Wrong account SID or auth token",
    20429: "Too many requests at once",
    20500: "Internal server error",
    20503: "Service unavailable",
    21216: "The account may not call this number",
    21608: "The account may text only verified numbers",
    21610: "The recipient has opted out",
    21611: "The sender's queue is full",
    572006: "A trial account can send only template texts",
}


def refusal(code: int) -> ApiError:
    return ApiError(code, _MEANING.get(code, f"Error {code}"), _STATUS.get(code, 400))
