"""Calls files that record their outcomes: how a run differs from one, and how one is written."""

from __future__ import annotations

import json
from decimal import Decimal

from actorlens_codegen.execution.calls import Call, Calls, Expectation, read_calls
from actorlens_codegen.execution.json_text import dump_json, load_json
from actorlens_codegen.execution.outcomes import Outcome, Report, Returned, Threw

_MOST_RECORDED_READINGS = 1000  # a loop that waits on the clock would fill the file


def expectation_of(outcome: Outcome) -> Expectation:
    """What a stop had printed can depend on timing, so it is left out."""
    match outcome:
        case Returned():
            return Expectation("result", outcome.result, outcome.output)
        case Threw():
            return Expectation("error", outcome.error, outcome.output)
        case _:
            return Expectation(outcome.kind.value)


def differences(calls: Calls, report: Report) -> dict[int, str | None]:
    """By the index of each call that expects something. None stands for a match."""
    expected = [calls.main_expectation] if calls.is_main else [c.expectation for c in calls.calls]
    outcomes = dict(enumerate(report.outcomes))
    return {
        index: difference(each, outcomes[index]) if index in outcomes else "the call did not run"
        for index, each in enumerate(expected)
        if each is not None
    }


def difference(expected: Expectation, outcome: Outcome) -> str | None:
    found = expectation_of(outcome)
    if expected.kind != found.kind or _comparable(expected) != _comparable(found):
        return f"expected {_described(expected)}, but got {_described(found)}"
    if expected.output is not None and expected.output != outcome.output:
        wanted, printed = (
            json.dumps(t, ensure_ascii=False) for t in (expected.output, outcome.output)
        )
        return f"expected the output {wanted}, but got {printed}"
    return None


def is_as_expected(calls: Calls, report: Report) -> bool:
    """A call that expects nothing has to return."""
    found = differences(calls, report)
    others = (each for index, each in enumerate(report.outcomes) if index not in found)
    return not any(found.values()) and all(isinstance(each, Returned) for each in others)


def recorded_text(calls: Calls, report: Report) -> str:
    """A calls file with the samples filled in, in which each call that ran expects its outcome."""
    settings = {
        "$schema": calls.schema,
        "sources": calls.sources,
        "remote": calls.is_remote,
        "fail": list(calls.lost_requests),
        "fail_reply": list(calls.lost_replies),
    }
    content: dict[str, object] = {key: value for key, value in settings.items() if value}
    if report.chance.seed is not None:
        content["seed"] = report.chance.seed
    if 0 < len(report.chance.clock_readings) <= _MOST_RECORDED_READINGS:
        content["clock"] = report.chance.clock_readings
    expected = [_expect_json(expectation_of(each)) for each in report.outcomes]
    if calls.is_main:
        return dump_json({**content, "main": True, "expect": expected[0]}, "the run", lines=1)
    planned = read_calls(report.calls) if report.calls else calls
    names = report.references or [each.target for each in planned.calls]
    content |= {"actor": planned.actor} if planned.actor else {}
    if planned.initializer:
        content["init"] = {key: load_json(text, key) for key, text in planned.initializer.items()}
    content["calls"] = [
        {"target": name, **_call_json(call), "expect": expect}
        for name, call, expect in zip(names, planned.calls, expected, strict=False)
    ]
    return dump_json(content, "the calls", lines=2)


def _call_json(call: Call) -> dict[str, object]:
    arguments = [load_json(each, call.target) for each in call.arguments]
    return {key: value for key, value in (("types", call.types), ("args", arguments)) if value}


def _expect_json(expected: Expectation) -> dict[str, object]:
    value: object = True if expected.value is None else expected.value
    if expected.kind == "result":
        value = load_json(expected.value or "", "the result")
    return {expected.kind: value} | ({} if expected.output is None else {"output": expected.output})


def _comparable(expected: Expectation) -> object:
    """Numbers are equal by their exact values, and never equal to true or false."""

    def number(text: str) -> tuple[Decimal]:
        return (Decimal(text),)

    if expected.kind != "result" or expected.value is None:
        return expected.value
    return json.loads(expected.value, parse_int=number, parse_float=number)


def _described(expected: Expectation) -> str:
    if expected.value is not None:
        return f"the {expected.kind} {expected.value}"
    return "unsupported code" if expected.kind == "unsupported" else f"a {expected.kind}"
