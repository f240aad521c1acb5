"""The one description of a target's accessor, which hover prints and compiled code follows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from actorlens_analysis.abi.decoder import decoder_plan
from actorlens_analysis.abi.explosion import BY_ADDRESS, passing_of
from actorlens_analysis.abi.formulas import Position
from actorlens_analysis.abi.generic_arguments import generic_parameters_of, witness_tables_of
from actorlens_analysis.abi.generic_signature import UnknownRequirements
from actorlens_analysis.abi.headers import thunk_signature
from actorlens_analysis.abi.layout import MaybeLayout, layout_of
from actorlens_analysis.abi.machine import machine_signature
from actorlens_analysis.abi.mangling import UnknownIdentifier, identifier_of
from actorlens_analysis.abi.model import (
    AccessorPlan,
    Convention,
    Layout,
    ParameterPlan,
    Passing,
    ResultPlan,
    UnknownLayout,
    ValuePlan,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import Parameter, signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import GenericParameter, Type, is_generic

_Bindings = tuple[tuple[GenericParameter, Type], ...]
_OWNING_SPECIFIERS = frozenset({"sending", "consuming", "__owned"})


def accessor_plan(
    program: Program, target: Target, bindings: Mapping[GenericParameter, Type] | None = None
) -> AccessorPlan:
    """`bindings` turn the sizes and offsets that metadata would decide into numbers.

    `bindings.bind_types` makes them from a user's text. Conventions stay those of the generic
    accessor, which serves every substitution.
    """
    return _plan(program, target, tuple((bindings or {}).items()))


@query
def _plan(program: Program, target: Target, bindings: _Bindings) -> AccessorPlan:
    program.queries.watch(target.decl)
    shape = signature(program, target.function)
    buffer = _Buffer()
    parameters = tuple(
        buffer.add(parameter, *_value(program, target, parameter.type, bindings))
        for parameter in shape.parameters
    )
    value, declared = _value(program, target, shape.result, bindings)
    result = ResultPlan(
        type=value.type,
        layout=value.layout,
        needs_metadata=value.needs_metadata,
        passing=value.passing,
        reason=value.reason,
        is_indirect=_is_indirect(declared),
    )
    obstacle = next(_obstacles(shape.parameters), None)
    machine = obstacle or machine_signature(program, target, parameters, result)
    size = buffer.end.number if buffer.end else None
    tables = witness_tables_of(program, target)
    identifier = identifier_of(program, target)
    on_apple = identifier_of(program, target, on_apple=True)
    return AccessorPlan(
        target=target,
        parameters=parameters,
        buffer_size=size,
        buffer_alignment=None if size is None else buffer.alignment,
        buffer_size_formula=buffer.end.formula if buffer.end else None,
        result=result,
        generic_parameters=generic_parameters_of(program, target),
        witness_tables=None if isinstance(tables, UnknownRequirements) else tables,
        witness_tables_reason=tables.reason if isinstance(tables, UnknownRequirements) else None,
        identifier=None if isinstance(identifier, UnknownIdentifier) else identifier,
        identifier_reason=identifier.reason if isinstance(identifier, UnknownIdentifier) else None,
        apple_identifier=on_apple if isinstance(on_apple, str) and on_apple != identifier else None,
        decoder=decoder_plan(program, target),
        thunk_signature=thunk_signature(program, target),
        machine_signature=None if isinstance(machine, str) else machine,
        machine_signature_reason=machine if isinstance(machine, str) else None,
        no_lowering_reason=obstacle,
    )


def _value(
    program: Program, target: Target, declared_type: Type, bindings: _Bindings
) -> tuple[ValuePlan, MaybeLayout]:
    """The value as bound, and the layout of its declared type, which decides how it is passed."""
    declared = _slot_layout(program, declared_type, target)
    bound_type = substitute(program, declared_type, dict(bindings), target.decl)
    bound = _slot_layout(program, bound_type, target)
    passing = _passing(declared)
    # A bound type does not make up for what is unknown about the declared one.
    judged = bound if passing else declared
    value = ValuePlan(
        type=bound_type,
        layout=bound if isinstance(bound, Layout) else None,
        needs_metadata=isinstance(declared, UnknownLayout) and declared.needs_metadata,
        passing=passing,
        reason=judged.unmeasured_reason if isinstance(judged, Layout) else judged.reason,
    )
    return value, declared


def _slot_layout(program: Program, subject: Type, target: Target) -> MaybeLayout:
    layout = layout_of(program, subject, target.decl)
    if isinstance(layout, Layout) and layout.is_resilient and is_generic(subject):
        reason = f"'{spell(subject)}' is generic and holds a library type whose size may change"
        return UnknownLayout(reason, needs_metadata=True, culprit=spell(subject))
    return layout


def _is_indirect(declared: MaybeLayout) -> bool | None:
    if isinstance(declared, Layout):
        return declared.is_address_only
    return True if declared.needs_metadata else None


def _passing(declared: MaybeLayout) -> Passing | None:
    if isinstance(declared, UnknownLayout):
        return BY_ADDRESS if declared.needs_metadata else None
    return None if declared.unmeasured_reason else passing_of(declared)


def _convention(parameter: Parameter, declared: MaybeLayout) -> Convention | None:
    is_indirect = _is_indirect(declared)
    is_owned = bool(parameter.specifiers & _OWNING_SPECIFIERS)
    if is_indirect is None or parameter.is_inout:
        return None
    if is_indirect:
        return Convention.INDIRECT_OWNED if is_owned else Convention.INDIRECT_GUARANTEED
    if isinstance(declared, Layout) and declared.is_trivial:
        return Convention.DIRECT_UNOWNED
    return Convention.DIRECT_OWNED if is_owned else Convention.DIRECT_GUARANTEED


def _obstacles(parameters: tuple[Parameter, ...]) -> Iterator[str]:
    for parameter in parameters:
        if parameter.is_inout:
            yield f"'{parameter.name}' is 'inout', and a buffer cannot carry a change back"
        elif parameter.is_variadic:
            yield f"'{parameter.name}' is variadic, which a distributed method does not allow"


class _Buffer:
    """Where the slots so far end: at a number, at a formula, or at a place that is not known."""

    def __init__(self) -> None:
        self.end: Position | None = Position()
        self.alignment = 1
        self._reason: str | None = None

    def add(self, parameter: Parameter, value: ValuePlan, declared: MaybeLayout) -> ParameterPlan:
        offset, padding, formula = self._place(value)
        self._reason = self._reason or (None if value.layout else value.reason)
        return ParameterPlan(
            type=value.type,
            layout=value.layout,
            needs_metadata=value.needs_metadata,
            passing=value.passing,
            reason=value.reason or (self._reason if offset is None else None),
            label=parameter.label,
            name=parameter.name,
            convention=_convention(parameter, declared),
            offset=offset,
            padding=padding,
            offset_formula=formula,
        )

    def _place(self, value: ValuePlan) -> tuple[int | None, int | None, str | None]:
        layout, end = value.layout, self.end
        if end is None or not (layout or value.needs_metadata):
            self.end = None
            return None, None, None
        if layout is None:
            start, self.end = end.slot_of_unknown_size(spell(value.type))
            return None, None, str(start)
        start, self.end = end.slot(layout)
        self.alignment = max(self.alignment, layout.alignment)
        if start.number is None or end.number is None:
            return None, None, start.formula
        return start.number, start.number - end.number, None
