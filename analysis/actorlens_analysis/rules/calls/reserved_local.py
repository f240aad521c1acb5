"""The modifier `_local` is the standard library's own."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import edits, reporting
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import (
    Decl,
    Location,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("reserved-local")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for _, modifier in reporting.local_modifiers(body.function, "_local"):
        yield _finding(body.function.locate_node(modifier))


def check_declarations(decls: list[Decl]) -> Iterator[Finding]:
    for decl in decls:
        if modifier := modifier_of(decl, "_local"):
            yield _finding(modifier)
        yield from check_declarations(decl.members)


def _finding(at: Location) -> Finding:
    return Finding(
        "'_local' is reserved for the standard library",
        at=at,
        help="use 'whenLocal' to reach an actor that is in this process",
        fixes=(edits.removal(at),),
    )
