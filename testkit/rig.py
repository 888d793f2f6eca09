"""The rig that `simulate` plays on, with the strict stand-in for Twilio and any other channel."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Self

from redis import Redis

from phonegame.channels.base import Channel, Resources
from phonegame.channels.twilio.settings import NAMES
from phonegame.service.inbound.poller import Poller
from phonegame.simulator import rig
from phonegame.store import keys
from testkit.twilio import Conditions, StandIn


class Rig(rig.Rig):
    """`settings` replace the defaults, by their names in `Settings` or `TwilioSettings`.

    `env` adds to the environment, as for another channel. `channels` makes some of those that are
    on in its own way, by name.
    """

    standin_class = StandIn
    standin: StandIn

    def __init__(
        self,
        redis: Redis,
        seed: int = 0,
        conditions: Conditions | None = None,
        channels: Mapping[str, Callable[[Resources], Channel]] | None = None,
        **settings: Any,
    ) -> None:
        own = {name: settings.pop(name) for name in NAMES if name in settings}
        env = {**rig.SETTINGS.env, **settings.pop("env", {}), **{NAMES[k]: own[k] for k in own}}
        known, twilio = replace(rig.SETTINGS, env=env, **settings), replace(rig.TWILIO, **own)
        self._makers = channels or {}
        super().__init__(redis, seed, conditions or Conditions(), known, twilio)
        self.standin.service_sid = twilio.messaging_service_sid

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._tasks += [asyncio.create_task(self._poll(name)) for name in self.runtime.polled]
        return self

    def _channels_in_process(self) -> dict[str, Channel]:
        twilio = super()._channels_in_process() if "twilio" in self.runtime.channels else {}
        return twilio | {name: make(self.runtime.resources) for name, make in self._makers.items()}

    async def _poll(self, name: str) -> None:
        poller = Poller(self.runtime, name)
        while True:
            await poller.poll()
            self._changed.set()
            if self.runtime.redis.delete(keys.BELL):
                self._dispatcher.wake()
            await asyncio.sleep(self.runtime.channels[name].poll_every or 0)
