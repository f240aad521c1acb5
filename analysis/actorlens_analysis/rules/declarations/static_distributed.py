"""A distributed method or property cannot be static."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Decl, PropertyDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("static-distributed")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    word, static = modifier_of(decl, "distributed"), modifier_of(decl, "static", "class")
    if word and static:
        yield Finding(
            f"'{decl.full_name}' cannot be both distributed and static: a remote call is sent to "
            "one actor, by its ID",
            at=decl.location if isinstance(decl, PropertyDecl) else word,
            help="make it an instance member, or keep it local",
            fixes=(edits.removal(static), edits.removal(word)),
        )
