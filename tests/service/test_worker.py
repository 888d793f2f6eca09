"""One real worker, clock and web process, through what only real processes meet."""

import asyncio
import os
import signal
import time

import pytest

from phonegame.store import keys, outbox
from testkit.cluster import Cluster
from testkit.twilio import Conditions
from tests.delivery import PHONE, TWILIO, letter, post


@pytest.fixture(scope="module")
def running():
    with asyncio.Runner() as runner:
        cluster = runner.run(Cluster().__aenter__())
        yield runner, cluster
        runner.run(cluster.__aexit__())


def on_the_cluster(test):
    def run(running):
        runner, cluster = running
        cluster.standin.conditions = Conditions()
        runner.run(asyncio.wait_for(test(cluster), 60))
        assert "Traceback" not in cluster.log

    return run


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.02)


def is_leased(cluster, phone):
    return (cluster.redis.zscore(keys.MAILBOXES, keys.digest(phone.number)) or 0) > time.time()


@on_the_cluster
async def test_the_start_of_a_web_process_counts_as_an_outage(cluster):
    assert cluster.redis.exists(keys.DOWN_AT)


@on_the_cluster
async def test_every_process_outlives_redis_and_meanwhile_twilio_is_told_503(cluster):
    ann = cluster.standin.phone(PHONE)
    pids = {name: cluster.processes.pid(name) for name in ("web1", "worker1", "clock1")}
    for _ in ("while the worker waits for a job", "and while it is draining"):
        cluster.server.kill()
        assert await ann.text("RULES") == 503
        await asyncio.sleep(0.3)
        await asyncio.to_thread(cluster.server.start)
        cluster.redis.zadd(keys.DEADLINES, {"0": 0})
        assert await ann.text("NEW") == 200
        assert "table is open" in (await ann.next_text()).body
        await until(lambda: not cluster.redis.zcard(keys.DEADLINES))
        await until(lambda: not outbox.waiting(cluster.redis, [TWILIO]))
    assert "ERROR" not in cluster.log
    assert pids == {name: cluster.processes.pid(name) for name in pids}


@on_the_cluster
async def test_a_redis_that_hangs_is_a_503_before_twilio_stops_waiting(cluster):
    bo, pid = cluster.standin.phone("+12025550102"), cluster.redis.info()["process_id"]
    await cluster.standin.idle()
    cluster.standin.point_at(cluster.origins[0], "rc=0")
    os.kill(pid, signal.SIGSTOP)
    try:
        assert await bo.text("RULES") == 503
    finally:
        os.kill(pid, signal.SIGCONT)


@on_the_cluster
async def test_a_worker_that_is_told_to_stop_first_sends_what_is_due(cluster):
    cy, pid = cluster.standin.phone("+12025550103"), cluster.processes.pid("worker1")
    cluster.standin.conditions = Conditions(api_latency=0.3)
    post(cluster.redis, *(letter(time.time(), body, cy.number) for body in ("One", "Two")))
    await until(lambda: is_leased(cluster, cy) or cy.inbox)
    os.kill(pid, signal.SIGTERM)
    await until(lambda: cluster.processes.pid("worker1") != pid)
    assert [text.body for text in cy.inbox] == ["One", "Two"]
    assert not cluster.redis.exists(keys.mail(keys.digest(cy.number)))


@on_the_cluster
async def test_the_mail_of_a_killed_worker_is_rescued_with_no_further_text(cluster):
    dee = cluster.standin.phone("+12025550104")
    cluster.standin.conditions = Conditions(rate_hang=1, hang_accepts=0)
    post(cluster.redis, letter(time.time(), "Stranded", dee.number))
    await until(lambda: is_leased(cluster, dee))
    await asyncio.sleep(0.1)
    cluster.processes.kill("worker1")
    cluster.standin.conditions = Conditions()
    assert (await dee.next_text()).body == "Stranded"
