"""Finds the values that are members of a type: its own, inherited, and from its protocols."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from actorlens_analysis.semantics import (
    environment,
    extensions,
    generics,
    inheritance,
    scopes,
    synthesis,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    NominalDecl,
    SourceFile,
    StorageDecl,
)
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import (
    ExistentialType,
    NominalType,
    OpenedType,
    Substitution,
    Type,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


class Member(NamedTuple):
    decl: Decl
    owner: Type  # the class in the chain that declares it, or a protocol's `Self`

    def bindings(self, program: Program) -> Substitution:
        nominal = extensions.owning_nominal(program, self.decl)
        if nominal is not None and nominal.is_protocol:
            return {nominal.generic_parameters[0]: self.owner}
        assert isinstance(self.owner, NominalType)
        return generics.bindings_of(program, self.owner)


@query
def declared_values(program: Program, nominal: NominalDecl, name: str) -> tuple[Decl, ...]:
    members = extensions.written_members(program, nominal, name)
    if not nominal.is_protocol:
        members += synthesis.synthesized_members(program, nominal, name)
    return tuple(m for m in members if isinstance(m, FunctionDecl | StorageDecl | CaseDecl))


@query
def _protocol_values(program: Program, nominal: NominalDecl, name: str) -> tuple[Decl, ...]:
    protocols = inheritance.adoptions(program, nominal).protocols
    return tuple(m for protocol in protocols for m in declared_values(program, protocol, name))


def all_members(program: Program, base: Type, name: str, scope: Decl | None) -> list[Member]:
    """Whoever may see them, and with the requirements that concrete members fulfil."""
    if isinstance(base, ExistentialType):
        base = OpenedType(base)
    chain: list[NominalType] = []
    from_protocols: list[Decl] = []
    if isinstance(base, NominalType):
        chain = inheritance.class_chain(program, base, scope)
    elif isinstance(base, environment.ABSTRACT_TYPES):
        bounds = environment.bounds(program, base, scope)
        chain = inheritance.class_chain(program, bounds.superclass) if bounds.superclass else []
        from_protocols += (m for p in bounds.protocols for m in declared_values(program, p, name))
    found = [Member(m, each) for each in chain for m in declared_values(program, each.decl, name)]
    from_protocols += (m for each in chain for m in _protocol_values(program, each.decl, name))
    return found + [Member(decl, base) for decl in dict.fromkeys(from_protocols)]


def lookup_members(program: Program, base: Type, name: str, context: Decl) -> Sequence[Member]:
    """The members that code in `context` can name."""
    if isinstance(base, NominalType) and base.is_concrete:
        return _of_concrete_type(program, base, name, context.file)
    return _visible(program, base, name, context.file, generics.generic_scope(context))


@query
def _of_concrete_type(
    program: Program, base: NominalType, name: str, file: SourceFile
) -> Sequence[Member]:
    program.queries.watch(file)
    return _visible(program, base, name, file, None)


def _visible(
    program: Program, base: Type, name: str, file: SourceFile, scope: Decl | None
) -> list[Member]:
    found = all_members(program, base, name, scope)
    found = [each for each in found if _is_visible(program, each.decl, file)]
    if isinstance(base, NominalType) and len(found) > 1:
        # A concrete type's own member or default stands for the requirement that it fulfils.
        fulfilled = {each.decl.full_name for each in found if not each.decl.is_requirement}
        return [m for m in found if not m.decl.is_requirement or m.decl.full_name not in fulfilled]
    return found


def _is_visible(program: Program, decl: Decl, file: SourceFile) -> bool:
    module = decl.file.module
    is_loaded = (
        module is file.module
        or module.name == "Distributed"
        or module in scopes.module_imports(program, file.module).read
    )
    return is_loaded and scopes.is_accessible(decl, file)
