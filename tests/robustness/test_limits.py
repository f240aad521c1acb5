"""Cycles, doubling types and long chains end, in an answer or in the name of a limit."""

import re

import pytest
from support import answers
from support.extremes import CHAINS, CYCLES, DOUBLINGS
from support.programs import Project

from actorlens_analysis.failures import LimitError
from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.outcomes import Returned
from actorlens_codegen.execution.runner import RunError, Runner, Source

EXTREMES = {
    f"{kind}: {name}": text
    for kind, group in (("cycle", CYCLES), ("doubling", DOUBLINGS), ("chain", CHAINS))
    for name, text in group.items()
}
# The others are not valid Swift, or nest deeper than swiftc allows.
VALID = {
    *(f"doubling: {name}" for name in DOUBLINGS.keys() - {"tuple aliases", "protocols"}),
    *(f"chain: {name}" for name in CHAINS.keys() - {"nested arrays", "function types"}),
}


@pytest.fixture(scope="module")
def runner():
    with Runner(keep_warm=True) as runner:
        yield runner


def ending(runner, text, **call):
    try:
        report = runner.run([Source("A.swift", "App", text)], parse_calls({"calls": [call]}))
    except RunError as error:
        return str(error)
    (outcome,) = report.outcomes
    return "returned" if isinstance(outcome, Returned) else outcome.message


@pytest.mark.parametrize("name", EXTREMES)
def test_the_analysis_ends_without_a_false_error(name):
    project = Project().open(EXTREMES[name])
    codes = {code for _, _, code, _ in answers.diagnostics(project)}
    assert name not in VALID or codes <= {"past-limit"}
    try:
        answers.plans(project)
    except LimitError as error:
        assert re.search(r"more than [\d,]+", str(error))


@pytest.mark.slow
@pytest.mark.parametrize("name", EXTREMES)
def test_a_run_ends(runner, name):
    assert not re.search(
        "internal error|worker|compiling", ending(runner, EXTREMES[name], target="f")
    )


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("chain: aliases", "declarations rest on one another more than 400 deep"),
        ("chain: classes", "a class has more than 100 superclasses"),
    ],
)
def test_check_warns_once_of_a_limit(name, limit):
    (found,) = Project().open(EXTREMES[name]).diagnostics()
    assert (found.code, found.severity.value) == ("past-limit", "warning")
    assert found.message == f"this is not fully checked: {limit}"


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("doubling: tuple variables", "a type has more than 1,000 parts"),
        ("doubling: generic aliases", "a type has more than 1,000 parts"),
        ("chain: sums", "expressions nest more than 400 deep"),
    ],
)
def test_a_run_names_the_limit(runner, name, limit):
    assert limit in ending(runner, EXTREMES[name], target="f")
