"""What stands after the colon: superclasses, raw types, and adopted or refined protocols."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.failures import LimitError
from actorlens_analysis.semantics import extensions, generics, resolution, substitution
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import ExistentialType, NominalType, Type, UnknownType
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_MAX_CLASS_DEPTH = 100
_MOST_REFINED = 200


@dataclass(frozen=True, slots=True)
class Adoptions:
    """A type's protocols, each with the declarations that adopt it or a refinement of it."""

    protocols: dict[NominalDecl, list[NominalDecl | ExtensionDecl]]
    unknown: tuple[UnknownType, ...]  # entries that may be, or refine, any protocol


@query_or(lambda *_: ())
def inherited_types(program: Program, decl: NominalDecl | ExtensionDecl) -> tuple[Type, ...]:
    nodes = list(decl.syntax.inherited)
    if isinstance(decl, NominalDecl) and decl.is_protocol:
        nodes += (each.right for each in decl.syntax.requirements if _constrains_self(each))
    return tuple(
        part for node in nodes for part in resolution.resolve_constraints(program, node, decl, True)
    )


def _constrains_self(requirement: tree.Requirement) -> bool:
    left = requirement.left
    is_self = isinstance(left, tree.NamedType) and left.base is None and left.name.text == "Self"
    return is_self and not requirement.is_same_type


@query_or(lambda *_: ())
def required_of_self(program: Program, extension: ExtensionDecl) -> tuple[NominalDecl, ...]:
    """The protocols in the `where Self: ...` of a protocol's extension."""
    entries = (
        entry
        for each in filter(_constrains_self, extension.syntax.requirements)
        for entry in resolution.resolve_constraints(program, each.right, extension, True)
    )
    return tuple(p for each in entries if isinstance(each, ExistentialType) for p in each.protocols)


def _direct_protocols(program: Program, decl: NominalDecl | ExtensionDecl) -> list[NominalDecl]:
    entries = inherited_types(program, decl)
    return [p for each in entries if isinstance(each, ExistentialType) for p in each.protocols]


@query
def refinement_order(program: Program, protocol: NominalDecl) -> tuple[NominalDecl, ...]:
    """The protocol and all that it refines, nearest first."""
    found = [protocol]
    for each in found:
        found += (p for p in dict.fromkeys(_direct_protocols(program, each)) if p not in found)
        if len(found) > _MOST_REFINED:
            raise LimitError(f"a protocol refines more than {_MOST_REFINED} others")
    return tuple(found)


@query
def inherited_protocols(program: Program, protocol: NominalDecl) -> frozenset[NominalDecl]:
    return frozenset(refinement_order(program, protocol))


def most_refined(program: Program, protocols: Iterable[NominalDecl]) -> list[NominalDecl]:
    """Those that no other one of them refines."""
    given = dict.fromkeys(protocols)
    implied = {base for each in given for base in refinement_order(program, each)[1:]}
    return [each for each in given if each not in implied]


def refined_entries(program: Program, protocols: tuple[NominalDecl, ...]) -> list[Type]:
    """Every entry after the colon of these protocols and of those they refine."""
    refined = (each for protocol in protocols for each in refinement_order(program, protocol))
    return [entry for each in refined for entry in inherited_types(program, each)]


def is_class_bound(program: Program, existential: ExistentialType) -> bool:
    return any(
        isinstance(entry, NominalType)
        or (isinstance(entry, ExistentialType) and (entry.is_class_bound or bool(entry.superclass)))
        for entry in (existential, *refined_entries(program, existential.protocols))
    )


def superclass(program: Program, nominal: NominalDecl) -> NominalType | UnknownType | None:
    """An unknown first entry may be a class or a protocol."""
    if nominal.kind is not NominalKind.CLASS:
        return None
    match inherited_types(program, nominal):
        case (NominalType() | UnknownType() as first, *_):
            return first
        case _:
            return None


def class_chain(
    program: Program, subject: NominalType, scope: Decl | None = None
) -> list[NominalType]:
    """The type, then its known superclasses with their generic arguments filled in."""
    chain = [subject]
    if subject.decl.kind is not NominalKind.CLASS:
        return chain
    while isinstance(parent := superclass(program, chain[-1].decl), NominalType):
        bound = substitution.substitute(
            program, parent, generics.bindings_of(program, chain[-1]), scope
        )
        if not isinstance(bound, NominalType) or any(each.decl is bound.decl for each in chain):
            break
        if len(chain) > _MAX_CLASS_DEPTH:
            raise LimitError(f"a class has more than {_MAX_CLASS_DEPTH} superclasses")
        chain.append(bound)
    return chain


def raw_type(program: Program, nominal: NominalDecl) -> NominalType | None:
    entries = inherited_types(program, nominal) if nominal.kind is NominalKind.ENUM else ()
    return entries[0] if entries and isinstance(entries[0], NominalType) else None


def _implicit_protocols(program: Program, nominal: NominalDecl) -> list[str]:
    return ["GlobalActor"] * bool(nominal.attribute("globalActor")) + _by_kind(program, nominal)


def _by_kind(program: Program, nominal: NominalDecl) -> list[str]:
    if nominal.kind is NominalKind.ACTOR:
        return ["DistributedActor" if nominal.is_distributed else "Actor"]
    if nominal.kind is not NominalKind.ENUM:
        return []
    cases = [m for m in extensions.own_members(program, nominal) if isinstance(m, CaseDecl)]
    is_plain = bool(cases) and not any(case.element.payload for case in cases)
    return ["Hashable"] * is_plain + ["RawRepresentable"] * bool(raw_type(program, nominal))


@query
def adoptions(program: Program, nominal: NominalDecl) -> Adoptions:
    """Without those of a superclass. A protocol adopts itself."""
    direct: list[tuple[NominalDecl, NominalDecl | ExtensionDecl]] = []
    entries: list[Type] = []
    if nominal.is_protocol:
        direct.append((nominal, nominal))
    else:
        holders: list[NominalDecl | ExtensionDecl] = [nominal]
        holders += extensions.extensions_of(program, nominal)
        for holder in holders:
            direct += ((protocol, holder) for protocol in _direct_protocols(program, holder))
            entries += inherited_types(program, holder)
        direct += (
            (library_decl(program, n), nominal) for n in _implicit_protocols(program, nominal)
        )
    protocols: dict[NominalDecl, list[NominalDecl | ExtensionDecl]] = {}
    for protocol, holder in direct:
        protocols.setdefault(protocol, []).append(holder)
    for protocol, holder in direct:
        for implied in refinement_order(program, protocol):
            if holder not in protocols.setdefault(implied, []):
                protocols[implied].append(holder)
    entries += (entry for protocol in protocols for entry in inherited_types(program, protocol))
    return Adoptions(protocols, tuple(each for each in entries if isinstance(each, UnknownType)))


def adopts(program: Program, nominal: NominalDecl, library_protocol: str) -> bool:
    """Whether it is declared to, perhaps on conditions."""
    return library_decl(program, library_protocol) in adoptions(program, nominal).protocols
