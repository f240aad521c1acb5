"""Comparisons with the swiftc on the PATH. The longer ones: `pytest -m slow tests/abi`."""

import re
import subprocess
from importlib.resources import files

import pytest
from abi import measure_library, measure_symbols, random_signatures
from abi.plans import as_recorded, assert_demangled_alike, by_identifier, plans_of, project_of
from conformance.record import abi as recorder
from conformance.record import random_abi
from support.programs import Project
from support.swiftc import needs_swiftc

from actorlens_analysis.abi.anatomy import anatomy

pytestmark = needs_swiftc

SLOW_SEEDS = [seed if seed != 144 else 202 for seed in range(2, 202)]  # swiftc crashes on 144
SEED_BATCHES = [
    [0, 1],
    *(pytest.param(SLOW_SEEDS[n : n + 10], marks=pytest.mark.slow) for n in range(0, 200, 10)),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "script"),
    [("library_types.tsv", measure_library), ("library_symbols.tsv", measure_symbols)],
)
def test_the_measured_tables_are_current(name, script):
    assert files("actorlens_analysis.abi").joinpath(name).read_text("utf-8") == script.table()


@pytest.mark.parametrize("seeds", SEED_BATCHES, ids=lambda seeds: f"{seeds[0]}-{seeds[-1]}")
def test_random_modules(seeds, write):
    source = random_abi.sources(seeds)
    expected = by_identifier(recorder.record(write("Main.swift", source)))
    print(f"{len(expected)} targets")
    assert len(expected) >= random_abi.METHOD_COUNT * len(seeds)
    assert as_recorded(Project().open(source)) == expected
    assert_demangled_alike(list(expected))


# Each case's payload is all zeros, so that its bytes show nothing but the tag.
TAGGED = {
    "case a(Bool), b(Bool), c(Bool)": [".a(false)", ".b(false)", ".c(false)"],
    "case a(Int8, Int32), b(Int16, Int32)": [".a(0, 0)", ".b(0, 0)"],
    "case a(Bool, Bool), b(Bool), c": [".a(false, false)", ".b(false)", ".c"],
    "case a(Int16), b(Int8)": [".a(0)", ".b(0)"],
    "case a(Int32), b": [".a(0)", ".b"],
}


def test_a_tag_is_where_its_anatomy_says(write):
    lines, expected = [], []
    for number, (cases, values) in enumerate(TAGGED.items()):
        declaration = f"enum E{number} {{ {cases} }}"
        project = project_of(f"f(a: E{number})", declaration)
        part = anatomy(project.program, plans_of(project)[0].parameters[0].type)
        # No tag here is above 2, so it uses the lowest bit of a tag byte.
        expected.append(part.tag.spare_bits | part.tag.size << 8 * (part.size - 1))
        bits = (f"bits(E{number}{each})" for each in values)
        lines += [declaration, f"print({' | '.join(bits)})"]
    lines.append("""func bits<T>(_ value: T) -> UInt64 {
      withUnsafeBytes(of: value) { $0.reversed().reduce(0) { $0 << 8 | UInt64($1) } }
    }""")
    printed = measure_library.output_lines(write("main.swift", "").parent, "\n".join(lines))
    assert [int(number) for (number,) in printed] == expected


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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20, 70))  # swiftc crashes on 13
def test_random_generic_signatures(seed, write):
    source, sil = accepted_part(random_signatures.source(seed), write)
    expected = set(recorder.IDENTIFIER.findall(sil))
    identifiers = [plan.identifier for plan in plans_of(Project().open(source))]
    print(f"seed {seed}: {identifiers.count(None)} of {len(identifiers)} unknown")
    assert len(identifiers) == len(expected) > 20
    assert set(identifiers) - expected <= {None}
    assert identifiers.count(None) <= 2
    assert_demangled_alike(sorted(expected))
