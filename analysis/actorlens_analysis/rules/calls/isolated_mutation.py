"""An actor's state can be changed only on the actor."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("isolated-mutation")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use, member in reporting.breaches(body, Breach.MUTATION):
        yield Finding(
            f"'{use.title}' cannot be changed here: this code runs apart from the actor",
            at=body.function.locate_node(use.name),
            help="change it in a method of the actor, and await that",
            notes=reporting.notes(member),
        )
    yield from reporting.faults(body, FaultKind.READ_ONLY)
