"""Checks on the parameters of a REST request, each failing with Twilio's code."""

import re

from phonegame.simulator.twilio.errors import ApiError
from phonegame.simulator.twilio.outbound import TEN_HOURS
from phonegame.simulator.twilio.webhooks import Params
from testkit.twilio.account import Account

_NUMBER = re.compile(r"\+(1[0-9]{10}|[2-9][0-9]{6,14})")
_URL = re.compile(r"https?://([A-Za-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?([/?#]\S*)?")


def check_message(account: Account, form: Params) -> None:
    to = recipient(form, missing=21604)
    sender, service_sid = form.get("From"), form.get("MessagingServiceSid")
    if not sender and not service_sid:
        raise ApiError(21603, "'From' or 'MessagingServiceSid' is required")
    if service_sid and service_sid != account.service_sid:
        raise ApiError(21701, "This account has no such Messaging Service")
    if sender and sender != account.number:
        raise ApiError(21606, f"'From' is not a number of this account: {sender}")
    if to == account.number:
        raise ApiError(21266, "'To' and 'From' are the same")
    _only(form, "To", "From", "MessagingServiceSid", "Body", "StatusCallback", "ValidityPeriod")
    if not form.get("Body", "").strip():
        raise ApiError(21602, "'Body' is required")
    if len(form["Body"]) > 1600:
        raise ApiError(21617, "'Body' is over 1600 characters")
    hook(form, "StatusCallback", 21609)
    _whole(form, "ValidityPeriod", TEN_HOURS, 21626)


def check_call(account: Account, form: Params) -> None:
    recipient(form, missing=21201)
    if not form.get("From"):
        raise ApiError(21213, "'From' is required")
    if form["From"] != account.number:
        raise ApiError(21210, f"'From' is not a number of this account: {form['From']}")
    check_redirect(form, "To", "From", "StatusCallback", "Timeout")
    hook(form, "StatusCallback", 21609)
    _whole(form, "Timeout", 600, 20001)


def check_redirect(form: Params, *others: str) -> None:
    """It must say where the call's TwiML is. `others` are any further parameters it may have."""
    _only(form, "Url", "Method", "FallbackUrl", *others)
    if not hook(form, "Url", 21205):
        raise ApiError(21205, "'Url' is required")
    hook(form, "FallbackUrl", 21205)


def recipient(form: Params, missing: int) -> str:
    if not (to := form.get("To")):
        raise ApiError(missing, "'To' is required")
    if not _NUMBER.fullmatch(to):
        # Twilio echoes the number too, which is why its messages must stay out of logs.
        raise ApiError(21211, f"'To' is not a phone number: {to}")
    return to


def method_of(name: str) -> str:
    """The REST parameter that holds a webhook's method: SmsMethod for SmsUrl."""
    return f"{name.removesuffix('Url')}Method"


def hook(form: Params, name: str, code: int) -> str:
    """The webhook in a parameter such as Url or StatusCallback; empty if there is none."""
    if form.get(method_of(name), "POST").upper() != "POST":
        raise ApiError(21403, f"The stand-in simulates only POST for '{name}'")
    if (url := form.get(name, "")) and not _URL.fullmatch(url):
        raise ApiError(code, f"'{name}' is not a valid URL: {url}")
    return url


def _whole(form: Params, name: str, most: int, code: int) -> None:
    text = form.get(name, "1")
    if not (text.isdecimal() and 1 <= int(text) <= most):
        raise ApiError(code, f"'{name}' must be a whole number from 1 to {most}")


def _only(form: Params, *names: str) -> None:
    """Ignoring any other would let a test pass on behaviour that never happened."""
    if others := sorted(form.keys() - names):
        raise ApiError(20001, f"The stand-in does not simulate '{others[0]}'")
