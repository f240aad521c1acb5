"""Conformances declared in neither the type's module nor the protocol's.

Two modules could each declare such a conformance, so the name of a generic type that relies on
one, such as `Set<Key>`, says whose it is.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.abi.generic_signature import UnknownRequirements, added_requirements
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.generics import bindings_of, requirements_in_scope
from actorlens_analysis.semantics.inheritance import adoptions, class_chain
from actorlens_analysis.semantics.program import Program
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
    program: Program, generic: NominalType
) -> list[Retroactive] | UnknownRequirements:
    if not requirements_in_scope(program, generic.decl) or not any(
        _foreign_extensions(program, part) for each in generic.arguments for part in walk(each)
    ):
        return []
    required = added_requirements(program, generic.decl, None)
    if isinstance(required, UnknownRequirements):
        return required
    found = []
    for index, (subject, protocol) in enumerate(_required(program, generic, generic.decl)):
        if not _rests_on_retroactive(program, subject, protocol):
            continue
        assert isinstance(subject, NominalType)
        holder = _holder(program, subject, protocol)
        if (
            not isinstance(holder, ExtensionDecl)
            or subject.arguments
            or holder not in adoptions(program, subject.decl).protocols.get(protocol, ())
            # The real library may have this conformance already, and its own would win.
            or (subject.decl.module.is_library and protocol.module.is_library)
        ):
            return UnknownRequirements(
                f"the name of '{spell(generic)}' depends on which module makes "
                f"'{spell(subject)}' conform to '{protocol.name}'"
            )
        found.append(Retroactive(subject, protocol, holder, index))
    return found


def _foreign_extensions(program: Program, subject: Type) -> bool:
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


def _required(
    program: Program, generic: NominalType, decl: Decl, context: Decl | None = None
) -> Iterator[tuple[Type, NominalDecl]]:
    requirements = added_requirements(program, decl, context)
    for each in () if isinstance(requirements, UnknownRequirements) else requirements:
        if each.protocol is not None and has_witness_table(each.protocol):
            yield substitute(program, each.subject, bindings_of(program, generic)), each.protocol


def _conformer(program: Program, subject: NominalType, protocol: NominalDecl) -> NominalType | None:
    chain = reversed(class_chain(program, subject))
    return next((t for t in chain if protocol in adoptions(program, t.decl).protocols), None)


def _holder(program: Program, subject: NominalType, protocol: NominalDecl) -> Decl:
    holders = adoptions(program, subject.decl).protocols.get(protocol, [subject.decl])
    return min(holders, key=lambda holder: _is_retroactive(holder, subject.decl, protocol))


def _rests_on_retroactive(program: Program, subject: Type, protocol: NominalDecl) -> bool:
    conformer = _conformer(program, subject, protocol) if isinstance(subject, NominalType) else None
    if conformer is None:
        return False
    holder = _holder(program, conformer, protocol)
    conditions = _required(program, conformer, holder, conformer.decl)
    return _is_retroactive(holder, conformer.decl, protocol) or any(
        _rests_on_retroactive(program, *condition)
        for condition in conditions
        if condition[0] != subject and condition[0] in walk(conformer)
    )
