"""Witness slots: what code does with an existential, for each type that is ever put into one.

A slot is keyed by the function and its other type arguments, since requirements can be generic.
Each new slot is filled for the types seen so far, and each new type fills the slots so far, so the
tables are complete when instantiation ends. Converting and casting an existential are slots too.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics.declarations import FunctionDecl
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.library import optional_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.types import (
    VOID,
    GenericParameter,
    MetatypeType,
    OpenedType,
    Substitution,
    Type,
    map_parts,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, address_of, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Block, Function, Value
from actorlens_codegen.ir.printer import qualified_name
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError, is_existential
from actorlens_codegen.passes.instances import Instance, WitnessSlot

if TYPE_CHECKING:
    from actorlens_codegen.passes.instantiation import Instantiator

# Each round of growth fills every slot again, so this is lower than the limit for plain generics.
_GROWTH_LIMIT = 3


class Witnesses:
    def __init__(self) -> None:
        self.slots: defaultdict[Concrete, dict[Hashable, WitnessSlot]] = defaultdict(dict)
        self.reaching: defaultdict[Concrete, dict[Concrete, None]] = defaultdict(dict)
        self.opened: dict[Instance, tuple[Hashable, Concrete]] = {}  # its call, and dynamic type

    def runaway(self, instance: Instance) -> str | None:
        """An opened call can put a larger type into the existential that it opened."""
        if instance not in self.opened:
            return None
        call, dynamic = self.opened[instance]
        chain, ancestor = [dynamic], instance.requester
        while ancestor is not None:
            other, smaller = self.opened.get(ancestor, (None, dynamic))
            if other == call and smaller.weight < chain[0].weight:
                chain.insert(0, smaller)
            ancestor = ancestor.requester
        if len(chain) < _GROWTH_LIMIT:
            return None
        return (
            f"the types in an existential grow without end: {' -> '.join(map(str, chain))} -> ..."
        )

    def slot(
        self,
        existential: Concrete,
        key: Hashable,
        operand: int,
        make: Callable[[Concrete], Instance],
    ) -> WitnessSlot:
        slots = self.slots[existential]
        if key not in slots:
            entries = {dynamic: make(dynamic) for dynamic in self.reaching[existential]}
            slots[key] = WitnessSlot(existential, operand, make, entries)
        return slots[key]

    def reach(self, existential: Concrete, dynamic: Concrete) -> None:
        if dynamic not in self.reaching[existential]:
            for slot in self.slots[existential].values():
                slot.entries[dynamic] = slot.make(dynamic)
            self.reaching[existential][dynamic] = None


def erase(instantiator: Instantiator, source: Concrete, target: Concrete) -> WitnessSlot | None:
    """An existential never holds another, so one that is erased again is opened first."""
    if source is target:
        return None
    if not target.is_existential:
        raise UnsupportedError(f"'{source}' cannot be converted to '{target}'")
    if not source.is_existential:
        instantiator.witnesses.reach(target, source)
        return None

    def write(dynamic: Concrete) -> Function:
        builder, value = begin_opened(instantiator.program, "erase", source, dynamic, target.type)
        builder.return_(builder.add(ir.Erase(owned(target.type), value)))
        return builder.function

    return instantiator.witnesses.slot(
        source, ("erase", target), 0, lambda dynamic: instantiator.instance(write(dynamic))
    )


def begin_opened(
    program: Program, name: str, existential: Concrete, dynamic: Concrete, result: Type
) -> tuple[Builder, Value]:
    """A function of one existential, and the value inside it."""
    parameter = borrowed(existential.type)
    builder = Builder(program, Function(f"{name} [{dynamic}]", (), (parameter,), result))
    return builder, builder.add(ir.Project(borrowed(dynamic.type), parameter))


@dataclass(frozen=True, slots=True)
class CallShape:
    """What a callee declares, whether or not it has been lowered."""

    name: str
    generic_parameters: tuple[GenericParameter, ...]
    operands: tuple[Type, ...]  # with the receiver
    result: Type

    @staticmethod
    def of(program: Program, callee: FunctionDecl | Function) -> CallShape:
        if isinstance(callee, Function):
            operands = tuple(each.type for each in callee.parameters)
            return CallShape(callee.name, callee.generic_parameters, operands, callee.result)
        declared = signature(program, callee)
        receiver = () if declared.self_type is None else (declared.self_type,)
        operands = (*receiver, *(each.type for each in declared.parameters))
        generics = parameters_in_scope(program, callee)
        return CallShape(qualified_name(callee), generics, operands, declared.result)


@dataclass(frozen=True, slots=True)
class _OpenedCall:
    callee: FunctionDecl | Function
    type_arguments: tuple[Type, ...]
    opened: int  # among the type arguments
    operand: int
    opens_metatype: bool  # the operand is `T.Type`, rather than `T`
    drops_operand: bool  # a static member's receiver only chooses the instance
    operands: tuple[tuple[Concrete, bool], ...]  # each with whether it is an address
    result: Concrete
    is_async: bool
    throws: bool
    is_exact: bool


def opened_call(instantiator: Instantiator, instance: Instance, op: ir.Call) -> WitnessSlot:
    types = instantiator.types
    arguments = tuple(types.substituted(each, instance.substitution) for each in op.type_arguments)
    opened = next(index for index, each in enumerate(arguments) if isinstance(each, OpenedType))
    shape = CallShape.of(instantiator.program, op.callee)
    declared, parameter = shape.operands, shape.generic_parameters[opened]
    extra = len(op.arguments) - len(declared)
    drops_operand = extra > 0 and opened == 0
    declared = (VOID,) * (extra - drops_operand) + declared
    holders = (i for i, each in enumerate(declared) if each in (parameter, MetatypeType(parameter)))
    operand = 0 if drops_operand else next(holders, None)
    if operand is None or not instance.types[op.arguments[operand]].is_existential:
        raise UnsupportedError(
            f"this way of opening an existential in '{shape.name}' cannot be run yet"
        )
    call = _OpenedCall(
        op.callee,
        arguments,
        opened,
        operand,
        drops_operand or declared[operand] != parameter,
        drops_operand,
        tuple((instance.types[each], each.is_address) for each in op.arguments),
        instance.types[op.result],
        op.is_async,
        op.on_error is not None,
        op.is_exact,
    )

    def make(dynamic: Concrete) -> Instance:
        made = instantiator.instance(_write_witness(instantiator, call, dynamic))
        instantiator.witnesses.opened[made] = call, dynamic
        return made

    return instantiator.witnesses.slot(call.operands[operand][0], call, operand, make)


def _write_witness(instantiator: Instantiator, call: _OpenedCall, dynamic: Concrete) -> Function:
    program = instantiator.program
    parameters = tuple(
        address_of(each.type) if is_address else borrowed(each.type)
        for each, is_address in call.operands
    )
    shape = CallShape.of(program, call.callee)
    name = f"witness {shape.name} [{dynamic}]"
    function = Function(name, (), parameters, call.result.type, call.is_async, call.throws)
    builder = Builder(program, function)
    arguments = _with_dynamic_type(call, dynamic)
    operands, holder = list(parameters), parameters[call.operand]
    if call.drops_operand:
        del operands[0]
    else:
        inside = address_of(dynamic.type) if holder.is_address else borrowed(dynamic.type)
        operands[call.operand] = builder.add(ir.Project(inside, holder))
    substitution: Substitution = dict(zip(shape.generic_parameters, arguments, strict=True))
    try:
        returned = instantiator.types.concrete(shape.result, substitution).type
    except UnsupportedError as error:
        builder.end(ir.Stop(UNIT, str(error), is_trap=False))
        return function
    on_error = builder.rethrowing_block() if call.throws else None
    result = builder.add(
        ir.Call(
            owned(returned),
            call.callee,
            arguments,
            tuple(operands),
            call.is_async,
            on_error,
            is_exact=call.is_exact,
        )
    )
    _return_erased(builder, result)
    return function


def _with_dynamic_type(call: _OpenedCall, dynamic: Concrete) -> tuple[Type, ...]:
    found = dynamic.type
    if call.opens_metatype and isinstance(call.operands[call.operand][0].type, MetatypeType):
        assert isinstance(found, MetatypeType)
        found = found.instance
    opened = call.type_arguments[call.opened]

    def replaced(subject: Type) -> Type:
        return found if subject == opened else map_parts(subject, replaced)

    # Another argument that is opened as a whole came from another value, and gets its own slot.
    return tuple(
        each if index != call.opened and isinstance(each, OpenedType) else replaced(each)
        for index, each in enumerate(call.type_arguments)
    )


def _return_erased(builder: Builder, result: Value) -> None:
    """A result that mentions the opened type is erased again, as the caller cannot name its
    type."""
    wanted = builder.function.result
    if result.type == wanted:
        builder.return_(result)
    elif is_existential(wanted):
        erased = builder.add(ir.Erase(owned(wanted), result))
        builder.destroy(result)
        builder.return_(erased)
    else:
        _return_cast(builder, result)


def _return_cast(builder: Builder, result: Value) -> None:
    wanted = builder.function.result
    cast = builder.add(ir.Cast(owned(optional_of(builder.program, wanted)), result))
    builder.destroy(result)
    message = "a result of this type cannot be taken from an opened existential yet"
    builder.require(builder.is_some(cast), Block(ops=[ir.Stop(UNIT, message, is_trap=False)]))
    builder.return_(builder.take_wrapped(cast))
