"""The verdicts of real builds, which exchanged JSON."""

import json

import pytest
from support.programs import cases_of

from actorlens_server.cli.main import main


@pytest.mark.parametrize("case", cases_of("wire"), ids=lambda case: case.name)
def test_an_error_is_reported_where_the_old_caller_failed(case):
    module = [] if (case / "after/Package.swift").exists() else ["--module", "App"]
    status = main(["wire", "diff", str(case / "after"), "--against", str(case / "before"), *module])
    assert status == json.loads(case.with_suffix(".json").read_text())["breaking"]
