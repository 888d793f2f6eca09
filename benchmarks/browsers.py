"""How soon a room full of browsers sees a reveal.

300 pages follow one QUIZ through the real server. Each says when it shows a question, and all but
one answer it. The time runs from just before the quizmaster taps Reveal until each page has the
result, so it includes the commit. The pages share the two cores with the server.

The baseline is the same server and pages, polling every 350 ms with conditional requests.
"""

import asyncio
import time
from statistics import median, quantiles

from testkit.browser_page import PERIOD, REVEALED, Page, session, until
from testkit.cluster import Cluster
from testkit.processes import wait_until_healthy
from testkit.quiz_night import write_pack

BROWSERS, QUESTIONS = 300, 8


def run() -> list[str]:
    return asyncio.run(asyncio.wait_for(measure(BROWSERS, QUESTIONS), 900))


async def measure(browsers: int, questions: int) -> list[str]:
    lines, slowest = [], []
    for name, push in (("Pushed", True), (f"Polled every {PERIOD * 1000:.0f} ms", False)):
        waits, requests = await _quiz(browsers, questions, push=push)
        slowest.append(quantiles(waits, n=100)[-1])
        lines.append(
            f"{name}, {browsers} browsers, {questions} reveals: median "
            f"{median(waits) * 1000:.0f} ms, p99 {slowest[-1] * 1000:.0f} ms; "
            f"{requests:,} requests for frames."
        )
    return [*lines, f"Push takes {slowest[0] / slowest[1]:.2f} of polling's time at p99."]


async def _quiz(browsers: int, questions: int, *, push: bool) -> tuple[list[float], int]:
    web = session()
    async with Cluster(env={"PHONEGAME_BROWSER": "on", "WEB_CONCURRENCY": "2"}) as cluster, web:
        port = int(cluster.origins[0].rpartition(":")[2])
        await asyncio.to_thread(wait_until_healthy, cluster.processes, port)
        host, *guests = (Page(web, cluster.origins[0]) for _ in range(browsers + 1))
        tasks = [asyncio.create_task(host.follow(push=True, delay=0))]
        await host.tap(command="NEW QUIZ Host")
        await until(lambda: "code" in host.shown)
        for command in (f"SET PACKS {write_pack(cluster.folder, questions + 1)}", "SET TIME 300"):
            await host.tap(command=command)
        for number, guest in enumerate(guests):
            await guest.tap(command=f"JOIN {host.shown['code']} Guest{number}")
        for number, guest in enumerate(guests):
            delay = PERIOD * number / browsers
            tasks.append(asyncio.create_task(guest.follow(push=push, delay=delay)))
        waits = []
        for question in range(questions):
            await host.tap(command="NEXT" if question else "GO")
            await until(lambda: all(b'"open"' in guest.frame for guest in guests))
            answers = (guest.answer(3 * n / browsers) for n, guest in enumerate(guests[1:]))
            await asyncio.gather(*answers)
            await asyncio.sleep(0.5)
            for guest in guests:
                guest.revealed_at = 0.0
            began = time.monotonic()
            await host.tap(command="REVEAL")
            await until(lambda: all(page.revealed_at for page in guests))
            await until(lambda: REVEALED in host.frame)
            waits += [guest.revealed_at - began for guest in guests]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return waits, sum(guest.requests for guest in guests)
