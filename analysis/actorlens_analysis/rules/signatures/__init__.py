"""The rules about one signature, and which of its faults are errors of their own.

The compiler stops at the first fault of a signature. The others are attached to that one, so that
both tools blame the same lines and nothing has to wait for the next build.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from actorlens_analysis.diagnostics import Diagnostic, Note
from actorlens_analysis.rules.group import DeclarationRule, run
from actorlens_analysis.rules.guard import guarded, is_failure
from actorlens_analysis.rules.signatures import (
    inout_parameter,
    parameter_specifier,
    recursive_payload,
    underivable_codable,
    unserializable_parameter,
    unserializable_result,
    variadic_parameter,
)
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target

_PARAMETER_RULES = (
    unserializable_parameter,
    inout_parameter,
    parameter_specifier,
    variadic_parameter,
)
_PAYLOAD_RULES: tuple[DeclarationRule, ...] = (underivable_codable, recursive_payload)
RULES = (
    *(each.RULE for each in _PARAMETER_RULES),
    unserializable_result.RULE,
    *(each.RULE for each in _PAYLOAD_RULES),
)


def check_payload(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    return run(program, decl, _PAYLOAD_RULES)


def _faults(program: Program, target: Target) -> Iterator[Diagnostic]:
    """In the order in which the compiler looks."""
    for parameter in signature(program, target.function).parameters:
        for rule in _PARAMETER_RULES:
            findings = rule.check(program, target, parameter)
            yield from guarded(target.decl, map(rule.RULE.report, findings))
    findings = unserializable_result.check(program, target)
    yield from guarded(target.decl, map(unserializable_result.RULE.report, findings))


def check_signature(program: Program, target: Target) -> list[Diagnostic]:
    found = list(_faults(program, target))
    return [*_merged([f for f in found if not is_failure(f)]), *filter(is_failure, found)]


def _merged(faults: list[Diagnostic]) -> list[Diagnostic]:
    # A variadic parameter is the one fault that the compiler goes on after.
    last = next((i for i, f in enumerate(faults) if f.code != variadic_parameter.RULE.code), None)
    if last is None:
        return faults
    final, later = faults[last], faults[last + 1 :]
    notes = (*final.notes, *(Note(each.message, each.location) for each in later))
    fixes = dict.fromkeys(fix for each in (final, *later) for fix in each.fixes)
    return [*faults[:last], replace(final, notes=notes, fixes=tuple(fixes))]
