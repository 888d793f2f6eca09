"""The operator's Twilio account, for `setup` and `doctor`. Only `point_here` changes it.

Every failure is a SettingError that says what to mend.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from twilio.base.exceptions import TwilioException
from twilio.http.http_client import TwilioHttpClient

from phonegame.channels.twilio.client import RestClient, fallback_url
from phonegame.channels.twilio.errors import RETRIES
from phonegame.channels.twilio.settings import TwilioSettings
from phonegame.config import SettingError

_TIMEOUT_SECONDS = 10.0
FALLBACKS = ("sms_fallback_url", "voice_fallback_url")


class ShortCode(SettingError):
    """The number is a short code. Its webhooks are not among the account's phone numbers."""


class Denied(SettingError):
    """Twilio denied a request, or knows nothing of what it names."""

    def __init__(self, code: object) -> None:
        super().__init__(
            "Twilio refused the credentials: copy TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN "
            "from the console's first page."
        )
        self.code = code


class Difference(NamedTuple):
    field: str
    old: str
    new: str


class PhoneNumber:
    """The game's number, as Twilio had it when this was made."""

    def __init__(self, settings: TwilioSettings, timeout: float = _TIMEOUT_SECONDS) -> None:
        self._settings = settings
        if not settings.number.startswith("+"):
            raise ShortCode(
                "A short code is set up in Twilio's console: have it POST to "
                f"{_wanted(settings)['sms_url']}"
            )
        with twilio_api(settings, timeout) as client:
            found = client.incoming_phone_numbers.list(phone_number=settings.number, limit=20)
        exact = [each for each in found if each.phone_number == settings.number]
        if not exact:
            raise SettingError(
                f"This Twilio account does not own {settings.number}: "
                "copy TWILIO_PHONE_NUMBER from the console's Active numbers."
            )
        self._record = exact[0]
        self.sid = str(self._record.sid)

    def can(self, capability: str) -> bool:
        """`sms` or `voice`."""
        return bool((self._record.capabilities or {}).get(capability, True))

    def changes(self) -> list[Difference]:
        """What must change for its texts and calls to come here."""
        return [
            Difference(field, old, new)
            for field, new in _wanted(self._settings).items()
            if (old := getattr(self._record, field) or "") != new
            and self.can("sms" if field.startswith("sms") else "voice")
            and not self._is_operators_own(field.replace("_method", "_url"))
        ]

    def _is_operators_own(self, field: str) -> bool:
        url = getattr(self._record, field) if field in FALLBACKS else ""
        return bool(url) and "/twilio/" not in url

    def point_here(self) -> None:
        """An empty SID breaks the pattern in Twilio's API description, so it may be refused.

        Those go in a request of their own, and `changes` then says whether they are left.
        """
        changes = self.changes()
        self._update({each.field: each.new for each in changes if each.new})
        with suppress(SettingError):
            self._update({each.field: "" for each in changes if not each.new})

    def _update(self, fields: dict[str, str]) -> None:
        if fields:
            with twilio_api(self._settings) as client:
                self._record = client.incoming_phone_numbers(self.sid).update(**fields)


def _wanted(settings: TwilioSettings) -> dict[str, str]:
    base = f"{settings.public_url}/twilio"
    return {
        "sms_url": f"{base}/sms#{RETRIES}",
        "sms_method": "POST",
        "sms_fallback_url": f"{base}/sms#{RETRIES}",
        "sms_fallback_method": "POST",
        "voice_fallback_url": fallback_url(settings),
        "voice_fallback_method": "POST",
        "voice_url": f"{base}/voice#{RETRIES}",
        "voice_method": "POST",
        "status_callback": f"{base}/voice/status#{RETRIES}",
        "status_callback_method": "POST",
        # Twilio ignores the URLs while any of these is set.
        "sms_application_sid": "",
        "voice_application_sid": "",
        "trunk_sid": "",
    }


@contextmanager
def twilio_api(settings: TwilioSettings, timeout: float = _TIMEOUT_SECONDS) -> Iterator[RestClient]:
    http = TwilioHttpClient(timeout=timeout)
    try:
        with http.session:
            yield RestClient(settings, http)
    except TwilioException as error:
        # A failed list carries its response; a failed fetch or update, its status and code.
        status = getattr(error, "status", None) or getattr(error.args[-1], "status_code", None)
        code = getattr(error, "code", None) or status
        if status in (401, 403, 404):
            raise Denied(code) from None
        said = " ".join(str(getattr(error, "msg", "no reason given")).split())[:200]
        raise SettingError(f"Twilio answered with error {code}: {said}") from None
    except (OSError, ValueError) as error:  # The network; a reply that is not JSON.
        where = "PHONEGAME_TWILIO_API_URL" if settings.api_url else "this machine's network"
        raise SettingError(
            f"No answer from Twilio's API ({type(error).__name__}): check {where}."
        ) from None
