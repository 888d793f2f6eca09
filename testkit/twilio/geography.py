"""The place fields that Twilio adds to a webhook."""

from functools import lru_cache

import phonenumbers


@lru_cache(maxsize=8192)
def _country(number: str) -> str:
    try:
        parsed = phonenumbers.parse(number)
    except phonenumbers.NumberParseException:
        return ""
    # A fictional 555 number belongs to no region, so it takes the main one of its calling code.
    return phonenumbers.region_code_for_number(parsed) or phonenumbers.region_code_for_country_code(
        parsed.country_code or 0
    )


def geography(role: str, number: str) -> dict[str, str]:
    """Twilio sends a place that it does not know as an empty string."""
    unknown = {f"{role}City": "", f"{role}State": "", f"{role}Zip": ""}
    return {role: number, f"{role}Country": _country(number), **unknown}
