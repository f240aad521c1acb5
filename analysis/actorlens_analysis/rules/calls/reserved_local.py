"""The modifier `_local` is the standard library's own."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import (
    Decl,
    Location,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("reserved-local")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for _, modifier in reporting.local_modifiers(program, body.function, "_local"):
        yield _finding(body.function.locate_node(modifier))


def check_declarations(decls: list[Decl]) -> Iterator[Finding]:
    for decl in decls:
        if "_local" in decl.modifiers and not isinstance(decl.parent, PropertyDecl):
            modifier = next(each for each in decl.syntax.modifiers if each.name == "_local")
            yield _finding(decl.locate_node(modifier))
        yield from check_declarations(decl.members)


def _finding(at: Location) -> Finding:
    return Finding(
        "'_local' is reserved for the standard library",
        at=at,
        help="use 'whenLocal' to reach an actor that is in this process",
        fixes=(fixes.removing(at),),
    )
