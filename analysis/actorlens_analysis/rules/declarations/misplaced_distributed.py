"""`distributed` marks actors, their methods and their computed properties, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    LocalBlock,
    Location,
    NominalDecl,
    NominalKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("misplaced-distributed")

_WAYS_OUT = {
    "class": "declare a 'distributed actor'",
    "protocol": "let the protocol refine 'DistributedActor'",
    "init": "an actor is always made in the caller's process; reach a remote one with 'resolve'",
    "subscript": "write a distributed method in its place",
    "extension": "mark each method on its own",
}


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    words = [decl.locate_node(m) for m in decl.syntax.modifiers if m.name == "distributed"]
    for repeated in words[1:]:
        yield Finding("'distributed' is written twice", repeated, fixes=(edits.removal(repeated),))
    if not words or _can_be_distributed(decl) or isinstance(decl.parent, LocalBlock):
        return
    last = decl.locate_node(decl.syntax.modifiers[-1])
    keyword = Location(decl.file, last.end, decl.location.end).text.split()[0]
    fixes = [edits.removal(words[0])]
    if isinstance(decl, NominalDecl) and keyword == "class" and not modifier_of(decl, "open"):
        edit = Edit(decl.locate_node(decl.syntax.keyword), "actor")
        fixes.insert(0, Fix("Make it a distributed actor", (edit,)))
    yield Finding(
        f"'distributed' cannot stand before '{keyword}': it marks an actor, or a method or "
        "computed property of one",
        at=words[0],
        help=_WAYS_OUT.get(keyword),
        fixes=tuple(fixes),
    )


def _can_be_distributed(decl: Decl) -> bool:
    if isinstance(decl, NominalDecl):
        return decl.kind is NominalKind.ACTOR
    if isinstance(decl, FunctionDecl):
        return decl.kind is FunctionKind.FUNCTION
    return isinstance(decl, PropertyDecl)
