"""The substitutions and witness tables that a generic target's accessor expects."""

from __future__ import annotations

from actorlens_analysis.abi.generic_signature import (
    UnknownRequirements,
    added_requirements,
    constraints_of,
)
from actorlens_analysis.abi.model import WitnessTable
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import GenericParameter, is_generic


def generic_parameters_of(program: Program, target: Target) -> tuple[GenericParameter, ...]:
    """None are passed where requirements fix them all, as in `extension Bucket<Int>`."""
    parameters = parameters_in_scope(program, target.decl)
    reduced = (constraints_of(program, target.decl).reduce(each) for each in parameters)
    return parameters if any(map(is_generic, reduced)) else ()


def witness_tables_of(
    program: Program, target: Target
) -> tuple[WitnessTable, ...] | UnknownRequirements:
    """The actor's own requirements add none, since its metadata holds their tables."""
    is_protocol_extension = target.actor.is_protocol and not target.is_requirement
    context = None if is_protocol_extension else target.actor
    added = added_requirements(program, target.decl, context)
    if isinstance(added, UnknownRequirements):
        return added
    return tuple(
        WitnessTable(each.subject, each.protocol)
        for each in added
        if each.protocol is not None and has_witness_table(each.protocol)
    )
