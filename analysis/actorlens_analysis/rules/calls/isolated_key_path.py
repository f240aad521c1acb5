"""A key path cannot lead into a distributed actor's isolation."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("isolated-key-path")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use, member in reporting.breaches(body, Breach.KEY_PATH):
        yield Finding(
            f"a key path cannot name '{use.title}': it is read at once, without asking the actor",
            at=body.function.locate_node(use.name),
            help="only 'id', 'actorSystem' and 'nonisolated' properties can stand in one",
            notes=reporting.notes(member),
        )
