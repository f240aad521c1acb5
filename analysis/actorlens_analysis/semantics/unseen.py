"""Whether source that we cannot see may declare what seems to be missing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import attributes, extensions, inactive, inheritance, scopes
from actorlens_analysis.semantics.declarations import NominalDecl, SourceFile, UnreadDecl

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

DEFAULT_SYSTEM = "DefaultDistributedActorSystem"


def may_declare_member(program: Program, nominal: NominalDecl, name: str) -> bool:
    """In the type's own body or extensions: by a macro, another build or a file not read."""
    holders = (nominal, *extensions.extensions_of(program, nominal))
    members = [member for each in holders for member in extensions.own_members(program, each)]
    return bool(
        scopes.why_incomplete(program, nominal.module)
        or inactive.inactive_member(program, nominal, name)
        or any(attributes.attached_macro(program, each) for each in (*holders, *members))
        or any(isinstance(m, UnreadDecl) and (not m.words or name in m.words) for m in members)
    )


def may_have_member(program: Program, nominal: NominalDecl, name: str) -> bool:
    """Its own, or one from a superclass, a protocol, or an extension of either."""
    adoptions = inheritance.adoptions(program, nominal)
    if adoptions.unknown or inheritance.superclass(program, nominal):
        return True
    owners = (nominal, *(each for each in adoptions.protocols if not each.module.is_library))
    return any(may_declare_member(program, each, name) for each in owners)


def may_declare_globally(program: Program, file: SourceFile, name: str) -> bool:
    """At the top level, where the file would see it."""
    program.queries.watch(name)
    imports = scopes.file_imports(program, file)
    return bool(
        (imports.unknown if name == DEFAULT_SYSTEM else imports.unread)
        or any(scopes.why_incomplete(program, module) for module in imports.read)
        or any(each.words and name in each.words for each in program.unread)
    )
