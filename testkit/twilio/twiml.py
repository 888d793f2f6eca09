"""Reads TwiML, and rejects the whole document for any fault in it.

That is stricter than Twilio, which only warns of some faults. Whatever the stand-in cannot play
(Record, a Dial to a number, a reply to a text) is rejected too, so that nothing passes untested.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, ParseError, fromstring

from phonegame.simulator.twilio.errors import WebhookError
from phonegame.simulator.twilio.interpreter import words
from phonegame.simulator.twilio.posters import Reply


@dataclass(frozen=True)
class _Rule:
    attributes: Mapping[str, str] = field(default_factory=dict)  # Each value's pattern.
    children: tuple[str, ...] = ()


Grammar = Mapping[str, _Rule]

_ANY, _FLAG = r"(?s).*", "true|false"
_WHOLE, _POSITIVE = "[0-9]{1,9}", "[1-9][0-9]{0,8}"

MESSAGING: Grammar = {"Response": _Rule()}
VOICE: Grammar = {
    "Response": _Rule(
        children=("Say", "Play", "Pause", "Gather", "Redirect", "Dial", "Hangup", "Reject")
    ),
    "Say": _Rule({"voice": _ANY, "language": _ANY}),
    "Play": _Rule(),
    "Pause": _Rule({"length": _WHOLE}),
    "Gather": _Rule(
        {
            **dict.fromkeys(("action", "hints", "language"), _ANY),
            "actionOnEmptyResult": _FLAG,
            "input": "dtmf|dtmf speech",
            "timeout": _WHOLE,
            "finishOnKey": "[0-9#*]?",
            "numDigits": _POSITIVE,
            "speechTimeout": "auto",
        },
        ("Say", "Play", "Pause"),
    ),
    "Redirect": _Rule(),
    "Dial": _Rule({"action": _ANY, "hangupOnStar": _FLAG, "timeLimit": _POSITIVE}, ("Conference",)),
    "Conference": _Rule({"muted": _FLAG, "beep": "false", "waitUrl": ""}),
    "Hangup": _Rule(),
    "Reject": _Rule(),
}


def read(reply: Reply, grammar: Grammar) -> list[Element]:
    """The verbs in a webhook's reply."""
    kind = reply.content_type.partition(";")[0].strip().lower()
    try:
        if len(reply.body) > 64 * 1024:
            raise WebhookError(11750, "The reply is over 64 kB.")
        if reply.status == 204:
            return []
        if kind not in ("text/xml", "application/xml", "text/html"):
            raise WebhookError(12300, f"{kind!r} is not a content type for TwiML.")
        return parse(reply.body, grammar)
    except WebhookError as error:
        error.status = reply.status
        raise


def parse(xml: bytes | str, grammar: Grammar) -> list[Element]:
    try:
        root = fromstring(xml)
    except ParseError as error:
        raise WebhookError(12100, f"The TwiML is not XML: {error}.") from error
    if root.tag != "Response":
        raise WebhookError(12100, f"TwiML starts with <Response>, not <{root.tag}>.")
    _check(root, grammar)
    return list(root)


def _check(verb: Element, grammar: Grammar) -> None:
    rule = grammar[verb.tag]
    for name, value in verb.items():
        if name not in rule.attributes or not re.fullmatch(rule.attributes[name], value):
            raise WebhookError(12200, f"<{verb.tag}> does not take {name}={value!r}.")
    for child in verb:
        if child.tag not in rule.children:
            raise WebhookError(12200, f"<{child.tag}> cannot be played inside <{verb.tag}>.")
        _check(child, grammar)
    leads_to = words(verb) if verb.tag == "Redirect" else verb.get("action", "")
    if urlsplit(leads_to).scheme not in ("", "http", "https"):
        raise WebhookError(11100, f"{leads_to!r} is not an HTTP address.")
    match verb.tag:
        case "Response" | "Gather" if any(
            (text or "").strip() for text in (verb.text, *(child.tail for child in verb))
        ):
            raise WebhookError(12200, f"<{verb.tag}> holds text outside any verb.")
        case "Say":
            most = 3000 if verb.get("voice", "").startswith("Polly.") else 4096
            if not 0 < len(words(verb)) <= most:
                raise WebhookError(13520, f"<Say> needs 1 to {most} characters.")
        case "Play" if not re.match("https?://", words(verb)):
            raise WebhookError(11100, "<Play> needs the address of a sound.")
        case "Gather":
            hints = verb.get("hints", "").split(",")
            if len(hints) > 500 or any(len(hint.strip()) > 100 for hint in hints):
                raise WebhookError(12200, "<Gather> takes at most 500 hints of 100 characters.")
        case "Dial" if len(verb) != 1 or not words(verb[0]):
            raise WebhookError(12200, "<Dial> needs exactly one named <Conference>.")
