"""The conformances that are ours to check: those of distributed actors and of systems' parts."""

from __future__ import annotations

from actorlens_analysis.rules.conformances.matching import Conformance
from actorlens_analysis.semantics import generics, inheritance
from actorlens_analysis.semantics.declarations import NominalDecl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import Type

SYSTEM = "DistributedActorSystem"
PARTS = {
    "InvocationEncoder": "DistributedTargetInvocationEncoder",
    "InvocationDecoder": "DistributedTargetInvocationDecoder",
    "ResultHandler": "DistributedTargetInvocationResultHandler",
}


def is_of_system(protocol: NominalDecl) -> bool:
    return protocol.name in (SYSTEM, *PARTS.values()) and protocol.is_library(protocol.name)


@query
def conformances_of(program: Program, nominal: NominalDecl) -> tuple[Conformance, ...]:
    if nominal.is_protocol or not nominal.file.is_users:
        return ()
    is_actor = nominal.kind is NominalKind.ACTOR
    is_distributed = is_actor and inheritance.adopts(program, nominal, "DistributedActor")
    return tuple(
        Conformance(nominal, protocol, holders[0])
        for protocol, holders in inheritance.adoptions(program, nominal).protocols.items()
        if is_distributed or is_of_system(protocol)
    )


def serialization_of(program: Program, nominal: NominalDecl) -> Type:
    declared = generics.declared_type(program, nominal)
    return project(program, declared, "SerializationRequirement", None)
