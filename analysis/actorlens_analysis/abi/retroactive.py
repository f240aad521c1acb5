"""Conformances declared in neither the type's module nor the protocol's.

Two modules could each declare such a conformance, so the name of a generic type that relies on
one, such as `Set<Key>`, says whose it is.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.abi.generic_signature import (
    UnknownRequirements,
    added_requirements,
)
from actorlens_analysis.abi.protocols import has_witness_table, unread_reason
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, Module, NominalDecl
from actorlens_analysis.semantics.generics import (
    Requirement,
    RequirementKind,
    bindings_of,
    requirements_on_arguments,
)
from actorlens_analysis.semantics.inheritance import adoptions, class_chain
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.scopes import module_imports
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import NominalType, Type, walk


@dataclass(frozen=True, slots=True)
class Retroactive:
    subject: NominalType
    protocol: NominalDecl
    extension: ExtensionDecl
    index: int  # among the conformances that the generic type requires


def retroactive_conformances(
    program: Program, generic: NominalType, user: Module
) -> list[Retroactive] | UnknownRequirements:
    """Those that `generic` relies on where the module `user` writes it."""
    stated = list(requirements_on_arguments(program, generic))
    for requirement in stated:
        if reason := _unread_conformance(program, requirement, user):
            return UnknownRequirements(reason)
    subjects = (part for each in stated for part in walk(each.subject))
    if not any(_has_retroactive(program, subject) for subject in subjects):
        return []
    required = added_requirements(program, generic.decl, None)
    if isinstance(required, UnknownRequirements):
        return required
    found = []
    for index, (subject, protocol) in enumerate(_conformances(program, generic, required)):
        if isinstance(subject, NominalType) and _rests_on_retroactive(program, subject, protocol):
            holder = _holder(program, subject.decl, protocol)
            # The real library may have this conformance already, and its own would win.
            is_contested = subject.decl.module.is_library and protocol.module.is_library
            if not isinstance(holder, ExtensionDecl) or subject.arguments or is_contested:
                return UnknownRequirements(_depends_on(subject, protocol))
            found.append(Retroactive(subject, protocol, holder, index))
    return found


def _depends_on(subject: Type, protocol: NominalDecl) -> str:
    return f"the name depends on the module that makes '{spell(subject)}' a '{protocol.name}'"


def _unread_conformance(program: Program, requirement: Requirement, user: Module) -> str | None:
    """Nothing that a module imports can extend that module's own types."""
    subject, protocol = requirement.subject, requirement.protocol
    if not isinstance(subject, NominalType) or subject.decl.module is user:
        return None
    if requirement.kind is RequirementKind.UNKNOWN:
        return unread_reason(requirement.other)
    if protocol is None or not has_witness_table(protocol):
        return None
    if _conformer(program, subject, protocol) or not module_imports(program, user).unread:
        return None
    return _depends_on(subject, protocol)


def _has_retroactive(program: Program, subject: Type) -> bool:
    """A quick test that spares nearly every type the search."""
    return isinstance(subject, NominalType) and any(
        _is_retroactive(holder, each.decl, protocol)
        for each in class_chain(program, subject)
        for protocol, holders in adoptions(program, each.decl).protocols.items()
        for holder in holders
    )


def _is_retroactive(holder: Decl, nominal: NominalDecl, protocol: NominalDecl) -> bool:
    modules = (nominal.module, protocol.module)
    return not holder.module.is_library and holder.module not in modules


def _conformances(
    program: Program, generic: NominalType, requirements: tuple[Requirement, ...]
) -> Iterator[tuple[Type, NominalDecl]]:
    for each in requirements:
        if each.protocol is not None and has_witness_table(each.protocol):
            yield substitute(program, each.subject, bindings_of(program, generic)), each.protocol


def _conformer(program: Program, subject: NominalType, protocol: NominalDecl) -> NominalType | None:
    """The type itself, or the superclass from which it inherits the conformance."""
    chain = reversed(class_chain(program, subject))
    return next((t for t in chain if protocol in adoptions(program, t.decl).protocols), None)


def _holder(program: Program, nominal: NominalDecl, protocol: NominalDecl) -> Decl:
    holders = adoptions(program, nominal).protocols.get(protocol, [nominal])
    return min(holders, key=lambda holder: _is_retroactive(holder, nominal, protocol))


def _rests_on_retroactive(program: Program, subject: NominalType, protocol: NominalDecl) -> bool:
    conformer = _conformer(program, subject, protocol)
    if conformer is None:
        return False
    holder = _holder(program, conformer.decl, protocol)
    conditions = added_requirements(program, holder, conformer.decl)
    if _is_retroactive(holder, conformer.decl, protocol):
        return True
    return isinstance(conditions, UnknownRequirements) or any(
        _rests_on_retroactive(program, argument, needed)
        for argument, needed in _conformances(program, conformer, conditions)
        if isinstance(argument, NominalType) and argument in conformer.arguments
    )
