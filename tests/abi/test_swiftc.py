"""Comparisons with the swiftc on the PATH: `pytest -m slow tests/abi`."""

import re
import shutil
import subprocess
from importlib.resources import files

import pytest
from abi import measure_library, measure_symbols, random_signatures
from abi.plans import as_recorded, by_identifier, plans_of
from conformance.record import abi as recorder
from conformance.record import random_abi
from support.programs import Project

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("swiftc"), reason="swiftc is not on the PATH"),
]


@pytest.mark.parametrize(
    ("name", "script"),
    [("library_types.tsv", measure_library), ("library_symbols.tsv", measure_symbols)],
)
def test_the_measured_tables_are_current(name, script):
    assert files("actorlens_analysis.abi").joinpath(name).read_text("utf-8") == script.table()


@pytest.mark.parametrize("seed", range(101, 141))  # swiftc crashes on 100
def test_random_layouts(seed, write):
    source = random_abi.source(seed)
    answer = recorder.record(write("Main.swift", source))
    assert as_recorded(Project().open(source)) == by_identifier(answer)


def accepted_part(source, write):
    """The source without the lines that swiftc rejects, and its SIL."""
    while True:
        path = write("Main.swift", source)
        command = ["swiftc", *recorder.MODULE_FLAGS, "-emit-silgen", path.name]
        done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            return source, done.stdout
        rejected = set(map(int, re.findall(r"Main\.swift:(\d+):\d+: error", done.stderr)))
        assert rejected, done.stderr
        lines = enumerate(source.splitlines(keepends=True), 1)
        source = "".join(line for number, line in lines if number not in rejected)


@pytest.mark.parametrize("seed", range(20, 70))  # swiftc crashes on 13
def test_random_generic_signatures(seed, write):
    source, sil = accepted_part(random_signatures.source(seed), write)
    expected = set(recorder.IDENTIFIER.findall(sil))
    identifiers = [plan.identifier for plan in plans_of(Project().open(source))]
    print(f"seed {seed}: {identifiers.count(None)} of {len(identifiers)} unknown")
    assert len(identifiers) == len(expected) > 20
    assert set(identifiers) - expected <= {None}
    assert identifiers.count(None) <= 2
