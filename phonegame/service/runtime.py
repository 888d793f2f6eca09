"""What every process shares: settings, Redis, channels, decks, the time and a source of chance."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom
from typing import Any

from redis import Redis
from rq import Queue

from phonegame import config
from phonegame.channels import registry
from phonegame.channels.base import Address, Channel, Resources
from phonegame.config import Settings
from phonegame.core.profile import Profile
from phonegame.present.installation import Installation
from phonegame.service.delivery.jobs import queue
from phonegame.service.pinned_decks import PinnedDecks
from phonegame.service.steady_clock import SteadyClock
from phonegame.service.table_queues import TableQueues
from phonegame.store.changes import Heard
from phonegame.store.connection import connect


@dataclass
class Runtime:
    settings: Settings
    redis: Redis
    now: Callable[[], float] = field(default_factory=SteadyClock)
    chance: Random = field(default_factory=SystemRandom)
    last_table: dict[str, str] = field(default_factory=dict)  # By guest: whose queue they join.
    queues: TableQueues[Any] = field(default_factory=TableQueues, init=False)
    heard: Heard = field(default_factory=Heard)
    turned_away: dict[Address, float] = field(default_factory=dict)  # When: see `apologies`.

    @classmethod
    def open(cls, settings: Settings) -> "Runtime":
        return cls(settings, connect(settings.redis_url))

    @property
    def resources(self) -> Resources:
        return Resources(self.settings, self.redis, self.now)

    @cached_property
    def channels(self) -> dict[str, Channel]:
        """Those that are on, by name."""
        return registry.create_all(self.resources)

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return {name: channel.profile for name, channel in self.channels.items()}

    @cached_property
    def polled(self) -> list[str]:
        """The channels that have to be polled."""
        return [name for name, channel in self.channels.items() if channel.poll_every]

    @cached_property
    def ringing_channel(self) -> str:
        """The channel that places calls; empty if none does."""
        return next((name for name, profile in self.profiles.items() if profile.rings), "")

    @cached_property
    def countries(self) -> frozenset[str]:
        """Where the phones that may play are."""
        paid_for = (each for each in self.profiles.values() if each.texts or each.metered)
        numbers = [profile.number for profile in paid_for if profile.number]
        return self.settings.countries or frozenset().union(*map(config.home_countries, numbers))

    @cached_property
    def decks(self) -> PinnedDecks:
        return PinnedDecks(self.settings, self.redis)

    @cached_property
    def jobs(self) -> Queue:
        return queue(self.redis)

    @cached_property
    def installation(self) -> Installation:
        settings = self.settings
        texts = next((each for each in self.profiles.values() if each.number and each.texts), None)
        lines = [each for each in self.profiles.values() if each.calls] or [Profile()]
        calls = max(lines, key=lambda each: each.minute_price)  # Forecasts go by the dearest.
        dialled = min(lines, key=lambda each: (not each.number, each.minute_price))
        texts = texts or Profile(segment_price=calls.segment_price)  # Calls are billed in segments.
        return Installation(
            settings.service_name,
            texts.number,
            settings.public_url,
            texts.segment_price,
            texts.toll_free,
            any(each.listens for each in lines),
            call_number=dialled.number,
            minute_price=calls.minute_price,
            browser=settings.browser,
            contact=settings.contact,
            table_segments=min(settings.table_segments, settings.daily_segments),
            history_days=settings.history_days if settings.history_days < config.FOR_EVER else None,
        )

    def token(self, bits: int = 48) -> str:
        return f"{self.chance.getrandbits(bits):0{bits // 4}x}"
