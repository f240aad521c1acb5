"""Each recorded program gives swiftc's outcomes, and leaks nothing."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution import driver
from actorlens_codegen.execution.calls import read_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.planning import plan_run
from actorlens_codegen.execution.runner import RunOptions, Source
from actorlens_codegen.ir.verifier import verify
from actorlens_codegen.llvm.module import compile_with
from actorlens_codegen.passes.instantiation import Instantiator

CASES = Path(__file__).parent.parent / "conformance" / "cases" / "run"
NAMES = sorted(path.name.removesuffix(".calls.json") for path in CASES.glob("*.calls.json"))
# The many realistic programs take minutes, so the everyday suite runs a few of them.
SLOW_LISTS = (
    CASES.parents[2] / "library" / "slow_cases.txt",
    Path(__file__).with_name("slow_cases.txt"),
)
SLOW = {name for path in SLOW_LISTS for name in path.read_text("utf-8").split()}
OPTIMIZED = "bench_", "core_", "closure_", "generic_", "existential_"
THROUGH_DECODER = "core_argument_shapes", "generic_actor_cache", "system_roundtrip"


def comparable(value):
    """Tells true from 1 and -0 from 0, but not 1 from 1.0, as JSON does."""
    match value:
        case dict():
            return {key: comparable(each) for key, each in value.items()}
        case list():
            return [comparable(each) for each in value]
        case bool():
            return ("boolean", value)
        case 0:
            return ("zero", math.copysign(1, value))
        case _:
            return value


def read_case(name):
    folder = CASES / name
    paths = sorted(folder.glob("*.swift")) if folder.is_dir() else [CASES / f"{name}.swift"]
    sources = [Source(path.name, "App", path.read_text("utf-8")) for path in paths]
    return sources, read_calls((CASES / f"{name}.calls.json").read_text("utf-8"))


def check(runner, name, options):
    sources, calls = read_case(name)
    expected = json.loads((CASES / f"{name}.json").read_text("utf-8"))["outcomes"]

    report = runner.run(sources, calls, options)

    outcomes = report_json(report)["outcomes"]
    assert report.was_searched_for_leaks or "trap" in expected[-1], outcomes[-1]
    assert len(outcomes) == len(expected), outcomes[-1]
    for outcome, wanted in zip(outcomes, expected, strict=True):
        found = {key: outcome[key] for key in wanted if key in outcome}
        assert comparable(found) == comparable(wanted), outcome
    assert report.leak is None
    if name.startswith("core_") and "trap" in expected[-1]:
        # A trap abandons the heap, so the calls before it are searched on their own.
        before = runner.run(
            sources, replace(calls, calls=calls.calls[: len(expected) - 1]), options
        )
        assert (before.was_searched_for_leaks, before.leak) == (True, None)


EVERY_CASE = [
    pytest.param(name, marks=[pytest.mark.slow] if name in SLOW else [])
    for name in NAMES
    if not name.startswith("bench_")
]


@pytest.mark.parametrize("name", EVERY_CASE)
def test_agrees_with_swiftc(runner, name):
    check(runner, name, RunOptions(timeout=60))


@pytest.fixture(scope="module")
def verified():
    """One program, and the functions of it that have passed, since cases share the library's."""
    return Program(), set()


@pytest.mark.parametrize("name", EVERY_CASE)
def test_every_function_that_a_case_reaches_is_valid(verified, monkeypatch, name):
    (program, passed), reached = verified, set()

    def instantiate(program, entries, accessors, remote, **_):
        instantiator = Instantiator(program, remote)
        module, _ = compile_with(instantiator, entries, accessors)
        reached.update(instance.function for instance in instantiator.instances)
        return module

    monkeypatch.setattr(driver, "compile_module", instantiate)
    sources, calls = read_case(name)
    for path in list(program.files):
        program.remove_file(path)
    for source in sources:
        program.set_file(source.path, source.text, source.module)
    driver.compile_run(program, plan_run(program, calls, ()))
    assert any(function.has_sites for function in reached)
    for function in reached - passed:
        verify(function)
    passed |= reached


# In the second, a check of the stack is inlined into a coroutine.
@pytest.mark.parametrize("name", ["core_bank", "existential_opaque_idioms"])
def test_agrees_with_swiftc_when_optimized(runner, name):
    check(runner, name, RunOptions(timeout=60, optimize=True))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name in THROUGH_DECODER else [pytest.mark.slow])
        for name in NAMES
    ],
)
def test_agrees_with_swiftc_through_the_decoder_form(runner, name):
    optimize = name.startswith("bench_")
    check(runner, name, RunOptions(timeout=600, optimize=optimize, uses_decoder=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in NAMES if name.startswith(OPTIMIZED) or name in SLOW]
)
def test_every_core_and_long_case_agrees_when_optimized(runner, name):
    check(runner, name, RunOptions(timeout=600, optimize=True))
