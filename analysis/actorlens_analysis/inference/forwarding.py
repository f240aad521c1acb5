"""Bodies that only pass their arguments on: to a witness, an override, or a new object's `init`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from actorlens_analysis.inference import (
    building,
    checked,
    coercion,
    initializers,
    places,
    subclassing,
)
from actorlens_analysis.inference.checker import (
    Checker,
    Frame,
    MismatchError,
    ResultSlot,
    Solution,
    unresolved,
)
from actorlens_analysis.semantics import classes, generics, signatures
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    FunctionKind,
    StorageDecl,
)
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import MetatypeType, NominalType, Substitution, Type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Destination:
    decl: Decl
    arguments: tuple[Type, ...]
    owner: Type  # the conformer, or the object's class
    is_exact: bool = False


def member_of(function: FunctionDecl) -> Decl:
    return function.parent if isinstance(function.parent, StorageDecl) else function


def forwarding_body(
    program: Program,
    reference: checked.Reference,
    receiver: Type | None,
    find: Callable[[], Destination],
) -> checked.CheckedBody:
    """It has the signature of the function referred to, with a receiver of this type."""
    function, at = reference.function, reference.function.name_node
    parameters = generics.parameters_in_scope(program, function)
    bindings: Substitution = dict(zip(parameters, reference.arguments, strict=True))
    signature = signatures.signature(program, function)
    result = substitute(program, signature.result, bindings)
    own = checked.Variable("self", receiver, is_inout=signature.mutates_self) if receiver else None
    variables = tuple(
        checked.Variable(
            each.name, substitute(program, each.type, bindings), is_inout=each.is_inout
        )
        for each in signature.parameters
    )
    checker = Checker(program, function, Frame(ResultSlot(result)))
    try:
        value = _use(checker, function, find(), own, variables)
        value = coercion.coerce(checker, Solution(value, is_unwrappable=True), result).expression
    except MismatchError as error:
        value = unresolved(at, error.reason, (), result).expression
    block = building.block(checked.Return(value))
    effects = signature.is_async, signature.throws
    return checked.CheckedBody(function, own, variables, result, *effects, block)


@query
def overriding_body(
    program: Program, reference: checked.Reference, dynamic: NominalType
) -> checked.CheckedBody | None:
    """What a call does on exactly this class; None where that is the function itself."""
    member = member_of(reference.function)
    found = classes.implementation(program, member, dynamic)
    if found.decl is member and not classes.is_designated(program, member):
        return None
    assert isinstance(found.owner, NominalType)
    own_types = reference.arguments[len(reference.arguments) - len(member.generic_parameters) :]
    destination = Destination(found.decl, found.owner.arguments + own_types, dynamic, is_exact=True)
    receiver = MetatypeType(dynamic) if classes.is_called_on_class(program, member) else dynamic
    return forwarding_body(program, reference, receiver, lambda: destination)


def _use(
    checker: Checker,
    function: FunctionDecl,
    destination: Destination,
    own: checked.Variable | None,
    variables: tuple[checked.Variable, ...],
) -> checked.Expression:
    program, at = checker.program, function.name_node
    decl, types, is_exact = destination.decl, destination.arguments, destination.is_exact
    bindings = dict(zip(generics.parameters_in_scope(program, decl), types, strict=True))
    receiver: checked.Expression | None = building.read(at, own) if own else None
    if receiver is None and classes.is_called_on_class(program, decl):
        receiver = building.type_value(at, destination.owner)
    values: list[checked.Expression] = [
        building.inout(building.read(at, each)) if each.is_inout else building.read(at, each)
        for each in variables
    ]

    def seen(declared: Type) -> Type:
        found = substitute(program, declared, bindings)
        is_own_class = classes.is_in_hierarchy(program, decl) and classes.returns_self(decl)
        return subclassing.as_self(checker, found, destination.owner) if is_own_class else found

    if isinstance(decl, StorageDecl):
        held = seen(signatures.storage_type(program, decl))
        assigned = values.pop(0) if function.kind is FunctionKind.SETTER else None
        is_direct = places.is_direct(checker, decl, receiver)
        place = checked.Access(
            at.start, at.end, held, decl, types, receiver, tuple(values), is_direct, None, is_exact
        )
        return building.assign(place, assigned) if assigned else place
    assert isinstance(decl, FunctionDecl | CaseDecl)
    signature = signatures.signature(program, decl)
    result = seen(signature.result)
    if isinstance(decl, CaseDecl):
        return checked.MakeCase(at.start, at.end, result, decl, tuple(values))
    if is_exact:
        # An override may take more than what it overrides.
        wanted = (substitute(program, each.type, bindings) for each in signature.parameters)
        values = [
            coercion.coerce(checker, Solution(v), t).expression
            for v, t in zip(values, wanted, strict=True)
        ]
    if receiver is not None and signature.mutates_self:
        receiver = building.inout(receiver)
    callee, effects = checked.Reference(decl, types), (signature.is_async, signature.throws)
    call = checked.Call(
        at.start, at.end, result, callee, receiver, tuple(values), *effects, None, is_exact
    )
    if not is_exact or not classes.is_designated(program, decl):
        return call
    declare, made = building.temporary(checked.NewObject(at.start, at.end, destination.owner))
    steps = initializers.inherited_values(checker, at, made, decl)
    return building.block_expression(
        at, result, declare, *steps, checked.Produce(replace(call, receiver=made))
    )
