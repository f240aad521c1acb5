"""Every recorded case: no error where swiftc has none, and each error of our rules found."""

import json
from pathlib import Path

import pytest
from support.programs import Project, case_files, cases_of

OUR_CODE_FOR = {
    "distributed_actor_func_inout": "inout-parameter",
    "distributed_actor_func_variadic": "variadic-parameter",
    "distributed_actor_func_param_not_codable": "unserializable-parameter",
    "distributed_actor_target_result_not_codable": "unserializable-result",
    "async_expr_without_await": "missing-await",
    "throwing_call_without_try": "missing-try",
    "tryless_throwing_call_unhandled": "missing-try",
    "throwing_async_let_without_try": "missing-try",
    "throwing_prop_access_without_try": "missing-try",
}


def found_in(case):
    diagnostics = Project().open_all(case_files(case)).diagnostics()
    return {(Path(d.location.file.path).name, d.location.line, d.code) for d in diagnostics}


def recorded(case):
    return json.loads(case.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", cases_of("check"), ids=lambda case: case.stem)
def test_agrees_with_swiftc(case):
    errors, found = recorded(case)["errors"], found_in(case)
    assert {(file, line) for file, line, _ in found} <= {(e["file"], e["line"]) for e in errors}
    ours = (e for e in errors if e["rule"] in OUR_CODE_FOR)
    assert {(e["file"], e["line"], OUR_CODE_FOR[e["rule"]]) for e in ours} <= found


@pytest.mark.parametrize("kind", ["abi", "run"])
def test_programs_that_build_have_no_error(kind):
    assert {case.name: found for case in cases_of(kind) if (found := found_in(case))} == {}


def test_field_cases_without_an_error_get_none():
    valid = [case for case in cases_of("field") if recorded(case)["severity"] != "error"]
    assert valid
    assert {case.name: found for case in valid if (found := found_in(case))} == {}
