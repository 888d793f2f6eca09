"""Real processes, a real Redis, and the Twilio stand-in over real HTTP."""

import asyncio
import os
import re
import signal
import subprocess
import urllib.request

from phonegame.ops.supervisor import one_of_each
from testkit.processes import Supervisor, wait_until_healthy
from testkit.twilio import Conditions
from tests.installation import TOKEN

PLAYERS = {"Ana": "+12025550101", "Ben": "+12025550102", "Cleo": "+12025550103"}


async def hear(phone, pattern):
    while not (found := re.search(pattern, (await phone.next_text()).body)):
        pass
    return found


async def open_table(standin):
    ana = standin.phone(PLAYERS["Ana"])
    assert await ana.text("NEW TRIVIA Ana") == 200
    return (await hear(ana, r"\b(\d{4,6})\b"))[1]


async def play(phone, seat):
    """Each seat picks another option, so that someone loses a point in every round."""
    while "Game over" not in (body := (await phone.next_text()).body):
        labels = re.findall(r"^([A-D])\) ", body, re.MULTILINE)
        if labels and "hosting" not in body.splitlines()[-1]:
            answer = labels[seat % len(labels)]
            await asyncio.sleep(0.5)  # An instant repeat is taken for the last question's answer.
            assert await phone.text(answer) == 200
        elif "wasn't counted" in body:
            assert await phone.text(answer) == 200
    return body


async def whole_game(standin, code):
    ana, *_ = phones = [standin.phone(number) for number in PLAYERS.values()]
    for name in ("Ben", "Cleo"):
        await standin.phone(PLAYERS[name]).text(f"JOIN {code} {name}")
    for command in ("SET PACE 1", "SET TIME 60", "SET POINTS 3", "GO"):
        await ana.text(command)
    return await asyncio.gather(*(play(phone, seat) for seat, phone in enumerate(phones)))


def test_a_whole_game_of_trivia_is_played_through_separate_processes(installation, redis_url):
    installation.env["REDIS_URL"] = redis_url
    standin, commands = installation.standin, one_of_each(installation.port)
    assert installation.run("setup", "--yes").exit_code == 0
    with (
        installation.log.open("w") as log,
        Supervisor(installation.env, commands, installation.folder, log) as processes,
    ):
        wait_until_healthy(processes, installation.port)
        assert installation.run("tables").output == "No live tables.\n"
        code = installation.wait(open_table(standin))
        assert re.search(rf"{code} +TRIVIA +lobby +0 +1 ", installation.run("tables").output)
        finales = installation.wait(whole_game(standin, code), 120)
        installation.wait(standin.idle())  # The last receipts need the web process too.

    scores = [dict(re.findall(r"(Ana|Ben|Cleo) (\d+)", finale)) for finale in finales]
    assert scores[0] == scores[1] == scores[2]
    assert scores[0].keys() == PLAYERS.keys()
    assert "0" in scores[0].values()
    texts = [text.body for phone in standin.phones.values() for text in phone.inbox]
    assert not any("No answer" in text for text in texts)
    assert standin.alerts == []
    logged = installation.log.read_text()
    assert not re.search(rf"555010|Cleo|{TOKEN}|Traceback|ERROR", logged), logged


def living():
    """Each process's parent and command line."""
    listing = subprocess.check_output(["ps", "-Awwo", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(up), args) for pid, up, state, args in rows if state[0] != "Z"}


def family(root):
    everyone, found = living(), {root: ""}
    for _ in range(3):
        found |= {pid: args for pid, (parent, args) in everyone.items() if parent in found}
    return found


def healthy(installation):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{installation.port}/healthz", timeout=5):
            return True
    except urllib.error.HTTPError as refusal:
        refusal.close()
    except OSError:
        pass
    return False


def test_serve_revives_what_dies_keeps_its_games_and_leaves_nothing(installation, eventually):
    standin = installation.standin
    installation.run("setup", "--yes")
    with installation.spawn("serve") as serve:
        eventually(lambda: healthy(installation))
        code = installation.wait(open_table(standin))
        first = family(serve.pid)
        children = [pid for pid, (parent, _) in living().items() if parent == serve.pid]
        doomed = [pid for pid in children if "phonegame-watcher" not in first[pid]]
        assert len(doomed) == 4
        for pid in doomed:
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: not first.keys() & living().keys() - {serve.pid})
        eventually(lambda: healthy(installation))
        ben = standin.phone(PLAYERS["Ben"])
        installation.wait(ben.text(f"JOIN {code} Ben"))
        installation.wait(hear(ben, "Ben"))

        second = family(serve.pid)
        standin.conditions = Conditions(api_latency=1)
        cleo = standin.phone(PLAYERS["Cleo"])
        installation.wait(cleo.text(f"JOIN {code} Cleo"))
        os.killpg(serve.pid, signal.SIGINT)  # As Ctrl-C does, while Cleo's welcome is in flight.
        assert serve.wait(60) == 0
        assert not second.keys() & living().keys()
        installation.wait(standin.idle())
        assert len(cleo.inbox) == 1
    assert "Traceback" not in installation.log.read_text()

    with installation.spawn("serve") as serve:
        eventually(lambda: healthy(installation))
        assert code in installation.run("tables").output
        third = family(serve.pid)
        serve.kill()
        eventually(lambda: not third.keys() & living().keys())
    assert len(cleo.inbox) == 1


def test_a_killed_web_server_frees_its_port(installation, redis_url, eventually):
    with installation.spawn("web", REDIS_URL=redis_url, WEB_CONCURRENCY="2") as web:
        eventually(lambda: len(family(web.pid)) >= 3)
        workers = family(web.pid)
        web.kill()
        eventually(lambda: not workers.keys() & living().keys())
