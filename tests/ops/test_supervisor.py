import psutil
import pytest

from phonegame.ops.supervisor import free_port
from testkit.processes import Supervisor, wait_until_healthy


def test_children_never_see_our_own_settings_and_their_failure_ends_the_wait(tmp_path, monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", "the operator's own")
    with (
        (tmp_path / "log").open("w") as log,
        Supervisor({}, {"clock": ["clock"]}, tmp_path, log) as processes,
        pytest.raises(RuntimeError, match="The clock process cannot start"),
    ):
        wait_until_healthy(processes, free_port())
    assert "TWILIO_AUTH_TOKEN" in (tmp_path / "log").read_text()


def test_a_killed_child_is_started_again(tmp_path, redis_url, eventually):
    env = {"REDIS_URL": redis_url, "PHONEGAME_BROWSER": "on"}  # It runs until it is stopped.
    with Supervisor(env, {"clock": ["clock"]}, tmp_path) as processes:
        first = psutil.Process(processes.pid("clock"))
        processes.kill("clock")
        assert not first.is_running()
        eventually(lambda: processes.pid("clock") != first.pid, 5)
        second = psutil.Process(processes.pid("clock"))
        eventually(lambda: second.cmdline()[-1:] == ["clock"], 5)
