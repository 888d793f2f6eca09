"""An operator's installation: settings for a Twilio stand-in that runs on a thread of its own."""

import asyncio
import os
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager

from click.testing import CliRunner

from phonegame.cli import main
from phonegame.ops.supervisor import free_port, without_settings
from testkit.twilio import HttpPoster, StandIn, serve

SID, TOKEN, NUMBER = "AC" + "1" * 32, "token-of-the-test", "+12025550100"


class Installation:
    def __init__(self, folder, loop):
        self.folder, self._loop, self.port = folder, loop, free_port()
        self.standin, api_url = self.wait(self._open())
        self.env = {
            "TWILIO_ACCOUNT_SID": SID,
            "TWILIO_AUTH_TOKEN": TOKEN,
            "TWILIO_PHONE_NUMBER": NUMBER,
            "PHONEGAME_PUBLIC_URL": f"http://127.0.0.1:{self.port}",
            "PHONEGAME_TWILIO_API_URL": api_url,
            "PHONEGAME_DATA_DIR": str(folder / "data"),
            "PHONEGAME_SEGMENTS_PER_SECOND": "100",
            "WEB_CONCURRENCY": "1",
            "PORT": str(self.port),
        }

    async def _open(self):
        standin = StandIn(SID, TOKEN, NUMBER, HttpPoster())
        return standin, await serve(standin)

    def wait(self, coroutine, seconds=60):
        """Runs it on the stand-in's thread."""
        bounded = asyncio.wait_for(coroutine, seconds)
        return asyncio.run_coroutine_threadsafe(bounded, self._loop).result()

    def run(self, *args, typed=None, **env):
        """A command, in this process. An exception that would be a traceback is raised."""
        hidden = dict.fromkeys(os.environ.keys() - without_settings().keys())
        with chdir(self.folder):
            return CliRunner(catch_exceptions=False).invoke(
                main, args, input=typed, env=hidden | self.env | env
            )

    @contextmanager
    def spawn(self, *args, **env):
        """A command as a terminal starts it: leading its own process group."""
        with (
            self.log.open("a") as log,
            subprocess.Popen(
                [sys.executable, "-m", "phonegame", *args],
                env=without_settings() | self.env | env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            ) as process,
        ):
            try:
                yield process
            finally:
                process.terminate()

    @property
    def log(self):
        return self.folder / "log"


@contextmanager
def install(folder):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    installation = Installation(folder, loop)
    try:
        yield installation
    finally:
        try:
            installation.wait(installation.standin.close())
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
