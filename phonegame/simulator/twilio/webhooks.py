"""Sends webhooks as Twilio does: signed, timed, retried by the URL's policy, and alerted on."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode, urljoin
from xml.etree.ElementTree import Element, ParseError, fromstring

from twilio.request_validator import RequestValidator

from phonegame.simulator.twilio.account import API_VERSION, Account
from phonegame.simulator.twilio.errors import WebhookError
from phonegame.simulator.twilio.posters import Poster, Reply

Params = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Document:
    verbs: list[Element]
    url: str
    status: int

    def target(self, url: str) -> str:
        """Where a URL in one of its verbs leads. An empty one leads back to the document."""
        return urljoin(self.url, url)


@dataclass(frozen=True)
class _Policy:
    retries: int
    causes: frozenset[str]
    read: float
    total: float


@lru_cache(maxsize=64)
def _policy(fragment: str) -> _Policy:
    given = dict(parse_qsl(fragment))

    def number(name: str, least: int, most: int, default: int) -> int:
        text = given.get(name, "")
        return int(text) if text.isdecimal() and least <= int(text) <= most else default

    return _Policy(
        retries=number("rc", 0, 5, 1),
        causes=frozenset(given.get("rp", "ct").split(",")),
        read=number("rt", 100, 15_000, 15_000) / 1000,
        total=number("tt", 100, 15_000, 15_000) / 1000,
    )


@lru_cache(maxsize=1024)
def _field(pair: tuple[str, str]) -> str:
    """Cached, because most fields are the same in every webhook."""
    return urlencode([pair])


class _Signed(dict[str, str]):
    """The SDK's signer tries `getall` first; a plain dict costs it two exceptions a field."""

    def getall(self, name: str) -> list[str]:
        return [self[name]]


class Webhooks:
    def __init__(self, account: Account, post: Poster) -> None:
        self._account = account
        self._post = post

    def of_number(self, name: str) -> str:
        """The number's webhook of that name, such as SmsUrl; empty if it is not set."""
        return self._account.webhooks.get(name, "")

    def notify(self, url: str, params: Params) -> None:
        """Send a status callback in the background. Only its HTTP status matters."""
        self._account.spawn(self._notify(url, params))

    async def fetch(self, url: str, params: Params, fallback: str = "") -> Document:
        """The TwiML at `url`, or else at `fallback`. Each failure is alerted; the last, raised."""
        try:
            with self.alerting(url):
                reply = await self._send(url, params)
                return Document(self._read(reply, params), url.partition("#")[0], reply.status)
        except WebhookError as error:
            if not fallback:
                raise
            cause = {"ErrorCode": str(error.code), "ErrorUrl": url}
        return await self.fetch(fallback, {**params, **cause})

    @contextmanager
    def alerting(self, url: str) -> Iterator[None]:
        """Record a WebhookError on its way past."""
        try:
            yield
        except WebhookError as error:
            self._account.alert(error.code, str(error), url)
            raise

    async def _notify(self, url: str, params: Params) -> None:
        with suppress(WebhookError), self.alerting(url):
            await self._send(url, params)

    def _read(self, reply: Reply, params: Params) -> list[Element]:
        """The verbs in the reply to a webhook that had these parameters."""
        try:
            return list(fromstring(reply.body))
        except ParseError as error:
            raise WebhookError(12100, f"The TwiML is not XML: {error}.", reply.status) from error

    async def _send(self, url: str, params: Params) -> Reply:
        account = self._account
        url, _, fragment = url.partition("#")
        policy = _policy(fragment)
        params = _Signed(AccountSid=account.account_sid, ApiVersion=API_VERSION, **params)
        body = "&".join(map(_field, params.items())).encode()
        signature = RequestValidator(account.auth_token).compute_signature(url, params)
        headers = {
            "User-Agent": "TwilioProxy/1.1",
            "I-Twilio-Idempotency-Token": account.new_sid(""),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Twilio-Signature": signature,
        }
        deadline = account.now() + policy.total
        for _ in range(policy.retries + 1):
            try:
                async with asyncio.timeout_at(min(deadline, account.now() + policy.read)):
                    reply = await self._post(url, body, headers)
            except TimeoutError:
                cause, failure = "rt", WebhookError(11200, "No reply came in time.")
            except ConnectionError as error:
                cause, failure = "ct", WebhookError(11205, str(error))
            else:
                if reply.status < 300:
                    return reply
                cause = f"{reply.status // 100}xx"
                failure = WebhookError(11200, f"The reply was HTTP {reply.status}.", reply.status)
            if policy.causes.isdisjoint((cause, "all")) or account.now() >= deadline:
                break
        raise failure
