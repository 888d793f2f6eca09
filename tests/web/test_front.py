"""The front, as a real web process under granian."""

import json
import re
import resource
import select
import socket
import zlib
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from uuid import uuid4

import pytest

from phonegame.config import load
from phonegame.core import commands as c
from phonegame.ops.private_redis import PrivateRedis
from phonegame.service.batches import commit
from phonegame.service.runtime import Runtime
from phonegame.store import changes
from phonegame.table.state import new_table
from phonegame.table.step import admit, step
from phonegame.table.tokens import screen_token
from phonegame.web.front import LARGEST_BODY
from phonegame.web.push import MOST_FOR_ONE_GUEST
from tests.installation import install

STREAM = {"Accept": "text/event-stream"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, eventually):
    folder = tmp_path_factory.mktemp("front")
    with (
        PrivateRedis(folder, persistent=False) as url,
        install(folder) as installation,
        installation.spawn("web", REDIS_URL=url, PHONEGAME_BROWSER="on") as process,
    ):
        eventually(lambda: listens(installation.port))
        runtime = Runtime.open(load(installation.env | {"REDIS_URL": url}))
        with runtime.redis:
            yield SimpleNamespace(
                port=installation.port, runtime=runtime, process=process, log=installation.log
            )


@pytest.fixture
def ask(site):
    """Sends a request, and returns its connection."""
    with ExitStack() as stack:

        def send(path, headers=None, method="GET", **more):
            web = stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, timeout=60)))
            web.request(method, path, headers=headers or {}, **more)
            return web

        yield send


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def open_table(runtime, code):
    def work(unit):
        context = unit.open(new_table(code, "TRIVIA", runtime.token(128), unit.now))
        admit(context, "+12025550101", "Ann", language="en")
        return f"/tv/{screen_token(context.table)}/frame"

    return commit(runtime, work)


def obey(runtime, code, command):
    def work(unit):
        context = unit.context(code)
        step(context, context.table.players[0], command)

    commit(runtime, work)


def next_event(stream):
    """The next event that is more than the time."""
    while (name := stream.readline()) in (b"\n", b"event: now\n") or name.startswith(b"data"):
        pass
    return name.decode().removeprefix("event:").strip(), stream.readline().decode()[5:]


def test_half_sent_bodies_and_idle_connections_hold_up_nobody(site, ask):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with ExitStack() as stack:
        for _ in range(1200):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        half = {"headers": {"Content-Length": "100"}, "method": "POST", "body": b"Body=hel"}
        stalled = [ask("/twilio/sms", **half) for _ in range(8)]
        assert ask("/tv").getresponse().status == 200
        assert [each.getresponse().status for each in stalled] == [408] * 8
    assert site.log.read_text().count("did not come in time") == 1


def test_a_body_over_the_limit_is_refused_however_it_is_sent(ask):
    declared = {"Content-Length": str(10**10)}
    assert ask("/twilio/sms", declared, "POST").getresponse().status == 413
    chunks = iter([b"x" * LARGEST_BODY, b"x"])
    web = ask("/twilio/sms", {"Transfer-Encoding": "chunked"}, "POST")
    web.send(b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in chunks))
    assert web.getresponse().status == 413
    assert ask("/twilio/sms", method="POST", body=iter([b"a=b"])).getresponse().status == 403


def test_a_stream_carries_each_change_and_then_the_end(site, ask):
    stream = ask(open_table(site.runtime, "1001"), STREAM).getresponse()
    assert stream.headers["Cache-Control"] == "no-store"
    assert "Ann" in next_event(stream)[1]
    obey(site.runtime, "1001", c.Rename("Annie"))
    name, frame = next_event(stream)
    assert (name, "Annie" in frame) == ("frame", True)
    obey(site.runtime, "1001", c.Leave())
    assert next_event(stream)[0] == "gone"


def test_a_compressed_stream_gives_each_frame_at_once_and_a_small_change_in_few_bytes(site, ask):
    path, unzip = open_table(site.runtime, "1005"), zlib.decompressobj(31).decompress
    stream = ask(path, STREAM | {"Accept-Encoding": "gzip"}).getresponse()
    assert b"Ann" in unzip(stream.read1())
    obey(site.runtime, "1005", c.Rename("Annie"))
    while b"Annie" not in (events := unzip(sent := stream.read1())):
        assert sent
    assert len(sent) < len(events) / 5


def test_scripts_are_compressed_for_a_browser_that_takes_that(ask):
    path = "/tv/static/live.js"
    plain, packed = (
        ask(path, {"Accept-Encoding": way}).getresponse().read() for way in ("", "gzip")
    )
    assert zlib.decompress(packed, 31) == plain


