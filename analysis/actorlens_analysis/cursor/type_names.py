"""The declaration that a type's name stands for. Unlike a resolved type, it keeps aliases.

More than one answer means that the name is declared twice.
"""

from __future__ import annotations

from collections.abc import Iterable

from actorlens_analysis.cursor.symbols import Symbol, declared, generic
from actorlens_analysis.semantics import (
    associated_types,
    environment,
    extensions,
    generics,
    inheritance,
    scopes,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    LocalBlock,
    NominalDecl,
    ancestors,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import ExistentialType, NominalType, OpenedType, Type


def unqualified(program: Program, context: Decl, name: str, in_header: bool) -> list[Symbol]:
    for scope in ancestors(context):
        found = [generic(each) for each in scope.generic_parameters if each.name == name]
        if not found and not (in_header and scope is context):
            found = _inside(program, scope, name, context)
        if found:
            return found
    return innermost(scopes.top_level(program, context.file, name), context)


def _inside(program: Program, scope: Decl, name: str, context: Decl) -> list[Symbol]:
    nominal = extensions.nominal_of(program, scope)
    if nominal is None:
        holds_types = isinstance(scope, LocalBlock | ExtensionDecl)
        return innermost((m for m in scope.members if holds_types and m.name == name), context)
    for parameter in reversed(generics.parameters_in_scope(program, nominal)):
        if parameter.name == name:
            return [generic(parameter)]
    if nominal.is_protocol:
        return _of_protocols(program, [nominal], name)
    found = member(program, generics.declared_type(program, nominal), name, context)
    return found or [declared(nominal)] * (name == nominal.name and nominal.parent is not None)


def innermost(decls: Iterable[Decl], context: Decl) -> list[Symbol]:
    """The types among these that no other one hides."""
    named = [each for each in decls if isinstance(each, NominalDecl | AliasDecl)]
    ranks = [scopes.shadowing_rank(each, context.file) for each in named]
    return [declared(each) for each, rank in zip(named, ranks, strict=True) if rank == min(ranks)]


def member(program: Program, base: Type, name: str, context: Decl) -> list[Symbol]:
    base = OpenedType(base) if isinstance(base, ExistentialType) else base
    if isinstance(base, environment.ABSTRACT_TYPES):
        reduced = substitute(program, base, {}, context)
        if isinstance(reduced, NominalType):
            return member(program, reduced, name, context)
        bounds = environment.bounds(program, reduced, generics.generic_scope(context))
        found = _of_protocols(program, bounds.protocols, name)
        if not found and bounds.superclass:
            return member(program, bounds.superclass, name, context)
        return found
    if not isinstance(base, NominalType):
        return []
    _, nested = associated_types.nested_types(program, base, name)
    loaded = scopes.module_imports(program, context.module).read
    visible = (d for d in nested if d.module in loaded and scopes.is_accessible(d, context.file))
    if found := innermost(visible, context):
        return found
    for owner in inheritance.class_chain(program, base):
        found = [generic(each) for each in owner.decl.generic_parameters if each.name == name]
        protocols = inheritance.adoptions(program, owner.decl).protocols
        if found := found or _of_protocols(program, protocols, name):
            return found
    return []


def _of_protocols(program: Program, protocols: Iterable[NominalDecl], name: str) -> list[Symbol]:
    """Swift takes associated types of one name for one and the same."""
    aliases = (
        a for each in protocols for a in associated_types.protocol_aliases(program, each, name)
    )
    return [declared(each) for each in aliases][:1]
