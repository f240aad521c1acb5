"""Replaces generic parameters, and resolves the associated types that this makes concrete."""

from __future__ import annotations

import dataclasses
from functools import partial
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import associated_types, environment, generics
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    GenericParameter,
    Hole,
    MemberType,
    NominalType,
    OpaqueType,
    OpenedType,
    Substitution,
    Type,
    UnknownType,
    map_parts,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def substitute(
    program: Program, subject: Type, bindings: Substitution, context: Decl | None = None
) -> Type:
    """With a context, the result is the one spelling that its same-type requirements prefer."""
    if isinstance(subject, NominalType) and subject.is_concrete:
        return subject
    if isinstance(subject, GenericParameter) and subject in bindings:
        return bindings[subject]
    return _replaced(program, bindings, generics.generic_scope(context), subject)


def _replaced(program: Program, bindings: Substitution, scope: Decl | None, part: Type) -> Type:
    if isinstance(part, GenericParameter):
        bound = bindings.get(part)
        if bound is None:
            return environment.reduce(program, part, scope) if scope else part
        return bound
    if isinstance(part, NominalType) and part.is_concrete:
        return part
    replace = partial(_replaced, program, bindings, scope)
    if isinstance(part, MemberType):
        return project(program, replace(part.base), part.name, scope)
    if isinstance(part, FunctionType) and part.thrown is not None:
        part = dataclasses.replace(part, thrown=replace(part.thrown))
    return map_parts(part, replace)


def project(program: Program, base: Type, name: str, scope: Decl | None) -> Type:
    """`base.name`."""
    match base:
        case NominalType():
            if found := associated_types.member_type(program, base, name):
                return substitute(program, found, {}, scope) if scope else found
        case UnknownType():
            return UnknownType(f"{base.name}.{name}", base.reason)
        case Hole():
            return base
        case OpaqueType() | OpenedType():
            return environment.reduce(program, MemberType(base, name), scope)
        case GenericParameter() | MemberType():
            member = MemberType(base, name)
            return environment.reduce(program, member, scope) if scope else member
        case ExistentialType() if name in dict(base.bindings):
            return dict(base.bindings)[name]
    return UnknownType(f"{spell(base)}.{name}", f"'{spell(base)}' has no known type '{name}'")
