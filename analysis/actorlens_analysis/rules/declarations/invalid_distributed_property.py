"""A distributed property is computed, and has a getter alone."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("invalid-distributed-property")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    word = modifier_of(decl, "distributed")
    if word is None or not isinstance(decl, PropertyDecl):
        return
    fixes = (edits.removal(word),)
    if decl.is_stored:
        yield Finding(
            f"'{decl.name}' is stored, so it cannot be distributed: a remote reference has no "
            "storage to read",
            at=decl.location,
            help="keep the value in a local property, and return it from a computed one",
            fixes=fixes,
        )
        return
    accessors = (each for each in decl.members if isinstance(each, FunctionDecl))
    if other := next((each for each in accessors if each.kind is not FunctionKind.GETTER), None):
        keyword = other.location
        yield Finding(
            f"the distributed property '{decl.name}' cannot have '{keyword.text}': a remote call "
            "can only run a getter",
            at=decl.location,
            help="change the value through a distributed method",
            notes=(Note(f"'{keyword.text}' is here", keyword),),
            fixes=fixes,
        )
