"""Every recorded answer of swiftc: identifiers, conventions, layouts and generic arguments."""

import json

import pytest
from abi.plans import as_recorded, by_identifier
from support.programs import Project, case_files, cases_of


@pytest.mark.parametrize("case", cases_of("abi"), ids=lambda case: case.stem)
def test_agrees_with_swiftc(case):
    answer = json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))
    assert as_recorded(Project().open_all(case_files(case))) == by_identifier(answer)
