"""An accessor's plan in the notation of the IR.

An accessor has no IR of its own: it reads memory whose types it may not know, so its LLVM IR is
written straight from the plan.
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.headers import decoding_signature
from actorlens_analysis.abi.model import AccessorPlan, Convention, ParameterPlan
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID

_SHARED_PARAMETERS = (
    "%argument_types, %result, %substitutions, %witness_tables, %witness_table_count, %actor"
)
_READS = {
    Convention.DIRECT_UNOWNED: ("", "load"),
    Convention.DIRECT_GUARANTEED: ("borrowed ", "load"),
    Convention.DIRECT_OWNED: ("owned ", "copy"),
    Convention.INDIRECT_GUARANTEED: ("address ", "lend"),
    Convention.INDIRECT_OWNED: ("owned ", "copy"),
    None: ("", "unknown"),
}


def print_accessor(plan: AccessorPlan, thunk: str, *, as_decoder: bool = False) -> str:
    source = "%decoder" if as_decoder else "%arguments"
    header = f"func {plan.target.name} [accessor] ({source}, {_SHARED_PARAMETERS}) async throws"
    return "\n    ".join((header, *_steps(plan, thunk, as_decoder)))


def _steps(plan: AccessorPlan, thunk: str, as_decoder: bool) -> Iterator[str]:
    tables = plan.witness_tables
    yield f"require %witness_table_count == {'unknown' if tables is None else len(tables)}"
    for index, table in enumerate(tables or ()):
        yield f"// %witness_tables[{index}] is {spell(table.subject)}: {table.protocol.name}"
    owned = []
    for index, parameter in enumerate(plan.parameters):
        ownership, step = _decode(plan, index) if as_decoder else _read(parameter)
        yield f"%{index}: {ownership}{spell(parameter.type)} = {step}"
        owned += [index] * (ownership == "owned ")
    generics = ", ".join(map(spell, plan.generic_parameters))
    arguments = "".join(f", %{index}" for index in range(len(plan.parameters)))
    call = f"call async {thunk} {generics and f'<{generics}> '}(%actor{arguments})"
    if plan.result.type == VOID:
        yield call
    elif plan.result.is_indirect:
        yield f"{call} into %result"
    else:
        yield f"%value: {spell(plan.result.type)} = {call}"
        yield "store %value, %result"
    yield from (f"destroy %{index}" for index in owned)


def _read(parameter: ParameterPlan) -> tuple[str, str]:
    ownership, verb = _READS[parameter.convention]
    offset = parameter.offset_formula if parameter.offset is None else parameter.offset
    step = f"{verb} %arguments + {'unknown' if offset is None else offset}"
    is_known = offset is not None and parameter.convention is not None
    return ownership, step if is_known else f"{step}  // {parameter.reason}"


def _decode(plan: AccessorPlan, index: int) -> tuple[str, str]:
    method = decoding_signature(plan.decoder) or "decodeNextArgument()"
    step = f"call {method} (%decoder, %argument_types[{index}])"
    reason = plan.decoder.reason
    return "owned ", f"{step}  // {reason}" if reason and index == 0 else step
