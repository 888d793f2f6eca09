"""What one <Gather> listens for, and what it has had so far."""

from xml.etree.ElementTree import Element

from phonegame.simulator.twilio.records import SPOKEN_PER_SECOND

_LONGEST_SPEECH = 60
_SILENCE = 1  # Seconds, which show that the words are over.


class Gathering:
    def __init__(self, verb: Element) -> None:
        self.takes_speech = "speech" in verb.get("input", "")
        self.num_digits = int(verb.get("numDigits", 0))  # 0 is no limit.
        self.finish_on_key = verb.get("finishOnKey", "#")
        self.hints = [hint.strip() for hint in verb.get("hints", "").split(",") if hint.strip()]
        self.timeout = int(verb.get("timeout", 5))
        self.prompted = False  # Its Says and Pauses are over, and the timeout is running.
        self.digits = ""
        self.finished = False
        self._finished_on = ""
        self._words = ""
        self._confidence: float | None = None

    @property
    def begun(self) -> bool:
        return self.finished or bool(self.digits)

    def press(self, key: str) -> None:
        if key == self.finish_on_key:
            self.finished, self._finished_on = True, key
        else:
            self.digits += key
            self.finished = len(self.digits) == self.num_digits

    def say(self, words: str, confidence: float | None) -> bool:
        if not self.takes_speech or self.begun:
            return False
        self._words = words.strip()[: _LONGEST_SPEECH * SPOKEN_PER_SECOND]
        self._confidence = confidence
        self.finished = True
        return True

    def seconds_to_recognise(self) -> float:
        return len(self._words) / SPOKEN_PER_SECOND + _SILENCE if self._words else 0

    def keyed(self) -> dict[str, str]:
        """The parameters for keys. The finishing key alone is no input, but is still named."""
        return {"Digits": self.digits, "FinishedOnKey": self._finished_on}

    def result(self) -> dict[str, str]:
        """The action's parameters; none if there was no input."""
        if self.digits:
            return self.keyed()
        if not self._words:
            return {}
        if self._confidence is None:
            return {"SpeechResult": self._words}
        return {"SpeechResult": self._words, "Confidence": str(self._confidence)}
