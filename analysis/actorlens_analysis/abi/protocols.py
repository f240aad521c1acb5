"""Protocols as the ABI sees them: in a fixed order, with implied ones and markers left out."""

from __future__ import annotations

from collections.abc import Iterable

from actorlens_analysis.semantics.declarations import AliasDecl, NominalDecl, ancestors
from actorlens_analysis.semantics.generics import RequirementKind, own_requirements
from actorlens_analysis.semantics.inheritance import inherited_protocols, most_refined
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import GenericParameter, UnknownType


def has_witness_table(protocol: NominalDecl) -> bool:
    return not (protocol.attribute("_marker") or is_marker(protocol))


def protocol_order(protocol: NominalDecl) -> tuple[int, str, str]:
    return len(ancestors(protocol)), protocol.module.name, protocol.name


def minimal_protocols(program: Program, protocols: Iterable[NominalDecl]) -> list[NominalDecl]:
    """Those that no other one inherits, in order."""
    return sorted(most_refined(program, protocols), key=protocol_order)


def unread_inheritance(program: Program, protocols: Iterable[NominalDecl]) -> str | None:
    """Why one of these may inherit more than is known, if it may."""
    for protocol in protocols:
        for base in sorted(inherited_protocols(program, protocol), key=protocol_order):
            for requirement in own_requirements(program, base):
                is_on_self = isinstance(requirement.subject, GenericParameter)
                if is_on_self and requirement.kind is RequirementKind.UNKNOWN:
                    return unread_reason(requirement.other)
    return None


def unread_reason(constraint: object) -> str:
    if isinstance(constraint, UnknownType):
        return constraint.reason
    return "one of the requirements could not be read"


def declaring_protocol(
    program: Program, protocols: Iterable[NominalDecl], name: str
) -> NominalDecl | None:
    """The one that introduces the associated type `name`; a restatement does not count."""
    declaring = {
        protocol
        for protocol in protocols
        for member in protocol.members
        if isinstance(member, AliasDecl) and member.is_associated_type and member.name == name
    }
    roots = [p for p in declaring if inherited_protocols(program, p) & declaring == {p}]
    return min(roots, key=protocol_order, default=None)
