"""Runs the rules about one signature, and decides which of its faults are errors of their own.

The compiler stops at the first fault of a signature. Its line gets an error for each fault on it;
faults on other lines are attached to the first, so that both tools blame the same lines.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from actorlens_analysis.diagnostics import Diagnostic, Note
from actorlens_analysis.rules.signatures import (
    inout_parameter,
    unserializable_parameter,
    unserializable_result,
    variadic_parameter,
)
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target, targets_in

_PARAMETER_RULES = (
    (unserializable_parameter.RULE, unserializable_parameter.check),
    (inout_parameter.RULE, inout_parameter.check),
    (variadic_parameter.RULE, variadic_parameter.check),
)
RULES = (*(rule for rule, _ in _PARAMETER_RULES), unserializable_result.RULE)


def check(program: Program, file: SourceFile) -> Iterator[Diagnostic]:
    for target in targets_in(program, file):
        yield from check_signature(program, target)


def _faults(program: Program, target: Target) -> Iterator[Diagnostic]:
    """In the order in which the compiler looks."""
    for parameter in signature(program, target.function).parameters:
        for rule, check in _PARAMETER_RULES:
            yield from map(rule.report, check(program, target, parameter))
    yield from map(unserializable_result.RULE.report, unserializable_result.check(program, target))


def check_signature(program: Program, target: Target) -> list[Diagnostic]:
    faults = list(_faults(program, target))
    lines = set()
    for fault in faults:
        lines.add(fault.location.line)
        # A variadic parameter is the one fault that the compiler goes on after.
        if fault.code != variadic_parameter.RULE.code:
            break
    reported = [fault for fault in faults if fault.location.line in lines]
    others = tuple(Note(f.message, f.location) for f in faults if f.location.line not in lines)
    return [replace(each, notes=each.notes + others) for each in reported[:1]] + reported[1:]
