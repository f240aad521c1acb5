"""The properties and subscripts of an actor that may be remote are out of reach."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("local-only-state")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use, member in reporting.breaches(body, Breach.LOCAL_STATE):
        yield Finding(
            f"'{use.title}' exists only where the actor runs, and this actor may be remote",
            at=body.function.locate_node(use.name),
            help="reach it through a distributed method, or inside 'whenLocal'",
            notes=reporting.notes(member),
            fixes=() if use.context.is_mutated else fixes.distributing(program, member),
        )
