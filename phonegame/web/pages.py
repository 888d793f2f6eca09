"""What every page that we serve shares: its language, its headers and its template's values."""

from functools import lru_cache

from flask import Response, render_template, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from phonegame.core.language import Language, all_languages, language_for
from phonegame.present.screen import languages
from phonegame.service.runtime import Runtime

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data:; media-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; require-trusted-types-for 'script'; "
        "frame-ancestors 'self' http://127.0.0.1:* http://localhost:*"  # Loopback, for the demo.
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
SECRET_HEADERS = HEADERS | {"X-Robots-Tag": "noindex"}  # For a page whose link is a secret.


def requested_languages() -> tuple[str, ...]:
    return languages.chosen(request.args.get("lang", ""))


def preferred_language() -> str:
    """The first of the browser's languages that we have; empty if there is none."""
    return _first_that_we_have(request.headers.get("Accept-Language", "")[:200])


@lru_cache(maxsize=256)
def _first_that_we_have(accepted: str) -> str:
    tags = parse_accept_header(accepted, LanguageAccept)
    codes = (tag.lower().partition("-")[0] for tag, weight in tags if weight)
    return next((code for code in codes if code in all_languages()), "")


def visitors_language(runtime: Runtime) -> Language:
    """The one in the address; else the browser's own; else the installation's."""
    usual = preferred_language() or runtime.settings.language
    return language_for(next(iter(requested_languages()), usual))


def render(
    runtime: Runtime, template: str, language: Language, status: int = 200, **values: object
) -> Response:
    html = render_template(template, language=language, name=runtime.installation.name, **values)
    return Response(html, status, {"Vary": "Accept-Language"})


def download(content: str | bytes, mimetype: str, filename: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
