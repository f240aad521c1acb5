"""The substitutions and witness tables that a generic target's accessor expects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.abi.constraints import is_type_parameter
from actorlens_analysis.abi.generic_signature import (
    UnknownRequirements,
    added_requirements,
    constraints_of,
)
from actorlens_analysis.abi.model import WitnessTable
from actorlens_analysis.abi.protocols import has_witness_table, protocol_order
from actorlens_analysis.semantics.declarations import Decl, PropertyDecl
from actorlens_analysis.semantics.generics import (
    declared_type,
    parameters_in_scope,
    requirements_on_arguments,
)
from actorlens_analysis.semantics.inheritance import inherited_protocols
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import GenericParameter, NominalType, Type, is_generic


def generic_parameters_of(program: Program, target: Target) -> tuple[GenericParameter, ...]:
    """None are passed where requirements fix them all, as in `extension Bucket<Int>`."""
    parameters = parameters_in_scope(program, target.decl)
    reduced = (constraints_of(program, target.decl).reduce(each) for each in parameters)
    return parameters if any(map(is_generic, reduced)) else ()


def witness_tables_of(
    program: Program, target: Target
) -> tuple[WitnessTable, ...] | UnknownRequirements:
    """Those that the accessor takes. The actor's metadata holds the tables of its own requirements.

    The accessor of a stub's method calls through a witness table, whose entries all take the same
    arguments. That of a stub's property calls the thunk itself.
    """
    if target.is_requirement and not (
        target.is_resolvable and isinstance(target.decl, PropertyDecl)
    ):
        return _tables(program, target, target.actor)
    return thunk_tables_of(program, target)


def thunk_tables_of(
    program: Program, target: Target
) -> tuple[WitnessTable, ...] | UnknownRequirements:
    if target.is_actor_unread:
        return UnknownRequirements(f"the source of '{target.actor.name}' is not available")
    tables = _tables(program, target, None if target.actor.is_protocol else target.actor)
    if isinstance(tables, UnknownRequirements):
        return tables
    if target.is_requirement:
        # `@Resolvable` implements each requirement in an extension for its stubs.
        conformer = target.actor.generic_parameters[0]
        stub = WitnessTable(conformer, library_decl(program, "_DistributedActorStub"))
        own = [each for each in (*tables, stub) if each.subject is conformer]
        own.sort(key=lambda each: protocol_order(each.protocol))
        tables = (*own, *(each for each in tables if each not in own))
    found = _found_through(program, target, _parameter_types(program, target))
    return tuple(each for each in tables if each not in found)


def thunk_metadata_of(program: Program, target: Target) -> list[GenericParameter]:
    objects = [*_parameter_types(program, target), declared_type(program, target.actor)]
    found = _found_through(program, target, objects)
    constraints = constraints_of(program, target.decl)
    parameters = parameters_in_scope(program, target.decl)
    return [each for each in parameters if constraints.reduce(each) == each and each not in found]


def _tables(
    program: Program, target: Target, context: Decl | None
) -> tuple[WitnessTable, ...] | UnknownRequirements:
    added = added_requirements(program, target.decl, context)
    if isinstance(added, UnknownRequirements):
        return added
    return tuple(
        WitnessTable(each.subject, each.protocol)
        for each in added
        if each.protocol is not None and has_witness_table(each.protocol)
    )


def _parameter_types(program: Program, target: Target) -> list[Type]:
    return [each.type for each in signature(program, target.function).parameters]


def _found_through(
    program: Program, target: Target, values: Iterable[Type]
) -> set[Type | WitnessTable]:
    """An object leads to its class's metadata, which holds its generic arguments and their
    tables. A thunk is not passed what it can find that way."""
    constraints = constraints_of(program, target.decl)

    def held_by(subject: NominalType) -> Iterator[Type | WitnessTable]:
        for argument in map(constraints.reduce, subject.arguments):
            yield from held_by(argument) if isinstance(argument, NominalType) else (argument,)
        for requirement in requirements_on_arguments(program, subject):
            if requirement.protocol is not None:
                for protocol in inherited_protocols(program, requirement.protocol):
                    yield WitnessTable(constraints.reduce(requirement.subject), protocol)

    classes = (
        constraints.superclass(each) if is_type_parameter(each) else each
        for each in map(constraints.reduce, filter(is_generic, values))
    )
    return {
        held
        for each in classes
        if isinstance(each, NominalType) and each.decl.is_reference
        for held in held_by(each)
    }
