"""Which of two declarations Swift prefers when both fit a use equally well."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import conformance, extensions, generics, inheritance, signatures
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    OpenedType,
    Substitution,
    Type,
    wrapped_type,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

Positions = tuple[int, ...]  # the parameter that takes each argument


def _standing(program: Program, decl: Decl) -> tuple[bool, int]:
    """Lower is better: not generic, then a type's own member, a requirement, a default."""
    if extensions.owning_protocol(program, decl) is None:
        return bool(decl.generic_parameters), 0
    return bool(decl.generic_parameters), 2 if isinstance(decl.parent, ExtensionDecl) else 1


@query
def is_preferred(program: Program, a: Decl, in_a: Positions, b: Decl, in_b: Positions) -> bool:
    if _standing(program, a) != _standing(program, b):
        return _standing(program, a) < _standing(program, b)
    forward, backward = _forwards(program, a, in_a, b, in_b), _forwards(program, b, in_b, a, in_a)
    if forward != backward:
        return forward
    owners = extensions.owning_nominal(program, a), extensions.owning_nominal(program, b)
    if owners[0] and owners[1] and owners[0] is not owners[1]:
        chain = inheritance.class_chain(program, generics.declared_type(program, owners[0]))
        if any(each.decl is owners[1] for each in chain):
            return True
    return b.module.is_library and not a.module.is_library


def _parameter_types(program: Program, decl: Decl, positions: Positions) -> list[Type]:
    written = signatures.written_type(program, decl)
    if not isinstance(written, FunctionType):
        return []
    return [written.parameters[position].type for position in positions]


def _forwards(program: Program, a: Decl, in_a: Positions, b: Decl, in_b: Positions) -> bool:
    """Whether `a` could pass its arguments on to `b`, which makes it at least as specific."""
    bindings: Substitution = {}
    scope = generics.generic_scope(a)
    own_self = signatures.enclosing_self(program, a)
    if (protocol := extensions.owning_protocol(program, b)) and own_self is not None:
        bindings[protocol.generic_parameters[0]] = own_self
    pairs = zip(
        _parameter_types(program, a, in_a), _parameter_types(program, b, in_b), strict=False
    )
    if not all(_accepts(program, taken, given, bindings, scope) for given, taken in pairs):
        return False
    requirements = generics.requirements_in_scope(program, b)
    verdict = conformance.satisfies(program, requirements, bindings, scope)
    return not isinstance(verdict, conformance.Lacks)


def _accepts(
    program: Program, taken: Type, given: Type, bindings: Substitution, scope: Decl | None
) -> bool:
    trial = dict(bindings)
    if match(taken, given, trial):
        bindings.update(trial)
        return True
    if wrapped := wrapped_type(taken):
        return _accepts(program, wrapped, given, bindings, scope)
    if isinstance(taken, ExistentialType):
        inner = OpenedType(given) if isinstance(given, ExistentialType) else given
        needs = generics.constraint_requirements(inner, taken)
        return not isinstance(conformance.satisfies(program, needs, {}, scope), conformance.Lacks)
    return taken in conformance.superclasses(program, given, scope)
