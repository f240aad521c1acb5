"""How widely a declaration is seen."""

from __future__ import annotations

from enum import IntEnum

from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, LocalBlock
from actorlens_analysis.semantics.program import Program


class Access(IntEnum):
    PRIVATE = 0
    FILEPRIVATE = 1
    INTERNAL = 2
    PACKAGE = 3
    PUBLIC = 4

    @property
    def keyword(self) -> str:
        return self.name.lower()


ACCESS_KEYWORDS = {**{each.keyword: each for each in Access}, "open": Access.PUBLIC}


def stated_access(decl: Decl) -> Access:
    """Its own, or that of its extension, whatever the types around it have."""
    if decl.module.is_library:
        return Access.PUBLIC
    written = next((ACCESS_KEYWORDS[m] for m in decl.modifiers if m in ACCESS_KEYWORDS), None)
    if written is None:
        return (
            stated_access(decl.parent)
            if isinstance(decl.parent, ExtensionDecl)
            else Access.INTERNAL
        )
    return max(written, Access.FILEPRIVATE) if decl.parent is None else written


def effective_access(program: Program, decl: Decl) -> Access:
    """Of a type. Even a private one needs witnesses that its whole file can see."""
    if isinstance(decl.parent, LocalBlock):
        return Access.FILEPRIVATE
    own, outer = (
        max(stated_access(decl), Access.FILEPRIVATE),
        extensions.owning_nominal(program, decl),
    )
    if outer is None:
        return own if decl.parent is None else Access.FILEPRIVATE
    return min(own, effective_access(program, outer))


def access_prefix(program: Program, nominal: Decl) -> str:
    """What a new witness in this type begins with."""
    access = effective_access(program, nominal)
    return f"{access.keyword} " if access > Access.INTERNAL else ""
