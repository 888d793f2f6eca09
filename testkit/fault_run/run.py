"""Many games at once on every channel, while processes are killed and Redis restarts or fails over.

There are two of each process. Twilio's stand-in duplicates, delays and reorders webhooks and
receipts, and answers some requests with 429, 5xx or a long silence. The seed fixes the faults and
each guest's choices; real processes interleave differently each time.
"""

import asyncio
import logging
import statistics
import time
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from phonegame.store import outbox
from testkit.cluster import Cluster
from testkit.fault_run import checks, journal
from testkit.fault_run.guests import CHANNELS, Crowd
from testkit.fault_run.kills import FAILOVER, KINDS, kill, note_stalls
from testkit.fault_run.providers import Providers, RecordingPoster, RecordingTwilio
from testkit.fault_run.record import Record, Request
from testkit.fault_run.sentinel import WatchedRedis
from testkit.twilio import Conditions, Delay

GAMES_A_SECOND = 4.0
LONGEST_GAME = 240
LAST_START = 1800  # Seconds into the run. The report counts only the games that had begun.
RESUME_SECONDS = 5
EVERY_CALLER = 9  # One in so many games of TRIVIA and QUIZ has a caller.
_MIX = (
    *("TRIVIA", "QUIZ", "SOLO", "SPOT", "TRIVIA", "HILL", "QUIZ", "TRIVIA", "SOLO", "QUIZ"),
    *("TRIVIA", "CZAR", "QUIZ", "SOLO", "TRIVIA", "SPOT", "QUIZ", "TRIVIA", "SOLO", "QUIZ"),
)
_CAUSES = {"Redis": "restarting Redis", FAILOVER: "killing Redis's master under Sentinel"}
_WEATHER = Conditions(
    api_latency=0.1,
    rate_429=0.03,
    rate_5xx=0.02,
    rate_hang=0.004,
    hang_seconds=8,
    delivery_delay=Delay(0.1, 1),
    no_receipts=0.2,
    webhook_delay=Delay(0.03, 0.6),
    receipt_delay=Delay(0.05, 1),
    duplicate_webhooks=0.1,
    loop_guard=True,
)

log = logging.getLogger(__name__)


async def play(games: int, seed: int, *, brisk: bool = False) -> Record:
    """A `brisk` run has one fault of each kind in quick succession, no calls and no long waits."""
    providers = Providers(record := Record())
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="phonegame-")))
        server = stack.enter_context(WatchedRedis(folder))
        await providers.open(stack, folder)
        env = providers.env | {"REDIS_URL": server.url}
        recorders = partial(RecordingTwilio, providers), partial(RecordingPoster, record)
        processes = await stack.enter_async_context(AsyncExitStack())
        cluster = Cluster(2, 2, 2, env=env, seed=seed, twilio=recorders[0], poster=recorders[1])
        await processes.enter_async_context(cluster)
        providers.reach(stack, cluster.origins)
        twilio = cluster.standin
        assert isinstance(twilio, RecordingTwilio)
        twilio.conditions = _WEATHER
        crowd = Crowd(providers, twilio, cluster.redis, seed, brisk=brisk)
        crowd.last_start = time.monotonic() + LAST_START
        watch = asyncio.create_task(note_stalls(cluster.redis, record.faults))
        playing = [asyncio.create_task(each) for each in _guests(crowd, games)]
        await _havoc(cluster, server, crowd, games)
        done, stuck = await asyncio.wait(playing, timeout=LONGEST_GAME)
        for task in done:
            task.result()
        for _ in range(600):
            if outbox.waiting(cluster.redis, set(CHANNELS)):
                await asyncio.sleep(0.1)
        await asyncio.sleep(0.3)  # For the gateways to pass on the last texts.
        await twilio.idle()
        for task in (watch, *stuck):
            task.cancel()
        record.log = cluster.log
        record.received |= {phone: list(texts) for phone, texts in providers.arrived.items()}
        await processes.aclose()
        journal.read(server.folders, record)
    return record


