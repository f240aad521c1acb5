"""A generic method in a generic context is handed the wrong types by a remote call."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target

RULE = Rule("nested-generics", Severity.WARNING)


def check(program: Program, target: Target) -> Iterator[Finding]:
    decl, actor = target.decl, target.actor
    if not decl.generic_parameters or not parameters_in_scope(program, actor):
        return
    if target.is_requirement:
        route = f"through the stub '${actor.name}'"
    else:
        route = (
            f"in an extension of '{actor.name}'"
            if actor.is_protocol
            else f"of the generic '{actor.name}'"
        )
    yield Finding(
        f"a remote call of the generic '{decl.full_name}' {route} gets the wrong type for "
        f"'{spell(decl.generic_parameters[0])}', and may crash or give a wrong result ({SEEN_ON})",
        at=decl.location,
        help="let only one of the two be generic",
    )
