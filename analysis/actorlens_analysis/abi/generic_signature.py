"""A declaration's generic signature in swiftc's canonical form.

However its requirements were written, the result is the same: those that the parameter types
need are inferred, those that follow from others are dropped, and the rest are in a fixed order.
Identifiers and witness tables are both read from this form.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from actorlens_analysis.abi.constraints import (
    Constraints,
    is_type_parameter,
    member_depth,
)
from actorlens_analysis.abi.protocols import (
    declaring_protocol,
    has_witness_table,
    protocol_order,
    unread_reason,
)
from actorlens_analysis.semantics.conformance import Conforms, conforms
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, NominalDecl
from actorlens_analysis.semantics.generics import (
    Requirement,
    RequirementKind,
    parameters_in_scope,
    requirements_in_scope,
    requirements_on_arguments,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    GenericParameter,
    MemberType,
    NominalType,
    Type,
    first_unknown,
    is_generic,
    member_path,
    walk,
)
from actorlens_analysis.syntax import tree

_KIND_ORDER = (
    RequirementKind.SUPERCLASS,
    RequirementKind.CLASS,
    RequirementKind.CONFORMS,
    RequirementKind.SAME,
)


@dataclass(frozen=True, slots=True)
class UnknownRequirements:
    reason: str


@query
def constraints_of(program: Program, decl: Decl) -> Constraints:
    requirements = _stated(program, decl)
    parameters = parameters_in_scope(program, decl)
    return Constraints(program, parameters, requirements, _depth(requirements))


@query
def added_requirements(
    program: Program, decl: Decl, context: Decl | None
) -> tuple[Requirement, ...] | UnknownRequirements:
    """The canonical requirements of `decl` that do not already hold in `context`."""
    if context is None:
        return _canonical(program, decl)
    inherited = _stated(program, context)
    outer = constraints_of(program, context)

    def is_added(requirement: Requirement) -> bool:
        mentioned, known = _mentioned(requirement), parameters_in_scope(program, context)
        if any(isinstance(part, GenericParameter) and part not in known for part in mentioned):
            return True
        return requirement not in inherited and not outer.implies(requirement)

    def is_restated(requirement: Requirement) -> bool:
        """A new conformance can give `T.A` another declaration, which `context` lacks."""
        inner = constraints_of(program, decl)
        return any(
            declaring_protocol(program, inner.protocols(part.base), part.name)
            not in outer.protocols(part.base)
            for part in _mentioned(requirement)
            if isinstance(part, MemberType) and is_type_parameter(part)
        )

    # What cannot be read in the context does not matter to a declaration that adds nothing.
    if not any(map(is_added, _stated(program, decl))):
        return ()
    canonical = _canonical(program, decl)
    if isinstance(canonical, UnknownRequirements):
        return canonical
    return tuple(each for each in canonical if is_added(each) or is_restated(each))


def _mentioned(requirement: Requirement) -> tuple[Type, ...]:
    return (*walk(requirement.subject), *(walk(requirement.other) if requirement.other else ()))


@query
def _stated(program: Program, decl: Decl) -> tuple[Requirement, ...]:
    """Written or inferred."""
    written = requirements_in_scope(program, decl)
    types = [requirement.other for requirement in written if requirement.other is not None]
    if isinstance(decl, FunctionDecl) and (decl.generic_parameters or _has_where_clause(decl)):
        shape = signature(program, decl)
        types += [*(parameter.type for parameter in shape.parameters), shape.result]
    inferred = (
        requirement
        for each in types
        for part in walk(each)
        if isinstance(part, NominalType) and is_generic(part)
        for requirement in requirements_on_arguments(program, part)
        if is_generic(requirement.subject)
    )
    return tuple(dict.fromkeys((*written, *inferred)))


def _has_where_clause(decl: FunctionDecl) -> bool:
    return isinstance(decl.syntax, tree.FunctionDecl) and bool(decl.syntax.requirements)


def _depth(requirements: Iterable[Requirement]) -> int:
    return member_depth(part for each in requirements for part in (each.subject, each.other))


@query
def _canonical(program: Program, decl: Decl) -> tuple[Requirement, ...] | UnknownRequirements:
    stated = _stated(program, decl)
    parameters = parameters_in_scope(program, decl)
    whole = constraints_of(program, decl)
    if reason := _doubt(program, decl, stated, whole):
        return UnknownRequirements(reason)

    def term_order(term: Type | None) -> tuple[int, int, tuple[str, ...]]:
        root, names = member_path(term) if term is not None else (None, ())
        if not isinstance(root, GenericParameter):
            return -1, 0, ()
        return len(names), parameters.index(root), names

    def order(requirement: Requirement) -> tuple[object, ...]:
        protocol = requirement.protocol and protocol_order(requirement.protocol)
        kind = _KIND_ORDER.index(requirement.kind)
        return term_order(requirement.subject), kind, protocol, term_order(requirement.other)

    def longest_first(requirement: Requirement) -> tuple[object, ...]:
        longest = max(term_order(requirement.subject), term_order(requirement.other))
        return longest, order(requirement)

    depth = _depth(stated)
    kept = sorted(set(_candidates(stated, whole)), key=longest_first, reverse=True)
    for candidate in list(kept):
        others = [each for each in kept if each != candidate]
        if Constraints(program, parameters, others, depth).implies(candidate):
            kept = others
    return tuple(sorted(_chained(sorted(kept, key=order)), key=order))


def _doubt(
    program: Program, decl: Decl, stated: tuple[Requirement, ...], whole: Constraints
) -> str | None:
    roots = [member_path(requirement.subject)[0] for requirement in stated]
    for requirement, root in zip(stated, roots, strict=True):
        if requirement.kind is RequirementKind.UNKNOWN:
            return unread_reason(requirement.other)
        for part in filter(None, (requirement.subject, requirement.other)):
            if unknown := first_unknown(part):
                return unknown.reason
        # A protocol that is only partly read may imply any other requirement on its subject.
        is_shared = isinstance(root, GenericParameter) and roots.count(root) > 1
        if is_shared and (reason := whole.doubt(requirement.subject)):
            return reason
        for subject, protocol in _concrete_conformances(requirement, whole):
            if not isinstance(conforms(program, subject, protocol, decl), Conforms):
                needed = f"{spell(subject)}: {protocol.name}"
                return f"the requirements that '{needed}' adds are not written out"
    return None


def _concrete_conformances(
    requirement: Requirement, whole: Constraints
) -> Iterator[tuple[Type, NominalDecl]]:
    """From `[T]: Hashable`, swiftc infers the conformance's conditions."""
    if requirement.protocol is not None and not is_type_parameter(requirement.subject):
        yield requirement.subject, requirement.protocol
    for term in filter(None, (requirement.subject, requirement.other)):
        if is_type_parameter(term):
            fixed = whole.reduce(term)
            if is_generic(fixed) and not is_type_parameter(fixed):
                protocols = filter(has_witness_table, whole.protocols(term))
                yield from ((fixed, each) for each in sorted(protocols, key=protocol_order))


