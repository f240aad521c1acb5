"""Types with nothing left to substitute.

Invariant: equal types are one `Concrete`, so instances, metadata and witness tables are all keyed
by identity. A type that is not resolved, or has no known layout, is refused here and nowhere else.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.abi.layout import instance_layout, layout_of
from actorlens_analysis.abi.model import WORD, Layout, LayoutKind, UnknownLayout
from actorlens_analysis.inference.witnesses import underlying_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.storage import deinitializer
from actorlens_analysis.semantics.substitution import project, substitute
from actorlens_analysis.semantics.types import (
    ANY,
    ExistentialType,
    GenericParameter,
    Hole,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    OpenedType,
    Substitution,
    TupleType,
    Type,
    UnknownType,
    map_parts,
    walk,
    wrapped_type,
)

_POINTER_KINDS = (
    LayoutKind.REFERENCE,
    LayoutKind.CLASS_EXISTENTIAL,
    LayoutKind.ERROR_EXISTENTIAL,
    LayoutKind.METATYPE,
)


class UnsupportedError(Exception):
    """The operation at hand becomes a stop that gives this reason, if it is ever reached."""


@dataclass(slots=True, eq=False, repr=False)
class Concrete:
    type: Type
    layout: Layout
    scalar: str | None  # the primitive that holds all of it, if one does; else it stays in memory
    weight: int  # how many types its spelling holds

    def __str__(self) -> str:
        return spell(self.type)

    @property
    def is_existential(self) -> bool:
        return is_existential(self.type)


def is_existential(subject: Type) -> bool:
    if isinstance(subject, MetatypeType):
        return subject.is_existential
    return isinstance(subject, ExistentialType)


def why_not_runnable(subject: Type, layout: UnknownLayout) -> str:
    is_library = isinstance(subject, NominalType) and subject.decl.module.is_library
    if is_library and not layout.is_recursive and wrapped_type(subject) is None:
        return f"'{spell(subject)}' cannot be run yet"
    return f"'{spell(subject)}' cannot be run, since its layout is not known: {layout.reason}"


def object_layout(program: Program, reference: Concrete) -> Layout:
    assert isinstance(reference.type, NominalType)
    layout = instance_layout(program, reference.type)
    if isinstance(layout, UnknownLayout):
        raise UnsupportedError(why_not_runnable(reference.type, layout))
    return layout


def scalar_of(layout: Layout) -> str | None:
    if layout.kind is LayoutKind.PRIMITIVE:
        return layout.primitive
    if layout.kind in _POINTER_KINDS:
        return "ptr" if layout.size == WORD else None
    if layout.kind in (LayoutKind.STRUCT, LayoutKind.TUPLE) and len(layout.fields) == 1:
        only = layout.fields[0].layout
        return scalar_of(only) if only.size == layout.size else None
    return None


class Types:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._known: dict[Type, Concrete] = {}

    def concrete(self, subject: Type, substitution: Substitution | None = None) -> Concrete:
        """An opened type is stored as its existential, so that is what it becomes."""
        if found := self._known.get(subject):
            return found
        if substitution:
            return self.concrete(self.substituted(subject, substitution))
        resolved = self._resolved(subject)
        if (found := self._known.get(resolved)) is None:
            self._refuse_noncopyable(resolved)
            layout = layout_of(self.program, resolved)
            if isinstance(layout, UnknownLayout):
                raise UnsupportedError(why_not_runnable(resolved, layout))
            found = Concrete(resolved, layout, scalar_of(layout), sum(1 for _ in walk(resolved)))
        self._known[subject] = self._known[resolved] = found
        return found

    def _refuse_noncopyable(self, subject: Type) -> None:
        """Values are copied freely here, so no moment would be the right one for its `deinit`."""
        decl = subject.decl if isinstance(subject, NominalType) else None
        if decl and not decl.is_reference and deinitializer(self.program, decl):
            raise UnsupportedError(
                f"'{decl.name}' is a value with a 'deinit', which cannot be run yet"
            )

    def substituted(self, subject: Type, substitution: Substitution) -> Type:
        """It looks inside opened types too, and leaves them opened."""
        match subject:
            case GenericParameter():
                return substitution.get(subject, subject)
            case OpenedType():
                existential = self.substituted(subject.existential, substitution)
                assert isinstance(existential, ExistentialType)
                return OpenedType(existential)
            case MemberType() if not any(isinstance(part, OpenedType) for part in walk(subject)):
                return substitute(self.program, subject, substitution)
            case _:
                return map_parts(subject, lambda part: self.substituted(part, substitution))

    def _resolved(self, subject: Type) -> Type:
        match subject:
            case NominalType() | TupleType():
                return map_parts(subject, self._resolved)
            case OpaqueType():
                return self._resolved(underlying_type(self.program, subject))
            case OpenedType():
                return self._resolved(subject.existential)
            case MetatypeType(instance=OpenedType() as opened):
                return MetatypeType(self._resolved(opened), is_existential=True)
            case MemberType():
                return self._member(subject)
            case UnknownType():
                raise UnsupportedError(f"the type '{subject.name}' is not known: {subject.reason}")
            case GenericParameter() | Hole():
                raise UnsupportedError(f"the type '{spell(subject)}' was never resolved")
            case _:
                return map_parts(subject, self._resolved)

    def _member(self, member: MemberType) -> Type:
        base = self._resolved(member.base)
        if isinstance(base, ExistentialType):
            return self._resolved(dict(base.bindings).get(member.name, ANY))
        found = project(self.program, base, member.name, None)
        if isinstance(found, MemberType):
            raise UnsupportedError(f"the type '{spell(found)}' was never resolved")
        return self._resolved(found)
