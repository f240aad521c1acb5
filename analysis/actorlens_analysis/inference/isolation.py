"""Which members belong to a distributed actor's isolation, and how code stands to an actor.

Invariant: what cannot be told counts as allowed.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from itertools import takewhile
from typing import TYPE_CHECKING, TypeAlias

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics import (
    attributes,
    environment,
    extensions,
    generics,
    inheritance,
    resolution,
    signatures,
)
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    StorageDecl,
    ancestors,
)
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import (
    ExistentialType,
    MetatypeType,
    NominalType,
    OpenedType,
    Type,
    UnknownType,
    parts,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


class Standing(Enum):
    """How some code stands to the actor in one variable."""

    ISOLATED = auto()
    UNREADY = auto()  # `self` in `deinit` or a synchronous `init`, where Swift 5 allows anything
    OWNS_STORAGE = auto()  # `self` in an async `init` that runs elsewhere
    LOCAL = auto()  # captured from isolated code, so it is no proxy
    REMOTE = auto()  # or may be


Standings: TypeAlias = Mapping[checked.Variable, Standing]  # any other variable's actor is remote


@query
def is_distributed_type(program: Program, nominal: NominalDecl) -> bool:
    """A distributed actor, or a protocol that only those can adopt."""
    if not nominal.is_protocol:
        return nominal.is_distributed_actor
    if inheritance.adopts(program, nominal, "DistributedActor"):
        return True
    # A distributed requirement tells what an unknown parent must be.
    refined = inheritance.refinement_order(program, nominal)
    members = (member for each in refined for member in extensions.own_members(program, each))
    has_unknown_parent = bool(inheritance.adoptions(program, nominal).unknown)
    return has_unknown_parent and any(member.is_distributed for member in members)


def is_actor(program: Program, subject: Type, context: Decl) -> bool:
    """Whether this is the type of a distributed actor, or its metatype."""
    subject = subject.instance if isinstance(subject, MetatypeType) else subject
    subject = OpenedType(subject) if isinstance(subject, ExistentialType) else subject
    if isinstance(subject, environment.ABSTRACT_TYPES):
        bounds = environment.bounds(program, subject, generics.generic_scope(context))
        return any(is_distributed_type(program, each) for each in bounds.protocols)
    return isinstance(subject, NominalType) and subject.decl.is_distributed_actor


def is_actors_member(program: Program, member: Decl) -> bool:
    owner = extensions.owning_nominal(program, member)
    return owner is not None and is_distributed_type(program, owner)


def isolated_parameter(decl: Decl) -> int | None:
    written = enumerate(getattr(decl, "parameters", ()))
    return next((i for i, p in written if "isolated" in resolution.specifiers_of(p.type)), None)


def _member_of(function: Decl) -> Decl:
    return function.parent if isinstance(function.parent, StorageDecl) else function


def _chain(decl: Decl) -> list[Decl]:
    """Itself, the property whose accessor it is, and the extension that holds either."""
    return list(takewhile(lambda each: not isinstance(each, NominalDecl), ancestors(decl)))


def _is_marked_outside(program: Program, decl: Decl) -> bool | None:
    chain = _chain(decl)
    for each in chain:
        if (
            any(modifier.startswith("nonisolated") for modifier in each.modifiers)
            or attributes.global_actor(program, each)
            or isolated_parameter(each) is not None
        ):
            return True
    # An attribute that is not known may be a global actor, unless it has arguments.
    named = (pair for each in chain for pair in attributes.custom_attributes(program, each))
    is_open = any(isinstance(t, UnknownType) and a.argument_text is None for a, t in named)
    return None if is_open else False


@query
def is_isolated(program: Program, member: Decl) -> bool | None:
    """Whether it runs on the distributed actor that it is a member of; None if unknown."""
    if member.is_static or member.name in ("init", "id", "actorSystem") or not member.is_member:
        return False
    owner = extensions.owning_nominal(program, member)
    is_open = owner is None or (owner.is_protocol and inheritance.adoptions(program, owner).unknown)
    if not (is_actors_member(program, member) or is_open):
        return False
    if member.is_distributed:
        # swiftc rejects `nonisolated` here, and then ignores it.
        return not any(attributes.global_actor(program, each) for each in _chain(member))
    is_outside = _is_marked_outside(program, member)
    if is_outside:
        return False
    is_known = is_outside is False and owner is not None and is_distributed_type(program, owner)
    return True if is_known and not _is_redeclaration(program, member) else None


def _is_redeclaration(program: Program, member: Decl) -> bool:
    """Of a distributed member, which is then the one that swiftc takes a use to mean."""
    owner = extensions.owning_nominal(program, member)
    namesakes = extensions.written_members(program, owner, member.name) if owner else ()
    return any(
        each.is_distributed
        and each.full_name == member.full_name
        and parts(signatures.written_type(program, each))
        == parts(signatures.written_type(program, member))
        for each in namesakes
        if isinstance(each, FunctionDecl) and isinstance(member, FunctionDecl)
    )


def standings_in(program: Program, body: checked.CheckedBody) -> Standings:
    found = {each: Standing.ISOLATED for each in body.parameters if each.is_isolated}
    if body.self_variable is not None:
        found[body.self_variable] = _standing_to_self(program, body)
    return found


def _standing_to_self(program: Program, body: checked.CheckedBody) -> Standing:
    function = body.decl
    assert isinstance(function, FunctionDecl)
    if function.kind is FunctionKind.DEINITIALIZER:
        return Standing.ISOLATED if "isolated" in function.modifiers else Standing.UNREADY
    if function.kind is not FunctionKind.INITIALIZER:
        is_outside = is_isolated(program, _member_of(function)) is False
        return Standing.REMOTE if is_outside else Standing.ISOLATED
    if body.is_async and not _is_marked_outside(program, function):
        return Standing.ISOLATED
    if body.delegates:
        return Standing.REMOTE
    return Standing.OWNS_STORAGE if body.is_async else Standing.UNREADY


def standing_of(standings: Standings, actor: object) -> Standing:
    actor = traversal.unwrapped(actor)
    wrappers = (checked.Convert, checked.Marked, checked.ForceUnwrap, checked.ChainUnwrap)
    if isinstance(actor, wrappers):
        return standing_of(standings, actor.operand)
    if isinstance(actor, checked.Local):
        # swiftc takes this one name on trust, and the cluster library relies on that.
        is_trusted = actor.variable.name == "__secretlyKnownToBeLocal"
        return standings.get(actor.variable, Standing.LOCAL if is_trusted else Standing.REMOTE)
    return Standing.REMOTE


def apart(standings: Standings, *, keeps_isolation: bool = False) -> Standings:
    """Inside code that may run at the same time as the code around it."""
    inside = Standing.ISOLATED if keeps_isolation else Standing.LOCAL
    changes = {Standing.ISOLATED: inside, Standing.LOCAL: Standing.LOCAL}
    return {variable: changes[each] for variable, each in standings.items() if each in changes}


def inside_closure(standings: Standings, closure: checked.Closure) -> Standings:
    marks = closure.attributes
    own = {each: Standing.ISOLATED for each in closure.parameters if each.is_isolated}
    for capture in closure.captures:
        match capture:
            case checked.Declare(checked.Bind(copy), checked.Local(variable=original)):
                if copy.name == original.name == "self" and original in standings:
                    standings = {**standings, copy: standings[original]}
    # Of a function type's attributes, only `Sendable` and the global actors have a capital.
    has_global_actor = any(mark[:1].isupper() and mark != "Sendable" for mark in marks)
    if has_global_actor or (own and closure.form is checked.Form.WRITTEN):
        standings = apart(standings)
    elif marks & {"Sendable", "sending"} and "preconcurrency" not in marks:
        standings = apart(standings, keeps_isolation="_inheritActorContext" in marks)
    return {**standings, **own}


def inside_local_function(
    program: Program, standings: Standings, body: checked.CheckedBody
) -> Standings:
    decl, own = body.decl, standings_in(program, body)
    if own or attributes.global_actor(program, decl) or decl.attribute("Sendable"):
        standings = apart(standings)
    return {**standings, **own}
