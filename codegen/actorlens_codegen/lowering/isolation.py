"""On which actor a declaration, a closure or a local function runs, by Swift's rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.inference.checked import CheckedBody, Closure, Form, Variable
from actorlens_analysis.inference.forwarding import member_of
from actorlens_analysis.inference.isolation import is_distributed_type, isolated_parameter
from actorlens_analysis.semantics import attributes, classes, inheritance
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.resolution import resolve_type
from actorlens_analysis.semantics.types import NominalType
from actorlens_analysis.syntax.parser import parse_type
from actorlens_codegen.lowering.captures import Captures, Nested

_AROUND_A_TARGET = (
    FunctionKind.DISTRIBUTED_THUNK,
    FunctionKind.DECODER_ACCESSOR,
    FunctionKind.WATCHED_CALL,
)


class Place(Enum):
    NO_ACTOR = auto()
    RECEIVER = auto()
    CALLERS = auto()  # the library, and code that only forwards, stay where they are called


@dataclass(frozen=True, slots=True)
class Argument:
    """An `isolated` parameter."""

    position: int


# A `NominalType` is a global actor, and a `Variable` holds an actor.
Declared: TypeAlias = Place | Argument | NominalType
Isolation: TypeAlias = Place | Variable | NominalType


@query
def declared_isolation(program: Program, decl: Decl) -> Declared:
    """Of a function, a property or a subscript."""
    if (position := isolated_parameter(decl)) is not None:
        return Argument(position)
    if _is_nonisolated(decl) or (isinstance(decl, PropertyDecl) and decl.is_let):
        return Place.NO_ACTOR
    if actor := _marked_actor(program, decl):
        return actor
    owner = owning_nominal(program, decl) if decl.is_member else None
    if owner is None or decl.name == "deinit":
        return Place.NO_ACTOR
    if isinstance(decl.parent, ExtensionDecl) and (actor := _marked_actor(program, decl.parent)):
        return actor
    if inheritance.adopts(program, owner, "Actor") or is_distributed_type(program, owner):
        return Place.NO_ACTOR if decl.is_static or decl.name == "init" else Place.RECEIVER
    if "override" in decl.modifiers and (base := classes.overridden(program, decl)):
        return declared_isolation(program, base.decl)
    return _actor_of_type(program, owner) or Place.NO_ACTOR


def _is_nonisolated(decl: Decl) -> bool:
    return any(modifier.startswith("nonisolated") for modifier in decl.modifiers)


def _marked_actor(program: Program, decl: Decl) -> NominalType | None:
    if decl.attribute("MainActor"):
        return library_type(program, "MainActor")
    return attributes.type_marked(program, decl, "globalActor")


def _actor_of_type(program: Program, nominal: NominalDecl) -> NominalType | None:
    """A type takes the global actor of its superclass, or of a protocol in its own header."""
    chain = [each.decl for each in inheritance.class_chain(program, NominalType(nominal))]
    adopted = (
        protocol
        for each in chain
        for protocol, holders in inheritance.adoptions(program, each).protocols.items()
        if each in holders
    )
    return next(filter(None, (_marked_actor(program, each) for each in (*chain, *adopted))), None)


def named_actor(program: Program, marks: Iterable[str], context: Decl) -> NominalType | None:
    """The global actor among the attributes of a closure or a function type."""
    for mark in sorted(marks):
        if mark[:1].isupper() and mark != "Sendable" and (written := parse_type(mark)):
            found = resolve_type(program, written, context)
            if isinstance(found, NominalType) and found.decl.attribute("globalActor"):
                return found
    return None


def only_forwards(decl: Decl) -> bool:
    return decl.is_requirement or (isinstance(decl, FunctionDecl) and decl.kind in _AROUND_A_TARGET)


def of_body(program: Program, body: CheckedBody) -> Isolation:
    function = body.decl
    assert isinstance(function, FunctionDecl)
    if not function.file.is_users or only_forwards(function):
        return Place.CALLERS
    member = member_of(function)
    match declared_isolation(program, member):
        case Argument():
            return _isolated_among(body.parameters) or Place.CALLERS
        case Place.RECEIVER:
            return body.self_variable or Place.NO_ACTOR
        case NominalType() as actor:
            return actor
    if _is_entry_point(program, member):
        return library_type(program, "MainActor")
    owner = owning_nominal(program, member) if body.makes_self and body.is_async else None
    if owner is not None and owner.kind is NominalKind.ACTOR and not _is_nonisolated(member):
        return Place.CALLERS if body.delegates else body.self_variable or Place.CALLERS
    return Place.NO_ACTOR


def _is_entry_point(program: Program, member: Decl) -> bool:
    owner = owning_nominal(program, member) if member.is_static else None
    return member.name == "main" and owner is not None and bool(owner.attribute("main"))


def _isolated_among(parameters: tuple[Variable, ...]) -> Variable | None:
    return next((each for each in parameters if each.is_isolated), None)


def of_nested(program: Program, body: CheckedBody, captures: Captures) -> dict[Nested, Isolation]:
    """For each closure and local function in the body."""
    found: dict[Nested, Isolation] = {}

    def visit(node: object, outer: Isolation) -> None:
        match node:
            case checked.Unresolved():
                return
            case Closure():
                for entry in node.captures:
                    visit(entry, outer)
                inherited = _inherited(outer, captures.of(node), node.captures)
                found[node] = _of_closure(program, node, body.decl, inherited)
                is_written = node.form in (Form.WRITTEN, Form.UNPLACED, Form.AUTOCLOSURE)
                visit(node.body, found[node] if is_written else outer)
            case checked.LocalFunction(local):
                inherited = _inherited(outer, captures.of(local.decl), ())
                found[local.decl] = _of_local_function(program, local, inherited)
                visit(local.block, found[local.decl])
            case _:
                for child in traversal.children(node):
                    visit(child, outer)

    visit(body.block, of_body(program, body))
    return found


def _inherited(
    outer: Isolation, captured: list[Variable], entries: tuple[checked.Declare, ...]
) -> Isolation:
    """Code stays on an actor instance only if it captures that, and not weakly."""
    if not isinstance(outer, Variable) or outer in captured:
        return outer
    for entry in entries:
        match entry:
            case checked.Declare(checked.Bind(copy), checked.Local(variable=original)):
                is_kept = copy.name == "self" and copy.ownership != "weak" and copy in captured
                if original is outer and is_kept:
                    return copy
    return Place.NO_ACTOR


def _of_closure(
    program: Program, closure: Closure, context: Decl, inherited: Isolation
) -> Isolation:
    marks = closure.attributes
    if closure.form not in (Form.WRITTEN, Form.UNPLACED, Form.AUTOCLOSURE):
        return Place.CALLERS
    if not context.file.is_users:
        return Place.CALLERS
    if own := _isolated_among(closure.parameters) or named_actor(program, marks, context):
        return own
    is_apart = marks & {"Sendable", "sending"} and "_inheritActorContext" not in marks
    return Place.NO_ACTOR if is_apart else inherited


def _of_local_function(program: Program, local: CheckedBody, inherited: Isolation) -> Isolation:
    decl = local.decl
    if not decl.file.is_users:
        return Place.CALLERS
    if own := _isolated_among(local.parameters) or _marked_actor(program, decl):
        return own
    return Place.NO_ACTOR if decl.attribute("Sendable") or _is_nonisolated(decl) else inherited
