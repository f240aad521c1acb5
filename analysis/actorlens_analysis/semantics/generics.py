"""The generic parameters in scope at a declaration, and the requirements placed on them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import extensions, inheritance, resolution, substitution
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    NominalDecl,
)
from actorlens_analysis.semantics.outline import opaque_nodes
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import (
    ExistentialType,
    GenericParameter,
    Hole,
    MemberType,
    NominalType,
    Substitution,
    Type,
    UnknownType,
    contains,
    walk,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


_TYPE_SCOPES = (NominalDecl, ExtensionDecl)


class RequirementKind(Enum):
    CONFORMS = auto()
    SUPERCLASS = auto()
    CLASS = auto()
    SAME = auto()
    UNKNOWN = auto()  # the constraint names something unknown, which is in `other`


@dataclass(frozen=True, slots=True)
class Requirement:
    subject: Type
    kind: RequirementKind
    protocol: NominalDecl | None = None
    other: Type | None = None


def generic_parent(program: Program, decl: Decl) -> Decl | None:
    """The declaration whose parameters and requirements `decl` inherits."""
    if isinstance(decl, ExtensionDecl):
        return extensions.extended_nominal(program, decl)
    return None if isinstance(decl, NominalDecl) and decl.is_protocol else decl.parent


@query_or(lambda *_: ())
def parameters_in_scope(program: Program, decl: Decl) -> tuple[GenericParameter, ...]:
    parent = generic_parent(program, decl)
    return (parameters_in_scope(program, parent) if parent else ()) + decl.generic_parameters


@query
def declared_type(program: Program, nominal: NominalDecl) -> NominalType:
    return NominalType(nominal, parameters_in_scope(program, nominal))


def self_type(program: Program, nominal: NominalDecl) -> Type:
    return nominal.generic_parameters[0] if nominal.is_protocol else declared_type(program, nominal)


def bindings_of(program: Program, subject: NominalType) -> Substitution:
    if not subject.arguments:
        return {}
    return dict(zip(parameters_in_scope(program, subject.decl), subject.arguments, strict=False))


def constraint_requirements(subject: Type, constraint: Type) -> Iterator[Requirement]:
    """What `subject: constraint` asks for."""
    match constraint:
        case ExistentialType():
            for protocol in constraint.protocols:
                yield Requirement(subject, RequirementKind.CONFORMS, protocol)
            if constraint.superclass:
                yield Requirement(subject, RequirementKind.SUPERCLASS, other=constraint.superclass)
            if constraint.is_class_bound:
                yield Requirement(subject, RequirementKind.CLASS)
            for name, bound in constraint.bindings:
                yield Requirement(MemberType(subject, name), RequirementKind.SAME, other=bound)
        case NominalType():
            yield Requirement(subject, RequirementKind.SUPERCLASS, other=constraint)
        case UnknownType():
            yield Requirement(subject, RequirementKind.UNKNOWN, other=constraint)
        case _:
            # Only a system's SerializationRequirement can be a constraint and a member type.
            unknown = UnknownType("_", "a constraint depends on an associated type")
            yield Requirement(subject, RequirementKind.UNKNOWN, other=unknown)


def _is_header(decl: Decl) -> bool:
    """A type's constraints cannot name its own members. A protocol's and an extension's can."""
    return isinstance(decl, NominalDecl) and not decl.is_protocol


def _constrain(
    program: Program, subject: Type, node: tree.TypeNode, context: Decl
) -> Iterator[Requirement]:
    for constraint in resolution.resolve_constraints(program, node, context, _is_header(context)):
        yield from constraint_requirements(subject, constraint)


def _where_clause(program: Program, decl: Decl) -> Iterator[Requirement]:
    clause: tuple[tree.Requirement, ...] = getattr(decl.syntax, "requirements", ())
    resolve = resolution.Resolver(program, decl, _is_header(decl)).resolve
    for node in clause:
        subject = resolve(node.left)
        if node.is_same_type:
            other = resolve(node.right)
            yield Requirement(subject, RequirementKind.SAME, other=other)
        else:
            yield from _constrain(program, subject, node.right, decl)


