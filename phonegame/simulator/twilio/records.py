"""What the stand-in tells those who watch it: texts, speech, events, alerts and the bill."""

from dataclasses import dataclass
from typing import Literal

SPOKEN_PER_SECOND = 15  # Characters.

Kind = Literal[
    "text_in",  # As the phone sends it.
    "text_accepted",
    "text_delivered",
    "text_failed",  # With its code.
    "ringing",  # Twilio is calling the phone.
    "call_started",  # Answered. The text is its direction.
    "speech",  # As it starts.
    "speech_cut",  # The text is as much as was heard.
    "keys",
    "said",
    "conference",  # The text is "join" or "leave".
    "call_ended",  # The text is its final status.
    "alert",  # It has no phone.
]


@dataclass(slots=True)
class Event:
    """Something that happened on the stand-in, for its listeners."""

    kind: Kind
    at: float
    phone: str
    text: str = ""
    sid: str = ""
    segments: int = 0
    code: int = 0


@dataclass(slots=True)
class ReceivedText:
    body: str
    segments: int
    accepted: float
    delivered: float
    sid: str
    automatic: bool = False  # Twilio's own answer to STOP, START or HELP.


@dataclass(slots=True)
class Speech:
    text: str
    started: float
    ends: float  # Brought forward if it is cut off.
    cut_off: bool = False

    @property
    def audible(self) -> str:
        """As much as was said before any interruption."""
        if not self.cut_off:
            return self.text
        return self.text[: round((self.ends - self.started) * SPOKEN_PER_SECOND)]


@dataclass(frozen=True)
class Alert:
    """A line in Twilio's debugger."""

    code: int
    message: str
    url: str
    at: float


@dataclass
class Totals:
    """What Twilio would bill.

    Texts count when accepted. A call counts when it ends, rounded up to whole minutes.
    """

    toll_free: bool = False
    carrier_fee: float = 0.003  # For each segment. The lowest that US carriers charge.
    texts_in: int = 0
    segments_in: int = 0
    texts_out: int = 0
    segments_out: int = 0
    minutes_in: int = 0
    minutes_out: int = 0
    conference_minutes: int = 0
    speech_gathers: int = 0
    paid_characters: int = 0  # Said in a paid voice, which the account's default is taken to be.

    @property
    def call_minutes(self) -> int:
        return self.minutes_in + self.minutes_out

    @property
    def dollars(self) -> float:
        """US list prices of 2026, less the number's rent."""
        return (
            (self.segments_in + self.segments_out) * (0.0083 + self.carrier_fee)
            + self.minutes_in * (0.022 if self.toll_free else 0.0085)
            + self.minutes_out * 0.014
            + self.conference_minutes * 0.0018
            + self.speech_gathers * 0.02
            + self.paid_characters * 0.000008
        )
