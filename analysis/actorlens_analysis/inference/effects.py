"""The effects that a call or an access has by its declaration."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, FunctionKind, StorageDecl
from actorlens_analysis.semantics.types import is_generic
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Effects:
    is_async: bool = False
    throws: bool = False  # for certain
    is_any_error: bool = False  # it throws by itself, and not only errors of one type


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
        return Effects(signature.is_async, any(map(_is_throwing_closure, traversal.children(node))))
    if signature.thrown is None:
        return Effects(signature.is_async, True, True)
    return Effects(signature.is_async, not is_generic(signature.thrown))


def _is_throwing_closure(argument: object) -> bool:
    if isinstance(argument, checked.Unresolved) and len(argument.parts) == 1:
        return _is_throwing_closure(argument.parts[0])
    return isinstance(argument, checked.Closure) and argument.throws_itself
