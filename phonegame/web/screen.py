"""The big screen's pages and feeds. A link is a secret, so none is cached or passed on."""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, Response, jsonify, make_response, redirect, request

from phonegame.present.screen import joining, languages
from phonegame.service import pairing
from phonegame.service.browser import hosts_table
from phonegame.service.runtime import Runtime
from phonegame.service.screens import Screens
from phonegame.web import live, pages, visitors

# Kept by one of the host's own displays, for its address alone. The room can read that address.
FOLLOWING = "phonegame-display"
STATIC = "/tv/static"  # Every page's scripts and styles.


def blueprint(runtime: Runtime) -> Blueprint:
    routes = Blueprint(
        "screen",
        __name__,
        static_folder="static",
        static_url_path=STATIC,
        template_folder="templates",
    )
    screens = Screens(runtime)

    def watched(token: str) -> str:
        return request.cookies.get(FOLLOWING) or hosts_table.room_of(runtime, token) or token

    @routes.after_request
    def protect(response: Response) -> Response:
        response.headers.extend(pages.SECRET_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    # A remote control's keyboard may capitalise, and a person may add a slash.
    @routes.get("/<any(tv, TV, Tv, tV):_tv>/", strict_slashes=False)
    def pairing_page(_tv: str) -> Response:
        installation, language = runtime.installation, pages.visitors_language(runtime)
        return pages.render(
            runtime,
            "pair.html",
            language,
            number=joining.dialled(installation.number),
            call_number=joining.dialled(installation.call_number),
            sends=bool(installation.number or installation.browser),
            disclosures=joining.disclosures(installation, language),
        )

    @routes.post("/tv/pairings")
    def offer() -> Response:
        offered = pairing.offer(runtime)
        return jsonify(offered._asdict() | {"digits": offered.digits})

    @routes.get("/tv/pairings/<code>")
    def claim(code: str) -> Response:
        offered = pairing.Pairing(code, request.headers.get("X-Ticket", ""))
        return live.respond(lambda _: pairing.claim(runtime, offered), runtime.now())

    @routes.get("/tv/rehearsal")
    def rehearsal() -> Response:
        """A screen with no table. The editor's page hands it a frame to draw."""
        return pages.render(runtime, "screen.html", pages.visitors_language(runtime), feed="")

    @routes.get("/<any(tv, TV, Tv, tV):_tv>/<path:link>")
    def screen(_tv: str, link: str) -> Response:
        token, requested = link.lower().rstrip("/."), pages.requested_languages()
        if room := hosts_table.room_of(runtime, token):
            query = urlencode(request.args)
            response = make_response(redirect(f"/tv/{room}?{query}".rstrip("?"), 303))
            lasting = hosts_table.lasting_token(runtime)
            visitors.set_cookie(response, FOLLOWING, lasting, f"/tv/{room}")
            return response
        if (language := screens.language(watched(token), requested)) is None:
            return pages.render(runtime, "gone.html", pages.visitors_language(runtime), 404)
        return pages.render(
            runtime,
            "screen.html",
            language,
            feed=f"/tv/{token}/frame",
            choices=languages.choices(language),
            chosen=",".join(requested),
        )

    @routes.get("/tv/<token>/frame")
    def frame(token: str) -> Response:
        feed = partial(screens.look, watched(token), pages.requested_languages())
        return live.respond(feed, runtime.now())

    return routes
