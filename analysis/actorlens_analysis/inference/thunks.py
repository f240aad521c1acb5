"""The distributed thunk: it runs the method on a local actor, and sends the call for a proxy.

The invocation is recorded in the order that swiftc 6.0.3 follows.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.inference import building, checked
from actorlens_analysis.semantics import extensions, generics, library, signatures, targets
from actorlens_analysis.semantics.declarations import FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import VOID, Type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def target_of_function(program: Program, function: FunctionDecl) -> targets.Target | None:
    """For a distributed method, or the getter of a distributed property."""
    decl = function.parent if isinstance(function.parent, PropertyDecl) else function
    found = targets.target_of(program, decl) if decl.is_distributed else None
    return found if found and found.function is function else None


def prelude_call(
    program: Program,
    at: building.Spanned,
    name: str,
    types: tuple[Type, ...],
    *arguments: checked.Expression,
) -> checked.Call:
    function = library.library_function(program, name)
    shape = signatures.signature(program, function)
    bindings = dict(zip(function.generic_parameters, types, strict=True))
    result, callee = substitute(program, shape.result, bindings), checked.Reference(function, types)
    return checked.Call(
        at.start, at.end, result, callee, None, arguments, shape.is_async, shape.throws
    )


def text(program: Program, at: building.Spanned, value: str) -> checked.Literal:
    return checked.Literal(at.start, at.end, library.library_type(program, "String"), value)


def thunk_block(
    program: Program,
    function: FunctionDecl,
    actor: checked.Local,
    arguments: list[checked.Local],
    local_call: checked.Expression,
) -> checked.Block:
    target = target_of_function(program, function)
    assert target is not None
    builtin = library.library_decl(program, "Builtin")
    (test,) = extensions.written_members(program, builtin, "isProxy")
    assert isinstance(test, FunctionDecl)
    callee, truth = checked.Reference(test, (actor.type,)), library.library_type(program, "Bool")
    is_proxy = checked.Call(actor.start, actor.end, truth, callee, None, (actor,), False, False)
    remote = _remote_branch(program, target, actor, arguments, local_call.type)
    if target.is_requirement:
        # Any other conformer has the thunk of its own method.
        local_call = prelude_call(program, actor, "_calledLocalStub", (local_call.type,))
    return building.block(checked.If((is_proxy,), remote, None), checked.Return(local_call))


def _remote_branch(
    program: Program,
    target: targets.Target,
    actor: checked.Local,
    arguments: list[checked.Local],
    result: Type,
) -> checked.Block:
    # Only running needs the mangler.
    from actorlens_analysis.abi.mangling import UnknownIdentifier, identifier_of

    def call(name: str, types: tuple[Type, ...], *values: checked.Expression) -> checked.Call:
        return prelude_call(program, actor, name, (actor.type, *types), *values)

    identifier = identifier_of(program, target)
    if isinstance(identifier, UnknownIdentifier):
        reason = f"the identifier of '{target.name}' is not known: {identifier.reason}"
        stop = checked.Unresolved(actor.start, actor.end, result, reason)
        return building.block(checked.Return(stop))
    begin, made = building.temporary(call("_beginInvocation", (), actor), is_mutable=True)
    invocation, shape = building.inout(made), signatures.signature(program, target.function)
    steps: list[checked.Statement] = [begin]
    steps += (
        call("_recordSubstitution", (each,), invocation)
        for each in generics.parameters_in_scope(program, target.function)
    )
    for index, (parameter, value) in enumerate(zip(shape.parameters, arguments, strict=True)):
        names = parameter.label or "", f"p{index}" if parameter.name == "_" else parameter.name
        label, name = (text(program, actor, each) for each in names)
        steps.append(call("_recordArgument", (value.type,), invocation, label, name, value))
    failure: Type = library.library_type(program, "Never")
    if shape.throws:
        failure = library.error_type(program)
        steps.append(call("_recordErrorType", (failure,), invocation))
    named = text(program, actor, identifier)
    if result == VOID:
        sent = call("_sendVoid", (failure,), invocation, named)
    else:
        sent = call("_send", (failure, result), invocation, named)
    return building.block(*steps, checked.Return(sent))
