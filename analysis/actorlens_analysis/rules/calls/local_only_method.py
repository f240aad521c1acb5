"""Only distributed methods can be called on an actor that may be remote."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference import isolation
from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("local-only-method")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use, member in reporting.breaches(body, Breach.LOCAL_METHOD):
        takes_actor = isolation.isolated_parameter(member) is not None
        what = "takes an 'isolated' actor" if takes_actor else "is not distributed"
        advice = "mark it 'distributed', or call" if not takes_actor else "call"
        yield Finding(
            f"'{use.title}' {what}, so it cannot be called when the actor may be remote",
            at=body.function.locate_node(use.name),
            help=f"{advice} it inside 'whenLocal'",
            notes=reporting.notes(member),
            fixes=fixes.distributing(program, member),
        )