def _candidates(stated: Iterable[Requirement], whole: Constraints) -> Iterator[Requirement]:
    """Requirements that say as much as `stated`, each on a reduced subject."""
    for requirement in stated:
        other = requirement.other
        if requirement.kind is not RequirementKind.SAME:
            subject = whole.reduce(requirement.subject)
            if is_type_parameter(subject):
                yield replace(requirement, subject=subject, other=other and whole.reduce(other))
            continue
        for term in filter(is_type_parameter, _mentioned(requirement)):
            reduced = whole.reduce(term)
            for spelling in whole.spellings(term):
                if not is_type_parameter(reduced):
                    yield Requirement(spelling, RequirementKind.SAME, None, reduced)
                elif spelling != reduced:
                    yield Requirement(reduced, RequirementKind.SAME, None, spelling)


def _chained(requirements: list[Requirement]) -> Iterator[Requirement]:
    """`A == B, A == C` is spelled `A == B, B == C`."""
    chains: dict[Type, list[Type]] = {}
    for requirement in requirements:
        other = requirement.other
        if requirement.kind is RequirementKind.SAME and other and is_type_parameter(other):
            chains.setdefault(requirement.subject, [requirement.subject]).append(other)
        else:
            yield requirement
    for chain in chains.values():
        for left, right in pairwise(chain):
            yield Requirement(left, RequirementKind.SAME, None, right)
