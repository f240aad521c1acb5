"""Tells the language's own attributes from macros, whose effects cannot be seen."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import resolution, unset
from actorlens_analysis.semantics.builds import PLATFORMS
from actorlens_analysis.semantics.declarations import Decl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.types import NominalType, Type, UnknownType
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_BUILT_IN = frozenset(
    [
        "available",
        "backDeployed",
        "discardableResult",
        "dynamicCallable",
        "dynamicMemberLookup",
        "frozen",
        "globalActor",
        "inlinable",
        "inline",
        "main",
        "nonobjc",
        "objc",
        "objcMembers",
        "preconcurrency",
        "propertyWrapper",
        "resultBuilder",
        "testable",
        "usableFromInline",
        "warn_unqualified_access",
        "unchecked",
        "retroactive",
        "Sendable",
        "MainActor",
        "concurrent",
        "nonexhaustive",
        "safe",
        "unsafe",
        "specialize",
        "storageRestrictions",
        "autoclosure",
        "escaping",
        "export",
        "NSCopying",
        "NSManaged",
        "IBAction",
        "IBOutlet",
        "IBDesignable",
        "IBInspectable",
        "GKInspectable",
    ]
)


def is_custom(attribute: tree.Attribute) -> bool:
    return attribute.name not in _BUILT_IN and not attribute.name.startswith("_")


def is_unavailable(decl: Decl) -> bool:
    """On every platform, or on the one that its module is built for."""
    texts = (
        each.argument_text or "" for each in decl.syntax.attributes if each.name == "available"
    )
    platform = PLATFORMS[decl.module.build.platform].os
    return any(re.match(rf"\s*(\*|{platform})\s*,\s*unavailable\b", text) for text in texts)


def custom_attributes(program: Program, decl: Decl) -> list[tuple[tree.Attribute, Type]]:
    """Each attribute that is not the language's own, with the type it names, if any."""
    if not decl.syntax.attributes:
        return []
    written = filter(is_custom, decl.syntax.attributes)
    return [(each, resolution.resolve_header(program, _type_node(each), decl)) for each in written]


def _type_node(attribute: tree.Attribute) -> tree.NamedType:
    node: tree.NamedType | None = None
    for part in attribute.name.split("."):
        word = tree.Word(attribute.start, attribute.end, part)
        node = tree.NamedType(attribute.start, attribute.end, node, word, ())
    assert node is not None
    node.arguments = attribute.generic_arguments
    return node


def marked_among(
    program: Program, written: Iterable[tree.Attribute], mark: str, context: Decl
) -> tuple[tree.Attribute, NominalType] | None:
    """The attribute of a parameter or a local that names a type declared with `@mark`."""
    for attribute in filter(is_custom, written):
        found = resolution.resolve_type(program, _type_node(attribute), context)
        if isinstance(found, NominalType) and found.decl.attribute(mark):
            return attribute, found
    return None


def attached_macro(program: Program, decl: Decl) -> str | None:
    """The name of an attribute that is no type we know, and so may be a macro."""
    return None if ignored_macro(program, decl) else _unknown_attribute(program, decl)


def _unknown_attribute(program: Program, decl: Decl) -> str | None:
    for attribute, named in custom_attributes(program, decl):
        if isinstance(named, UnknownType) and attribute.name != "Resolvable":
            return attribute.name
    return None


def ignored_macro(program: Program, decl: Decl) -> str | None:
    """One that a run does without, and lists: on a class or an actor, or on a variable of one.

    On a variable, it must be declared as a macro. An absent property wrapper looks the same, and
    what one stores is seldom what was assigned.
    """
    if not program.is_for_running or not (name := _unknown_attribute(program, decl)):
        return None
    if unset.is_lenient(program, decl):
        return name
    has_value = isinstance(decl, PropertyDecl) and decl.accessor(FunctionKind.INITIAL_VALUE)
    is_plain = has_value and unset.is_lenient(program, decl.parent) and not decl.is_static
    return name if is_plain and _is_declared_macro(program, name) else None


@query
def _is_declared_macro(program: Program, name: str) -> bool:
    declaration = re.compile(rf"^[^/\n]*\bmacro +{re.escape(name)}\b", re.MULTILINE)
    for file in program.files.values():
        program.queries.watch(("text", file))
        if declaration.search(file.text):
            return True
    program.queries.watch(("imports",))
    return False


def global_actor(program: Program, decl: Decl) -> tree.Attribute | None:
    named = custom_attributes(program, decl)
    custom = (a for a, t in named if isinstance(t, NominalType) and t.decl.attribute("globalActor"))
    return decl.attribute("MainActor") or next(custom, None)


def type_marked(program: Program, decl: Decl, mark: str) -> NominalType | None:
    """The attribute of `decl` that names a type declared with `@mark`."""
    named = (found for _, found in custom_attributes(program, decl))
    return next((t for t in named if isinstance(t, NominalType) and t.decl.attribute(mark)), None)
