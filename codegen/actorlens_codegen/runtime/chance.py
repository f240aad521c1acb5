"""All that can make two runs of one program differ: random numbers, and the time of day."""

from __future__ import annotations

import random
import secrets
import time
from dataclasses import dataclass, field

_MOST_READINGS = 100_000


@dataclass(frozen=True, slots=True)
class Chance:
    """A run that is given another's repeats it, for as long as it makes the same calls."""

    seed: int = field(default_factory=lambda: secrets.randbits(64))
    clock_readings: tuple[float, ...] = ()


class Draws:
    def __init__(self, chance: Chance) -> None:
        self._seed = chance.seed
        self._random = random.Random(chance.seed)
        self._readings = list(chance.clock_readings)
        self._count = 0

    def random_bits(self) -> int:
        return self._random.getrandbits(64)

    def current_time(self) -> float:
        self._count += 1
        if self._count <= len(self._readings):
            return self._readings[self._count - 1]
        now = time.time()
        if self._count <= _MOST_READINGS:
            self._readings.append(now)
        return now

    def so_far(self) -> Chance:
        return Chance(self._seed, tuple(self._readings))
