"""The distributed methods and properties of a file, and what their actor system asks of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import extensions, generics, inheritance, substitution
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import ExistentialType, MemberType, Type, UnknownType

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Target:
    decl: FunctionDecl | PropertyDecl
    function: FunctionDecl  # `decl`, or its getter
    actor: NominalDecl  # a distributed actor, or a protocol
    name: str
    is_requirement: bool
    is_resolvable: bool
    has_body: bool


def distributed_members(decls: list[Decl]) -> Iterator[FunctionDecl | PropertyDecl]:
    """Every method and property marked `distributed`, rightly or not, in source order."""
    for decl in decls:
        if isinstance(decl, NominalDecl | ExtensionDecl):
            yield from distributed_members(decl.members)
        elif decl.is_distributed and (
            isinstance(decl, PropertyDecl)
            or (isinstance(decl, FunctionDecl) and decl.kind is FunctionKind.FUNCTION)
        ):
            yield decl


def targets_in(program: Program, file: SourceFile) -> tuple[Target, ...]:
    found = (target_of(program, decl) for decl in distributed_members(file.members))
    return tuple(target for target in found if target is not None)


def target_of(program: Program, decl: FunctionDecl | PropertyDecl) -> Target | None:
    """None where `distributed` cannot stand, or the extended type is unknown."""
    actor = extensions.owning_nominal(program, decl)
    function = decl.accessor(FunctionKind.GETTER) if isinstance(decl, PropertyDecl) else decl
    if actor is None or function is None or decl.is_static:
        return None
    if not (actor.is_distributed_actor or actor.is_protocol):
        return None
    if isinstance(decl, PropertyDecl) and decl.is_stored:
        return None
    return Target(
        decl,
        function,
        actor,
        f"{qualified_name(program, actor)}.{decl.full_name}",
        decl.is_requirement,
        actor.attribute("Resolvable") is not None,
        function.body is not None,
    )


def qualified_name(program: Program, nominal: NominalDecl) -> str:
    outer = extensions.owning_nominal(program, nominal)
    return f"{qualified_name(program, outer)}.{nominal.name}" if outer else nominal.name


def distributed_thunk(program: Program, target: Target) -> FunctionDecl:
    return _thunk(program, target.function)


@query
def _thunk(program: Program, function: FunctionDecl) -> FunctionDecl:
    thunk = implicit_function(function, FunctionKind.DISTRIBUTED_THUNK)
    thunk.labels = function.labels
    return thunk


def actor_system(program: Program, target: Target) -> Type:
    if target.actor.is_protocol and not inheritance.adopts(
        program, target.actor, "DistributedActor"
    ):
        unknown = inheritance.adoptions(program, target.actor).unknown
        reason = unknown[0].reason if unknown else f"'{target.actor.name}' is no distributed actor"
        if unknown or target.is_requirement:
            return UnknownType("ActorSystem", reason)
    member = MemberType(generics.self_type(program, target.actor), "ActorSystem")
    return substitution.substitute(program, member, {}, target.decl)


def serialization_requirement(
    program: Program, target: Target
) -> ExistentialType | UnknownType | None:
    """None where the actor is generic over it."""
    scope = generics.generic_scope(target.decl)
    system = actor_system(program, target)
    found = substitution.project(program, system, "SerializationRequirement", scope)
    if isinstance(found, MemberType):
        own = MemberType(generics.self_type(program, target.actor), "SerializationRequirement")
        found = substitution.substitute(program, own, {}, target.decl)
    return found if isinstance(found, ExistentialType | UnknownType) else None
