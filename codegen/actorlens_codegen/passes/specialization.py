"""Gives a function that takes `any P` a generic twin, and makes the function a thunk that calls it.

It runs between lowering and instantiation. In the twin, a call on the parameter no longer goes
through a witness table. A caller that knows what it put into the existential skips the thunk too.
"""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import (
    ExistentialType,
    GenericParameter,
    OpenedType,
    Type,
    walk,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Block, Function, Ownership, Value
from actorlens_codegen.ir.verifier import operands
from actorlens_codegen.passes.existentials import CallShape

# A thunk needs an instance of the twin for each combination of types that can reach it.
_MOST_OPENED = 2


@query
def specialize(program: Program, decl: FunctionDecl, function: Function) -> Function:
    """The thunk, or the function itself where it has no such parameter."""
    is_written = decl.file.is_users and decl.kind in (
        FunctionKind.FUNCTION,
        FunctionKind.INITIALIZER,
    )
    opened = [each for each in function.parameters if _can_open(each)][:_MOST_OPENED]
    if not is_written or not opened:
        return function
    first = len(decl.generic_parameters)
    generics = {
        each: GenericParameter(f"Opened{index + 1}", decl, first + index)
        for index, each in enumerate(opened)
    }
    return _thunk(program, function, _twin(program, function, generics), opened)


def _can_open(parameter: Value) -> bool:
    """Every thrown type reaches `any Error`, and every type may reach `Any`."""
    held = parameter.type
    if parameter.ownership is not Ownership.BORROWED or not isinstance(held, ExistentialType):
        return False
    return any(not is_marker(each) and not each.is_library("Error") for each in held.protocols)


def _twin(
    program: Program, original: Function, generics: dict[Value, GenericParameter]
) -> Function:
    """It shares the original's values, and has blocks and operations of its own."""
    inside = {old: borrowed(generic) for old, generic in generics.items()}
    erased = {old: owned(old.type) for old in generics}
    blocks = {each: Block(each.parameters) for each in ir.reachable_blocks(original)}
    twin = replace(
        original,
        name=f"{original.name} [generic twin]",
        generic_parameters=(*original.generic_parameters, *generics.values()),
        parameters=tuple(inside.get(each, each) for each in original.parameters),
        entry=blocks[original.entry],
        origins={},
    )
    renaming: dict[object, object] = dict([*blocks.items(), *erased.items()])
    for old, new in blocks.items():
        for op in old.ops:
            new.ops.append(_renamed(_called_directly(program, op, inside), renaming))
            if op in original.origins:
                twin.origins[new.ops[-1]] = original.origins[op]
    # What still needs the existential gets a new one, which lives as long as the call.
    used = {value for block in blocks.values() for op in block.ops for value in operands(op)}
    for parameter, value in erased.items():
        if value in used:
            twin.entry.ops.insert(0, ir.Erase(value, inside[parameter]))
            for block in blocks.values():
                if isinstance(block.ops[-1], ir.Return | ir.Throw):
                    block.ops.insert(-1, ir.Destroy(UNIT, value))
    return twin


def _called_directly(program: Program, op: ir.Op, inside: dict[Value, Value]) -> ir.Op:
    """A call that opens a parameter, unless its result has to be erased again."""
    if not isinstance(op, ir.Call):
        return op
    mentions = [i for i, each in enumerate(op.type_arguments) if _mentions_opened(each)]
    if len(mentions) != 1 or not isinstance(op.type_arguments[mentions[0]], OpenedType):
        return op
    shape = CallShape.of(program, op.callee)
    generic = shape.generic_parameters[mentions[0]]
    holders = [i for i, each in enumerate(shape.operands) if generic in walk(each)]
    if len(op.arguments) != len(shape.operands) or generic in walk(shape.result):
        return op
    if len(holders) != 1 or shape.operands[holders[0]] is not generic:
        return op
    if (value := inside.get(op.arguments[holders[0]])) is None:
        return op
    types, arguments = list(op.type_arguments), list(op.arguments)
    types[mentions[0]], arguments[holders[0]] = value.type, value
    return replace(op, type_arguments=tuple(types), arguments=tuple(arguments))


def _mentions_opened(subject: Type) -> bool:
    return any(isinstance(part, OpenedType) for part in walk(subject))


def _renamed(op: ir.Op, renaming: dict[object, object]) -> ir.Op:
    def rename(part: object) -> object:
        if isinstance(part, tuple):
            return tuple(map(rename, part))
        return renaming.get(part, part) if isinstance(part, Value | Block) else part

    parts: list[Any] = [rename(getattr(op, each.name)) for each in fields(op)]
    return type(op)(*parts)


def _thunk(program: Program, original: Function, twin: Function, opened: list[Value]) -> Function:
    thunk = replace(original, entry=Block(), origins={}, has_sites=False, twin=twin)
    builder = Builder(program, thunk)
    existentials = (each.type for each in opened if isinstance(each.type, ExistentialType))
    types: tuple[Type, ...] = (*original.generic_parameters, *map(OpenedType, existentials))
    _forward(builder, types, thunk.parameters)
    return thunk


def opened_positions(thunk: Function) -> list[int]:
    assert thunk.twin is not None
    pairs = enumerate(zip(thunk.parameters, thunk.twin.parameters, strict=True))
    return [position for position, (own, twins) in pairs if own is not twins]


def without_lookup(program: Program, thunk: Function, dynamic: tuple[Type, ...]) -> Function:
    """The thunk for a caller that knows the dynamic types. It calls one instance of the twin."""
    direct = replace(thunk, name=f"{thunk.name} [known types]", entry=Block())
    builder, arguments = Builder(program, direct), list(thunk.parameters)
    for position, each in zip(opened_positions(thunk), dynamic, strict=True):
        arguments[position] = builder.add(ir.Project(borrowed(each), arguments[position]))
    _forward(builder, (*thunk.generic_parameters, *dynamic), tuple(arguments))
    return direct


def _forward(builder: Builder, types: tuple[Type, ...], arguments: tuple[Value, ...]) -> None:
    thunk = builder.function
    assert thunk.twin is not None
    on_error = builder.rethrowing_block() if thunk.throws else None
    call = ir.Call(owned(thunk.result), thunk.twin, types, arguments, thunk.is_async, on_error)
    builder.return_(builder.add(call))
