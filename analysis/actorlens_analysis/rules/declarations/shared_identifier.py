"""Two distributed methods cannot have the same identifier."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules.declarations.twins import earlier_namesakes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import target_of

RULE = Rule("shared-identifier")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    for other in earlier_namesakes(program, decl):
        identifier = _identifier(program, decl)
        if identifier and identifier == _identifier(program, other):
            yield Finding(
                f"a remote call cannot tell this '{decl.full_name}' from another: both have the "
                f"identifier '{identifier}'",
                at=decl.location,
                help="rename one; an identifier leaves out 'private' and marker protocols such as "
                "'Sendable'",
                notes=(Note("the other one is here", other.location),),
            )
            return


def _identifier(program: Program, decl: Decl) -> str | None:
    # Few files have such namesakes, and no other rule needs these modules.
    from actorlens_analysis.abi.plan import accessor_plan

    if not isinstance(decl, FunctionDecl | PropertyDecl) or not decl.is_distributed:
        return None
    target = target_of(program, decl)
    return accessor_plan(program, target).identifier if target and target.has_body else None
