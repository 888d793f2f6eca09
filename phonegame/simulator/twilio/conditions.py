"""How well the carriers behave. The defaults are instant and faultless."""

import math
from dataclasses import dataclass
from random import Random
from statistics import NormalDist

_Z99 = NormalDist().inv_cdf(0.99)


@dataclass(frozen=True)
class Delay:
    """Lognormal seconds. With no p99, always the median."""

    median: float = 0.0
    p99: float | None = None

    def __post_init__(self) -> None:
        if self.median < 0 or (self.p99 and not 0 < self.median <= self.p99):
            raise ValueError(f"A delay needs 0 < median <= p99, not {self}.")

    def draw(self, random: Random) -> float:
        if not self.p99:
            return self.median
        return self.median * random.lognormvariate(0, math.log(self.p99 / self.median) / _Z99)


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """A stand-in may be given others at any time. Shares run from 0 to 1."""

    segments_per_second: float = math.inf  # The excess queues, until its ValidityPeriod ends.
    delivery_delay: Delay = Delay()  # From Twilio to the phone.
    return_delay: Delay = Delay()  # From the phone to Twilio.
    loss: float = 0.0  # The share of outbound texts whose receipt is undelivered, 30008.
    no_receipts: float = 0.0  # The share of phones whose texts stop at "sent".
