"""Random well-typed programs end here as they do when swiftc builds them."""

import json

import pytest
from conformance.record.random_programs import program
from conformance.record.run import record
from support.programs import Project
from support.swiftc import needs_swiftc

from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import RunOptions, Source

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 100))]


@needs_swiftc
@pytest.mark.parametrize("seed", SEEDS)
def test_agrees_with_swiftc(runner, write, seed):
    source, calls = program(seed)
    write("Subject.calls.json", json.dumps(calls))
    expected = record(write("Subject.swift", source))["outcomes"]

    options = RunOptions(timeout=60, optimize=seed % 4 == 3)
    report = runner.run([Source("Subject.swift", "App", source)], parse_calls(calls), options)

    for found, wanted in zip(report_json(report)["outcomes"], expected, strict=False):
        assert {key: found.get(key) for key in wanted} == wanted, found
    assert (len(report.outcomes), report.leak) == (len(expected), None)
    assert Project().open(source).codes() == []
