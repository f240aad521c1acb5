"""Whether a type conforms to a protocol: yes, no, or undecided with a reason.

Invariant: `conforms` says `Lacks` only when no source that we cannot see could change the answer.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from actorlens_analysis.semantics import (
    attributes,
    environment,
    generics,
    inheritance,
    scopes,
    substitution,
)
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.queries import query_or
from actorlens_analysis.semantics.types import (
    ExistentialType,
    Hole,
    NominalType,
    Substitution,
    Type,
    UnknownType,
    first_unknown,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.generics import Requirement
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Conforms:
    pass


@dataclass(frozen=True, slots=True)
class Lacks:
    """Names the innermost cause: for `[Order]` it is `Order`."""

    subject: Type
    protocol: NominalDecl | None  # None where another kind of requirement fails


@dataclass(frozen=True, slots=True)
class Undecided:
    reason: str


Verdict: TypeAlias = Conforms | Lacks | Undecided
CONFORMS = Conforms()
_BEST_FIRST = (Conforms, Undecided, Lacks)
_DECLARING = frozenset(("extension", "struct", "enum", "class", "typealias"))
_CODING = ("Encodable", "Decodable")


def conforms(
    program: Program, subject: Type, protocol: NominalDecl, context: Decl | None = None
) -> Verdict:
    verdict = as_declared(program, subject, protocol, generics.generic_scope(context))
    # Where a conditional conformance fails, only its condition can still be met elsewhere: Swift
    # ignores a second conformance of the same type.
    if isinstance(verdict, Lacks) and (reason := _what_could_add(program, verdict, context)):
        return Undecided(reason)
    return verdict


def is_conforming(
    program: Program, subject: Type, protocol: NominalDecl, context: Decl | None = None
) -> bool:
    """By the sources at hand alone, which is all that compiled code can use."""
    return as_declared(program, subject, protocol, generics.generic_scope(context)) == CONFORMS


def as_declared(
    program: Program, subject: Type, protocol: NominalDecl, scope: Decl | None
) -> Verdict:
    if isinstance(subject, Hole) or is_marker(protocol):
        return CONFORMS
    if isinstance(subject, NominalType) and _always_conforms(program, subject.decl, protocol):
        return CONFORMS
    return _in_scope(program, subject, protocol, scope)


@query_or(lambda *_: False)
def _always_conforms(program: Program, nominal: NominalDecl, protocol: NominalDecl) -> bool:
    """Whatever its arguments are and whoever asks, so that one answer serves most questions."""
    return any(
        holder.module in (nominal.module, protocol.module)
        and not (isinstance(holder, ExtensionDecl) and generics.own_requirements(program, holder))
        for holder in inheritance.adoptions(program, nominal).protocols.get(protocol, ())
    )


@query_or(lambda *_: Undecided("the conformance depends on itself"))
def _in_scope(
    program: Program, subject: Type, protocol: NominalDecl, scope: Decl | None
) -> Verdict:
    match subject:
        case UnknownType():
            return Undecided(subject.reason)
        case NominalType():
            chain = inheritance.class_chain(program, subject)
            return _any_of(_nominal(program, each, protocol, scope) for each in chain)
        case ExistentialType(protocols=(only,)) if only is protocol and only.is_library("Error"):
            return CONFORMS
        case _ if isinstance(subject, environment.ABSTRACT_TYPES):
            bounds = environment.bounds(program, subject, scope)
            if protocol in bounds.protocols:
                return CONFORMS
            if bounds.unknown:
                return Undecided(bounds.unknown.reason)
            if bounds.superclass:
                return as_declared(program, bounds.superclass, protocol, scope)
    return Lacks(subject, protocol)


def _nominal(
    program: Program, subject: NominalType, protocol: NominalDecl, scope: Decl | None
) -> Verdict:
    adoptions = inheritance.adoptions(program, subject.decl)
    bindings = generics.bindings_of(program, subject)
    verdicts = [
        satisfies(program, generics.own_requirements(program, holder), bindings, scope)
        if isinstance(holder, ExtensionDecl)
        else CONFORMS
        for holder in adoptions.protocols.get(protocol, ())
        if holder.module in (subject.decl.module, protocol.module) or _sees(program, scope, holder)
    ]
    if subject.decl.is_distributed_actor and any(map(protocol.is_library, _CODING)):
        # A distributed actor travels as its ID.
        identity = substitution.project(program, subject, "ID", scope)
        verdicts.append(as_declared(program, identity, protocol, scope))
    # An unread module cannot name a protocol of ours, so its types cannot conform to one.
    if (
        adoptions.unknown
        and (protocol.module.is_library or protocol.module is not subject.decl.module)
    ) or (adoptions.unknown and not scopes.module_imports(program, protocol.module).unread):
        verdicts.append(Undecided(adoptions.unknown[0].reason))
    return _any_of([*verdicts, Lacks(subject, protocol)])


def _sees(program: Program, scope: Decl | None, retroactive: Decl) -> bool:
    """Running, generic code gets conformances from its callers, whichever module they are in."""
    if program.is_for_running or scope is None or not scope.file.is_users:
        return True
    return scopes.loads(program, scope.module, retroactive)


def _any_of(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: _BEST_FIRST.index(type(verdict)))


def satisfies(
    program: Program,
    requirements: Iterable[Requirement],
    bindings: Substitution,
    scope: Decl | None,
) -> Verdict:
    """By the declared conformances. A hole satisfies anything."""
    verdict: Verdict = CONFORMS
    for requirement in requirements:
        if requirement.protocol:
            subject = substitution.substitute(program, requirement.subject, bindings, scope)
            found = as_declared(program, subject, requirement.protocol, scope)
        else:
            bound = generics.substitute_requirement(program, requirement, bindings, scope)
            found = _holds(program, bound, scope)
        if isinstance(found, Lacks):
            return found
        if isinstance(found, Undecided):
            verdict = found
    return verdict


def _holds(program: Program, requirement: Requirement, scope: Decl | None) -> Verdict:
    subject, other, kinds = requirement.subject, requirement.other, generics.RequirementKind
    if requirement.kind is kinds.SAME and other and merge(subject, other) is None:
        return Lacks(subject, None)
    if unknown := first_unknown(subject) or (other and first_unknown(other)):
        return Undecided(unknown.reason)
    if requirement.kind is kinds.SAME or isinstance(subject, Hole):
        return CONFORMS
    if requirement.kind is kinds.CLASS:
        return CONFORMS if is_object(program, subject, scope) else Lacks(subject, None)
    ancestors = superclasses(program, subject, scope)
    return CONFORMS if other and any(merge(other, a) for a in ancestors) else Lacks(subject, None)


def superclasses(program: Program, subject: Type, scope: Decl | None) -> list[NominalType]:
    """Each class that a value of the type is known to be."""
    if isinstance(subject, environment.ABSTRACT_TYPES):
        subject = environment.bounds(program, subject, scope).superclass or subject
    if isinstance(subject, NominalType) and subject.decl.is_reference:
        return inheritance.class_chain(program, subject, scope)
    return []


def is_object(program: Program, subject: Type, scope: Decl | None) -> bool:
    match subject:
        case NominalType():
            return subject.decl.is_reference
        case ExistentialType():
            return inheritance.is_class_bound(program, subject)
        case _:
            is_abstract = isinstance(subject, environment.ABSTRACT_TYPES)
            return is_abstract and environment.bounds(program, subject, scope).is_class


def _what_could_add(program: Program, lack: Lacks, context: Decl | None) -> str | None:
    """Something unseen that could declare the missing conformance."""
    subject, protocol = lack.subject, lack.protocol
    if protocol is None:
        return None
    reasons = (
        _what_could_extend(program, each.decl, protocol, context)
        for each in ([subject] if isinstance(subject, NominalType) else [])
        + superclasses(program, subject, generics.generic_scope(context))
    )
    return next(filter(None, reasons), None)


def _what_could_extend(
    program: Program, nominal: NominalDecl, protocol: NominalDecl, context: Decl | None
) -> str | None:
    if macro := attributes.attached_macro(program, nominal):
        return f"the macro '@{macro}' is not expanded"
    for each in (nominal, context or nominal):
        if reason := scopes.why_incomplete(program, each.module):
            return reason
    program.queries.watch(nominal.name)
    for unread in program.unread:
        if unread.words and nominal.name in unread.words and unread.words & _DECLARING:
            return unread.reason
    is_listed_in_full = protocol.name in _CODING or protocol.module.name == "Distributed"
    if nominal.module.is_library and protocol.module.is_library and not is_listed_in_full:
        return f"actorlens knows only some of the conformances of '{nominal.name}'"
    # A module cannot extend the types, or adopt the protocols, of one that imports it.
    if context is not None and context.module not in (nominal.module, protocol.module):
        for module in scopes.module_imports(program, context.module).unknown:
            owners = (nominal.module, protocol.module)
            if not any(module in scopes.module_imports(program, each).unread for each in owners):
                return f"the source of '{module}' is not available"
    return None
