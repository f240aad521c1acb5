"""What keeps the compiler from deriving `Codable` for a type, and the edits that would let it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.diagnostics import Edit, Fix, Note
from actorlens_analysis.rules import edits
from actorlens_analysis.semantics import derived_coding, inheritance, signatures, storage
from actorlens_analysis.semantics.conformance import Lacks, conforms
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import ANY_EDIT
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.targets import targets_in
from actorlens_analysis.semantics.types import ExistentialType, NominalType, Type, walk

CODING = ("Decodable", "Encodable")


@dataclass(frozen=True, slots=True)
class Obstacle:
    field: Decl  # a stored property, or a case
    held: Type
    cause: Type  # the part of `held` that lacks the protocols
    protocols: tuple[NominalDecl, ...]

    @property
    def missing(self) -> str:
        return spell_constraint(ExistentialType(self.protocols))

    @property
    def note(self) -> Note:
        held, cause = spell(self.held), spell(self.cause)
        subject = "which" if held == cause else f"and '{cause}'"
        message = f"'{self.field.name}' holds '{held}', {subject} is not '{self.missing}'"
        return Note(message, self.field.location)


def coded_fields(program: Program, nominal: NominalDecl) -> Iterator[tuple[Decl, Type]]:
    """Without those that a wrapper codes, or that the coding keys leave out."""
    keys = derived_coding.coding_keys(program, nominal)
    for each in storage.written_properties(program, nominal):
        if each.name in keys and not storage.is_wrapped(program, each):
            yield each, signatures.property_type(program, each)
    for case in storage.enum_cases(program, nominal):
        own = derived_coding.coding_keys(program, nominal, derived_coding.payload_keys_name(case))
        for parameter in signatures.signature(program, case).parameters:
            if case.name in keys and parameter.name in own:
                yield case, parameter.type


def obstacles(
    program: Program, nominal: NominalDecl, protocols: tuple[NominalDecl, ...], context: Decl
) -> Iterator[Obstacle]:
    for field, held in coded_fields(program, nominal):
        verdicts = (conforms(program, held, each, context) for each in protocols)
        if lacks := [each for each in verdicts if isinstance(each, Lacks)]:
            cause = lacks[0].subject
            missing = (each.protocol for each in lacks if each.protocol and each.subject == cause)
            yield Obstacle(field, held, cause, tuple(dict.fromkeys(missing)) or protocols)


def adoption_fixes(
    program: Program, subject: Type, protocols: tuple[NominalDecl, ...]
) -> tuple[Fix, ...]:
    found = _adoption_edits(program, subject, protocols) if are_coding(protocols) else None
    if not found:
        return ()
    names = ", ".join(f"'{decl.name}'" for decl in found)
    title = f"Add '{spell_constraint(ExistentialType(protocols))}' to {names}"
    return (Fix(title, tuple(found.values())),)


def are_coding(protocols: tuple[NominalDecl, ...]) -> bool:
    return bool(protocols) and all(any(map(each.is_library, CODING)) for each in protocols)


def is_derivable_kind(program: Program, subject: Type) -> bool:
    """A subclass would have to code its superclass by hand."""
    if not isinstance(subject, NominalType) or not subject.decl.file.is_users:
        return False
    decl = subject.decl
    return decl.kind is not NominalKind.ACTOR and not inheritance.superclass(program, decl)


def _adoption_edits(
    program: Program, subject: Type, protocols: tuple[NominalDecl, ...]
) -> dict[NominalDecl, Edit] | None:
    """For the type and each type inside it that lacks them. None where that is not enough."""
    found: dict[NominalDecl, Edit] = {}
    pending = [(subject, protocols)]
    for each, missing in pending:
        if not isinstance(each, NominalType) or not is_derivable_kind(program, each):
            return None
        if each.decl not in found:
            found[each.decl] = edits.add_inherited(
                each.decl, spell_constraint(ExistentialType(missing))
            )
            pending += (
                (o.cause, o.protocols) for o in obstacles(program, each.decl, missing, each.decl)
            )
    return found


def is_payload(program: Program, nominal: NominalDecl) -> bool:
    """Asked only of a type that is at fault, since it reads every signature."""
    program.queries.watch(ANY_EDIT)
    types: list[Type] = [
        signatures.signature(program, target.function).function_type
        for file in program.files.values()
        for target in targets_in(program, file)
    ]
    seen: set[NominalDecl] = set()
    for each in types:
        for part in walk(each):
            if isinstance(part, NominalType) and part.decl.file.is_users and part.decl not in seen:
                seen.add(part.decl)
                types += (held for _, held in coded_fields(program, part.decl))
    return nominal in seen
