"""Swift types as values: aliases and sugar are gone, so equal types compare equal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import TYPE_CHECKING, TypeAlias, cast

from actorlens_analysis.failures import TooComplexError

if TYPE_CHECKING:
    from actorlens_analysis.semantics.declarations import Decl, NominalDecl

# Types that double at each level share their parts, so only walking them would take for ever.
MOST_PARTS = 1000


def _count_parts(inner: Iterable[Type]) -> int:
    count = 1
    for each in inner:
        count += each.part_count
    if count > MOST_PARTS:
        raise TooComplexError(f"a type has more than {MOST_PARTS:,} parts")
    return count


class _Simple:
    __slots__ = ()
    part_count = 1


@dataclass(frozen=True, slots=True)
class _Compound:
    part_count: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "part_count", _count_parts(parts(cast(Type, self))))


@dataclass(slots=True, init=False, eq=False)
class NominalType:
    """Never changed. It is made, compared and hashed too often to be a frozen dataclass."""

    decl: NominalDecl
    arguments: tuple[Type, ...]  # those of the enclosing types come first
    part_count: int = field(init=False, repr=False)
    is_concrete: bool = field(init=False, repr=False)  # nominal at every level
    _hash: int = field(init=False, repr=False)

    def __init__(self, decl: NominalDecl, arguments: tuple[Type, ...] = ()) -> None:
        self.decl, self.arguments = decl, arguments
        self.part_count = _count_parts(arguments) if arguments else 1
        self.is_concrete = True
        for each in arguments:
            self.is_concrete &= isinstance(each, NominalType) and each.is_concrete
        self._hash = hash((decl, arguments))

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is NominalType
            and self.decl is other.decl
            and self.arguments == other.arguments
        )

    def __hash__(self) -> int:
        return self._hash

    def is_library(self, name: str) -> bool:
        return self.decl.is_library(name)


@dataclass(frozen=True, slots=True)
class TupleType(_Compound):
    elements: tuple[Type, ...]
    labels: tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class FunctionParameter:
    type: Type
    is_inout: bool = False
    is_isolated: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class FunctionType(_Compound):
    parameters: tuple[FunctionParameter, ...]
    result: Type
    is_async: bool = False
    throws: bool = False
    # These do not change how a function is called, so they do not tell types apart.
    attributes: frozenset[str] = field(default=frozenset(), compare=False)
    thrown: Type | None = field(default=None, compare=False)  # the `E` of a written `throws(E)`


@dataclass(frozen=True, slots=True)
class ExistentialType(_Compound):
    """`any P & Q`. With no constraint at all it is `Any`."""

    protocols: tuple[NominalDecl, ...] = ()  # sorted by name
    superclass: NominalType | None = None
    is_class_bound: bool = False  # `AnyObject` is written; a protocol may also imply it
    bindings: tuple[tuple[str, Type], ...] = ()  # the `Element == Int` of `any Sequence<Int>`


@dataclass(frozen=True, slots=True)
class MetatypeType(_Compound):
    instance: Type
    is_existential: bool = False  # `any P.Type`, as opposed to `(any P).Type`


@dataclass(frozen=True, slots=True, eq=False)
class GenericParameter(_Simple):
    """Identified by its declaration. Extensions share the parameters of the type they extend."""

    name: str
    owner: Decl = field(repr=False)
    index: int  # among its owner's


@dataclass(frozen=True, slots=True)
class MemberType(_Compound):
    """An associated type of something not yet concrete: `S.Element`."""

    base: Type
    name: str


@dataclass(frozen=True, slots=True)
class OpaqueType(_Compound):
    """The `some P` that `owner` returns."""

    owner: Decl
    bounds: ExistentialType
    arguments: tuple[Type, ...]  # for the generic parameters in `owner`'s scope


@dataclass(frozen=True, slots=True)
class OpenedType(_Simple):
    """The dynamic type inside one existential value. It never outlives the call that opens it."""

    existential: ExistentialType


@dataclass(frozen=True, slots=True)
class UnknownType(_Simple):
    """What the sources at hand do not tell. Never evidence of an error."""

    name: str  # as the user spelled it, or `_`
    reason: str  # part of its identity, since memoized answers repeat it


@dataclass(frozen=True, slots=True, eq=False)
class Hole(_Simple):
    """The part of an expected type that inference has yet to find. No checked body holds one.

    `HOLE` is the only instance, so it is compared by identity, which is quicker.
    """


Type: TypeAlias = (
    NominalType
    | TupleType
    | FunctionType
    | ExistentialType
    | MetatypeType
    | GenericParameter
    | MemberType
    | OpaqueType
    | OpenedType
    | UnknownType
    | Hole
)
Substitution: TypeAlias = dict[GenericParameter, Type]


def tuple_of(*elements: Type) -> TupleType:
    return TupleType(elements, (None,) * len(elements))


def is_library_type(subject: Type, name: str) -> bool:
    return isinstance(subject, NominalType) and subject.is_library(name)


def wrapped_type(subject: Type) -> Type | None:
    """The `T` of `T?`."""
    if isinstance(subject, NominalType) and subject.is_library("Optional"):
        return subject.arguments[0]
    return None


def optional_depth(subject: Type) -> int:
    wrapped = wrapped_type(subject)
    return 0 if wrapped is None else 1 + optional_depth(wrapped)


def without_optionals(subject: Type) -> Type:
    while (wrapped := wrapped_type(subject)) is not None:
        subject = wrapped
    return subject


def member_path(subject: Type) -> tuple[Type, tuple[str, ...]]:
    """`T.A.B` is `T` and the names `A` and `B`."""
    if isinstance(subject, MemberType):
        root, names = member_path(subject.base)
        return root, (*names, subject.name)
    return subject, ()


def parts(subject: Type) -> tuple[Type, ...]:
    """The types directly inside `subject`."""
    match subject:
        case NominalType() | OpaqueType():
            return subject.arguments
        case TupleType():
            return subject.elements
        case FunctionType():
            return (*(parameter.type for parameter in subject.parameters), subject.result)
        case MetatypeType():
            return (subject.instance,)
        case MemberType():
            return (subject.base,)
        case ExistentialType():
            return tuple(bound for _, bound in subject.bindings)
        case _:
            return ()


def map_parts(subject: Type, change: Callable[[Type], Type]) -> Type:
    """`subject` with each of its `parts` changed."""
    match subject:
        case NominalType() if subject.arguments:
            return NominalType(subject.decl, tuple(map(change, subject.arguments)))
        case TupleType() if subject.elements:
            return TupleType(tuple(map(change, subject.elements)), subject.labels)
        case FunctionType():
            parameters = tuple(
                FunctionParameter(change(p.type), p.is_inout, p.is_isolated)
                for p in subject.parameters
            )
            return replace(subject, parameters=parameters, result=change(subject.result))
        case MetatypeType():
            return MetatypeType(change(subject.instance), subject.is_existential)
        case MemberType():
            return MemberType(change(subject.base), subject.name)
        case OpaqueType():
            bounds = map_parts(subject.bounds, change)
            assert isinstance(bounds, ExistentialType)
            return OpaqueType(subject.owner, bounds, tuple(map(change, subject.arguments)))
        case ExistentialType() if subject.bindings:
            return replace(subject, bindings=tuple((n, change(t)) for n, t in subject.bindings))
        case _:
            return subject


def walk(subject: Type) -> Iterator[Type]:
    yield subject
    for part in parts(subject):
        yield from walk(part)


def contains(subject: Type, kinds: type | tuple[type, ...]) -> bool:
    if isinstance(subject, kinds):
        return True
    return subject.part_count > 1 and any(map(contains, parts(subject), repeat(kinds)))


def first_unknown(subject: Type) -> UnknownType | None:
    if subject.part_count == 1:
        return subject if isinstance(subject, UnknownType) else None
    return next(filter(None, map(first_unknown, parts(subject))), None)


def is_generic(subject: Type) -> bool:
    """Whether the type mentions a generic parameter."""
    return contains(subject, GenericParameter)


VOID = TupleType((), ())
ANY = ExistentialType()
HOLE = Hole()