def _guests(crowd: Crowd, games: int) -> Iterator[Coroutine[None, None, None]]:
    span = 0 if crowd.brisk else games / GAMES_A_SECOND
    for n, game in enumerate(islice(cycle(_MIX), games)):
        after = span * n / games
        # A call is spoken in real time, so only the shortest begin late in the run.
        may_call = game == "QUIZ" or (game == "TRIVIA" and after <= max(0.3, span - 150))
        calling = may_call and n % EVERY_CALLER == 0 and not crowd.brisk
        yield crowd.play(game, after, with_a_caller=calling)
    for n in range(0 if crowd.brisk else 4):
        yield crowd.chatter(span * n / 5)


async def _havoc(cluster: Cluster, server: WatchedRedis, crowd: Crowd, games: int) -> None:
    """Whole rounds of every kind of fault, until all the games have begun."""
    chance, now = Random(crowd.seed), time.monotonic
    kinds, began = (*(KINDS[:4] if crowd.brisk else KINDS), FAILOVER), now()
    while True:
        for kind in chance.sample(kinds, len(kinds)):
            await asyncio.sleep(0.5 if crowd.brisk else chance.uniform(2, 3))
            if not crowd.brisk:
                await cluster.all_up()
            await kill(cluster, server, crowd, kind, chance)
        begun = len(crowd.record.games)
        log.info("After %.0f s, %d games have begun.", now() - began, begun)
        if begun == games or now() > crowd.last_start:
            return


def report(record: Record) -> Iterator[str]:
    mail = {mail.id for commit in record.commits for mail in commit.mail}
    unsent = mail - {request.mail for request in record.requests if request.accepted}
    answers = Counter("acknowledged" if a.acknowledged else "turned away" for a in record.answers)
    silent = len(list(checks.points_lost_in_silence(record)))
    yield f"Games: {len(record.games)} ({_tally(Counter(game for game, _ in record.games))})"
    yield f"Guests: {_tally(Counter(record.channels.values()))}"
    if "kannel" not in record.channels.values():
        yield "Kannel took no part. `scripts/tools.sh kannel` fetches it."
    yield f"Faults: {_tally(Counter(fault.kind for fault in record.faults))}"
    yield f"Commits to a table that a failover lost: {record.unreplicated}"
    for channel in dict.fromkeys(request.channel for request in record.requests):
        fates = (_fate(request) for request in record.requests if request.channel == channel)
        yield f"Requests to {channel}: {_tally(Counter(fates))}"
    keyed = len({(key.phone, key.ask) for key in record.keys if key.acknowledged})
    yield f"Answers: {_tally(answers)}; keyed on a call x{keyed}"
    yield f"Answers set aside as likely repeats, their senders told: {checks.set_aside(record)}"
    yield f"Questions ignored on purpose: {len(record.silences)}; points lost in silence: {silent}"
    yield (
        f"Texts and browsers' messages: {len(mail):,}; "
        f"{len(unsent & record.stale)} dropped as stale, "
        f"{len(list(checks.duplicated(record)))} duplicated, "
        f"at most {max(checks.peaks(record).values())} to one phone in 30 s"
    )
    for promise, check in checks.CHECKS.items():
        breaches = list(check(record))
        yield f"{promise}: {len(breaches)}" + (f" FAILED: {breaches[:3]}" if breaches else "")
    for kind in (*KINDS, FAILOVER):
        if times := [fault.resumed for fault in record.faults if fault.kind == kind]:
            cause = _CAUSES.get(kind, f"killing {kind}")
            verdict = " FAILED" if max(times) > RESUME_SECONDS else ""
            yield (
                f"Play resumed after {cause}: median {statistics.median(times):.1f} s, "
                f"longest {max(times):.1f} s{verdict}"
            )


def _fate(request: Request) -> str:
    if not request.ended or request.ended - request.began >= _WEATHER.hang_seconds:
        return "hung"
    return "5xx" if request.status >= 500 else str(request.status)


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} x{count:,}" for name, count in counts.most_common())
