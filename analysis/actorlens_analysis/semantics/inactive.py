"""What the branches of `#if` that are not compiled here would declare in another build."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import Decl, InactiveDecl, NominalDecl

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def inactive_member(program: Program, holder: Decl, name: str) -> str | None:
    """Why another build may give a type, or an extension, a member of this name.

    For a type, its extensions count too, and so do those that only another build has.
    """
    holders = [holder]
    if isinstance(holder, NominalDecl):
        holders += extensions.extensions_of(program, holder)
        program.queries.watch(holder.name)
        for each in program.unread:
            if each.words and {"extension", holder.name, name} <= each.words:
                return each.reason
    for member in (m for each in holders for m in extensions.own_members(program, each)):
        if isinstance(member, InactiveDecl) and (member.words is None or name in member.words):
            return member.reason
    return None
