"""The places in a header at which the rules point."""

from __future__ import annotations

from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    Location,
    NominalDecl,
)


def modifier_of(decl: Decl, *names: str) -> Location | None:
    """Where one of these is written, whatever follows it in parentheses."""
    return next((decl.locate_node(m) for m in decl.syntax.modifiers if m.name in names), None)


def heading_of(holder: NominalDecl | ExtensionDecl) -> Location:
    """Where the compiler blames a conformance: a type's name, or the keyword of an extension."""
    name = holder.location
    if isinstance(holder, NominalDecl):
        return name
    return Location(holder.file, holder.file.text.rindex("extension", 0, name.start), name.end)
