"""Class hierarchies: what can be overridden, by what, and which initializers pass down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    conformance,
    extensions,
    generics,
    inheritance,
    members,
    signatures,
)
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    MetatypeType,
    NominalType,
    Type,
    wrapped_type,
)
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def is_inheritable(decl: Decl | None) -> bool:
    is_class = isinstance(decl, NominalDecl) and decl.kind is NominalKind.CLASS
    return is_class and decl is not None and "final" not in decl.modifiers


def class_of(subject: Type) -> NominalType | None:
    """Of an object, or the one that a metatype stands for."""
    subject = subject.instance if isinstance(subject, MetatypeType) else subject
    is_class = isinstance(subject, NominalType) and subject.decl.kind is NominalKind.CLASS
    return subject if is_class and isinstance(subject, NominalType) else None


def may_be_subclass(subject: Type) -> bool:
    """Whether an object or a metatype of this type may be of a subclass."""
    found = class_of(subject)
    return found is not None and is_inheritable(found.decl)


def is_in_hierarchy(program: Program, member: Decl) -> bool:
    """Whether the member's class has a superclass, or may be one."""
    owner = extensions.owning_nominal(program, member)
    return owner is not None and (
        is_inheritable(owner) or inheritance.superclass(program, owner) is not None
    )


def is_initializer(decl: Decl) -> bool:
    return (
        isinstance(decl, FunctionDecl) and decl.kind is FunctionKind.INITIALIZER and decl.is_member
    )


def is_designated(program: Program, decl: Decl) -> bool:
    """Whether it fills in an object that its caller has made, which may be of a subclass."""
    return (
        is_initializer(decl)
        and "convenience" not in decl.modifiers
        and is_in_hierarchy(program, decl)
    )


def is_called_on_class(program: Program, member: Decl) -> bool:
    """Whether a use of it passes the class that it was named on, which `Self` then means."""
    if isinstance(member, PropertyDecl) and member.is_stored:
        return False
    is_static = member.is_static and not is_operator(member.name)
    return (is_static or is_initializer(member)) and is_in_hierarchy(program, member)


def is_overridable(member: Decl) -> bool:
    if not is_inheritable(member.parent) or member.modifiers & {"final", "static"}:
        return False
    if is_initializer(member):
        return "required" in member.modifiers or "convenience" not in member.modifiers
    return member.name != "deinit" and not (isinstance(member, PropertyDecl) and member.is_let)


def returns_self(member: Decl) -> bool:
    """Whether its result is of the class that it was called on, or an optional of that."""
    if is_initializer(member):
        return True
    node = (
        member.annotation
        if isinstance(member, PropertyDecl)
        else getattr(member.syntax, "result", None)
    )
    node = node.wrapped if isinstance(node, tree.OptionalType) else node
    return isinstance(node, tree.NamedType) and node.base is None and node.name.text == "Self"


@query
def overridden(program: Program, member: Decl) -> members.Member | None:
    """The nearest member of a superclass that this one replaces."""
    owner = member.parent
    if not isinstance(owner, NominalDecl) or not (
        is_initializer(member) or "override" in member.modifiers
    ):
        return None
    own = signatures.written_type(program, member)
    namesakes = [
        members.Member(each, ancestor)
        for ancestor in inheritance.class_chain(program, generics.declared_type(program, owner))[1:]
        for each in members.declared_values(program, ancestor.decl, member.name)
        if (each.full_name, each.is_static) == (member.full_name, member.is_static)
        and len(each.generic_parameters) == len(member.generic_parameters)
        and is_overridable(each)
    ]

    def type_here(other: members.Member) -> Type:
        bindings = other.bindings(program)
        bindings.update(zip(other.decl.generic_parameters, member.generic_parameters, strict=True))
        return substitute(program, signatures.written_type(program, other.decl), bindings)

    if isinstance(member, PropertyDecl):
        return next(iter(namesakes), None)
    assert isinstance(own, FunctionType)
    fitting = [
        (theirs.parameters != own.parameters, theirs.is_async != own.is_async, each)
        for each in namesakes
        if isinstance(theirs := type_here(each), FunctionType)
        and _can_stand_for(program, own, theirs)
    ]
    return min(fitting, key=lambda each: each[:2])[2] if fitting else None


def _can_stand_for(program: Program, own: FunctionType, theirs: FunctionType) -> bool:
    pairs = zip(theirs.parameters, own.parameters, strict=True)
    return _is_subtype(program, own.result, theirs.result) and all(
        _is_subtype(program, given.type, taken.type) for given, taken in pairs
    )


def _is_subtype(program: Program, narrow: Type, wide: Type) -> bool:
    if narrow == wide:
        return True
    if wrapped := wrapped_type(wide):
        return _is_subtype(program, wrapped_type(narrow) or narrow, wrapped)
    if (
        isinstance(narrow, NominalType)
        and isinstance(wide, NominalType)
        and narrow.decl is wide.decl
    ):
        pairs = zip(narrow.arguments, wide.arguments, strict=True)
        return narrow.decl.module.is_library and all(_is_subtype(program, *each) for each in pairs)
    if isinstance(narrow, MetatypeType) and isinstance(wide, MetatypeType):
        return _is_subtype(program, narrow.instance, wide.instance)
    if isinstance(narrow, ExistentialType) and isinstance(wide, ExistentialType):
        return set(wide.protocols) < set(narrow.protocols)
    return wide in conformance.superclasses(program, narrow, None)


def _replaces(program: Program, member: Decl, base: Decl) -> bool:
    while member is not base and (found := overridden(program, member)):
        member = found.decl
    return member is base


def implementation(program: Program, member: Decl, dynamic: NominalType) -> members.Member:
    """What runs for the member on an object of exactly this class."""
    return next(
        members.Member(each, owner)
        for owner in inheritance.class_chain(program, dynamic)
        for each in members.declared_values(program, owner.decl, member.name)
        if _replaces(program, each, member)
    )


@query
def is_overridden(program: Program, member: StorageDecl) -> bool:
    """By a class that is not declared inside a function."""
    program.queries.watch(member.name)
    declared = (
        each
        for module in program.modules.values()
        if not module.is_library
        for file in module.files.values()
        for each in _with_members(file.members)
    )
    return any(
        each.name == member.name and each is not member and _replaces(program, each, member)
        for each in declared
    )


def _with_members(decls: Iterable[Decl]) -> Iterator[Decl]:
    for decl in decls:
        yield decl
        yield from _with_members(decl.members)


def inherits(program: Program, heir: NominalType, initializer: Decl) -> bool:
    """Whether the class can be made with this initializer, its own or a superclass's."""
    owner = extensions.owning_nominal(program, initializer)
    chain = [each.decl for each in inheritance.class_chain(program, heir)]
    if owner not in chain:
        return True
    between = chain[: chain.index(owner)]
    if is_designated(program, initializer):
        return not any(_designated(program, each) for each in between)
    needed = next(filter(None, (_designated(program, each) for each in chain[len(between) :])), [])
    return all(inherits(program, heir, implementation(program, each, heir).decl) for each in needed)


def _designated(program: Program, nominal: NominalDecl) -> list[Decl]:
    return [
        m for m in members.declared_values(program, nominal, "init") if is_designated(program, m)
    ]
