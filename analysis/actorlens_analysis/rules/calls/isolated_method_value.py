"""Outside the actor, its methods can be called but not taken as values."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("isolated-method-value")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use, member in reporting.breaches(body, Breach.METHOD_VALUE):
        yield Finding(
            f"'{use.title}' runs on its actor, so it cannot be taken as a function value here",
            at=body.function.locate_node(use.name),
            help="write a closure that calls it",
            notes=reporting.notes(member),
        )
    yield from reporting.faults(body, FaultKind.UNAPPLIED_METHOD)
