"""The target, parameter, actor or payload type that a position names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.cursor.calls import Called, called_at
from actorlens_analysis.cursor.enclosing import decls_around, holds
from actorlens_analysis.semantics import extensions, generics, inheritance, storage
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    Location,
    NominalDecl,
    PropertyDecl,
    SourceFile,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import resolve_type
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target, target_of, targets_in
from actorlens_analysis.semantics.types import NominalType, Type, walk
from actorlens_analysis.syntax import tree


@dataclass(frozen=True, slots=True)
class Declared:
    target: Target
    location: Location | None  # of its name, if that is where the position is


@dataclass(frozen=True, slots=True)
class Slot:
    target: Target
    index: int
    location: Location


@dataclass(frozen=True, slots=True)
class Payload:
    type: Type
    context: Decl
    location: Location


@dataclass(frozen=True, slots=True)
class Actor:
    decl: NominalDecl  # a distributed actor, or a protocol of them
    location: Location


Subject: TypeAlias = Declared | Called | Slot | Payload | Actor


def subject_at(program: Program, file: SourceFile, offset: int) -> Subject | None:
    for decl in reversed(list(decls_around(program, file.members, offset))):
        match decl:
            case FunctionDecl() if called := called_at(program, decl, offset):
                return called
            case NominalDecl() | ExtensionDecl() if holds(decl.location, offset):
                return _named_type(program, decl)
            case FunctionDecl() | PropertyDecl() if decl.is_distributed:
                target = target_of(program, decl)
                if target and is_in_header(target, offset):
                    return _in_header(program, target, offset)
            case PropertyDecl() | CaseDecl():
                if found := _in_field(program, decl, offset):
                    return found
    return None


def is_in_header(target: Target, offset: int) -> bool:
    body = target.function.body
    is_before_body = body is None or offset < target.function.locate_node(body).start
    return is_before_body and holds(target.decl.locate_node(target.decl.syntax), offset)


def targets_of_actor(program: Program, actor: NominalDecl) -> list[Target]:
    holders = (actor, *extensions.extensions_of(program, actor))
    marked = (each for holder in holders for each in holder.members if each.is_distributed)
    members = (each for each in marked if isinstance(each, FunctionDecl | PropertyDecl))
    found = (target_of(program, each) for each in members)
    return [each for each in found if each is not None and each.actor is actor]


def _named_type(program: Program, decl: NominalDecl | ExtensionDecl) -> Actor | Payload | None:
    nominal = extensions.nominal_of(program, decl)
    if nominal is None or not nominal.file.is_users:
        return None
    if inheritance.adopts(program, nominal, "DistributedActor"):
        return Actor(nominal, decl.location)
    if nominal.is_protocol:
        return Actor(nominal, decl.location) if targets_of_actor(program, nominal) else None
    if _is_payload(program, nominal):
        return Payload(generics.declared_type(program, nominal), nominal, decl.location)
    return None


def _in_header(program: Program, target: Target, offset: int) -> Subject:
    decl = target.decl
    for index, each in enumerate(target.function.parameters):
        if holds(names := decl.locate(each.start, each.name.end), offset):
            return Slot(target, index, names)
    if isinstance(decl, PropertyDecl):
        written = [decl.annotation]
    else:
        assert isinstance(decl.syntax, tree.FunctionDecl)
        written = [*(each.type for each in decl.parameters), decl.syntax.result]
    if payload := _type_among(program, decl, written, offset):
        return payload
    return Declared(target, decl.location if holds(decl.location, offset) else None)


def _in_field(program: Program, decl: PropertyDecl | CaseDecl, offset: int) -> Payload | None:
    owner = decl.parent
    if isinstance(decl, CaseDecl):
        written: list[tree.TypeNode | None] = [each.type for each in decl.element.payload or ()]
    else:
        written = [decl.annotation] if decl.is_stored and not decl.is_static else []
    found = _type_among(program, decl, written, offset)
    is_sent = found and isinstance(owner, NominalDecl) and _is_payload(program, owner)
    return found if is_sent else None


def _type_among(
    program: Program, context: Decl, nodes: Iterable[tree.TypeNode | None], offset: int
) -> Payload | None:
    """The innermost of these types and their parts that holds the position."""
    for node in nodes:
        if node is not None and holds(location := context.locate_node(node), offset):
            inner = _type_among(program, context, _parts(node), offset)
            return inner or Payload(resolve_type(program, node, context), context, location)
    return None


def _parts(node: tree.TypeNode) -> Iterable[tree.TypeNode]:
    """Those that are the types of values, unlike the `P` of `some P` or the `M` of `M.Order`."""
    match node:
        case tree.NamedType():
            return node.arguments
        case tree.OptionalType():
            return (node.wrapped,)
        case tree.ArrayType():
            return (node.element,)
        case tree.DictionaryType():
            return (node.key, node.value)
        case tree.TupleType():
            return (each.type for each in node.elements)
    return ()


def _is_payload(program: Program, nominal: NominalDecl) -> bool:
    """Whether it is coded, or else some distributed method sends it all the same."""
    if nominal.is_protocol or nominal.is_distributed_actor:
        return False
    if any(inheritance.adopts(program, nominal, each) for each in ("Encodable", "Decodable")):
        return True
    pending: list[Type] = []
    for file in program.files.values():
        for target in targets_in(program, file):
            shape = signature(program, target.function)
            pending += (shape.result, *(each.type for each in shape.parameters))
    seen: set[NominalDecl] = set()
    while pending and nominal not in seen:
        for part in walk(pending.pop()):
            if isinstance(part, NominalType) and part.decl.file.is_users and part.decl not in seen:
                seen.add(part.decl)
                pending += _held_types(program, part)
    return nominal in seen


def _held_types(program: Program, subject: NominalType) -> Iterator[Type]:
    if subject.decl.is_reference:
        return  # an object's fields can lead to the whole program
    for each in storage.written_properties(program, subject.decl):
        yield storage.field_type(program, each)
    for case in storage.enum_cases(program, subject.decl):
        yield from storage.case_payload(program, subject, case)
