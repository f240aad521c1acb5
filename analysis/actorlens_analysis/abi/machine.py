"""The thunk's signature in LLVM's types, as swiftc declares it on x86-64."""

from __future__ import annotations

from collections.abc import Sequence

from actorlens_analysis.abi.generic_arguments import thunk_metadata_of, thunk_tables_of
from actorlens_analysis.abi.generic_signature import (
    UnknownRequirements,
)
from actorlens_analysis.abi.model import MachineSignature, ParameterPlan, PassingForm, ResultPlan
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import (
    VOID,
    MetatypeType,
    TupleType,
)


def machine_signature(
    program: Program, target: Target, parameters: Sequence[ParameterPlan], result: ResultPlan
) -> MachineSignature | str:
    """Or the reason that it is not known."""
    if target.is_requirement and not target.is_resolvable:
        return f"'{target.actor.name}' is not '@Resolvable', so only an implementation has a thunk"
    written = [("ptr", "swiftasync %context")]
    shape = signature(program, target.function)
    declared = (*(each.type for each in shape.parameters), shape.result)
    for value, subject in zip((*parameters, result), declared, strict=True):
        if value.passing is None:
            return value.reason or f"it is not known how a '{spell(subject)}' is passed"
        if isinstance(subject, TupleType | MetatypeType) and (
            subject != VOID or value is not result
        ):
            return f"it is not modelled how swiftc passes a '{spell(subject)}'"
        if isinstance(value, ParameterPlan):
            scalars = value.passing.scalars
            suffixes = [f".{index}" for index in range(len(scalars))] if scalars[1:] else [""]
            written += zip(scalars, (f"%{value.name}{each}" for each in suffixes), strict=False)
    assert result.passing is not None
    results = result.passing.scalars
    if result.passing.form is PassingForm.BY_POINTER:
        written, results = [("ptr", "%result"), *written], ()
    tables = thunk_tables_of(program, target)
    if isinstance(tables, UnknownRequirements):
        return tables.reason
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
