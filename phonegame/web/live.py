"""How a Flask view answers a live page: with a snapshot, and a feed for the front to follow.

With no front, as under any plain WSGI server, the snapshot is all there is, and the page polls.
"""

import time
from typing import NamedTuple, TypeVar

from flask import Response, request

from phonegame.core.feed import Feed, Snapshot
from phonegame.service.batches import Input, commit_input
from phonegame.service.runtime import Runtime
from phonegame.web import visitors

T = TypeVar("T")

# Keys in the ASGI scope.
FOLLOW, HOLD = "phonegame.follow", "phonegame.hold"
INPUT, OUTCOME = "phonegame.input", "phonegame.outcome"


class Following(NamedTuple):
    """A feed that the front is to follow, and the snapshot that the page already has."""

    feed: Feed
    first: Snapshot
    looked_at: float  # Just before that was drawn, by the monotonic clock.
    guest: str  # Whose page it is, if its request has a cookie.


def respond(feed: Feed, now: float) -> Response:
    snapshot, headers = _first_look(FOLLOW, feed), {"X-Now": f"{now:.3f}"}
    if snapshot is None:
        return Response(status=404, headers=headers)
    tag = snapshot.tag
    headers["ETag"] = f'"{tag}"'
    if tag in request.headers.get("If-None-Match", ""):  # A proxy may weaken the tag.
        return Response(status=304, headers=headers)
    return Response(snapshot.body, headers=headers, mimetype="application/json")


def hold(feed: Feed) -> None:
    """Have the front wait for the feed to change, and then call this view again.

    It is a long poll for a page that has no script.
    """
    _first_look(HOLD, feed)


def committed(runtime: Runtime, given: Input[T]) -> T | None:
    """What an input comes to. None, if the front has queued this request and will commit it.

    The view's answer is then held back until the commit. If the input fails, or comes to anything
    that is true, the view is called again and gets that.
    """
    scope = request.environ.get("asgi.scope", {})
    if OUTCOME in scope:
        outcome: T = scope[OUTCOME].result()
        return outcome
    if INPUT not in scope:
        return commit_input(runtime, given)
    scope[INPUT] = given
    return None


def _first_look(how: str, feed: Feed) -> Snapshot | None:
    looked_at, guest = time.monotonic(), request.cookies.get(visitors.COOKIE, "")
    if first := feed(True):
        request.environ.get("asgi.scope", {})[how] = Following(feed, first, looked_at, guest)
    return first
