"""Where an `async` function moves between actors.

As in Swift, it hops to its own actor on entry and after each `async` call, and a caller hops on
behalf of a synchronous member of another actor. It does that only under an `await`, so a mistake
about isolation cannot let another task into code that Swift runs without a break.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from actorlens_analysis.inference.checked import Variable
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.extensions import written_members
from actorlens_analysis.semantics.library import library_decl, library_function, library_type
from actorlens_analysis.semantics.storage import stored_properties
from actorlens_analysis.semantics.types import FunctionType, NominalType, OpenedType
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import owned
from actorlens_codegen.ir.model import UNIT, Block, Value
from actorlens_codegen.lowering import isolation
from actorlens_codegen.lowering.frame import Frame
from actorlens_codegen.lowering.isolation import Argument, Isolation, Place


def enter(frame: Frame, own: Isolation, *, forwards: bool) -> None:
    """Begins an `async` function. One that only forwards has no `await` written in it."""
    frame.is_awaited = forwards
    match own:
        case Variable():
            actor = frame.variable(own)
            actor = frame.load(actor) if actor.is_address else actor
            with frame.scope():
                if own.ownership:
                    reference = frame.reference_in(actor, own)
                    actor = frame.manage(frame.strengthen(reference, own.ownership))
                frame.executor = _executor_of(frame, actor)
        case NominalType():
            frame.executor = _global_executor(frame, own)
        case Place.NO_ACTOR:
            frame.executor = frame.constant("UInt", 0)
    frame.isolation = own
    go_home(frame)


def go_home(frame: Frame) -> None:
    """Where the function is at home already, this is a point at which it may be preempted."""
    if frame.executor is not None:
        frame.add(ir.Hop(UNIT, frame.executor))


@contextmanager
def awaiting(frame: Frame) -> Iterator[None]:
    was_awaited, frame.is_awaited = frame.is_awaited, frame.function.is_async
    try:
        yield
    finally:
        frame.is_awaited = was_awaited


def is_foreign(frame: Frame, member: Decl, receiver: Variable | None) -> bool:
    """Whether a use of this member may need another actor than the function's own."""
    if not frame.is_awaited:
        return False
    match isolation.declared_isolation(frame.program, member):
        case Place.NO_ACTOR:
            return False
        case Place.RECEIVER:
            return receiver is not frame.isolation
        case needed:
            return needed != frame.isolation


def visit(frame: Frame, member: Decl, receiver: Value | None, arguments: tuple[Value, ...]) -> None:
    """Hops to the actor of a foreign member."""
    match isolation.declared_isolation(frame.program, member):
        case NominalType() as actor:
            frame.add(ir.Hop(UNIT, _global_executor(frame, actor)))
        case Argument(position):
            frame.add(ir.Hop(UNIT, _executor_of(frame, arguments[position])))
        case _ if receiver is not None:
            frame.add(ir.Hop(UNIT, _executor_of(frame, receiver)))


def visit_for_function(frame: Frame, shape: FunctionType, arguments: tuple[Value, ...]) -> bool:
    """The same for a synchronous function value. Returns whether there was a hop."""
    if shape.is_async or not frame.is_awaited:
        return False
    if actor := isolation.named_actor(frame.program, shape.attributes, frame.decl):
        frame.add(ir.Hop(UNIT, _global_executor(frame, actor)))
        return True
    for parameter, argument in zip(shape.parameters, arguments, strict=False):
        if parameter.is_isolated:
            frame.add(ir.Hop(UNIT, _executor_of(frame, argument)))
            return True
    return False


def call_away(frame: Frame, call: ir.Call | ir.Apply) -> Value:
    """Adds a call that may end on another actor, and the way back from each of its ends."""
    if frame.executor is not None and call.on_error is not None:
        error = owned(call.on_error.parameters[0].type)
        steps: list[ir.Op] = [ir.Hop(UNIT, frame.executor), ir.Jump(UNIT, call.on_error, (error,))]
        call.on_error = Block((error,), steps)
    frame.add(call)
    go_home(frame)
    return call.result


def _executor_of(frame: Frame, actor: Value) -> Value:
    """An actor may borrow the executor of another."""
    program, number = frame.program, library_type(frame.program, "UInt")
    if isinstance(actor.type, NominalType):
        for own in written_members(program, actor.type.decl, "unownedExecutor"):
            if isinstance(own, PropertyDecl) and (getter := own.accessor(FunctionKind.GETTER)):
                executor = library_type(program, "UnownedSerialExecutor")
                found = frame.call(getter, actor.type.arguments, (actor,), executor)
                (field,) = stored_properties(program, executor.decl)
                identity = frame.element(found, field, number)
                frame.destroy(found)
                return identity
    (identity_of,) = written_members(program, library_decl(program, "Builtin"), "identity")
    assert isinstance(identity_of, FunctionDecl)
    subject = actor.type.existential if isinstance(actor.type, OpenedType) else actor.type
    return frame.call(identity_of, (subject,), (actor,), number)


def _global_executor(frame: Frame, actor: NominalType) -> Value:
    find = library_function(frame.program, "_executorOfGlobalActor")
    return frame.call(find, (actor,), (), library_type(frame.program, "UInt"))
