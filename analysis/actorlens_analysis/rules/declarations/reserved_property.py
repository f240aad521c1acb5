"""The compiler declares the `id` and `actorSystem` of a distributed actor."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("reserved-property")

_WAYS_OUT = {
    "id": "choose another name; the actor system assigns each actor's 'id'",
    "actorSystem": "name the system with 'typealias ActorSystem', and assign "
    "'self.actorSystem' in each initializer",
}


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    actor = extensions.nominal_of(program, decl)
    if actor is None or not actor.is_distributed_actor or actor.module is not decl.module:
        return
    for member in decl.members:
        if member.name in _WAYS_OUT and _clashes(member):
            yield Finding(
                f"'{member.name}' is taken: every distributed actor already has that property",
                at=member.location,
                help=_WAYS_OUT[member.name],
            )


def _clashes(member: Decl) -> bool:
    if isinstance(member, PropertyDecl):
        return isinstance(member.parent, NominalDecl) or not member.is_static
    return isinstance(member, FunctionDecl) and not member.parameters and not member.is_static
