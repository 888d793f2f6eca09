"""/play: a browser as a phone. The page is plain, until its script makes a controller of it."""

import re
from functools import partial

import msgspec
from flask import Blueprint, Response, abort, request

from phonegame.channels.base import is_id
from phonegame.channels.browser.channel import NAME
from phonegame.core.ask import Pick
from phonegame.core.feed import Snapshot
from phonegame.core.language import message
from phonegame.present import media
from phonegame.present.controller import plain
from phonegame.present.queries import ABOUT
from phonegame.service.batches import commit_input
from phonegame.service.browser import taps
from phonegame.service.browser.controllers import Controllers
from phonegame.service.browser.limits import TooManyNewcomers
from phonegame.service.browser.taps import Tap
from phonegame.service.exhibits import Exhibits
from phonegame.service.runtime import Runtime
from phonegame.service.sink import ServiceSink
from phonegame.store import changes, inbox, keys
from phonegame.web import live, pages, visitors
from phonegame.web.media import served

FRAME = "/play/frame"
BUTTONS = "phonegame-buttons"  # A cookie that the controller sets, once it has run in a browser.
TOO_MANY_NEWCOMERS = message("Too many new players have come from this network. Try again later.")
NO_COOKIE = message("This page needs cookies to keep your seat. Allow them, and load it again.")

_UNHURRIED = ("/play/shown", "/play/draft")
_read_tap = msgspec.json.Decoder(Tap).decode


def blueprint(runtime: Runtime) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/play")
    controllers, sink = Controllers(runtime), ServiceSink(runtime, NAME)
    on_show = Exhibits(runtime)
    at_a_party = bool(runtime.settings.host_key)
    routes.before_request(partial(visitors.refuse_other_sites, runtime.settings.public_url))

    def plainly(text: str, status: int) -> Response:
        language = pages.visitors_language(runtime)
        return Response(language.say(text), status, mimetype="text/plain")

    @routes.after_request
    def protect(response: Response) -> Response:
        if response.status_code == 204:  # With no body, there is nothing to protect.
            return response
        response.headers.update(visitors.HEADERS)
        if request.endpoint in ("play.page", "play.send") and response.status_code < 400:
            visitors.set_cookie(response, visitors.COOKIE, visitors.cookie(), "/play")
        if _invitation() and re.fullmatch("[0-9a-f]{1,32}", key := request.args.get("key", "")):
            visitors.set_cookie(response, visitors.INVITATION, f"{_invitation()}-{key}", "/play")
        return response

    @routes.errorhandler(TooManyNewcomers)
    def crowded(_: Exception) -> Response:
        return plainly(TOO_MANY_NEWCOMERS, 429)

    @routes.get("", strict_slashes=False)
    def page() -> Response:
        visitor = visitors.visitor()
        if "after" not in request.args and request.method == "GET":  # It did not load by itself.
            taps.looked(runtime, visitor.identity, plainly=True)
        entries = inbox.entries(runtime.redis, keys.digest(visitor.identity))
        tag = entries[-1].id if entries else ""
        if request.args.get("after") == tag:
            live.hold(lambda _: _latest(runtime, visitor.identity, tag))
        ask = next((entry.ask for entry in reversed(entries) if entry.ask), 0)
        view, code = controllers.view(visitor.identity), _invitation()
        exhibit = media.shown(view, view.scene, "small") if view and not view.paused else None
        # This page can say nothing for itself, so serving it a question counts as showing it.
        if ask and exhibit and exhibit.picture:
            exhibit = msgspec.structs.replace(exhibit, picture=f"/play/{ask}{exhibit.picture}")
        elif ask and request.method == "GET":
            commit_input(runtime, taps.shown(runtime, visitor.identity, ask))
        # What came since they last wrote, or else the last few, is what they have come to read.
        fresh = max([len(entries) - 2, 0, *(n for n, entry in enumerate(entries) if entry.sent)])
        return pages.render(
            runtime,
            "play.html",
            view.language if view else controllers.language(visitor),
            about=ABOUT,
            earlier=entries[:fresh],
            latest=entries[fresh:],
            ask=ask,
            tag=tag,
            nonce=runtime.token(),  # Names its form, and keeps its links from only scrolling.
            draft=f"{code} " if code and not (view and view.code == code) else "",
            plain="plain" in request.args,
            query="?plain=1" if "plain" in request.args else "",
            waiting=view is not None and plain.awaits_news(view),
            has_buttons=BUTTONS in request.cookies and "plain" not in request.args,
            replies=plain.replies(view) if view else (),
            code=view.code if view else "",
            media=exhibit,
        )

    @routes.get("/<int:ask>/media/<path:address>")
    def picture(ask: int, address: str) -> Response:
        """A question with a picture is shown only once the plain page has been given that too."""
        file = on_show.fetch(f"/media/{address}")
        if request.method == "GET":
            commit_input(runtime, taps.shown(runtime, visitors.identity(), ask))
        return served(file)

    @routes.post("", strict_slashes=False)
    def send() -> Response:
        visitor, form = visitors.visitor(at_a_party=at_a_party), request.form
        if form.get("id") and not is_id(form["id"]):
            abort(400)
        if (body := form.get("text", "")).strip():
            with sink.excusing(visitor.identity):
                taps.typed(runtime, visitor, body, form.get("ask", type=int), form.get("id", ""))
        back = "/play?plain=1" if "plain" in request.args else "/play"
        return Response(status=303, headers={"Location": f"{back}#latest"})

    @routes.get("/frame")
    def frame() -> Response:
        return live.respond(controllers.feed(visitors.visitor(), _invitation()), runtime.now())

    @routes.post("/tap")
    def tap() -> Response:
        if not visitors.has_cookie():
            return plainly(NO_COOKIE, 403)
        visitor, tapped = visitors.visitor(at_a_party=at_a_party), visitors.posted(Tap)
        if not is_id(tapped.id):
            abort(400)
        with sink.excusing(visitor.identity):
            refused = live.committed(runtime, taps.tap(runtime, visitor, tapped))
        return Response(status=204, headers={"X-Refused": "1"} if refused else {})

    @routes.post("/draft")
    def draft() -> Response:
        live.committed(runtime, taps.drafted(runtime, visitors.identity(), visitors.posted(Tap)))
        return Response(status=204)

    @routes.post("/shown")
    def shown() -> Response:
        live.committed(runtime, taps.shown(runtime, visitors.identity(), visitors.posted(int)))
        return Response(status=204)

    @routes.post("/looked")
    def looked() -> Response:
        taps.looked(runtime, visitors.identity())
        return Response(status=204)

    @routes.post("/preview")
    def preview() -> Response:
        runs = controllers.preview(visitors.identity(), visitors.posted(tuple[Pick, ...]))
        return Response(msgspec.json.encode(runs), mimetype="application/json")

    return routes


def can_be_queued(path: str, body: bytes) -> bool:
    """Whether this request's view only gives `live.committed` an input, which is in no hurry."""
    try:
        return path in _UNHURRIED or (path == "/play/tap" and _read_tap(body).can_wait)
    except (msgspec.DecodeError, UnicodeError):
        return False


def _invitation() -> str:
    code = request.args.get("code", "")
    return code if re.fullmatch("[0-9]{4,6}", code) else ""


def _latest(runtime: Runtime, identity: str, tag: str) -> Snapshot | None:
    """A feed that lasts for as long as `tag` is the id of the latest message."""
    guest = keys.digest(identity)
    entries = inbox.entries(runtime.redis, guest)
    return Snapshot(b"", (changes.messages(guest),)) if entries and entries[-1].id == tag else None