def _protocol_requirements(program: Program, protocol: NominalDecl) -> Iterator[Requirement]:
    own_self = protocol.generic_parameters[0]
    for entry in inheritance.inherited_types(program, protocol):
        yield from constraint_requirements(own_self, entry)
    for member in extensions.own_members(program, protocol):
        if isinstance(member, AliasDecl) and member.is_associated_type:
            for node in member.syntax.inherited:
                yield from _constrain(program, MemberType(own_self, member.name), node, member)
            yield from _where_clause(program, member)


def _parameter_requirements(program: Program, decl: Decl) -> Iterator[Requirement]:
    written: tuple[tree.GenericParameter, ...] = getattr(decl.syntax, "generic_parameters", ())
    constraints = [each.constraint for each in written]
    if len(decl.generic_parameters) > len(written) and isinstance(decl.syntax, tree.FunctionDecl):
        constraints += (n.base for p in decl.syntax.parameters for n in opaque_nodes(p.type))
    for parameter, node in zip(decl.generic_parameters, constraints, strict=False):
        if node is not None:
            yield from _constrain(program, parameter, node, decl)


def _bound_arguments(program: Program, extension: ExtensionDecl) -> Iterator[Requirement]:
    """`extension [Int]` means `extension Array where Element == Int`."""
    match resolution.resolve_header(program, extension.syntax.extended, extension):
        case NominalType() as extended:
            for parameter, argument in bindings_of(program, extended).items():
                if argument is not parameter and not contains(argument, Hole):
                    yield Requirement(parameter, RequirementKind.SAME, other=argument)
        case ExistentialType(protocols=(protocol,), bindings=bindings):
            bound = ExistentialType(bindings=bindings)
            yield from constraint_requirements(protocol.generic_parameters[0], bound)


@query_or(lambda *_: ())
def own_requirements(program: Program, decl: Decl) -> tuple[Requirement, ...]:
    """As written, not minimized. A protocol's are what it asks of those that conform."""
    if isinstance(decl, NominalDecl) and decl.is_protocol:
        found = _protocol_requirements(program, decl)
    elif isinstance(decl, ExtensionDecl):
        found = _bound_arguments(program, decl)
    else:
        found = _parameter_requirements(program, decl)
    return tuple(dict.fromkeys((*found, *_where_clause(program, decl))))


@query_or(lambda *_: ())
def requirements_in_scope(program: Program, decl: Decl) -> tuple[Requirement, ...]:
    if isinstance(decl, NominalDecl) and decl.is_protocol:
        return (Requirement(decl.generic_parameters[0], RequirementKind.CONFORMS, decl),)
    parent = generic_parent(program, decl)
    outer = requirements_in_scope(program, parent) if parent else ()
    return outer + own_requirements(program, decl)


@query_or(lambda *_: ())
def implied_requirements(program: Program, decl: Decl) -> tuple[Requirement, ...]:
    """Those that a signature needs to be well formed: `Set<T>` implies `T: Hashable`."""
    parent = generic_parent(program, decl)
    found = list(implied_requirements(program, parent) if parent else ())
    if decl.generic_parameters and isinstance(decl.syntax, tree.FunctionDecl):
        nodes = [each.type for each in decl.syntax.parameters] + [decl.syntax.result]
        written = (resolution.resolve_written(program, node, decl) for node in nodes if node)
        for part in (part for each in written for part in walk(each)):
            if isinstance(part, NominalType) and contains(part, GenericParameter):
                found += requirements_on_arguments(program, part)
    return tuple(each for each in found if isinstance(each.subject, GenericParameter | MemberType))


def requirements_on_arguments(program: Program, subject: NominalType) -> Iterator[Requirement]:
    """What `Set<T>` asks of `T`."""
    bindings = bindings_of(program, subject)
    for requirement in requirements_in_scope(program, subject.decl) if subject.arguments else ():
        yield substitute_requirement(program, requirement, bindings)


def substitute_requirement(
    program: Program, requirement: Requirement, bindings: Substitution, context: Decl | None = None
) -> Requirement:
    other = requirement.other
    return Requirement(
        substitution.substitute(program, requirement.subject, bindings, context),
        requirement.kind,
        requirement.protocol,
        other and substitution.substitute(program, other, bindings, context),
    )


def generic_scope(decl: Decl | None) -> Decl | None:
    """The nearest declaration that could add a requirement, so that others share its answers."""
    while decl is not None and not isinstance(decl, _TYPE_SCOPES):
        if decl.generic_parameters or getattr(decl.syntax, "requirements", ()):
            break
        decl = decl.parent
    return decl
