"""A struct or enum that travels in a remote call cannot contain itself."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.layout import layout_of
from actorlens_analysis.abi.model import UnknownLayout
from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.derivation import is_payload
from actorlens_analysis.semantics import generics, inheritance, storage
from actorlens_analysis.semantics.declarations import Decl, NominalDecl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import NominalType, Type, walk

RULE = Rule("recursive-payload")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if not isinstance(decl, NominalDecl) or decl.kind not in (NominalKind.STRUCT, NominalKind.ENUM):
        return
    if not inheritance.adopts(program, decl, "Decodable"):
        return
    if not _is_endless(program, generics.declared_type(program, decl), decl):
        return
    if not is_payload(program, decl):
        return
    message = f"'{decl.name}' contains itself, so it has no finite size"
    fields = (field for field, held in _stored(program, decl) if _leads_to(program, held, decl))
    if (field := next(fields, None)) is None:
        message = f"'{decl.name}' has no finite size: a type inside it contains itself"
        yield Finding(message, decl.location)
    elif decl.kind is NominalKind.ENUM:
        edit = edits.insert_before(decl.locate_node(decl.syntax.keyword), "indirect ")
        yield Finding(message, decl.location, fixes=(Fix("Add 'indirect'", (edit,)),))
    else:
        yield Finding(message, field.location, "hold it in an array, a class or an 'indirect' enum")


def _is_endless(program: Program, subject: Type, context: Decl) -> bool:
    layout = layout_of(program, subject, context)
    return isinstance(layout, UnknownLayout) and layout.is_recursive


def _stored(program: Program, decl: NominalDecl) -> Iterator[tuple[Decl, Type]]:
    """The fields and case values that have no finite size."""
    declared = generics.declared_type(program, decl)
    cases = (each for each in storage.enum_cases(program, decl) if not each.is_indirect)
    found: list[tuple[Decl, Type]] = [
        (each, held) for each in cases for held in storage.case_payload(program, declared, each)
    ]
    found += (
        (p, storage.field_type(program, p)) for p in storage.written_properties(program, decl)
    )
    return (each for each in found if _is_endless(program, each[1], decl))


def _leads_to(program: Program, start: Type, goal: NominalDecl) -> bool:
    types, seen = [start], set[NominalDecl]()
    for each in types:
        for part in walk(each):
            if isinstance(part, NominalType) and part.decl not in seen:
                seen.add(part.decl)
                types += (held for _, held in _stored(program, part.decl))
    return goal in seen
