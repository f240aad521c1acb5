"""Functions that the compiler rewrites, so that their text alone would run to a wrong result."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import attributes, extensions, inheritance, synthesis
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    StorageDecl,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def why_rewritten(program: Program, function: FunctionDecl) -> str | None:
    return None if function.module.is_library else next(_reasons(program, function), None)


def _reasons(program: Program, function: FunctionDecl) -> Iterator[str]:
    written = function.parent if isinstance(function.parent, StorageDecl) else function
    if macro := attributes.attached_macro(program, written):
        yield f"'@{macro}' may be a macro that rewrites '{written.full_name}', and is not expanded"
    # A builder or a wrapper is the only attribute of a user's that a parameter can have.
    for parameter in getattr(written, "parameters", ()):
        for attribute in filter(attributes.is_custom, parameter.attributes):
            yield f"'@{attribute.name}' on the parameter '{parameter.name.text}' is not supported"
    owner = extensions.owning_nominal(program, written)
    marked = [function, written, *(_requirements_met_by(program, written, owner) if owner else ())]
    if owner and function.kind is FunctionKind.INITIALIZER:
        members = extensions.own_members(program, owner)
        marked += members if synthesis.is_memberwise(function) else ()
        for member in members:
            if isinstance(member, StorageDecl) and member.accessor(FunctionKind.INITIALIZER):
                yield f"the 'init' accessor of '{member.name}' is not supported"
    for decl in marked:
        if builder := attributes.type_marked(program, decl, "resultBuilder"):
            yield f"the result builder '@{builder.decl.name}' is not supported"


def _requirements_met_by(program: Program, member: Decl, owner: NominalDecl) -> Iterator[Decl]:
    """A requirement lends its builder to whatever fulfils it."""
    for protocol in inheritance.adoptions(program, owner).protocols:
        if not protocol.module.is_library:
            namesakes = extensions.written_members(program, protocol, member.name)
            yield from (each for each in namesakes if each.is_requirement)
