"""The substitutions and witness tables that a generic target's accessor expects."""

from __future__ import annotations

from actorlens_analysis.abi.generic_signature import UnknownRequirements, added_requirements
from actorlens_analysis.abi.model import WitnessTable
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import GenericParameter


def generic_parameters_of(program: Program, target: Target) -> tuple[GenericParameter, ...]:
    return parameters_in_scope(program, target.decl)


def witness_tables_of(
    program: Program, target: Target
) -> tuple[WitnessTable, ...] | UnknownRequirements:
    """The actor's own requirements add none, since its metadata holds their tables."""
    added = added_requirements(program, target.decl, target.actor)
    if isinstance(added, UnknownRequirements):
        return added
    return tuple(
        WitnessTable(each.subject, each.protocol)
        for each in added
        if each.protocol is not None and has_witness_table(each.protocol)
    )
