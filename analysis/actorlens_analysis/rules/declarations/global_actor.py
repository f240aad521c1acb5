"""A distributed actor cannot also belong to a global actor."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import attributes, inheritance
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("global-actor")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if not isinstance(decl, NominalDecl) or not decl.is_distributed_actor:
        return
    if attribute := attributes.global_actor(program, decl):
        yield Finding(
            f"'{decl.name}' cannot be '@{attribute.name}': an actor has an isolation of its own",
            at=decl.location,
            help="put the attribute on the members that need it",
            fixes=(edits.removal(decl.locate_node(attribute)),),
        )
        return
    for protocol, holders in inheritance.adoptions(program, decl).protocols.items():
        attribute = attributes.global_actor(program, protocol)
        if attribute and decl in holders:
            yield Finding(
                f"'{decl.name}' cannot adopt '{protocol.name}', which is '@{attribute.name}': an "
                "actor has an isolation of its own",
                at=decl.location,
                notes=(Note("the attribute is here", protocol.locate_node(attribute)),),
            )