def test_one_cookie_holds_only_a_few_streams_and_the_oldest_gives_way(ask):
    headers = STREAM | {"Cookie": f"phonegame={'b' * 43}"}
    streams = []
    for _ in range(MOST_FOR_ONE_GUEST + 1):
        streams.append(ask("/play/frame", headers).getresponse())
        assert next_event(streams[-1])[0] == "frame"
    assert b"frame" not in streams[0].read()  # It has ended.
    form = headers | {"Content-Type": "application/x-www-form-urlencoded"}
    assert ask("/play", form, "POST", body="text=NEW CZAR Zoe").getresponse().status == 303
    assert all("Zoe" in next_event(stream)[1] for stream in streams[1:])


def test_a_long_poll_is_held_until_there_is_news(site, ask):
    path = open_table(site.runtime, "1002")
    tag = ask(path).getresponse().headers["ETag"]
    held = ask(path, {"If-None-Match": tag, "Prefer": "wait=25"})
    assert ask(path, {"If-None-Match": tag}).getresponse().status == 304
    obey(site.runtime, "1002", c.Rename("Annie"))
    news = held.getresponse()
    assert "Annie" in json.dumps(json.load(news))
    assert news.headers["ETag"] == ask(path).getresponse().headers["ETag"] != tag


def test_a_waiting_plain_page_is_loaded_again_only_when_there_is_news(ask):
    form = {"Cookie": f"phonegame={'a' * 43}", "Content-Type": "application/x-www-form-urlencoded"}

    def send(text):
        assert ask("/play", form, "POST", body=f"text={text}").getresponse().status == 303

    for text in ("NEW CZAR Ann", "BOT 2", "GO"):  # She judges, so she has nothing to send.
        send(text)
    page = ask("/play", form).getresponse().read().decode()
    held = ask(re.search(r"url=(/play\?after=\w+)", page)[1], form)
    assert ask("/tv").getresponse().status == 200
    assert select.select([held.sock], [], [], 0.2)[0] == []
    send("WHO")
    assert "WHO" in held.getresponse().read().decode()


def tapping(ask, letter, **tap):
    headers = {"Cookie": f"phonegame={letter * 43}", "Content-Type": "application/json"}
    return ask("/play/tap", headers, "POST", body=json.dumps({"id": uuid4().hex, "ask": 0} | tap))


def frame_of(ask, letter):
    return json.load(ask("/play/frame", {"Cookie": f"phonegame={letter * 43}"}).getresponse())


def test_taps_that_wait_together_each_get_their_own_seat_and_their_own_reply(site, ask):
    assert tapping(ask, "H", command="NEW QUIZ Host").getresponse().status == 204
    code, letters = frame_of(ask, "H")["code"], "CDEFGIJKLMNOPQRSTUVW"
    joins = [tapping(ask, letter, command=f"JOIN {code} Guest {letter}") for letter in letters]
    lost, bad = tapping(ask, "X", command="JOIN 9 Xi"), tapping(ask, "Y", id="")
    tapping(ask, "Z", command="NEW SOLO Zoe")  # Its thread may run the others' views.
    assert [each.getresponse().headers["X-Refused"] for each in joins] == [None] * len(letters)
    assert (lost.getresponse().headers["X-Refused"], bad.getresponse().status) == ("1", 400)
    assert [frame_of(ask, each)["me"]["name"][-1] for each in letters] == [*letters]


def test_a_stream_follows_its_guest_to_a_table_to_another_and_away(ask):
    def until(wanted):
        while not wanted(frame := json.loads(next_event(stream)[1])):
            pass
        return frame

    stream = ask("/play/frame", STREAM | {"Cookie": f"phonegame={'m' * 43}"}).getresponse()
    assert "code" not in until(bool)
    for game in ("CZAR", "HILL"):
        assert tapping(ask, "m", command=f"NEW {game} Mo").getresponse().status == 204
        until(lambda frame: frame.get("game") == game)  # noqa: B023
    tapping(ask, "m", command="LEAVE").getresponse()
    assert "left" in until(lambda frame: "code" not in frame)["news"]["text"]
    tapping(ask, "m", command="LANG ES").getresponse()
    until(lambda frame: frame["language"] == "es")


def test_a_queued_tap_that_cannot_be_saved_is_not_acknowledged(site, ask):
    site.runtime.redis.config_set("min-replicas-to-write", 1)
    try:
        assert tapping(ask, "q", command="JOIN 1234 Quin").getresponse().status == 503
    finally:
        site.runtime.redis.config_set("min-replicas-to-write", 0)


def test_a_page_that_goes_is_forgotten(site, ask, eventually):
    web = ask(open_table(site.runtime, "1003"), STREAM)
    stream = web.getresponse()
    eventually(lambda: site.runtime.redis.pubsub_channels(changes.CHANNEL))
    stream.close()
    web.close()
    eventually(lambda: not site.runtime.redis.pubsub_channels(changes.CHANNEL))


def test_open_streams_are_ended_so_that_the_server_can_stop(site, ask):
    stream = ask(open_table(site.runtime, "1004"), STREAM).getresponse()
    next_event(stream)
    site.process.terminate()
    stream.read()  # A stream that was cut, rather than ended, would raise IncompleteRead.
    assert site.process.wait(30) == 0
    assert "Traceback" not in site.log.read_text()
