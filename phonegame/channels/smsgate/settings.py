"""SMSGate's own settings."""

from typing import NamedTuple

from phonegame import config
from phonegame.channels.sms import gateway
from phonegame.config import Settings

URL, NUMBER = "PHONEGAME_SMSGATE_URL", "PHONEGAME_SMSGATE_NUMBER"
RATE = "PHONEGAME_SMSGATE_SEGMENTS_PER_MINUTE"
SIM, REPORTS = "PHONEGAME_SMSGATE_SIM", "PHONEGAME_SMSGATE_REPORTS"
ANDROIDS_LIMIT = 30


class SmsGateSettings(NamedTuple):
    login: gateway.Login
    number: str
    segments_per_minute: int
    sim: int | None  # From 1.
    reports: bool


def read(settings: Settings) -> SmsGateSettings:
    env = settings.env
    return SmsGateSettings(
        gateway.login(env, URL, "http://user:password@192.168.1.20:8080"),
        config.phone(NUMBER, env[NUMBER]),
        config.count(env, RATE, ANDROIDS_LIMIT),
        config.count(env, SIM, 1) if SIM in env else None,
        config.switch(env, REPORTS, "on"),
    )
