"""An accessor plan as a person reads it. A fact that is not known says so, and says why."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.describe import measured_plan
from actorlens_analysis.abi.headers import ACCESSOR_SIGNATURE
from actorlens_analysis.abi.model import AccessorPlan, ParameterPlan, ValuePlan
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import VOID
from actorlens_server.presentation.markup import (
    Block,
    Code,
    Column,
    Inline,
    Paragraph,
    Strong,
    Swift,
    Table,
)

_UNKNOWN = "unknown"
_COLUMNS = (
    Column("Parameter"),
    Column("Type"),
    Column("Offset", is_numeric=True),
    Column("Size", is_numeric=True),
    Column("Alignment", is_numeric=True),
    Column("Padding", is_numeric=True),
    Column("Convention"),
)


def describe_accessor(plan: AccessorPlan, assumed_module: str | None) -> list[Block]:
    """`assumed_module` is the module's name, where nothing but custom gave it."""
    plan = measured_plan(plan)
    blocks: list[Block] = [Paragraph([Strong("Distributed thunk")]), Swift(plan.thunk_signature)]
    if plan.no_lowering_reason:
        return [*blocks, Paragraph([Strong("No accessor"), f": {plan.no_lowering_reason}"])]
    return [
        *blocks,
        *_argument_buffer(plan),
        _result_buffer(plan),
        *_reasons(plan),
        *_generic_arguments(plan),
        _identifier(plan, assumed_module),
        Paragraph([Strong("Accessor"), " (buffer form)"]),
        Swift(ACCESSOR_SIGNATURE),
    ]


def _argument_buffer(plan: AccessorPlan) -> Iterator[Block]:
    title = Strong("Argument buffer")
    if not plan.parameters:
        yield Paragraph([title, ": empty"])
        return
    if plan.buffer_size is not None:
        yield Paragraph([title, f": {_bytes(plan.buffer_size)}, alignment {plan.buffer_alignment}"])
    elif plan.buffer_size_formula:
        yield Paragraph([title, ": ", Code(plan.buffer_size_formula), " bytes"])
    else:
        yield Paragraph([title, ": size unknown"])
    yield Table(_COLUMNS, [_slot(parameter) for parameter in plan.parameters])


def _slot(parameter: ParameterPlan) -> list[Inline]:
    formula = parameter.offset_formula
    # The start of the buffer suits any alignment.
    offset, padding = (0, 0) if formula == "0" else (parameter.offset, parameter.padding)
    return [
        Code(parameter.name),
        Code(spell(parameter.type)),
        _fact(offset, Code(formula) if formula else _UNKNOWN),
        _fact(parameter.size, _missing(parameter)),
        _fact(parameter.alignment, _missing(parameter)),
        _fact(padding, "varies" if formula else _missing(parameter)),
        parameter.convention.name.lower().replace("_", " ") if parameter.convention else _UNKNOWN,
    ]


def _result_buffer(plan: AccessorPlan) -> Paragraph:
    result = plan.result
    parts: list[Inline] = [Strong("Result buffer")]
    if result.size is None:
        parts.append(": size varies" if result.needs_metadata else ": size unknown")
    elif result.type == VOID:
        parts.append(": empty")
    else:
        parts.append(f": {_bytes(result.size)}, alignment {result.alignment}")
    if result.is_indirect:
        parts.append("; indirect, written by the thunk")
    elif result.is_indirect is not None and result.size != 0:
        parts.append("; direct, stored by the accessor")
    return Paragraph(parts)


def _reasons(plan: AccessorPlan) -> Iterator[Paragraph]:
    values = (*plan.parameters, plan.result)
    for reason, value in {each.reason: each for each in values if each.reason}.items():
        title = "Varies" if value.needs_metadata else "Unknown"
        yield Paragraph([Strong(title), f": {reason}"])


def _generic_arguments(plan: AccessorPlan) -> Iterator[Paragraph]:
    if plan.generic_parameters:
        names = [parameter.name for parameter in plan.generic_parameters]
        yield Paragraph([Strong("Substitutions"), ": ", *_listed(names)])
    if plan.witness_tables is None:
        yield Paragraph([Strong("Witness tables"), f": unknown, {plan.witness_tables_reason}"])
    elif plan.witness_tables:
        tables = [f"{spell(each.subject)}: {each.protocol.name}" for each in plan.witness_tables]
        yield Paragraph([Strong("Witness tables"), ": ", *_listed(tables)])


def _identifier(plan: AccessorPlan, assumed_module: str | None) -> Paragraph:
    title = Strong("Identifier")
    if plan.identifier is None:
        return Paragraph([title, f": unknown, {plan.identifier_reason}"])
    caveat: list[Inline] = [" if the module is ", Code(assumed_module)] if assumed_module else []
    return Paragraph([title, ": ", Code(plan.identifier), *caveat])


def _listed(texts: list[str]) -> list[Inline]:
    parts: list[Inline] = [part for text in texts for part in (", ", Code(text))]
    return parts[1:]


def _fact(number: int | None, otherwise: Inline) -> Inline:
    return otherwise if number is None else str(number)


def _missing(value: ValuePlan) -> str:
    return "varies" if value.needs_metadata else _UNKNOWN


def _bytes(count: int) -> str:
    return "1 byte" if count == 1 else f"{count} bytes"
