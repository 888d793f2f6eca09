"""Who is at a browser, and whether their request came from one of our own pages."""

import re
import secrets
from functools import cache, lru_cache
from ipaddress import ip_address, ip_network
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from flask import Response, abort, g, request

from phonegame.channels.browser import channel
from phonegame.ops import network
from phonegame.service.browser.limits import Source, Visitor
from phonegame.store import keys
from phonegame.web.pages import preferred_language

T = TypeVar("T")

COOKIE, INVITATION = "phonegame", "phonegame_invitation"
COOKIE_LIFE = 30 * keys.DAY
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self'; media-src 'self'; connect-src 'self'; frame-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "same-origin",  # With no-referrer, our own forms would say "Origin: null".
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}

_ON_A_HOME_NETWORK = re.compile(r"(10|127|169\.254|192\.168|172\.(1[6-9]|2[0-9]|3[01]))\.")
_own_addresses = cache(network.own_addresses)
_WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


def cookie() -> str:
    """This browser's, or a new one for it."""
    if "cookie" not in g:
        g.cookie = request.cookies[COOKIE] if has_cookie() else secrets.token_urlsafe(32)
    return str(g.cookie)


def has_cookie() -> bool:
    return bool(_WELL_FORMED.fullmatch(request.cookies.get(COOKIE, "")))


def identity() -> str:
    return channel.identity(cookie())


def visitor(*, at_a_party: bool = False) -> Visitor:
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()[:64]
    address = _address(request.remote_addr or "", forwarded)
    make = request.headers.get("User-Agent", "")
    invitation = request.cookies.get(INVITATION, "")
    invitation = invitation if re.fullmatch(r"[0-9]{4,6}-\w+", invitation) else ""
    source = _source(address, at_a_party=at_a_party)
    return Visitor(identity(), address, preferred_language(), source, make, invitation)


def set_cookie(response: Response, name: str, value: str, path: str) -> None:
    """Lax, so that a link or a QR code still finds its seat. No other site's post carries it."""
    secure = request.headers.get("X-Forwarded-Proto", request.scheme) == "https"
    response.set_cookie(
        name, value, COOKIE_LIFE, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def refuse_other_sites(public_url: str) -> None:
    """A browser says where a post comes from. A client that says nothing is no browser's victim."""
    if request.method in ("GET", "HEAD"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        own = site in ("same-origin", "none")
    elif origin := request.headers.get("Origin"):  # Plain HTTP gets no Sec-Fetch-Site.
        own = origin.partition("://")[2] in {request.host, urlsplit(public_url).netloc} - {""}
    else:
        own = True
    if not own:
        abort(Response("Only our own pages may post here.\n", 403, mimetype="text/plain"))


def posted(kind: type[T]) -> T:
    """The request's JSON. No form can send that type, nor another site's script without leave."""
    if not request.is_json:
        abort(415)
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError):
        abort(400)


@lru_cache(maxsize=4096)
def _address(peer: str, forwarded: str) -> str:
    """A tunnel on this computer is believed about who called it. One IPv6 user has a whole /64."""
    try:
        address = ip_address(peer)
        if address.is_loopback and forwarded:
            address = ip_address(forwarded)
    except ValueError:
        return ""
    if address.version == 4 or address.ipv4_mapped:
        return str(address).removeprefix("::ffff:")
    return "::1" if address.is_loopback else str(ip_network((address, 64), strict=False))


def _source(address: str, *, at_a_party: bool) -> Source:
    """A private address may be a proxy's on a server; and one that ends in .1, a router's."""
    if address in ("127.0.0.1", "::1"):
        return "host"
    if not (at_a_party and _ON_A_HOME_NETWORK.match(address)):
        return "network"
    if address in _own_addresses():
        return "host"
    return "network" if address.endswith(".1") else "device"
