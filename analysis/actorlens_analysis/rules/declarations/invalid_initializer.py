"""An initializer of a distributed actor sets `actorSystem` once, and each stored property."""

from __future__ import annotations

import re
from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.declarations.assignments import IDENTITY, Assignments
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, generics, storage, substitution, unseen
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    Location,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import property_type, signature
from actorlens_analysis.semantics.types import TupleType, UnknownType, wrapped_type
from actorlens_analysis.syntax import tree

RULE = Rule("invalid-initializer")

_DELEGATION = re.compile(r"\bself\s*(\.\s*init\b|=(?!=))")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    actor = extensions.nominal_of(program, decl)
    if actor is None or not actor.is_distributed_actor or storage.hidden_storage(program, actor):
        return
    if any(extensions.written_members(program, actor, name) for name in IDENTITY):
        return
    written = [each for each in decl.members if isinstance(each, FunctionDecl)]
    initializers = [each for each in written if each.kind is FunctionKind.INITIALIZER]
    if decl is actor and not initializers:
        yield from _check_default(program, actor)
    for initializer in initializers:
        program.queries.watch(("body", initializer))
        body = initializer.body
        if not isinstance(body, tree.Body) or body.parse()[1]:
            continue
        if _DELEGATION.search(initializer.locate_node(body).text):
            continue
        if isinstance(decl, ExtensionDecl):
            yield Finding(
                f"an initializer in an extension of '{actor.name}' must call 'self.init'",
                at=initializer.location,
                help="move it into the actor's body, or delegate to an initializer there",
            )
        elif flow := _assignments(program, actor, initializer):
            yield from _check_uses(initializer, flow)
            yield from _check_end(program, actor, initializer, flow)


def _without_value(program: Program, actor: NominalDecl) -> list[PropertyDecl]:
    """A wrapper or an `init` accessor sets properties out of our sight."""
    members = extensions.own_members(program, actor)
    if any(isinstance(m, PropertyDecl) and m.accessor(FunctionKind.INITIALIZER) for m in members):
        return []
    return [
        each
        for each in storage.written_properties(program, actor)
        if not each.accessor(FunctionKind.INITIAL_VALUE)
        and not storage.is_wrapped(program, each)
        and not isinstance(held := property_type(program, each), TupleType)
        and (each.is_let or not (wrapped_type(held) or isinstance(each.annotation, tree.TupleType)))
    ]


@query
def _assignments(
    program: Program, actor: NominalDecl, initializer: FunctionDecl
) -> Assignments | None:
    body = checked_body(program, initializer)
    required = IDENTITY.union(each.name for each in _without_value(program, actor))
    return Assignments(body, required) if body else None


def _check_default(program: Program, actor: NominalDecl) -> Iterator[Finding]:
    unset = _without_value(program, actor)
    if unset and not unseen.may_declare_member(program, actor, "init"):
        yield Finding(
            f"'{actor.name}' has no initializer that could set '{unset[0].name}'",
            at=actor.location,
            help="write one, or give each stored property an initial value",
            notes=tuple(
                Note(f"'{each.name}' has no initial value", each.location) for each in unset
            ),
        )


def _check_uses(initializer: FunctionDecl, flow: Assignments) -> Iterator[Finding]:
    for use, unset in flow.early_uses:
        yield Finding(
            f"the actor cannot be used yet: {_listed(unset)} may have no value here",
            at=initializer.locate(use.start, use.end),
            help="assign the stored properties first; 'id' gets its value with 'actorSystem'",
        )
    for place in flow.repeats:
        is_id = place.storage.name == "id"
        yield Finding(
            "'id' cannot be assigned: it was made when 'self.actorSystem' got its value"
            if is_id
            else "'actorSystem' is a constant, and may have been assigned already",
            at=initializer.locate(place.start, place.end),
            help="the system's 'assignID' chooses each actor's ID" if is_id else None,
        )


def _check_end(
    program: Program, actor: NominalDecl, initializer: FunctionDecl, flow: Assignments
) -> Iterator[Finding]:
    unset = flow.at_end.unset - {"id"} if flow.at_end else frozenset()
    if not unset:
        return
    names = _listed(unset)
    is_never_set = "actorSystem" in unset and not (flow.at_end and flow.at_end.assigned & IDENTITY)
    fixes = tuple(_assign_system(program, actor, initializer)) if is_never_set else ()
    way_out = "assign it on every path" if len(unset) == 1 else "assign each on every path"
    # A synchronous initializer announces the actor to its system, which the compiler blames too.
    if not signature(program, initializer).is_async:
        message = f"this initializer does not always set {names}"
        yield Finding(message, initializer.location, way_out, fixes=fixes)
    message = f"the initializer can end here without a value for {names}"
    yield Finding(message, _exit(initializer, flow), way_out, fixes=fixes)


def _listed(names: frozenset[str]) -> str:
    return ", ".join(f"'self.{name}'" for name in sorted(names))


def _exit(initializer: FunctionDecl, flow: Assignments) -> Location:
    body = initializer.body
    assert isinstance(body, tree.Body)
    last = body.block.statements[-1] if body.block.statements else None
    if isinstance(last, tree.ExitStmt) and len(flow.at_returns) == 1 and flow.at_brace is None:
        return initializer.locate_node(last)
    return initializer.locate(body.end - 1, body.end)


def _assign_system(
    program: Program, actor: NominalDecl, initializer: FunctionDecl
) -> Iterator[Fix]:
    declared = generics.declared_type(program, actor)
    system = substitution.project(program, declared, "ActorSystem", actor)
    parameters = signature(program, initializer).parameters
    fitting = (
        each.name
        for each in parameters
        if each.name != "_" and (each.type == system or _is_unknown_system(each.type, each.name))
    )
    if name := next(fitting, None):
        statement = f"self.actorSystem = {name}"
        yield Fix(f"Add '{statement}'", (edits.add_statement(initializer, statement),))
    elif all(each.name != "actorSystem" for each in parameters):
        parameter = edits.add_parameter(initializer, "actorSystem: ActorSystem")
        assignment = edits.add_statement(initializer, "self.actorSystem = actorSystem")
        yield Fix("Take the actor system as a parameter, and assign it", (parameter, assignment))


def _is_unknown_system(held: object, name: str) -> bool:
    return isinstance(held, UnknownType) and name.lower().endswith("system")
