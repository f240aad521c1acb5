"""Which members belong to a distributed actor's isolation, and how code stands to an actor.

Invariant: what cannot be told counts as allowed.
"""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from itertools import takewhile
from typing import TYPE_CHECKING, TypeAlias

from actorlens_analysis.inference import checked
from actorlens_analysis.semantics import (
    attributes,
    environment,
    extensions,
    generics,
    inheritance,
    resolution,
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
    return inheritance.adopts(program, nominal, "DistributedActor") or any(
        member.is_distributed
        for protocol in inheritance.refinement_order(program, nominal)
        for member in extensions.own_members(program, protocol)
    )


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


def _is_marked_outside(program: Program, decl: Decl) -> bool | None:
    """By itself, the property whose accessor it is, or the extension that holds either."""
    chain = list(takewhile(lambda each: not isinstance(each, NominalDecl), ancestors(decl)))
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
    is_outside = _is_marked_outside(program, member)
    if is_outside:
        return False
    if member.is_distributed or is_actors_member(program, member):
        return True if member.is_distributed or is_outside is False else None
    owner = extensions.owning_nominal(program, member)
    is_open = owner is None or (owner.is_protocol and inheritance.adoptions(program, owner).unknown)
    return None if is_open else False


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


def standing_of(standings: Standings, actor: checked.Expression) -> Standing:
    while isinstance(actor, checked.Convert | checked.Marked | checked.Unresolved):
        if not isinstance(actor, checked.Unresolved):
            actor = actor.operand
        elif len(actor.parts) == 1 and actor.parts[0].end == actor.end:
            actor = actor.parts[0]  # the same value, whose type has an unknown part
        else:
            break
    if isinstance(actor, checked.ForceUnwrap | checked.ChainUnwrap):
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
