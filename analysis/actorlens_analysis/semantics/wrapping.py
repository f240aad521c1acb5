"""How a property's wrapper is made, and what that means for the initializers around it."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import attributes, extensions, members, signatures
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    PropertyDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.outline import implicit_function
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import FunctionType, NominalType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def wrapper_of(program: Program, decl: StorageDecl) -> NominalType | None:
    return (
        attributes.type_marked(program, decl, "propertyWrapper") if decl.syntax.attributes else None
    )


def attribute_of(program: Program, decl: PropertyDecl) -> tree.Attribute:
    named = attributes.custom_attributes(program, decl)
    return next(each for each, found in named if found == wrapper_of(program, decl))


def arguments_of(attribute: tree.Attribute) -> tuple[tree.Argument, ...]:
    text = attribute.argument_text or ""
    return _parsed(text, attribute.end - len(text) - 1) if text.strip() else ()


@lru_cache(maxsize=1024)
def _parsed(text: str, start: int) -> tuple[tree.Argument, ...]:
    """Padding gives each argument the span that it has in the attribute."""
    match parse_file("f(".ljust(start) + text + ")").members:
        case (tree.Placed(node=tree.CallExpr(arguments=arguments)),):
            return arguments
    unread = tree.UnreadExpr(start, start + len(text), "a wrapper's argument that does not parse")
    return (tree.Argument(unread.start, unread.end, None, unread),)


def can_make(program: Program, wrapper: NominalType, labels: list[str | None]) -> bool:
    """Whether one of its initializers takes arguments with these labels."""

    def takes(initializer: FunctionDecl) -> bool:
        rest = list(labels)
        for parameter in signatures.signature(program, initializer).parameters:
            if rest[:1] == [parameter.label]:
                del rest[0]
                while parameter.is_variadic and rest[:1] == [None]:
                    del rest[0]
            elif not (parameter.default or parameter.is_variadic):
                return False
        return not rest

    found = members.all_members(program, wrapper, "init", None)
    return any(isinstance(each.decl, FunctionDecl) and takes(each.decl) for each in found)


def needs_no_value(program: Program, attribute: tree.Attribute, wrapper: NominalType) -> bool:
    return can_make(
        program,
        wrapper,
        [each.label.text if each.label else None for each in arguments_of(attribute)],
    )


def starts_from_value(program: Program, decl: PropertyDecl) -> bool:
    """Whether the wrapper is given the property's initial value, written or an implied nil."""
    wrapper = wrapper_of(program, decl)
    assert wrapper is not None
    if any(binding.value for binding in decl.syntax.bindings):
        return True
    has_nil = decl.accessor(FunctionKind.INITIAL_VALUE) is not None
    return has_nil and not needs_no_value(program, attribute_of(program, decl), wrapper)


@query
def initial_storage(program: Program, decl: PropertyDecl) -> FunctionDecl | None:
    """The function that gives any stored property's field its first value, if it has one."""
    wrapper = wrapper_of(program, decl)
    if wrapper is None:
        return decl.accessor(FunctionKind.INITIAL_VALUE)
    if starts_from_value(program, decl) or needs_no_value(
        program, attribute_of(program, decl), wrapper
    ):
        return implicit_function(decl, FunctionKind.INITIAL_WRAPPER)
    return None


@query
def wrapping_function(program: Program, decl: PropertyDecl) -> FunctionDecl:
    return implicit_function(decl, FunctionKind.WRAPPING)


def is_passed_as_wrapper(program: Program, decl: PropertyDecl) -> bool:
    """Whether the memberwise initializer takes the wrapper, rather than the value."""
    wrapper = wrapper_of(program, decl)
    if wrapper is None or starts_from_value(program, decl):
        return False
    if initial_storage(program, decl):
        return True
    written = arguments_of(attribute_of(program, decl))
    return not can_make(
        program,
        wrapper,
        ["wrappedValue", *(each.label.text if each.label else None for each in written)],
    )


def mutates_wrapper(program: Program, wrapper: NominalType, kind: FunctionKind) -> bool:
    """Whether reading, or else writing, its `wrappedValue` changes the wrapper itself."""
    if wrapper.decl.is_reference:
        return False
    for member in extensions.written_members(program, wrapper.decl, "wrappedValue"):
        if isinstance(member, PropertyDecl) and (accessor := member.accessor(kind)):
            return signatures.signature(program, accessor).mutates_self
    return kind is FunctionKind.SETTER


def is_deferred(program: Program, decl: PropertyDecl) -> bool:
    """Whether its wrapper takes the first value as an autoclosure."""
    wrapper = wrapper_of(program, decl)
    initializers = members.all_members(program, wrapper, "init", None) if wrapper else []
    return any(
        parameter.label == "wrappedValue" and parameter.is_autoclosure
        for each in initializers
        if isinstance(each.decl, FunctionDecl)
        for parameter in signatures.signature(program, each.decl).parameters[:1]
    )


def value_parameter(program: Program, decl: PropertyDecl, name: str) -> signatures.Parameter:
    """What takes the property's first value."""
    held, is_closure = signatures.property_type(program, decl), is_deferred(program, decl)
    taken = FunctionType((), held) if is_closure else held
    return signatures.Parameter(
        decl.name,
        name,
        taken,
        is_autoclosure=is_closure,
        default=decl.accessor(FunctionKind.INITIAL_VALUE),
    )
