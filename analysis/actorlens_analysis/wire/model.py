"""The JSON that a type is coded as, by a default `JSONEncoder` or `JSONDecoder`.

Invariant: a shape holds only plain values and no declaration, so the shapes of two programs can be
compared. Each of the user's types is defined once and referred to by name, which keeps a recursive
type finite.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, TypeAlias


class Direction(Enum):
    """Named by the protocol that does it."""

    WRITTEN = "Encodable"
    READ = "Decodable"


@dataclass(frozen=True, slots=True)
class Scalar:
    kind: Literal["boolean", "integer", "number", "string"]
    type: str  # the library type, which decides the range or the format: `Int8`, `Date`


@dataclass(frozen=True, slots=True)
class Constants:
    """An enum that is coded as its raw value."""

    raw: Scalar
    values: tuple[tuple[str, str | int | float], ...]  # each after the name of its case


@dataclass(frozen=True, slots=True)
class Nullable:
    value: Shape


@dataclass(frozen=True, slots=True)
class Repeated:
    """An array in which `items` repeat: an element, or a dictionary's key and then its value."""

    items: tuple[Shape, ...]


@dataclass(frozen=True, slots=True)
class Row:
    """An array of exactly these items."""

    items: tuple[Shape, ...]
    type: str  # the library type, which may ask more of them, as a range does of their order


@dataclass(frozen=True, slots=True)
class Keyed:
    """An object with any keys."""

    key_type: str
    value: Shape
    key: Shape  # of the value that each key is the text of


@dataclass(frozen=True, slots=True)
class Member:
    key: str
    name: str  # of the property, the case or the associated value
    value: Shape
    is_optional: bool = False  # nil is written by leaving the key out, and is read from null too


@dataclass(frozen=True, slots=True)
class Record:
    members: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """An object with exactly one of these members."""

    cases: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class ActorReference:
    actor: str
    identity: Shape  # of its ID, which is all that is coded


@dataclass(frozen=True, slots=True)
class Named:
    name: str  # a key of `Schema.definitions`


@dataclass(frozen=True, slots=True)
class Variable:
    """Whatever a generic argument is coded as."""

    type: str
    parts: tuple[Shape, ...] = ()  # of a dictionary, whose key's type decides on object or array


@dataclass(frozen=True, slots=True)
class UnknownShape:
    type: str
    reason: str
    may_be_absent: bool = False  # it may be read even where its key is missing
    fingerprint: str | None = None  # of the source that decides it, where that is at hand


Shape: TypeAlias = (
    Scalar
    | Constants
    | Nullable
    | Repeated
    | Row
    | Keyed
    | Record
    | Choice
    | ActorReference
    | Named
    | Variable
    | UnknownShape
)


@dataclass(frozen=True, slots=True)
class Schema:
    root: Shape
    definitions: Mapping[str, Shape]

    @property
    def top(self) -> Shape:
        return self.resolved(self.root)

    def resolved(self, shape: Shape) -> Shape:
        return self.definitions[shape.name] if isinstance(shape, Named) else shape


def map_inner(shape: Shape, change: Callable[[Shape], Shape]) -> Shape:
    """`shape` with each shape that it directly holds changed."""

    def changed(members: tuple[Member, ...]) -> tuple[Member, ...]:
        return tuple(replace(each, value=change(each.value)) for each in members)

    match shape:
        case Nullable():
            return Nullable(change(shape.value))
        case Repeated() | Row():
            return replace(shape, items=tuple(map(change, shape.items)))
        case Keyed():
            return Keyed(shape.key_type, change(shape.value), change(shape.key))
        case Record():
            return Record(changed(shape.members))
        case Choice():
            return Choice(changed(shape.cases))
        case ActorReference():
            return ActorReference(shape.actor, change(shape.identity))
        case Variable():
            return Variable(shape.type, tuple(map(change, shape.parts)))
    return shape
