"""The functions around a thunk that no source spells: the decoder accessor, and a watched call."""

from __future__ import annotations

from dataclasses import replace

from actorlens_analysis.inference import building, checked
from actorlens_analysis.inference.thunks import prelude_call
from actorlens_analysis.semantics.declarations import FunctionKind
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target, distributed_thunk
from actorlens_analysis.semantics.types import FunctionParameter, FunctionType, Type
from actorlens_codegen.ir.model import Function
from actorlens_codegen.lowering.functions import lower


@query
def decoder_accessor(
    program: Program, target: Target, decoder: Type, is_watched: bool = False
) -> Function:
    """Takes the actor and the decoder, and asks that for each argument that the plan lists."""
    at, actor = target.function.name_node, _actor(program, target)
    source = checked.Variable("decoder", decoder, is_inout=True)
    read = building.inout(building.read(at, source))
    arguments = tuple(
        prelude_call(program, at, "_decodeArgument", (decoder, each.type), read)
        for each in signature(program, target.function).parameters
    )
    call = replace(_thunk_call(program, target, actor, arguments), is_exact=not is_watched)
    return _function(program, target, FunctionKind.DECODER_ACCESSOR, actor, (source,), call)


@query
def watched_call(program: Program, target: Target, number: int, is_remote: bool) -> Function:
    """Stands in for the thunk. It reports the call under this number, and may make it remote."""
    at, actor = target.function.name_node, _actor(program, target)
    shape = signature(program, target.function)
    parameters = tuple(checked.Variable(each.name, each.type) for each in shape.parameters)
    values = tuple(building.read(at, each) for each in parameters)
    receiver, own = checked.Variable("receiver", actor.type), building.read(at, actor)
    inner = _thunk_call(program, target, receiver, values)
    closure = replace(
        building.closure(at, (receiver,), inner),
        type=FunctionType((FunctionParameter(actor.type),), inner.type, is_async=True, throws=True),
    )
    site = checked.Literal(at.start, at.end, library_type(program, "Int"), number)
    watch = "_watchRemotely" if is_remote else "_watch"
    steps: tuple[checked.Statement, ...] = (
        prelude_call(program, at, "_beginWatching", (actor.type,), site, own),
        *(prelude_call(program, at, "_watchArgument", (each.type,), each) for each in values),
        checked.Produce(prelude_call(program, at, watch, (actor.type, inner.type), own, closure)),
    )
    value = building.block_expression(at, inner.type, *steps)
    return _function(program, target, FunctionKind.WATCHED_CALL, actor, parameters, value)


def _actor(program: Program, target: Target) -> checked.Variable:
    own = signature(program, target.function).self_type
    assert own is not None
    return checked.Variable("self", own)


def _thunk_call(
    program: Program,
    target: Target,
    actor: checked.Variable,
    arguments: tuple[checked.Expression, ...],
) -> checked.Call:
    """It is exact, so that it is not watched."""
    at, thunk = target.function.name_node, distributed_thunk(program, target)
    callee = checked.Reference(thunk, parameters_in_scope(program, thunk))
    result, receiver = signature(program, thunk).result, building.read(at, actor)
    return checked.Call(
        at.start, at.end, result, callee, receiver, arguments, True, True, is_exact=True
    )


def _function(
    program: Program,
    target: Target,
    kind: FunctionKind,
    actor: checked.Variable,
    parameters: tuple[checked.Variable, ...],
    value: checked.Expression,
) -> Function:
    decl = implicit_function(target.function, kind)
    block = building.block(checked.Return(value))
    body = checked.CheckedBody(decl, actor, parameters, value.type, True, True, block)
    return lower(program, body)
