"""One setting's text, read as people type it."""

import math
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

_SWITCH = {"1": True, "on": True, "true": True, "yes": True} | dict.fromkeys(
    ("0", "off", "false", "no"), False
)


class SettingError(Exception):
    """Its message is one line, and never holds a secret."""


def count(env: Mapping[str, str], name: str, default: int) -> int:
    text = env.get(name, str(default))
    if not re.fullmatch(r"[1-9][0-9]*|[1-9][0-9]{0,2}([,_][0-9]{3})+", text):
        raise SettingError(f"{name} must be a whole number above 0, like {default}; not {text!r}.")
    return int(re.sub("[,_]", "", text))


def amount(env: Mapping[str, str], name: str, default: float) -> float:
    text = env.get(name, str(default))
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise SettingError(f"{name} must be a number above 0, like {default:g}; not {text!r}.")
    return value


def switch(env: Mapping[str, str], name: str, default: str = "off") -> bool:
    text = env.get(name, default).lower()
    if text not in _SWITCH:
        raise SettingError(f"{name} must be on or off; not {text!r}.")
    return _SWITCH[text]


def phone(name: str, text: str, *, short_code: bool = False) -> str:
    """The setting `name` as a number in international form, or as a short code if it may be one."""
    number = re.sub(r"[\s().-]", "", text)
    short = short_code and re.fullmatch(r"[0-9]{3,6}", number)
    if not (short or re.fullmatch(r"\+[0-9]{7,15}", number)):
        raise SettingError(f"{name} needs each number with its country code, like +12025550100.")
    return number


def is_base_url(address: str) -> bool:
    """Whether it is an HTTP address to which a path can be added."""
    try:
        parts = urlsplit(address)
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(good) and "?" not in address and "#" not in address


def url(env: Mapping[str, str], name: str) -> str:
    address = env.get(name, "").rstrip("/")
    if address and not is_base_url(address):
        raise SettingError(f"{name} must be an address like https://games.example.com.")
    return address
