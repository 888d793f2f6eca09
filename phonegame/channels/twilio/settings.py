"""Twilio's own settings."""

from dataclasses import dataclass, field

import phonenumbers

from phonegame import config
from phonegame.config import Settings

NAMES = {
    "account_sid": "TWILIO_ACCOUNT_SID",
    "auth_token": "TWILIO_AUTH_TOKEN",
    "number": "TWILIO_PHONE_NUMBER",
    "messaging_service_sid": "TWILIO_MESSAGING_SERVICE_SID",
    "api_url": "PHONEGAME_TWILIO_API_URL",
    "texts": "PHONEGAME_TWILIO_TEXTS",
    "loop_guard": "PHONEGAME_TWILIO_LOOP_GUARD",
    "minute_price": "PHONEGAME_MINUTE_PRICE",
}
REQUIRED = [NAMES["account_sid"], NAMES["auth_token"], NAMES["number"]]


@dataclass(frozen=True)
class TwilioSettings:
    account_sid: str
    auth_token: str = field(repr=False)
    number: str
    public_url: str
    messaging_service_sid: str = ""
    api_url: str = ""
    texts: bool = True  # Otherwise the number only takes calls.
    minute_price: float = 0.0  # In place of Twilio's US prices.
    loop_guard: bool = True  # Twilio limits the texts to one phone, unless its support lifts that.

    @property
    def toll_free(self) -> bool:
        try:
            kind = phonenumbers.number_type(phonenumbers.parse(self.number))
        except phonenumbers.NumberParseException:
            return False
        return kind == phonenumbers.PhoneNumberType.TOLL_FREE


def read(settings: Settings) -> TwilioSettings:
    env = settings.env
    return TwilioSettings(
        env[NAMES["account_sid"]],
        env[NAMES["auth_token"]],
        config.phone(NAMES["number"], env[NAMES["number"]], short_code=True),
        settings.public_url,
        env.get(NAMES["messaging_service_sid"], ""),
        config.url(env, NAMES["api_url"]),
        config.switch(env, NAMES["texts"], "on"),
        config.amount(env, NAMES["minute_price"], 0.014) if NAMES["minute_price"] in env else 0.0,
        config.switch(env, NAMES["loop_guard"], "on"),
    )
