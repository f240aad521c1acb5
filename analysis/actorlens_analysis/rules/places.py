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
    for modifier in decl.syntax.modifiers:
        if modifier.name in names:
            return decl.locate_node(modifier)
    return None


def heading_of(holder: NominalDecl | ExtensionDecl) -> Location:
    """Where the compiler blames a conformance: a type's name, or the keyword of an extension."""
    name = holder.location
    if isinstance(holder, NominalDecl):
        return name
    return Location(holder.file, holder.file.text.rindex("extension", 0, name.start), name.end)
