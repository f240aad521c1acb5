"""What depends on an object's class, or on the class that a metatype holds.

A class that may have subclasses is treated as an existential without a table: each thing done with
it is a witness slot, filled for every subclass that the module makes or names, and kept in that
class's metadata.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.inference.checked import Reference
from actorlens_analysis.inference.forwarding import member_of, overriding_body
from actorlens_analysis.semantics import classes
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.inheritance import class_chain
from actorlens_analysis.semantics.library import library_function
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.storage import deinitializer
from actorlens_analysis.semantics.types import VOID, MetatypeType, NominalType, walk
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, address_of, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Function
from actorlens_codegen.lowering.functions import lower
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.existentials import CallShape
from actorlens_codegen.passes.instances import Instance, WitnessSlot

if TYPE_CHECKING:
    from actorlens_codegen.passes.instantiation import Instantiator

# The prelude's functions whose type argument is the dynamic class of their first argument.
_OPENING = ("type", "_describe", "instanceName")
_OVERRIDDEN_KINDS = (
    FunctionKind.FUNCTION,
    FunctionKind.INITIALIZER,
    FunctionKind.GETTER,
    FunctionKind.SETTER,
)


@dataclass(frozen=True, slots=True)
class ClassCall:
    callee: FunctionDecl
    type_arguments: tuple[Concrete, ...]
    operands: tuple[tuple[Concrete, bool], ...]  # each with whether it is an address
    result: Concrete


def reach(instantiator: Instantiator, dynamic: Concrete) -> None:
    """Notes that an object or a metatype is made, which any of its superclasses may then hold."""
    found = classes.class_of(dynamic.type)
    for each in class_chain(instantiator.program, found) if found else ():
        if classes.is_inheritable(each.decl):
            holder = MetatypeType(each) if isinstance(dynamic.type, MetatypeType) else each
            instantiator.witnesses.reach(instantiator.types.concrete(holder), dynamic)


def target(
    instantiator: Instantiator, call: ClassCall, known: Concrete | None, *, is_exact: bool
) -> Instance | WitnessSlot | None:
    """None for an ordinary call. `known` is the first operand's own class, if it is certain."""
    program, decl, receiver = instantiator.program, call.callee, call.operands[0][0]
    member = member_of(decl)
    choose: Callable[[Instantiator, ClassCall, Concrete], Instance]
    if len(call.operands) > len(CallShape.of(program, decl).operands):
        choose = _on_metatype
    elif (
        decl.name in _OPENING
        and decl.module.is_library
        and classes.may_be_subclass(receiver.type)
        and call.type_arguments == (receiver,)
    ):
        choose = _opened
    elif (
        not is_exact
        and decl.kind in _OVERRIDDEN_KINDS
        and (classes.is_overridable(member) or classes.is_designated(program, member))
    ):
        choose = _overriding
    else:
        return None
    if known or not classes.may_be_subclass(receiver.type):
        return choose(instantiator, call, known or receiver)

    def make(dynamic: Concrete) -> Instance:
        try:
            return choose(instantiator, call, dynamic)
        except UnsupportedError as error:
            builder = _begin(instantiator, call)
            builder.end(ir.Stop(UNIT, str(error), is_trap=False))
            return instantiator.instance(builder.function)

    return instantiator.witnesses.slot(receiver, call, 0, make)


def _begin(instantiator: Instantiator, call: ClassCall) -> Builder:
    """A function that takes the call's operands."""
    effects = signature(instantiator.program, call.callee)
    parameters = tuple(
        address_of(each.type) if is_address else borrowed(each.type)
        for each, is_address in call.operands
    )
    name = f"dispatch {CallShape.of(instantiator.program, call.callee).name}"
    function = Function(name, (), parameters, call.result.type, effects.is_async, effects.throws)
    return Builder(instantiator.program, function)


def _opened(instantiator: Instantiator, call: ClassCall, dynamic: Concrete) -> Instance:
    return instantiator.compiled(call.callee, (dynamic.type,))


def _overriding(instantiator: Instantiator, call: ClassCall, dynamic: Concrete) -> Instance:
    program, found = instantiator.program, classes.class_of(dynamic.type)
    assert found is not None
    types = tuple(each.type for each in call.type_arguments)
    body = overriding_body(program, Reference(call.callee, types), found)
    if body is None:
        return instantiator.compiled(call.callee, types)
    return instantiator.instance(lower(program, body), call.type_arguments)


def _on_metatype(instantiator: Instantiator, call: ClassCall, dynamic: Concrete) -> Instance:
    """A protocol's static member, whose receiver only says what `Self` is."""
    assert isinstance(dynamic.type, MetatypeType)
    shape = CallShape.of(instantiator.program, call.callee)
    types = tuple(each.type for each in call.type_arguments)
    # An argument of type `Self` need not be of the subclass.
    if not any(shape.generic_parameters[0] in walk(each) for each in shape.operands):
        types = (dynamic.type.instance, *types[1:])

    def write() -> Function:
        builder = _begin(instantiator, call)
        function = builder.function
        on_error = builder.rethrowing_block() if function.throws else None
        forwarded = ir.Call(
            owned(function.result),
            call.callee,
            types,
            function.parameters[1:],
            function.is_async,
            on_error,
        )
        builder.return_(builder.add(forwarded))
        return function

    return instantiator.written((call, types), write)


def erase(instantiator: Instantiator, source: Concrete, existential: Concrete) -> WitnessSlot:
    """An existential of objects or metatypes has the witnesses of the subclass itself."""

    def make(dynamic: Concrete) -> Instance:
        value = borrowed(dynamic.type)
        function = Function(f"erase [{dynamic}]", (), (value,), existential.type, knows_class=True)
        builder = Builder(instantiator.program, function)
        builder.return_(builder.add(ir.Erase(owned(existential.type), value)))
        return instantiator.instance(function)

    return instantiator.witnesses.slot(source, ("erase", existential), 0, make)


def deinitializers(instantiator: Instantiator, made: Concrete) -> Instance | None:
    """Runs the `deinit` of the class, and then that of each superclass, or resigns an ID."""
    program = instantiator.program
    assert isinstance(made.type, NominalType)
    chain = class_chain(program, made.type)
    for owner in chain:
        _refuse_unseen_override(instantiator, owner)
    found = [
        (decl, each.arguments) for each in chain if (decl := deinitializer(program, each.decl))
    ]
    if made.type.decl.is_distributed_actor:
        found.append((library_function(program, "_resign"), (made.type,)))
    if len(found) <= 1:
        return instantiator.compiled(*found[0]) if found else None

    def write() -> Function:
        value = borrowed(made.type)
        builder = Builder(program, Function(f"deinit [{made}]", (), (value,), VOID))
        for decl, arguments in found:
            builder.call(decl, arguments, (value,), VOID)
        builder.return_(UNIT)
        return builder.function

    return instantiator.written(("deinit", made), write)


def _refuse_unseen_override(instantiator: Instantiator, owner: NominalType) -> None:
    program = instantiator.program
    for member in owner.decl.members:
        base = classes.overridden(program, member) if isinstance(member, PropertyDecl) else None
        if (
            base
            and isinstance(base.decl, PropertyDecl)
            and base.decl.is_stored
            and not classes.is_overridden(program, base.decl)
        ):
            raise UnsupportedError(
                f"a local class's override of the stored '{member.name}' cannot be run yet"
            )
