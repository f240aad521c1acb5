"""Only a distributed actor, or a protocol for such actors, has distributed members."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import attributes, environment, extensions, inheritance
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, NominalKind
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program

RULE = Rule("distributed-outside-actor")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    word, owner = modifier_of(decl, "distributed"), extensions.owning_nominal(program, decl)
    if word is None or (decl.is_member and (owner is None or _may_host(program, owner, decl))):
        return
    place = f"the {owner.kind.value} '{owner.name}'" if owner else "no type"
    is_ours = owner is not None and owner.module is decl.module
    yield Finding(
        f"'{decl.full_name}' belongs to {place}, but only a distributed actor can be called from "
        "another process",
        at=word,
        help="let the protocol refine 'DistributedActor'"
        if owner and owner.is_protocol
        else "move it into a 'distributed actor'",
        notes=(Note(f"'{owner.name}' is declared here", owner.location),)
        if owner and is_ours
        else (),
        fixes=(
            *(_make_distributed(program, owner) if owner and is_ours else ()),
            edits.removal(word),
        ),
    )


def _may_host(program: Program, owner: NominalDecl, member: Decl) -> bool:
    if not owner.is_protocol:
        return owner.is_distributed_actor
    bounds = environment.bounds(program, owner.generic_parameters[0], member.parent)
    return bool(
        library_decl(program, "DistributedActor") in bounds.protocols
        or bounds.unknown
        or bounds.superclass
        or attributes.attached_macro(program, owner)
    )


def _make_distributed(program: Program, owner: NominalDecl) -> Iterator[Fix]:
    if owner.kind is NominalKind.ACTOR:
        edit = edits.insert_before(owner.locate_node(owner.syntax.keyword), "distributed ")
        yield Fix(f"Make '{owner.name}' a distributed actor", (edit,))
    elif owner.is_protocol and not inheritance.adopts(program, owner, "Actor"):
        edit = edits.add_inherited(owner, "DistributedActor")
        yield Fix(f"Let '{owner.name}' refine 'DistributedActor'", (edit,))
