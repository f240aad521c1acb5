"""A stored property of a distributed actor cannot be `nonisolated`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import attributes
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("nonisolated-storage")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    # The compiler lets an extension's static constants pass.
    if not isinstance(decl, NominalDecl) or not decl.is_distributed_actor:
        return
    for member in decl.members:
        if not isinstance(member, PropertyDecl) or not member.is_stored:
            continue
        word = modifier_of(member, "nonisolated")
        is_exempt = "lazy" in member.modifiers or member.name in ("id", "actorSystem")
        if word and not is_exempt and not attributes.attached_macro(program, member):
            why = (
                "Swift allows that for no stored property of a distributed actor"
                if member.is_static
                else f"a remote '{decl.name}' holds only 'id' and 'actorSystem'"
            )
            yield Finding(
                f"the stored property '{member.name}' cannot be nonisolated: {why}",
                at=word,
                help=None if member.is_static else "offer it through a 'distributed var'",
                fixes=(edits.removal(word),),
            )
