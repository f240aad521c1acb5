"""The effects that a call or an access has by its declaration."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    LocalBlock,
    StorageDecl,
)
from actorlens_analysis.semantics.types import is_generic
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Effects:
    is_async: bool = False
    throws: bool = False  # for certain
    is_any_error: bool = False  # and not only those of one type
    may_be_passed_on: bool = False  # the error may be that of a function which it was given


def declared_effects(
    program: Program, node: checked.Call | checked.Access, member: Decl
) -> Effects:
    function = member.accessor(FunctionKind.GETTER) if isinstance(member, StorageDecl) else member
    if not isinstance(function, FunctionDecl):
        return Effects()
    signature = signatures.signature(program, function)
    if not signature.throws:
        return Effects(signature.is_async)
    if getattr(function.syntax, "effects", tree.NO_EFFECTS).throws == "rethrows":
        closures = [each for each in _closures(node) if each.throws_itself]
        is_any_error = any(each.thrown is None for each in closures)
        return Effects(signature.is_async, bool(closures), is_any_error, may_be_passed_on=True)
    if signature.thrown is None:
        return Effects(signature.is_async, True, True, isinstance(function.parent, LocalBlock))
    return Effects(signature.is_async, not is_generic(signature.thrown))


def _closures(call: checked.Expression) -> Iterator[checked.Closure]:
    arguments = map(traversal.unwrapped, traversal.children(call))
    return (each for each in arguments if isinstance(each, checked.Closure))
