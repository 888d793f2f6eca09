"""What phonegame is compared with: the carrier alone, and the textbook ways to do its jobs."""

import asyncio
import os
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import psutil
from rq import Queue, Worker, get_current_job

from benchmarks.speed.crowd import number, percentile
from phonegame.channels.outcomes import Accepted
from phonegame.channels.twilio.client import Carrier, http_client_for_loop
from phonegame.ops.child import Child
from phonegame.simulator.rig import TWILIO
from testkit.cluster import Cluster
from testkit.twilio import Event

ROOT = Path(__file__).parents[2]
STRANGERS = 20_000  # Phones that are at no table.


async def round_trip(cluster: Cluster) -> float:
    """One text, over a warm connection."""
    http = http_client_for_loop()
    carrier = Carrier(replace(TWILIO, api_url=cluster.api_url), http)
    times = []
    for n in range(11):
        began = time.perf_counter()
        outcome = await carrier.text(number(STRANGERS + n), "x", 60, cluster.origins[0])
        assert outcome == Accepted()
        times.append(time.perf_counter() - began)
    await http.close()
    return statistics.median(times)


async def job_for_each_text(
    cluster: Cluster, texts: int, workers: int, *, forking: bool
) -> tuple[float, float]:
    """How long plain RQ takes to send the texts once it is warm, and its workers' megabytes.

    It is timed from the enqueuing, so unlike ours it pays for no webhook and no step.
    """
    accepted: asyncio.Queue[Event] = asyncio.Queue()
    cluster.standin.listeners.append(
        lambda e: accepted.put_nowait(e) if e.kind == "text_accepted" and e.text == "job" else None
    )
    queue, times = Queue(f"textbook-{workers}-{forking}", connection=cluster.redis), []
    kind, job = "rq.Worker" if forking else "rq.SimpleWorker", "benchmarks.speed.textbook.send"
    with ExitStack() as stack:
        running = [
            stack.enter_context(_rq_worker(cluster, queue.name, "-w", kind)) for _ in range(workers)
        ]
        while Worker.count(queue=queue) < workers:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        for _ in range(3 if forking else 7):
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            each = ((cluster.api_url, number(STRANGERS + n)) for n in range(texts))
            queue.enqueue_many(Queue.prepare_data(job, arguments) for arguments in each)
            for _ in range(texts):
                await asyncio.wait_for(accepted.get(), 60)
            times.append(time.perf_counter() - began)
        memory = sum(psutil.Process(child.pid).memory_info().rss for child in running) / 1e6
    return statistics.median(times[0 if forking else 2 :]), memory


async def scheduler_lateness(cluster: Cluster, timers: int = 100) -> list[float]:
    """How late RQ's own scheduler runs each job. Below 0 is early."""
    queue = Queue("timers", connection=cluster.redis)
    with _rq_worker(cluster, "timers", "--with-scheduler", "-w", "rq.SimpleWorker"):
        start = time.time() + 8
        for due in (start + n * 0.173 for n in range(timers)):
            queue.enqueue_at(datetime.fromtimestamp(due, UTC), note_lateness, due)
        await asyncio.sleep(start + timers * 0.173 + 3 - time.time())
    return [float(late) for late in cluster.redis.lrange("lateness", 0, -1)]


def lateness(seconds: list[float]) -> str:
    if not seconds:
        return "none was seen"
    early = sum(late < 0 for late in seconds)
    median, worst = statistics.median(seconds) * 1000, percentile(seconds, 0.99) * 1000
    return f"{early} of {len(seconds)} early; median {median:.0f}, p99 {worst:.0f} ms late"


def note_lateness(due: float) -> None:
    job = get_current_job()
    assert job is not None
    job.connection.rpush("lateness", time.time() - due)


def bare_route(cluster: Cluster, name: str, port: int) -> AbstractContextManager[Child]:
    """Serves one of the routes in `bare`."""
    arguments = ["--interface", "asgi", "--loop", "uvloop", "--http", "1", "--log-level", "error"]
    arguments += ["--no-ws", "--factory", "--host", "127.0.0.1", "--port", str(port)]
    return _python(cluster, "granian", *arguments, f"benchmarks.speed.bare:{name}")


def _rq_worker(cluster: Cluster, *arguments: str) -> AbstractContextManager[Child]:
    return _python(cluster, "rq.cli", "worker", "--quiet", "--url", cluster.redis_url, *arguments)


@contextmanager
def _python(cluster: Cluster, module: str, *arguments: str) -> Iterator[Child]:
    env = cluster.env | {"PATH": os.environ["PATH"], "PUBLIC_URL": cluster.origins[0]}
    child = Child([sys.executable, "-m", module, *arguments], env=env, cwd=ROOT)
    try:
        yield child
    finally:
        child.stop()
