import json
import textwrap

import pytest

from actorlens_codegen.execution.calls import parse_calls
from actorlens_codegen.execution.outcomes import report_json
from actorlens_codegen.execution.runner import Runner, RunOptions, Source

# On one line with the source's first, so that line numbers in tests count from the source's start.
PREAMBLE = (
    "import Distributed; "
    "typealias DefaultDistributedActorSystem = LocalTestingDistributedActorSystem; "
)


@pytest.fixture(scope="session")
def runner():
    with Runner(keep_warm=True) as runner:
        yield runner


@pytest.fixture(scope="session")
def source():
    def source(text, path="A.swift", module="App"):
        return Source(path, module, PREAMBLE + textwrap.dedent(text).lstrip("\n"))

    return source


@pytest.fixture(scope="session")
def run(runner, source):
    """Runs calls, each a target's name or a call's object, and gives the report's JSON."""

    def run(text, *calls, actor=None, init=None, **options):
        content = {"calls": [{"target": c} if isinstance(c, str) else c for c in calls]}
        content |= {"init": init or {}, "actor": actor}
        report = runner.run([source(text)], parse_calls(content), RunOptions(**options))
        assert report.leak is None
        return report_json(report) | {"ran": json.loads(report.calls or "null")}

    return run


@pytest.fixture(scope="session")
def results(run):
    def results(*arguments, **options):
        outcomes = run(*arguments, **options)["outcomes"]
        return [outcome.get("result", outcome) for outcome in outcomes]

    return results
