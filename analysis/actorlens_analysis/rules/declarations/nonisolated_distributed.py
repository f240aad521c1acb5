"""A distributed method cannot be `nonisolated`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules import edits
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl
from actorlens_analysis.semantics.program import Program

RULE = Rule("nonisolated-distributed")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    word, nonisolated = modifier_of(decl, "distributed"), modifier_of(decl, "nonisolated")
    if word and nonisolated and isinstance(decl, FunctionDecl):
        yield Finding(
            f"'{decl.full_name}' cannot be both distributed and nonisolated: one runs where the "
            "actor is, the other where the caller is",
            at=nonisolated,
            fixes=(edits.removal(nonisolated), edits.removal(word)),
        )
