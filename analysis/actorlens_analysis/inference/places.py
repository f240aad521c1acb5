"""Which expressions can be changed, and which properties are reached without accessors."""

from __future__ import annotations

from actorlens_analysis.inference import building, checked, coercion, expressions, traversal
from actorlens_analysis.inference.checker import Checker, Cost, Mismatch, MismatchError, Solution
from actorlens_analysis.semantics import attributes, conformance, signatures, storage
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import Type, UnknownType
from actorlens_analysis.syntax import tree

_OBSERVERS = (FunctionKind.WILL_SET, FunctionKind.DID_SET)


def operands(value: checked.Expression) -> list[checked.Expression]:
    return [each for each in traversal.children(value) if isinstance(each, checked.Expression)]


def is_new_self(checker: Checker, receiver: checked.Expression | None) -> bool:
    return isinstance(receiver, checked.Local) and receiver.variable is checker.frame.initializing


def is_direct(checker: Checker, decl: StorageDecl, receiver: checked.Expression | None) -> bool:
    if not isinstance(decl, PropertyDecl) or not decl.is_stored:
        return False
    if "lazy" in decl.modifiers or storage.is_wrapped(checker.program, decl):
        return False
    return not any(map(decl.accessor, _OBSERVERS)) or is_own_storage(checker, decl, receiver)


def is_own_storage(
    checker: Checker, decl: StorageDecl, receiver: checked.Expression | None
) -> bool:
    """Observers and overrides stay out of initializers, and out of the property's own observers."""
    if not checker.frame.is_outermost or not isinstance(decl, PropertyDecl) or not decl.is_stored:
        return False
    is_own = receiver is None or (
        isinstance(receiver, checked.Local) and receiver.variable.name == "self"
    )
    return is_new_self(checker, receiver) or (is_own and checker.function.parent is decl)


def is_assignable(checker: Checker, place: checked.Expression) -> bool:
    match place:
        case checked.Local(variable=variable):
            return variable.is_mutable or variable.is_inout
        case checked.TupleElement():
            return is_assignable(checker, place.base)
        case checked.ForceUnwrap() | checked.ChainUnwrap():
            return is_assignable(checker, place.operand)
        case checked.Convert(conversion=checked.Conversion.OPEN):
            return is_assignable(checker, place.operand)
        case checked.Access():
            return _is_settable(checker, place)
        case _:
            return isinstance(place, checked.Unresolved | checked.Discard)


def _is_settable(checker: Checker, place: checked.Access) -> bool:
    decl, receiver = place.storage, place.receiver
    if isinstance(decl, PropertyDecl) and decl.is_stored:
        if decl.is_let:
            return is_new_self(checker, receiver)
        if receiver is None or attributes.attached_macro(checker.program, decl):
            return True
        if place.is_direct or not storage.is_wrapped(checker.program, decl):
            is_object = conformance.is_object(checker.program, receiver.type, checker.generic_scope)
            return is_object or is_assignable(checker, receiver)
    kinds = (FunctionKind.MUTABLE_ADDRESS, FunctionKind.SETTER, FunctionKind.COROUTINE)
    writer: FunctionDecl | None = next(filter(None, map(decl.accessor, kinds)), None)
    if writer is None:
        return False
    mutates = signatures.signature(checker.program, writer).mutates_self
    return receiver is None or not mutates or is_assignable(checker, receiver)


def for_mutation(checker: Checker, place: checked.Expression) -> checked.Expression:
    if not is_assignable(checker, place):
        reason = "this value is a constant, so it cannot be changed"
        raise MismatchError(reason, kind=Mismatch.CONSTANT)
    return building.inout(place)


def inout_argument(checker: Checker, node: tree.Expr, wanted: Type, is_operand: bool) -> Solution:
    if isinstance(node, tree.PrefixExpr) and node.operator.text == "&":
        node = node.operand
    elif not is_operand:
        raise MismatchError("an 'inout' argument needs '&'")
    found = expressions.check_in_chain(checker, node)
    if found.is_unwrappable and merge(wanted, found.type) is None:
        found = coercion.force_unwrap(found, Cost.IMPLICIT_UNWRAP)
    if merge(wanted, found.type) is None and not isinstance(found.type, UnknownType):
        reason = f"'{spell(found.type)}' stands where 'inout {spell(wanted)}' is needed"
        raise MismatchError(reason, [found.type, wanted])
    return Solution(for_mutation(checker, found.expression), found.cost)
