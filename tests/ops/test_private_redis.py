import stat
import subprocess
import sys

import pytest

from phonegame.config import SettingError
from phonegame.ops.folder_lock import running_url
from phonegame.ops.private_redis import PrivateRedis
from phonegame.store.connection import connect


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    server = PrivateRedis(tmp_path)
    with server as url, connect(url, timeout=10) as client:
        for number in range(20):
            client.rpush("answers", number)
        assert client.config_get("appendfsync") == {"appendfsync": "always"}
        server.kill()
        assert not server.alive
        server.start()
        assert client.llen("answers") == 20
    with PrivateRedis(tmp_path) as url, connect(url) as client:
        assert client.llen("answers") == 20


def test_a_server_that_is_not_persistent_starts_empty(tmp_path):
    for _ in range(2):
        with PrivateRedis(tmp_path, persistent=False) as url, connect(url) as client:
            assert client.incr("starts") == 1


@pytest.mark.parametrize("name", ["a b#?%é", "long" * 40])
def test_it_runs_in_any_folder_and_only_its_user_can_reach_it(tmp_path, name):
    with PrivateRedis(tmp_path / name) as url, connect(url) as client:
        assert client.config_get("port") == {"port": "0"}
        socket = tmp_path / client.connection_pool.connection_kwargs["path"]
        for path in (socket, socket.parent, tmp_path / name / "redis"):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    assert not socket.exists()


def test_a_second_start_is_refused_and_the_first_goes_on(tmp_path):
    with PrivateRedis(tmp_path) as url, connect(url) as client:
        with pytest.raises(SettingError, match="Another phonegame"), PrivateRedis(tmp_path):
            pass
        assert client.ping()
        assert running_url(tmp_path) == url
    assert running_url(tmp_path) is None


def test_it_dies_with_a_parent_that_is_killed(tmp_path, eventually):
    script = (
        "import sys, pathlib; from phonegame.ops.private_redis import PrivateRedis\n"
        "with PrivateRedis(pathlib.Path(sys.argv[1])) as url: print(url, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) as parent:
        assert parent.stdout.readline().strip() == running_url(tmp_path)
        parent.kill()
    eventually(lambda: running_url(tmp_path) is None)


def test_with_no_server_on_the_path_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SettingError, match="apt install redis-server"), PrivateRedis(tmp_path):
        pass


def test_a_folder_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SettingError, match="Cannot run Redis in"), PrivateRedis(tmp_path / "file"):
        pass


def test_damaged_data_is_kept_and_the_log_is_named(tmp_path):
    damaged = tmp_path / "redis" / "dump.rdb"
    damaged.parent.mkdir()
    damaged.write_text("not a database")
    with pytest.raises(SettingError, match="says why"), PrivateRedis(tmp_path, persistent=False):
        pass
    assert damaged.read_text() == "not a database"
