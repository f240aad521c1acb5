"""Bodies that no text spells: distributed thunks, and what observers, wrappers and `lazy` need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    subclassing,
    thunks,
    wrappers,
)
from actorlens_analysis.inference.checker import Checker, prechecked
from actorlens_analysis.semantics import attributes, generics, signatures, storage, wrapping
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.types import Type, parts
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_WRAPPER_MAKERS = FunctionKind.INITIAL_WRAPPER, FunctionKind.WRAPPING


def is_implied(program: Program, function: FunctionDecl) -> bool:
    if function.kind is FunctionKind.DISTRIBUTED_THUNK or function.kind in _WRAPPER_MAKERS:
        return True
    parent = function.parent
    return (
        function.kind in (FunctionKind.GETTER, FunctionKind.SETTER)
        and isinstance(parent, PropertyDecl)
        and not isinstance(function.syntax, tree.Accessor)
        and not attributes.attached_macro(program, parent)
    )


def implied_block(
    checker: Checker,
    function: FunctionDecl,
    own: checked.Variable | None,
    parameters: tuple[checked.Variable, ...],
) -> checked.Block:
    at, parent = function.name_node, function.parent
    receiver = building.read(at, own) if own else None
    values = [building.read(at, each) for each in parameters]
    if isinstance(parent, FunctionDecl):
        assert receiver is not None
        local_call = _forward(checker, parent, receiver, *values)
        return thunks.thunk_block(checker.program, parent, receiver, values, local_call)
    assert isinstance(parent, PropertyDecl)
    types = generics.parameters_in_scope(checker.program, parent)
    held = storage.field_type(checker.program, parent)
    if function.kind in _WRAPPER_MAKERS:
        return building.block(checked.Return(_wrapper(checker, parent, held, *values)))
    field = checked.Access(at.start, at.end, held, parent, types, receiver, (), True, is_exact=True)
    if not parent.is_stored:
        inherited = expressions.recover(
            checker,
            building.member_syntax(subclassing.super_value(checker, at).expression, parent.name),
            held,
        ).expression
        return _observed(checker, parent, inherited, receiver, values)
    if wrapping.wrapper_of(checker.program, parent):
        inside = wrappers.wrapped_value(checker, field).expression
        return _observed(checker, parent, inside, receiver, values)
    if "lazy" in parent.modifiers:
        return _lazy(checker, parent, field, values)
    return _observed(checker, parent, field, receiver, values)


def _forward(
    checker: Checker,
    function: FunctionDecl,
    receiver: checked.Expression | None,
    *arguments: checked.Expression,
) -> checked.Expression:
    """A call of a function that has the same generic parameters as the current one."""
    at, signature = function.name_node, signatures.signature(checker.program, function)
    callee = checked.Reference(function, generics.parameters_in_scope(checker.program, function))
    if receiver is not None and signature.mutates_self:
        receiver = building.inout(receiver)
    effects = signature.is_async, signature.throws
    return checked.Call(at.start, at.end, signature.result, callee, receiver, arguments, *effects)


def _wrapper(
    checker: Checker, decl: PropertyDecl, wrapper: Type, value: checked.Expression | None = None
) -> checked.Expression:
    generator = decl.accessor(FunctionKind.INITIAL_VALUE)
    if value is not None and wrapping.is_deferred(checker.program, decl):
        value = checked.Apply(value.start, value.end, parts(value.type)[-1], value, ())
    if value is None and generator and wrapping.starts_from_value(checker.program, decl):
        value = _forward(checker, generator, None)
    attribute = wrapping.attribute_of(checker.program, decl)
    return wrappers.construction(checker, attribute, wrapper, prechecked(value) if value else None)


def _observed(
    checker: Checker,
    decl: PropertyDecl,
    field: checked.Expression,
    receiver: checked.Expression | None,
    values: list[checked.Local],
) -> checked.Block:
    if not values:
        return building.block(checked.Return(field))
    steps: list[checked.Statement] = []
    before, after = decl.accessor(FunctionKind.WILL_SET), decl.accessor(FunctionKind.DID_SET)
    keep, old = building.temporary(field)
    takes_old = after is not None and signatures.takes_old_value(checker.program, after)
    if takes_old:
        steps.append(keep)
    if before:
        steps.append(_forward(checker, before, receiver, *values))
    steps.append(building.assign(field, values[0]))
    if after:
        steps.append(_forward(checker, after, receiver, *[old] * takes_old))
    return building.block(*steps)


def _lazy(
    checker: Checker, decl: PropertyDecl, field: checked.Access, values: list[checked.Local]
) -> checked.Block:
    if values:
        return building.block(building.assign(field, building.some(checker, values[0])))
    generator = decl.accessor(FunctionKind.INITIAL_VALUE)
    if generator is None:
        return building.block()
    compute, computed = building.temporary(_forward(checker, generator, field.receiver))
    kept = checked.Variable("<kept>", computed.type)
    is_kept = checked.Match(building.some_pattern(checker, checked.Bind(kept)), field)
    return building.block(
        checked.If((is_kept,), building.block(checked.Return(building.read(field, kept))), None),
        compute,
        building.assign(field, building.some(checker, computed)),
        checked.Return(computed),
    )
