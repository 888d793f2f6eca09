"""What screens cost the webhooks.

One web process serves 200 TEXTS FEW tables of six, each with a screen that follows it by push.
Texts are timed with the screens off and then on; so is a change's way from a text to its screen.
"""

import asyncio
import re
import time
from statistics import median, quantiles

from aiohttp import ClientSession, TCPConnector

from phonegame.simulator import guests
from testkit.cluster import Cluster
from testkit.twilio import Phone

SCREENS = 200


async def open_table(phone: Phone) -> str:
    for text in ("NEW TRIVIA Ann", "BOT 5", "SET TEXTS FEW", "TV"):
        await phone.text(text)
    while not (link := re.search(r"http\S+", (await phone.next_text()).body)):
        pass
    return link[0]


async def watch(web: ClientSession, link: str, seen: dict[str, float]) -> None:
    async with web.get(f"{link}/frame", headers={"Accept": "text/event-stream"}) as stream:
        async for line in stream.content:
            if b"Watched" in line:
                seen.setdefault(link, time.monotonic())


async def rename(phones: list[Phone], name: str) -> tuple[list[float], list[float]]:
    """When each text was sent, and how long its webhook took."""
    sent, took = [], []
    for phone in phones:
        sent.append(time.monotonic())
        await phone.text(f"NAME {name}")
        took.append(time.monotonic() - sent[-1])
        await asyncio.sleep(0.05)
    return sent, took


def spread(what: str, seconds: list[float]) -> str:
    slow = quantiles(seconds, n=20)[-1]
    return f"{what}: median {median(seconds) * 1000:.1f} ms, p95 {slow * 1000:.1f} ms."


def run() -> list[str]:
    return asyncio.run(asyncio.wait_for(measure(), 240))


async def measure() -> list[str]:
    async with (
        Cluster(persistent=False) as cluster,
        ClientSession(connector=TCPConnector(limit=0)) as web,
    ):
        phones = [cluster.standin.phone(guests.number(index)) for index in range(SCREENS)]
        links = [await open_table(phone) for phone in phones]
        _, alone = await rename(phones, "Alone")
        seen: dict[str, float] = {}
        screens = [asyncio.create_task(watch(web, link, seen)) for link in links]
        await asyncio.sleep(2)
        sent, watched = await rename(phones, "Watched")
        await asyncio.sleep(2)
        for screen in screens:
            screen.cancel()
    shown = [seen[link] - at for link, at in zip(links, sent, strict=True)]
    return [
        spread("A webhook with no screens", alone),
        spread(f"A webhook with {SCREENS} screens", watched),
        spread("From a text to its screen", shown),
    ]
