"""Why a type in a distributed signature cannot travel, for the two rules that ask."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.registry import Finding
from actorlens_analysis.rules.signatures import derivation
from actorlens_analysis.semantics.conformance import Lacks, conforms
from actorlens_analysis.semantics.declarations import Location, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.targets import Target, serialization_requirement
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    GenericParameter,
    MemberType,
    NominalType,
    TupleType,
    Type,
)


def unserializable(
    program: Program, target: Target, subject: Type, written: Location, role: str
) -> Finding | None:
    """The finding stands at the method's name, as the compiler's does, and points at the type."""
    requirement = serialization_requirement(program, target)
    if not isinstance(requirement, ExistentialType):
        return None
    verdicts = (conforms(program, subject, each, target.decl) for each in requirement.protocols)
    lacks = [verdict for verdict in verdicts if isinstance(verdict, Lacks)]
    if not lacks:
        return None
    cause, required = lacks[0].subject, spell_constraint(requirement)
    protocols = tuple(dict.fromkeys(e.protocol for e in lacks if e.protocol and e.subject == cause))
    missing = spell_constraint(ExistentialType(protocols)) if protocols else required
    owner = "it" if cause == subject else f"'{spell(cause)}'"
    notes = [Note(f"the actor system of '{target.actor.name}' requires '{required}'", written)]
    if isinstance(cause, NominalType) and cause.decl.file.is_users:
        notes.append(Note(f"'{cause.decl.name}' is declared here", cause.decl.location))
        if derivation.are_coding(protocols) and derivation.is_derivable_kind(program, cause):
            found = derivation.obstacles(program, cause.decl, protocols, cause.decl)
            notes += (each.note for each in found if each.cause != cause)
    return Finding(
        f"{role} has the type '{spell(subject)}', which cannot be sent to or from a remote "
        f"'{target.actor.name}': {owner} does not conform to '{missing}'",
        at=target.decl.location,
        help=_way_out(cause, missing),
        notes=tuple(notes),
        fixes=(*derivation.adoption_fixes(program, cause, protocols), *_constrain(cause, missing)),
    )


def _constrain(cause: Type, missing: str) -> Iterator[Fix]:
    if not isinstance(cause, GenericParameter) or not cause.owner.file.is_users:
        return
    written = getattr(cause.owner.syntax, "generic_parameters", ())
    for node in (each for each in written if each.name.text == cause.name):
        text = f" & {missing}" if node.constraint else f": {missing}"
        edit = edits.insert_after(cause.owner.locate_node(node), text)
        yield Fix(f"Require '{cause.name}: {missing}'", (edit,))


def _way_out(cause: Type, missing: str) -> str:
    match cause:
        case NominalType(decl) if decl.file.is_users and decl.kind is not NominalKind.ACTOR:
            return f"add '{missing}' to the declaration of '{decl.name}'"
        case GenericParameter() | MemberType():
            return f"require it: '{spell(cause)}: {missing}'"
        case TupleType() if cause.elements:
            return "a tuple cannot conform to a protocol; use a struct"
        case FunctionType():
            return "a closure cannot leave its process; pass a distributed actor to call back"
        case ExistentialType():
            return "an existential does not conform to its protocols; use a generic parameter"
        case _:
            return f"pass a type that conforms to '{missing}'"
