"""The distributed methods and properties of a file, and what their actor system asks of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import extensions, generics, inheritance, resolution, substitution
from actorlens_analysis.semantics.declarations import (
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.inventory import declarations_in
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import ExistentialType, MemberType, Type, UnknownType
from actorlens_analysis.syntax import tree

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

    @property
    def is_actor_unread(self) -> bool:
        """It extends a type whose source is absent, and `actor` only stands in for that."""
        return self.actor.parent is self.decl.parent


def targets_in(program: Program, file: SourceFile) -> tuple[Target, ...]:
    """In source order, with those of actors that are declared inside a body."""
    marked = (each for each in declarations_in(program, file) if each.is_distributed)
    found = (target_of(program, d) for d in marked if isinstance(d, FunctionDecl | PropertyDecl))
    return tuple(filter(None, found))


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
    if isinstance(decl, FunctionDecl) and decl.kind is not FunctionKind.FUNCTION:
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
