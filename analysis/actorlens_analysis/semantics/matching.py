"""Finds the generic arguments that make a declared type equal to an actual one."""

from __future__ import annotations

from collections.abc import Callable

from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    GenericParameter,
    Hole,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    Substitution,
    TupleType,
    Type,
    UnknownType,
    map_parts,
    parts,
)

Labels = tuple[str | None, ...]


def same_shape(a: Type, b: Type) -> bool:
    """Whether two types differ only in their `parts`, labels and effects."""
    match a, b:
        case NominalType(), NominalType():
            return a.decl is b.decl
        case TupleType(), TupleType():
            return len(a.elements) == len(b.elements)
        case FunctionType(), FunctionType():
            return [p.is_inout for p in a.parameters] == [p.is_inout for p in b.parameters]
        case MetatypeType(), MetatypeType():
            return True
        case MemberType(), MemberType():
            return a.name == b.name
        case OpaqueType(), OpaqueType():
            return a.owner is b.owner
        case ExistentialType(), ExistentialType():
            return a.protocols == b.protocols and len(a.bindings) == len(b.bindings)
        case _:
            return a == b


def label_order(given: Labels, wanted: Labels) -> tuple[int, ...]:
    """For each element of `wanted`, its place in `given`: a label first, then the next unnamed."""
    named = {label for label in wanted if label in given and label is not None}
    rest = (place for place, label in enumerate(given) if label not in named)
    return tuple(given.index(label) if label in named else next(rest) for label in wanted)


def merge(known: Type, found: Type) -> Type | None:
    """`known` with its holes filled from `found`; None if they cannot be the same type."""
    if known == found or isinstance(found, Hole):
        return known
    if isinstance(known, Hole):
        return found
    if isinstance(known, UnknownType) or isinstance(found, UnknownType):
        return known
    if not same_shape(known, found):
        return None
    merged = [merge(a, b) for a, b in zip(parts(known), parts(found), strict=True)]
    if None in merged:
        return None
    remaining = iter(merged)
    return map_parts(known, lambda part: next(remaining) or part)


def match(
    declared: Type,
    actual: Type,
    bindings: Substitution,
    on_member: Callable[[MemberType, Type], None] | None = None,
) -> bool:
    """Extends `bindings`. Every generic parameter of `declared` is open; none of `actual` is.

    An associated type says nothing about its base, so it matches anything.
    """
    if isinstance(actual, Hole):
        return True
    if isinstance(declared, GenericParameter):
        merged = merge(bindings[declared], actual) if declared in bindings else actual
        if merged is not None:
            bindings[declared] = merged
        return merged is not None
    if isinstance(declared, MemberType):
        if on_member:
            on_member(declared, actual)
        return True
    if isinstance(declared, UnknownType | Hole) or isinstance(actual, UnknownType):
        return True
    return same_shape(declared, actual) and all(
        match(a, b, bindings, on_member)
        for a, b in zip(parts(declared), parts(actual), strict=True)
    )
