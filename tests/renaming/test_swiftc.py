"""Everything in a case is renamed, each thing differently, and the compiler must still build it."""

import pytest
from support.renames import Module
from support.sources import REPOSITORY
from support.swiftc import compiler_errors, needs_swiftc

CASES = REPOSITORY / "tests/conformance/cases/run"
EVERYDAY = "existential_class_bound"


@needs_swiftc
@pytest.mark.parametrize(
    "name",
    [
        each.stem if each.stem == EVERYDAY else pytest.param(each.stem, marks=pytest.mark.slow)
        for each in sorted(CASES.glob("*.swift"))
    ],
)
def test_swiftc_builds_a_case_with_all_its_names_changed(name):
    module = Module({"Case.swift": (CASES / f"{name}.swift").read_text(encoding="utf-8")})
    count, refusals = module.rename_everything()
    assert count > 1, refusals
    assert compiler_errors(module.texts) == ""
