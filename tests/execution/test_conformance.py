"""Each recorded program gives swiftc's outcomes, or stops as unsupported before it would differ."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

from actorlens_codegen.execution.calls import read_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import RunOptions, Source

CASES = Path(__file__).parent.parent / "conformance" / "cases" / "run"
NAMES = sorted(path.name.removesuffix(".calls.json") for path in CASES.glob("*.calls.json"))
# The library's many programs take minutes, so the everyday suite runs a few of them.
SLOW = set((CASES.parents[2] / "library" / "slow_cases.txt").read_text("utf-8").split())
# These reach Swift outside the subset. The calls before that must still agree.
UNSUPPORTED = {
    "app_inventory",
    "app_lru_cache",
    "app_raft_vote",
    "async_cancellation",
    "async_continuations",
    "async_let",
    "async_streams",
    "async_task_groups",
    "async_tasks",
    "system_generic",
    "system_json_wire",
    "system_roundtrip",
    "system_unknown_target",
}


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


def check(runner, name, options):
    folder = CASES / name
    paths = sorted(folder.glob("*.swift")) if folder.is_dir() else [CASES / f"{name}.swift"]
    sources = [Source(path.name, "App", path.read_text("utf-8")) for path in paths]
    calls = read_calls((CASES / f"{name}.calls.json").read_text("utf-8"))
    expected = json.loads((CASES / f"{name}.json").read_text("utf-8"))["outcomes"]

    report = runner.run(sources, calls, options)

    outcomes = report_json(report)["outcomes"]
    if name in UNSUPPORTED:
        stop = outcomes.pop()
        assert stop.get("unsupported"), stop
        assert stop["file"] in [source.path for source in sources]
        expected = expected[: len(outcomes)]
    else:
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


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] if name in SLOW else [])
        for name in NAMES
        if not name.startswith("bench_")
    ],
)
def test_agrees_with_swiftc(runner, name):
    check(runner, name, RunOptions(timeout=60))


def test_agrees_with_swiftc_when_optimized(runner):
    check(runner, "core_bank", RunOptions(timeout=60, optimize=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in NAMES if name.startswith(("bench_", "core_")) or name in SLOW]
)
def test_every_core_and_long_case_agrees_when_optimized(runner, name):
    check(runner, name, RunOptions(timeout=600, optimize=True))
