"""Twilio's part of `phonegame setup` and `phonegame doctor`."""

import ipaddress
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from twilio.request_validator import RequestValidator

from phonegame.channels.admin import Console, Findings
from phonegame.channels.twilio import account, registration
from phonegame.channels.twilio.settings import NAMES, TwilioSettings, read
from phonegame.config import SettingError, Settings

SERVICE_NOTE = (
    "In Twilio's console, set the Messaging Service's incoming messages to "
    '"Defer to sender\'s webhook".'
)
_TIMEOUT_SECONDS, _DISCOVERY_SECONDS = 10, 2


def set_up(settings: Settings, console: Console) -> None:
    """Point the number's texts and calls at the public URL."""
    twilio = read(settings)
    number = account.PhoneNumber(twilio)
    if changes := number.changes():
        console.say(f"To point {twilio.number} at {twilio.public_url}:\n")
        for field, old, new in changes:
            console.say(f"  {field}\n    now: {old or '(none)'}\n    new: {new or '(none)'}")
        console.confirm()
        number.point_here()
        if left := [each.field for each in number.changes()]:
            raise SettingError(f"Twilio did not change {', '.join(left)}: set that in its console.")
    console.say(f"{twilio.number} points at {twilio.public_url}.")
    if twilio.messaging_service_sid:
        console.say(SERVICE_NOTE)


def check(settings: Settings, console: Console) -> Findings:
    twilio = read(settings)
    try:
        yield from _account(twilio)
    except SettingError as error:
        yield "FAIL", str(error)
    yield from _public_url(twilio)


def discover(settings: Settings) -> dict[str, str]:
    """A number that cannot text is taken to be for calls alone, unless the operator has said."""
    if NAMES["texts"] not in settings.env:
        with suppress(SettingError):
            if not account.PhoneNumber(read(settings), _DISCOVERY_SECONDS).can("sms"):
                return {NAMES["texts"]: "off"}
    return {}


def _account(settings: TwilioSettings) -> Findings:
    with account.twilio_api(settings) as client:
        standing = client.api.v2010.accounts(settings.account_sid).fetch()
    yield "ok", "Twilio accepts the credentials."
    if standing.status != "active":
        yield "FAIL", f"The Twilio account is {standing.status}: see its console's billing page."
    if standing.type == "Trial":
        yield "FAIL", "A trial account cannot run the game: upgrade it in the console."
    try:
        number = account.PhoneNumber(settings)
    except account.ShortCode as advice:
        yield "note", str(advice)
        return
    yield from _webhooks(settings, number)
    texts = settings.texts and number.can("sms")
    if texts:
        yield from registration.check(settings, number.sid)
    if number.can("voice"):
        if not texts:
            yield "note", f"{settings.number} only takes calls, so screens and posters say to call."
        yield "note", "Twilio may allow only 2 or 3 calls at once without a Business profile."
    elif texts:
        yield "note", f"{settings.number} cannot take calls, so guests can only text."
    else:
        yield "FAIL", f"{settings.number} takes neither texts nor calls: use a number that does."


def _webhooks(settings: TwilioSettings, number: account.PhoneNumber) -> Findings:
    fields = [change.field for change in number.changes()]
    if not set(fields) <= set(account.FALLBACKS):
        yield "FAIL", f"The number's webhooks differ ({', '.join(fields)}): run `phonegame setup`."
        return
    yield "ok", f"{settings.number} points at {settings.public_url}."
    if fields:
        yield "note", "The number has no fallback for a failed request: run `phonegame setup`."


def _public_url(settings: TwilioSettings) -> Findings:
    """Posts a receipt for no text, signed as Twilio would sign it."""
    origin = settings.public_url
    if not settings.api_url and _is_local(urlsplit(origin).hostname or ""):
        yield "FAIL", f"Twilio cannot reach {origin}: give PHONEGAME_PUBLIC_URL a public address."
        return
    url, form = f"{origin}/twilio/sms/status", {"MessageStatus": "queued"}
    signature = RequestValidator(settings.auth_token).compute_signature(url, form)
    signed = {"X-Twilio-Signature": signature}
    try:
        reply = requests.post(
            url, form, headers=signed, timeout=_TIMEOUT_SECONDS, allow_redirects=False
        )
    except requests.exceptions.SSLError:
        yield "FAIL", f"{origin} has no valid TLS certificate: get one, or use a tunnel."
        return
    except requests.RequestException:
        yield "FAIL", f"Nothing answers at {origin}: start `phonegame serve`, and any tunnel."
        return
    if reply.status_code == HTTPStatus.OK and "<Response" in reply.text:
        yield "ok", f"{origin} takes a signed webhook."
    elif reply.status_code == HTTPStatus.FORBIDDEN:
        mend = "restart the server with this TWILIO_AUTH_TOKEN and PHONEGAME_PUBLIC_URL"
        yield "FAIL", f"{origin} refuses our signature: {mend}."
    elif reply.is_redirect:
        yield "FAIL", f"{origin} redirects: set PHONEGAME_PUBLIC_URL to where it leads."
    else:
        mend = "check that the tunnel or proxy leads to the server's port"
        yield "FAIL", f"{origin} answers HTTP {reply.status_code}, not as phonegame would: {mend}."


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost" or host.endswith((".localhost", ".local"))
