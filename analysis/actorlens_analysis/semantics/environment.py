"""What the requirements in scope say about an abstract type such as `T` or `S.Element`.

Each set of types that are required to be the same has one preferred member, which `reduce` gives:
a concrete type if there is one, else the outermost and shortest path.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    associated_types,
    generics,
    inheritance,
    resolution,
    substitution,
)
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import (
    GenericParameter,
    MemberType,
    NominalType,
    OpaqueType,
    OpenedType,
    Type,
    UnknownType,
    member_path,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.generics import Requirement
    from actorlens_analysis.semantics.program import Program

ABSTRACT_TYPES = (GenericParameter, MemberType, OpaqueType, OpenedType)


@dataclass(frozen=True, slots=True)
class Bounds:
    protocols: tuple[NominalDecl, ...] = ()  # with all that they refine
    superclass: NominalType | None = None
    is_class: bool = False
    unknown: UnknownType | None = None  # a constraint that may imply anything


def _prefixes(subject: Type) -> Iterator[tuple[Type, tuple[str, ...]]]:
    """Each proper prefix of a path, with the names that lead from it to `subject`."""
    names: tuple[str, ...] = ()
    while isinstance(subject, MemberType):
        names = (subject.name, *names)
        subject = subject.base
        yield subject, names


def _oriented(program: Program, requirement: Requirement) -> tuple[Type, Type]:
    """The two sides of `A == B`, with the preferred one last."""

    def remoteness(side: Type) -> tuple[int, int]:
        root, names = member_path(side)
        if not isinstance(root, GenericParameter):
            return (-1, 0)
        return len(generics.parameters_in_scope(program, root.owner)), len(names)

    assert requirement.other is not None
    left, right = requirement.subject, requirement.other
    return (left, right) if remoteness(left) >= remoteness(right) else (right, left)


@query
def _stated(program: Program, scope: Decl | None) -> tuple[Requirement, ...]:
    if scope is None:
        return ()
    written = generics.requirements_in_scope(program, scope)
    return written + generics.implied_requirements(program, scope)


@query
def _equations(program: Program, scope: Decl | None) -> tuple[tuple[Type, Type], ...]:
    same = generics.RequirementKind.SAME
    return tuple(_oriented(program, each) for each in _stated(program, scope) if each.kind is same)


@query
def _protocol_equations(program: Program, protocol: NominalDecl) -> tuple[tuple[Type, Type], ...]:
    requirements = generics.own_requirements(program, protocol)
    same = generics.RequirementKind.SAME
    return tuple(_oriented(program, each) for each in requirements if each.kind is same)


def _is_spelling_of(program: Program, written: Type, subject: Type, scope: Decl | None) -> bool:
    """Whether a path in a requirement leads to `subject`, whose own base is already reduced."""
    if written == subject:
        return True
    if not isinstance(written, MemberType) or not isinstance(subject, MemberType):
        return False
    if written.name != subject.name or member_path(written)[0] != member_path(subject)[0]:
        return False
    base = substitution.substitute(program, written.base, {}, scope)
    if base == subject.base:
        return True
    return _by_protocols(program, MemberType(base, written.name), scope, expand=False) == subject


@query_or(lambda _, subject, scope: subject)
def reduce(program: Program, subject: GenericParameter | MemberType, scope: Decl | None) -> Type:
    for left, right in _equations(program, scope):
        if _is_spelling_of(program, left, subject, scope) and left != right:
            return substitution.substitute(program, right, {}, scope)
    if isinstance(subject, GenericParameter):
        return subject
    return _by_protocols(program, subject, scope, expand=True)


def _by_protocols(program: Program, subject: MemberType, scope: Decl | None, expand: bool) -> Type:
    """Applies what the protocols of each prefix of the path say about the rest of it."""
    base = subject.base
    if isinstance(base, OpaqueType | OpenedType):
        constraint = base.bounds if isinstance(base, OpaqueType) else base.existential
        if bound := dict(constraint.bindings).get(subject.name):
            return bound
    if not isinstance(base, ABSTRACT_TYPES):
        return subject
    for prefix, names in _prefixes(subject):
        for protocol in bounds(program, prefix, scope).protocols:
            bindings = {protocol.generic_parameters[0]: prefix}
            for left, right in _protocol_equations(program, protocol):
                if member_path(left)[1] == names:
                    return substitution.substitute(
                        program, right, bindings, scope if expand else None
                    )
                if expand and isinstance(right, MemberType) and member_path(right)[1] == names:
                    assert isinstance(left, MemberType)
                    # `ID == ActorSystem.ActorID` makes ID concrete wherever the system is.
                    owner = substitution.substitute(program, left.base, bindings, scope)
                    if isinstance(owner, NominalType | UnknownType):
                        return substitution.project(program, owner, left.name, scope)
    return _by_alias(program, subject, scope) if expand else subject


def _by_alias(program: Program, subject: MemberType, scope: Decl | None) -> Type:
    known = bounds(program, subject.base, scope)
    aliases = [
        alias
        for protocol in known.protocols
        for alias in associated_types.protocol_aliases(program, protocol, subject.name)
    ]
    fixed = [a for a in aliases if not a.is_associated_type and a.is_requirement]
    if not fixed and any(alias.is_associated_type for alias in aliases):
        return subject
    for alias in fixed or aliases:
        bindings = {generics.parameters_in_scope(program, alias)[0]: subject.base}
        value = resolution.aliased_type(program, alias)
        return substitution.substitute(program, value, bindings, scope)
    if known.superclass:
        return substitution.project(program, known.superclass, subject.name, scope)
    return UnknownType(subject.name, known.unknown.reason) if known.unknown else subject


def _requirements_on(program: Program, subject: Type, scope: Decl | None) -> Iterator[Requirement]:
    if isinstance(subject, OpaqueType | OpenedType):
        constraint = subject.bounds if isinstance(subject, OpaqueType) else subject.existential
        found = generics.constraint_requirements(subject, constraint)
        yield from (each for each in found if each.subject == subject)
    for requirement in _stated(program, scope):
        if _is_spelling_of(program, requirement.subject, subject, scope):
            yield requirement
    for prefix, names in _prefixes(subject):
        known = bounds(program, prefix, scope)
        if known.unknown:
            yield generics.Requirement(
                subject, generics.RequirementKind.UNKNOWN, other=known.unknown
            )
        for protocol in known.protocols:
            requirements = generics.own_requirements(program, protocol)
            yield from (each for each in requirements if member_path(each.subject)[1] == names)
            for left, right in _protocol_equations(program, protocol):
                if isinstance(right, MemberType) and member_path(right)[1] == names:
                    yield from _inherited_from(program, left, protocol, prefix, scope)


def _inherited_from(
    program: Program, longer: Type, protocol: NominalDecl, prefix: Type, scope: Decl | None
) -> Iterator[Requirement]:
    """The bounds that a preferred path gets from a longer spelling of the same type."""
    assert isinstance(longer, MemberType)
    bindings = {protocol.generic_parameters[0]: prefix}
    base = substitution.substitute(program, longer.base, bindings)
    if member_path(longer.base)[1][-1:] == (longer.name,) or not member_path(longer.base)[1]:
        return
    for owner in bounds(program, base, scope).protocols:
        for requirement in generics.own_requirements(program, owner):
            if member_path(requirement.subject)[1] == (longer.name,):
                yield requirement


@query_or(lambda *_: Bounds())
def bounds(program: Program, subject: Type, scope: Decl | None) -> Bounds:
    kinds = generics.RequirementKind
    spellings = [subject]
    for spelling in spellings:
        equal = (left for left, right in _equations(program, scope) if right == spelling)
        spellings += (each for each in equal if each not in spellings)
    found = [each for path in spellings for each in _requirements_on(program, path, scope)]
    direct = tuple(each.protocol for each in found if each.protocol)
    for entry in inheritance.refined_entries(program, direct):
        found += generics.constraint_requirements(subject, entry)
    protocols = (each for p in direct for each in inheritance.refinement_order(program, p))
    others = [each.other for each in found if each.kind is not kinds.SAME]
    classes = (each for each in others if isinstance(each, NominalType))
    superclass = max(
        classes, key=lambda each: len(inheritance.class_chain(program, each)), default=None
    )
    return Bounds(
        tuple(dict.fromkeys(protocols)),
        superclass,
        superclass is not None or any(each.kind is kinds.CLASS for each in found),
        next((each for each in others if isinstance(each, UnknownType)), None),
    )
