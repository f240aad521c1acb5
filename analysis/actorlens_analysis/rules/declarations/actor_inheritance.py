"""A distributed actor has no superclass and no subclass."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import inheritance
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import NominalType

RULE = Rule("actor-inheritance")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if not isinstance(decl, NominalDecl) or not decl.is_reference:
        return
    for entry in inheritance.inherited_types(program, decl):
        # Where Objective-C exists, an actor may inherit from NSObject.
        if not isinstance(entry, NominalType) or entry.decl.name == "NSObject":
            continue
        if decl.is_distributed_actor or entry.decl.is_distributed_actor:
            yield Finding(
                f"'{decl.name}' cannot inherit from '{entry.decl.name}': distributed actors take "
                "no part in inheritance",
                at=decl.location,
                help="share the methods through a protocol that refines 'DistributedActor'",
            )
