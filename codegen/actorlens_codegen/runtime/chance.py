"""All that can make two runs of one program differ: random numbers, and the time of day."""

from __future__ import annotations

import random
import secrets
import time
from dataclasses import dataclass

_MOST_READINGS = 100_000
_SEED_BITS = 48  # few enough for any reader of JSON


@dataclass(frozen=True, slots=True)
class Chance:
    """A run that is given another's repeats it, for as long as it makes the same calls."""

    seed: int | None = None  # None where no number has been drawn, so that any will do
    clock_readings: tuple[float, ...] = ()


class Draws:
    def __init__(self, chance: Chance) -> None:
        self._seed = chance.seed
        self._random = random.Random(chance.seed)
        self._readings = list(chance.clock_readings)
        self._count = 0

    def random_bits(self) -> int:
        if self._seed is None:
            self._seed = secrets.randbits(_SEED_BITS)
            self._random.seed(self._seed)
        return self._random.getrandbits(64)

    def current_time(self, seconds_ahead: float) -> float:
        """The sum is what is recorded, since tracing changes how far a run's own clock is ahead."""
        self._count += 1
        if self._count <= len(self._readings):
            return self._readings[self._count - 1]
        now = time.time() + seconds_ahead
        if self._count <= _MOST_READINGS:
            self._readings.append(now)
        return now

    def so_far(self) -> Chance:
        return Chance(self._seed, tuple(self._readings))
