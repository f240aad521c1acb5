"""What a value of a nominal type holds: its stored fields, or its cases."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    attributes,
    extensions,
    generics,
    signatures,
    substitution,
    synthesis,
    unset,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
    UnreadDecl,
)
from actorlens_analysis.semantics.library import library_decl, optional_of
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import (
    Hole,
    NominalType,
    Substitution,
    Type,
    UnknownType,
    contains,
    walk,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_DECLARING_WORDS = frozenset(("var", "let", "case"))


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    type: Type
    decl: PropertyDecl
    ownership: str | None  # `weak` or `unowned`


def written_properties(program: Program, nominal: NominalDecl) -> list[PropertyDecl]:
    """The stored instance properties in the type's body."""
    return [
        member
        for member in extensions.own_members(program, nominal)
        if isinstance(member, PropertyDecl) and member.is_stored and not member.is_static
    ]


def stored_properties(program: Program, nominal: NominalDecl) -> list[PropertyDecl]:
    implicit = (
        member
        for name in (("id", "actorSystem") if nominal.is_distributed_actor else ())
        for member in synthesis.synthesized_members(program, nominal, name)
        if isinstance(member, PropertyDecl)
    )
    written = written_properties(program, nominal)
    return [*implicit, *(each for each in written if not unset.why_unset(program, each))]


def hidden_storage(program: Program, nominal: NominalDecl) -> str | None:
    """Why the type may have fields or cases other than the ones we see."""
    if macro := attributes.attached_macro(program, nominal):
        return f"the macro '@{macro}' on '{nominal.name}' is not expanded"
    for member in extensions.own_members(program, nominal):
        if isinstance(member, UnreadDecl) and (not member.words or member.words & _DECLARING_WORDS):
            return f"in '{nominal.name}', {member.reason}"
    return None


@query
def stored_fields(program: Program, subject: NominalType) -> tuple[Field, ...] | UnknownType:
    """Without those of a superclass."""
    if reason := hidden_storage(program, subject.decl):
        return UnknownType(subject.decl.name, reason)
    bindings = generics.bindings_of(program, subject)
    fields = []
    for decl in stored_properties(program, subject.decl):
        held = substitution.substitute(program, field_type(program, decl), bindings)
        fields.append(Field(decl.name, held, decl, ownership_of(decl.syntax)))
    return tuple(fields)


def ownership_of(node: tree.Declaration) -> str | None:
    return next((each.name for each in node.modifiers if each.name in ("weak", "unowned")), None)


def field_type(program: Program, decl: PropertyDecl) -> Type:
    value = signatures.property_type(program, decl)
    if macro := attributes.attached_macro(program, decl):
        return UnknownType(f"@{macro}", f"the source of '@{macro}' is not available")
    if wrapper := attributes.type_marked(program, decl, "propertyWrapper"):
        if len(attributes.custom_attributes(program, decl)) > 1:
            return UnknownType(wrapper.decl.name, "composed property wrappers are not modelled")
        return wrapper_around(program, wrapper, value)
    return optional_of(program, value) if "lazy" in decl.modifiers else value


def wrapper_around(program: Program, wrapper: NominalType, value: Type) -> Type:
    """The wrapper with the generic arguments that make its `wrappedValue` a `value`."""
    bindings: Substitution = generics.bindings_of(program, wrapper)
    for member in extensions.written_members(program, wrapper.decl, "wrappedValue"):
        match(signatures.written_type(program, member), value, bindings)
    bound = NominalType(wrapper.decl, tuple(bindings.values()))
    if contains(bound, Hole):
        return UnknownType(wrapper.decl.name, "the wrapper's generic arguments are not known")
    return bound


def is_wrapped(program: Program, decl: PropertyDecl) -> bool:
    """Whether a property wrapper, or a macro, takes over its storage."""
    if not decl.syntax.attributes:
        return False
    wrapper = attributes.type_marked(program, decl, "propertyWrapper")
    return bool(wrapper or attributes.attached_macro(program, decl))


def field_name(program: Program, decl: PropertyDecl) -> str:
    """As the type's own code names what is stored."""
    is_renamed = decl.syntax.attributes and attributes.type_marked(program, decl, "propertyWrapper")
    return f"_{decl.name}" if is_renamed else decl.name


def enum_cases(program: Program, nominal: NominalDecl) -> tuple[CaseDecl, ...]:
    return tuple(m for m in extensions.own_members(program, nominal) if isinstance(m, CaseDecl))


@query
def optional_case(program: Program, name: str) -> CaseDecl:
    cases = enum_cases(program, library_decl(program, "Optional"))
    return next(case for case in cases if case.name == name)


def case_payload(program: Program, subject: NominalType, case: CaseDecl) -> tuple[Type, ...]:
    bindings = generics.bindings_of(program, subject)
    parameters = signatures.signature(program, case).parameters
    return tuple(substitution.substitute(program, each.type, bindings) for each in parameters)


def held_types(program: Program, subject: Type) -> Iterator[Type]:
    """The type, its parts, and at any depth those that the user's types among them store."""
    pending, seen = [subject], set[NominalDecl]()
    while pending:
        for part in walk(pending.pop()):
            yield part
            if isinstance(part, NominalType) and not (
                part.decl in seen or part.decl.module.is_library
            ):
                seen.add(part.decl)
                fields = stored_fields(program, part)
                pending += (each.type for each in fields) if isinstance(fields, tuple) else [fields]
                for case in enum_cases(program, part.decl):
                    pending += case_payload(program, part, case)


def deinitializer(program: Program, nominal: NominalDecl) -> FunctionDecl | None:
    found = extensions.written_members(program, nominal, "deinit")
    return next((member for member in found if isinstance(member, FunctionDecl)), None)
