"""Real HTTP to any of the product's servers, which never leaves this machine."""

import ipaddress
from collections.abc import Mapping
from contextlib import suppress

from yarl import URL

from phonegame.simulator import twilio
from phonegame.simulator.twilio.posters import Reply


class HttpPoster(twilio.HttpPoster):
    """To a URL's own origin, if that is on loopback.

    Given `origins`, it acts as a load balancer in front of them: whatever a URL's own origin, the
    request goes to each in turn, passing over any that refuses the connection.
    """

    def __init__(self, *origins: str, connections: int = 100) -> None:
        super().__init__("")
        self._origins = [_loopback(origin) for origin in origins]
        self.connections = connections
        self._turn = 0

    async def __call__(self, url: str, body: bytes | None, headers: Mapping[str, str]) -> Reply:
        for origin in self._in_turn(url):
            with suppress(ConnectionRefusedError):
                return await self._request(origin, url, body, headers)
        raise ConnectionError("The connection was refused.")

    def _in_turn(self, url: str) -> list[str]:
        if not self._origins:
            try:
                return [_loopback(url)]
            except ValueError as error:
                raise ConnectionError(str(error)) from error
        self._turn = (self._turn + 1) % len(self._origins)
        return self._origins[self._turn :] + self._origins[: self._turn]


def _loopback(url: str) -> str:
    """Its origin, from the same parse as the check, so that they cannot disagree about the host."""
    parsed = URL(url, encoded=True)
    with suppress(ValueError):
        if parsed.host == "localhost" or ipaddress.ip_address(parsed.host or "").is_loopback:
            return str(parsed.origin())
    raise ValueError(f"The stand-in posts only to loopback, not to {url}.")
