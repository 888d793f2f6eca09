"""What the phones on the stand-in sent and received, written like a chat."""

from collections.abc import Callable

from phonegame.simulator.twilio import Event

_SHOWN = {
    "text_in": "> {text}",
    "text_delivered": "< {text}",
    "text_failed": "x (not delivered: error {code})",
    "call_started": "> (on a call)",
    "speech": "~ {text}",
    "speech_cut": "~ (cut short)",
    "keys": "> (keys {text})",
    "said": '> (says "{text}")',
    "conference": "> (conference: {text})",
    "call_ended": "> (call ended)",
    "alert": "! Twilio error {code}: {text}",
}
LEGEND = "> from the phone    < texted to it    ~ said to it"


def recorder(names: dict[str, str], write: Callable[[str], object]) -> Callable[[Event], None]:
    """A listener for the stand-in. It writes down the phones that are in `names`."""

    def listen(event: Event) -> None:
        if event.kind in _SHOWN and (event.kind == "alert" or event.phone in names):
            minutes, seconds = divmod(int(event.at), 60)
            margin = f"{minutes:2d}:{seconds:02d} {names.get(event.phone, ''):<6} "
            said = _SHOWN[event.kind].format(text=event.text, code=event.code)
            write(margin + said.replace("\n", "\n" + " " * (len(margin) + 2)))

    return listen
