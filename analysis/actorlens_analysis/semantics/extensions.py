"""Which type each extension extends, and the members that a type gets from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import resolution, scopes
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    NominalDecl,
    ancestors,
)
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import ExistentialType, NominalType

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@query_or(lambda *_: None)
def extended_nominal(program: Program, extension: ExtensionDecl) -> NominalDecl | None:
    match resolution.resolve_header(program, extension.syntax.extended, extension):
        case NominalType(decl) | ExistentialType(protocols=(decl,)):
            return decl
        case _:
            return None


def nominal_of(program: Program, decl: Decl | None) -> NominalDecl | None:
    """The type that a type declaration or an extension stands for."""
    if isinstance(decl, ExtensionDecl):
        return extended_nominal(program, decl)
    return decl if isinstance(decl, NominalDecl) else None


def owning_nominal(program: Program, decl: Decl) -> NominalDecl | None:
    return nominal_of(program, decl.parent)


def owning_protocol(program: Program, decl: Decl) -> NominalDecl | None:
    """Of a requirement, or of a member of a protocol's extension."""
    owner = owning_nominal(program, decl)
    return owner if owner is not None and owner.is_protocol else None


def enclosing_type(decl: Decl | None) -> NominalDecl | ExtensionDecl | None:
    return next((d for d in ancestors(decl) if isinstance(d, NominalDecl | ExtensionDecl)), None)


@query_or(lambda *_: ())
def _aliased_extensions(program: Program) -> tuple[tuple[ExtensionDecl, NominalDecl | None], ...]:
    """Extensions that may name their type by an alias, which the index by name cannot find."""
    program.queries.watch(("aliased extensions",))
    names = filter(program.alias_names.get, program.extended_names())
    found = (each for name in names for each in program.extensions_named(name))
    return tuple((each, extended_nominal(program, each)) for each in found)


@query
def extensions_of(program: Program, nominal: NominalDecl) -> tuple[ExtensionDecl, ...]:
    program.queries.watch(("extensions", nominal.name))
    named = program.extensions_named(nominal.name)
    found = {each for each in named if extended_nominal(program, each) is nominal}
    found.update(each for each, extended in _aliased_extensions(program) if extended is nominal)
    return tuple(scopes.in_source_order(list(found)))


def own_members(program: Program, decl: Decl) -> list[Decl]:
    """For answers that depend on the whole list, and its order."""
    if not decl.module.is_library:
        program.queries.watch(("members", decl))
    return decl.members


@query
def written_members(program: Program, nominal: NominalDecl, name: str) -> tuple[Decl, ...]:
    """Those of the type's body and all its extensions, whoever may see them."""
    found: list[Decl] = []
    for holder in (nominal, *extensions_of(program, nominal)):
        if not holder.file.module.is_library:
            program.queries.watch(("member", holder, name))
        found += holder.members_named(name)
    return tuple(found)
