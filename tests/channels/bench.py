"""The product on the real clock, with one channel's provider on loopback."""

import asyncio
from contextlib import AsyncExitStack, contextmanager

from testkit.rig import Rig
from tests.channels.gateways import GATEWAYS
from tests.delivery import letter, post

PATIENCE = 30


@contextmanager
def provider(name, folder):
    """Yields a function that opens a `Bench` on a Redis."""
    with asyncio.Runner() as runner:
        gateway, stack = GATEWAYS[name](), AsyncExitStack()
        try:
            runner.run(gateway.enter(stack, folder))
            yield lambda redis: Bench(name, gateway, runner.run, redis)
        finally:
            runner.run(stack.aclose())


class Bench:
    def __init__(self, name, gateway, run, redis):
        self.name, self.gateway, self.run, self.redis = name, gateway, run, redis
        self.rig = run(self._open())
        self.profile = self.rig.runtime.profiles[name]

    async def _open(self):
        rig = Rig(self.redis, **self.gateway.options)
        self.gateway.attach(rig)
        return await rig.__aenter__()

    def close(self):
        self.run(self.rig.__aexit__())

    def until(self, condition):
        async def wait():
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
            return result

        self.rig.nudge()
        return self.run(wait())

    def exchange(self, guest, body):
        """Text as this guest, and return the next text to arrive."""
        before = len(self.gateway.arrived(guest))
        self.run(self.gateway.text(guest, body))
        return self.until(lambda: self.gateway.arrived(guest)[before:])[0]

    def host(self):
        """A new guest, who has opened a table."""
        guest = self.gateway.guest()
        self.exchange(guest, "NEW TRIVIA Ann")
        return guest

    def player(self, guest):
        return self.rig.table(self.rig.code_of(guest)).with_phone(guest)

    def post(self, guest, *bodies):
        """Put texts straight into the outbox."""
        now = self.rig.runtime.now()
        post(self.redis, *(letter(now, body, guest, channel=self.name) for body in bodies))
