"""The worker's side of `emission`: picks one target's functions out of all that it compiles."""

from __future__ import annotations

from collections.abc import Iterable

from actorlens_analysis.abi.bindings import type_key
from actorlens_analysis.abi.plan import accessor_plan
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics.declarations import FunctionDecl
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target, distributed_thunk
from actorlens_analysis.semantics.types import Substitution
from actorlens_codegen.execution.errors import RunError
from actorlens_codegen.execution.messages import Emitted
from actorlens_codegen.execution.planning import refuse_if_faulty
from actorlens_codegen.execution.requests import Request, Stage
from actorlens_codegen.execution.selection import call_bindings, select_body, select_calls
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.accessor_printer import print_accessor
from actorlens_codegen.ir.printer import print_function, with_inner_functions
from actorlens_codegen.llvm.interface import AccessorRequest
from actorlens_codegen.llvm.module import compile_with
from actorlens_codegen.llvm.text import symbol
from actorlens_codegen.lowering.functions import lower
from actorlens_codegen.passes.instantiation import Instantiator
from actorlens_codegen.passes.remote_bodies import decoder_accessor
from actorlens_codegen.passes.specialization import specialize
from actorlens_codegen.runtime.excerpts import excerpts

_ACCESSOR, _THUNK, _METHOD = "Accessor, buffer form", "Distributed thunk", "Method"


def list_code(program: Program, request: Request, stage: Stage) -> Emitted:
    """Raises RunError."""
    call = request.calls.calls[0]
    target = select_body(program, call.target, request.target_paths)
    refuse_if_faulty(program, target, "compiled")
    if stage is Stage.IR:
        return _as_ir(program, target)
    actor, _ = select_calls(program, request.calls, request.target_paths)
    bindings = call_bindings(program, target, actor, call.types)
    return _as_native(program, target, bindings, stage, request.options.optimize)


def _lowered(program: Program, decl: FunctionDecl) -> ir.Function:
    body = checked_body(program, decl)
    assert body is not None
    return lower(program, body)


def _as_ir(program: Program, target: Target) -> Emitted:
    plan = accessor_plan(program, target)
    thunk = _lowered(program, distributed_thunk(program, target))
    method = _lowered(program, target.function)
    sections = {
        f"{_ACCESSOR}: the plan from which its LLVM IR is written": print_accessor(
            plan, thunk.name
        ),
        _THUNK: print_function(thunk),
        _METHOD: print_function(method),
        **_specialized(program, method),
        "Accessor, decoder form: the plan of what Swift passes and calls": print_accessor(
            plan, thunk.name, as_decoder=True
        ),
        "Accessor, decoder form, as actorlens compiles it": print_function(
            decoder_accessor(program, target, plan.decoder.decoder or plan.decoder.system)
        ),
    }
    return Emitted(target.name, {}, sections, _notes(with_inner_functions(method)))


def _specialized(program: Program, method: ir.Function) -> dict[str, str]:
    """Each function of the user's that the method names, at any depth, and that has a twin."""
    sections: dict[str, str] = {}
    seen: set[FunctionDecl] = set()
    functions = with_inner_functions(method)
    for function in functions:
        for op in (op for block in ir.reachable_blocks(function) for op in block.ops):
            callee = op.callee if isinstance(op, ir.Call) else None
            if not isinstance(callee, FunctionDecl) or callee in seen or not callee.file.is_users:
                continue
            seen.add(callee)
            if body := checked_body(program, callee):
                lowered = lower(program, body)
                functions += with_inner_functions(lowered)
                if (thunk := specialize(program, callee, lowered)).twin is not None:
                    sections[f"Thunk and generic twin of {thunk.name}"] = print_function(thunk)
    return sections


def _as_native(
    program: Program, target: Target, bindings: Substitution, stage: Stage, optimize: bool
) -> Emitted:
    parameters = parameters_in_scope(program, target.function)
    wanted = AccessorRequest(target, (tuple(bindings[each] for each in parameters),))
    instantiator = Instantiator(program)
    module, accessors = compile_with(instantiator, {}, {"": wanted})
    accessor = accessors[""]
    if accessor.refusal:
        raise RunError(f"'{target.name}' cannot be compiled: {accessor.refusal}")
    functions = with_inner_functions(_lowered(program, target.function))
    methods = [each for each in instantiator.instances if each.function in functions]
    groups = {
        _ACCESSOR: [accessor.symbol],
        _THUNK: [symbol(each.function.name, each.number) for each in accessor.thunks],
        _METHOD: [symbol(each.function.name, each.number) for each in methods],
    }
    sections = excerpts(module.text, groups, as_assembly=stage is Stage.ASM, optimize=optimize)
    types = {type_key(each): spell(bindings[each]) for each in parameters}
    refusals = (each for one in (*accessor.thunks, *methods) for each in one.refusals.values())
    return Emitted(target.name, types, sections, _notes(functions, refusals))


def _notes(functions: Iterable[ir.Function], refusals: Iterable[str] = ()) -> list[str]:
    ops = (op for each in functions for block in ir.reachable_blocks(each) for op in block.ops)
    stops = (op.message for op in ops if isinstance(op, ir.Stop) and not op.is_trap)
    reasons = dict.fromkeys((*stops, *refusals))
    return [f"The code stops where it cannot be compiled: {each}" for each in reasons]
