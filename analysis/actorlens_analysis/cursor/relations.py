"""Which declarations stand in for others: witnesses, defaults and overrides."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from actorlens_analysis.cursor import type_names
from actorlens_analysis.cursor.symbols import Role, Symbol, declared, label_symbols
from actorlens_analysis.inference.witnesses import as_witness
from actorlens_analysis.semantics import classes, extensions, generics, inheritance, members, scopes
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    NominalDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import ExistentialType, NominalType

Holder = NominalDecl | ExtensionDecl


@dataclass(frozen=True, slots=True)
class Link:
    base: Symbol
    derived: Symbol
    is_certain: bool = True  # otherwise the names agree, and the types cannot be compared


def holders(program: Program) -> Iterator[Holder]:
    """The types and extensions of the user's modules, but not those inside a body."""
    pending = [each for file in program.files.values() if file.is_users for each in file.members]
    for decl in pending:
        if isinstance(decl, Holder):
            yield decl
            pending += decl.members


def heirs(program: Program, base: NominalDecl, among: Iterable[Holder]) -> Iterator[Holder]:
    """The declarations that adopt or refine a protocol, or inherit from a class, at any remove."""
    for holder in among:
        for entry in inheritance.inherited_types(program, holder):
            if isinstance(entry, ExistentialType):
                bases = [
                    b for p in entry.protocols for b in inheritance.refinement_order(program, p)
                ]
            elif isinstance(entry, NominalType) and entry.decl.is_reference:
                bases = [each.decl for each in inheritance.class_chain(program, entry)]
            else:
                continue
            if declared(base).key in (declared(each).key for each in bases):
                yield holder
                break


def links(
    program: Program, name: str, local: Iterable[Decl], label: str | None = None
) -> Iterator[Link]:
    """Among the members of this name. With `label`, it links those labels of theirs instead.

    `local` has the types to consider besides those of `holders`.
    """
    found = (extensions.nominal_of(program, each) for each in (*holders(program), *local))
    for nominal in dict.fromkeys(filter(None, found)):
        for link in (
            *_overrides(program, nominal, name),
            *_witnesses(program, nominal, name, label),
        ):
            yield from _labels(program, link, label) if label else (link,)


def _labels(program: Program, link: Link, label: str) -> Iterator[Link]:
    ends = (label_symbols(program, each.decl) for each in (link.base, link.derived))
    for base, derived in zip(*ends, strict=False):
        if base.name == derived.name == label:
            yield Link(base, derived, link.is_certain)


def _overrides(program: Program, nominal: NominalDecl, name: str) -> Iterator[Link]:
    if not isinstance(inheritance.superclass(program, nominal), NominalType):
        return
    chain = inheritance.class_chain(program, generics.declared_type(program, nominal))
    for member in extensions.written_members(program, nominal, name):
        if isinstance(member, Holder | AliasDecl):
            continue
        if base := classes.overridden(program, member):
            yield Link(declared(base.decl), declared(member))
        elif "override" in member.modifiers:
            inherited = (
                m for c in chain[1:] for m in members.declared_values(program, c.decl, name)
            )
            for each in inherited:
                if each.full_name == member.full_name:
                    yield Link(declared(each), declared(member), is_certain=False)


def _witnesses(
    program: Program, nominal: NominalDecl, name: str, label: str | None
) -> Iterator[Link]:
    for protocol, adopters in inheritance.adoptions(program, nominal).protocols.items():
        for requirement in extensions.written_members(program, protocol, name):
            if not requirement.is_requirement:
                continue
            if not isinstance(requirement, AliasDecl):
                if label is None or label in getattr(requirement, "labels", ()):
                    yield from _values(program, nominal, requirement, adopters[0])
            elif requirement.is_associated_type:
                yield from _types(program, nominal, requirement, adopters[0])


def _types(
    program: Program, nominal: NominalDecl, requirement: Decl, scope: Decl
) -> Iterator[Link]:
    name = requirement.name
    found = list(map(declared, extensions.written_members(program, nominal, name)))
    if not found and not nominal.is_protocol:
        found = type_names.member(program, generics.declared_type(program, nominal), name, scope)
    for each in found:
        is_type = each.role is Role.GENERIC_PARAMETER or isinstance(each.decl, Holder | AliasDecl)
        if is_type and each.decl is not requirement:
            yield Link(declared(requirement), each)


def _values(
    program: Program, nominal: NominalDecl, requirement: Decl, scope: Decl
) -> Iterator[Link]:
    conformer = substitute(program, generics.self_type(program, nominal), {}, scope)
    loaded = scopes.module_imports(program, scope.module).read
    namesakes = [
        each
        for each in members.all_members(program, conformer, requirement.name, scope)
        if each.decl.module in loaded
        and _is_named_like(each.decl, requirement)
        # Only a refinement can restate a requirement.
        and (not each.decl.is_requirement or each.decl.parent is nominal is not requirement.parent)
    ]
    fitting = [m.decl for m in namesakes if as_witness(program, conformer, requirement, m, scope)]
    settled = {extensions.owning_nominal(program, each) for each in fitting}
    for decl in (each.decl for each in namesakes):
        if decl in fitting or extensions.owning_nominal(program, decl) not in settled:
            is_only = len(namesakes) == 1 and not nominal.is_protocol
            yield Link(declared(requirement), declared(decl), decl in fitting or is_only)


def _is_named_like(decl: Decl, requirement: Decl) -> bool:
    if isinstance(decl, CaseDecl):
        return requirement.is_static and bool(decl.element.payload) != isinstance(
            requirement, StorageDecl
        )
    return (decl.full_name, decl.is_static) == (requirement.full_name, requirement.is_static)
