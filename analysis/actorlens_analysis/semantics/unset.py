"""The stored properties that a run leaves unset, so that an object can exist without them.

Invariant: such a property has no storage, and code that touches it stops the run.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics import signatures, storage
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, PropertyDecl
from actorlens_analysis.semantics.queries import query_or
from actorlens_analysis.semantics.types import NominalType, Type, UnknownType, walk

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def is_lenient(program: Program, owner: Decl | None) -> bool:
    """Whether a run builds objects of this type from as much of it as can be read."""
    is_object = isinstance(owner, NominalDecl) and owner.is_reference and owner.file.is_users
    return program.is_for_running and is_object


def why_unset(program: Program, decl: Decl) -> str | None:
    if not isinstance(decl, PropertyDecl) or not is_lenient(program, decl.parent):
        return None
    if not (decl.is_stored and decl.file.is_users) or decl.is_static:
        return None
    return why_unreadable(program, storage.field_type(program, decl))


@query_or(lambda *_: None)
def why_unreadable(program: Program, subject: Type) -> str | None:
    """Why no value of this type can exist in a run. A reference needs nothing of its object."""
    for part in walk(subject):
        if isinstance(part, UnknownType):
            return part.reason
        if isinstance(part, NominalType) and (reason := _why_opaque(program, part.decl)):
            return reason
    return None


@query_or(lambda *_: None)
def _why_opaque(program: Program, decl: NominalDecl) -> str | None:
    if decl.is_reference or decl.is_protocol or decl.module.is_library:
        return None
    held = [storage.field_type(program, each) for each in storage.written_properties(program, decl)]
    for case in storage.enum_cases(program, decl):
        held += (each.type for each in signatures.signature(program, case).parameters)
    reasons = (why_unreadable(program, each) for each in held)
    return storage.hidden_storage(program, decl) or next(filter(None, reasons), None)
