"""The distributed methods and properties of a file, and what their actor system asks of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import extensions, generics, inheritance, resolution, substitution
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import ExistentialType, MemberType, Type, UnknownType
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_LOCAL_ACTOR = re.compile(r"distributed\s+(\w+\s+)?actor\b")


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
    """In source order, with those of actors that are declared inside a body."""
    members = distributed_members([*file.members, *_local_types(program, file.members)])
    found = (target_of(program, decl) for decl in members)
    return tuple(sorted(filter(None, found), key=lambda target: target.decl.location.start))


def _local_types(program: Program, decls: Iterable[Decl]) -> Iterator[Decl]:
    # Only inference reads bodies, and it rests on this package.
    from actorlens_analysis.inference.bodies import checked_body

    for decl in decls:
        yield from _local_types(program, decl.members)
        if isinstance(decl, FunctionDecl) and decl.body is not None:
            program.queries.watch(("body", decl))
            body = decl.locate_node(decl.body)
            is_worth_reading = _LOCAL_ACTOR.search(body.file.text, body.start, body.end)
            if is_worth_reading and (checked := checked_body(program, decl)):
                yield from checked.local_types
                yield from _local_types(program, checked.local_types)


def target_of(program: Program, decl: FunctionDecl | PropertyDecl) -> Target | None:
    """None where `distributed` cannot stand."""
    actor = extensions.owning_nominal(program, decl)
    if actor is None and isinstance(decl.parent, ExtensionDecl):
        actor = _unread_actor(program, decl.parent)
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


@query
def _unread_actor(program: Program, extension: ExtensionDecl) -> NominalDecl | None:
    """Stands for an extended type whose source is absent.

    It inherits from that unknown type, which leaves every question about it undecided.
    """
    node = extension.syntax.extended
    if not isinstance(resolution.resolve_header(program, node, extension), UnknownType):
        return None
    name = tree.Word(node.start, node.end, extension.name)
    marks = (tree.Modifier(node.start, node.start, "distributed", None),)
    keyword = tree.Word(node.start, node.start, "actor")
    syntax = tree.TypeDecl(
        node.start, node.end, (), marks, keyword, name, (), (node,), (), node.end, ()
    )
    return NominalDecl(name.text, extension.file, extension, syntax, name, 0, NominalKind.ACTOR)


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
