"""A remote call cannot name a private or local type."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note, Severity
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.hazards.payloads import SEEN_ON, named_types
from actorlens_analysis.rules.places import modifier_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import LocalBlock, NominalDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import NominalType

RULE = Rule("private-payload", Severity.WARNING)


def check(program: Program, target: Target) -> Iterator[Finding]:
    for part, place in named_types(program, target):
        if isinstance(part, NominalType) and (hidden := _hidden(program, part.decl)):
            kind = "local" if isinstance(hidden.parent, LocalBlock) else "private"
            word = modifier_of(hidden, "private", "fileprivate")
            yield Finding(
                f"a remote call of '{target.decl.full_name}' will throw: the receiver looks "
                f"'{part.decl.name}' up by name, and finds no {kind} type ({SEEN_ON})",
                at=place,
                help=f"make '{hidden.name}' visible to its whole module",
                notes=(Note(f"'{hidden.name}' is {kind}", hidden.location),),
                fixes=(edits.removal(word),) if word else (),
            )
            return


def _hidden(program: Program, decl: NominalDecl | None) -> NominalDecl | None:
    """The type, or the one around it that hides it."""
    while decl is not None and decl.file.is_users:
        if decl.is_file_private or isinstance(decl.parent, LocalBlock):
            return decl
        decl = extensions.owning_nominal(program, decl)
    return None
