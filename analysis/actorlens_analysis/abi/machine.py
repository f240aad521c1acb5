"""The thunk's signature in LLVM's types, as swiftc declares it on x86-64."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from actorlens_analysis.abi.explosion import BY_ADDRESS
from actorlens_analysis.abi.generic_arguments import thunk_metadata_of, thunk_tables_of
from actorlens_analysis.abi.generic_signature import UnknownRequirements
from actorlens_analysis.abi.model import MachineSignature, ParameterPlan, ResultPlan
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import VOID, MetatypeType, TupleType


def machine_signature(
    program: Program, target: Target, parameters: Sequence[ParameterPlan], result: ResultPlan
) -> MachineSignature | str:
    """Or the reason that it is not known."""
    if target.is_requirement and not target.is_resolvable:
        return f"'{target.actor.name}' is not '@Resolvable', so only an implementation has a thunk"
    if reason := _doubt(program, target, parameters, result):
        return reason
    tables = thunk_tables_of(program, target)
    if isinstance(tables, UnknownRequirements):
        return tables.reason
    written = [("ptr", "swiftasync %context"), *chain(*map(_registers, parameters))]
    results = result.passing.scalars if result.passing else ()
    if result.passing == BY_ADDRESS:
        written, results = [("ptr", "%result"), *written], ()
    generics = (
        *map(spell, thunk_metadata_of(program, target)),
        *(f"{spell(each.subject)}.{each.protocol.name}" for each in tables),
    )
    written += (*(("ptr", f"%{name}") for name in generics), ("ptr", "swiftself %actor"))
    listed = ", ".join(map(" ".join, written))
    return MachineSignature(
        f"({listed}) -> ({', '.join(results)})",
        tuple(each for each, _ in written),
        results,
        generics,
    )


def _doubt(
    program: Program, target: Target, parameters: Sequence[ParameterPlan], result: ResultPlan
) -> str | None:
    for value in (*parameters, result):
        if value.passing is None:
            return value.reason
    shape = signature(program, target.function)
    declared = [each.type for each in shape.parameters] + [shape.result] * (shape.result != VOID)
    for subject in declared:
        if isinstance(subject, TupleType | MetatypeType):
            return f"it is not modelled how swiftc passes a '{spell(subject)}'"
    return None


def _registers(parameter: ParameterPlan) -> list[tuple[str, str]]:
    scalars = parameter.passing.scalars if parameter.passing else ()
    return [
        (scalar, f"%{parameter.name}.{index}" if len(scalars) > 1 else f"%{parameter.name}")
        for index, scalar in enumerate(scalars)
    ]
