"""A short, seeded run of the fuzzer's targets on spliced samples."""

import random

import pytest
from fuzzing.samples import samples
from fuzzing.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_spliced_samples_meet_the_targets_assertions(name):
    chance, texts = random.Random(0), samples(name)
    for _ in range(200):
        start, end = (chance.choice(texts) for _ in range(2))
        TARGETS[name](start[: chance.randint(0, len(start))] + end[chance.randint(0, len(end)) :])
