"""Functions that the compiler rewrites, so that their text alone would run to a wrong result."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import attributes, extensions, signatures, synthesis
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.types import FunctionType

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def why_rewritten(program: Program, function: FunctionDecl) -> str | None:
    return None if function.module.is_library else next(_reasons(program, function), None)


def _reasons(program: Program, function: FunctionDecl) -> Iterator[str]:
    written = function.parent if isinstance(function.parent, StorageDecl) else function
    if macro := attributes.attached_macro(program, written):
        yield f"'@{macro}' may be a macro that rewrites '{written.full_name}', and is not expanded"
    owner = extensions.owning_nominal(program, written)
    if owner and function.kind is FunctionKind.INITIALIZER:
        members = extensions.own_members(program, owner)
        for member in members:
            if isinstance(member, StorageDecl) and member.accessor(FunctionKind.INITIALIZER):
                yield f"the 'init' accessor of '{member.name}' is not supported"
            is_built = (
                synthesis.is_memberwise(function)
                and isinstance(member, PropertyDecl)
                and member.is_stored
                and attributes.type_marked(program, member, "resultBuilder")
            )
            if is_built and not isinstance(signatures.written_type(program, member), FunctionType):
                yield f"a result builder on the stored '{member.name}' is not supported"
