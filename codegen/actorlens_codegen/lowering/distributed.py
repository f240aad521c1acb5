"""What lowering does for distributed actors: calls through thunks, and a new actor's identity."""

from __future__ import annotations

from actorlens_analysis.inference import checked, isolation, traversal
from actorlens_analysis.inference.isolation import Standing
from actorlens_analysis.inference.thunks import target_of_function
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind
from actorlens_analysis.semantics.library import library_function
from actorlens_analysis.semantics.targets import distributed_thunk
from actorlens_analysis.semantics.types import VOID
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import Block, Value
from actorlens_codegen.lowering.frame import Frame


def route(frame: Frame, call: ir.Call, receiver: checked.Expression | None) -> None:
    """Sends a call through the thunk if its actor may be a proxy.

    Code that cannot suspend or has nowhere to throw was accepted only because its actor is local.
    """
    if not (isinstance(call.callee, FunctionDecl) and frame.function.is_async and frame.handler):
        return
    target = target_of_function(frame.program, call.callee)
    if target and not _is_local(frame, receiver):
        call.callee = distributed_thunk(frame.program, target)
        call.is_async, call.is_exact, call.on_error = True, False, frame.error_edge(throws=True)


def _is_local(frame: Frame, receiver: object) -> bool:
    body, receiver = frame.unit.body, traversal.unwrapped(receiver)
    if isinstance(receiver, checked.Convert | checked.ForceUnwrap | checked.ChainUnwrap):
        return _is_local(frame, receiver.operand)
    if not isinstance(receiver, checked.Local):
        return False
    if receiver.variable.name != "self" or body.self_variable is None:
        return receiver.variable.is_isolated
    assert isinstance(body.decl, FunctionDecl)
    if body.decl.kind is FunctionKind.DISTRIBUTED_THUNK:
        return True
    return isolation.standings_in(frame.program, body)[body.self_variable] is not Standing.REMOTE


def note_progress(frame: Frame) -> None:
    """An async initializer announces its actor as soon as every property has a value."""
    if frame.is_announced is None:
        return
    assert frame.unit.body.self_variable is not None
    done, first_time = Block(), Block()
    for flag in frame.assigned_flags.values():
        frame.require(frame.load(flag), done)
    frame.require(frame.load(frame.is_announced), first_time)
    frame.jump(done)
    frame.block = first_time
    frame.store(frame.is_announced, frame.constant("Bool", 1))
    _tell_system(frame, "_announce", frame.variable(frame.unit.body.self_variable))
    frame.continue_in(done)


def resign_if_abandoned(frame: Frame, actor: Value) -> None:
    """An actor that failed half built has no `deinit`, but gives back the ID that it was given."""
    has_id = next(flag for key, flag in frame.assigned_flags.items() if key and key.name == "id")
    _tell_system(frame, "_resignIfAbandoned", actor, frame.load(has_id))


def _tell_system(frame: Frame, name: str, actor: Value, *rest: Value) -> None:
    frame.call(library_function(frame.program, name), (actor.type,), (actor, *rest), VOID)
