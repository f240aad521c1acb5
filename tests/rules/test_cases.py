"""Every recorded case: errors on exactly the lines where swiftc has them."""

import json
from pathlib import Path

import pytest
from support.programs import Project, case_files, cases_of


def found_in(case, severity):
    diagnostics = Project().open_all(case_files(case)).diagnostics()
    places = (each.location for each in diagnostics if each.severity.value == severity)
    return {(Path(each.file.path).name, each.line) for each in places}


def recorded(case):
    return json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", cases_of("check"), ids=lambda case: case.stem)
def test_agrees_with_swiftc(case):
    assert found_in(case, "error") == {(e["file"], e["line"]) for e in recorded(case)["errors"]}


@pytest.mark.parametrize("kind", ["abi", "run"])
def test_programs_that_build_have_no_error(kind):
    errors = {case.name: found_in(case, "error") for case in cases_of(kind)}
    assert {name: found for name, found in errors.items() if found} == {}


@pytest.mark.parametrize("case", cases_of("field"), ids=lambda case: case.stem)
def test_finds_the_faults_from_the_field(case):
    answer = recorded(case)
    if "line" in answer:
        assert (case.name, answer["line"]) in found_in(case, answer["severity"])
    if answer["severity"] != "error":
        assert found_in(case, "error") == set()
