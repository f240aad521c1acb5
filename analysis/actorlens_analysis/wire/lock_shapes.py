"""A shape as a lock file's JSON, and back. Whatever does not fit the format is damage."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import Any, TypeVar, assert_never

from actorlens_analysis.wire.library_shapes import SCALARS
from actorlens_analysis.wire.model import (
    ActorReference,
    Choice,
    Constants,
    Keyed,
    Member,
    Named,
    Nullable,
    Record,
    Repeated,
    Row,
    Scalar,
    Shape,
    UnknownShape,
    Variable,
)

T = TypeVar("T")
_EXCERPT = 60


class DamageError(Exception):
    """Says what is wrong."""


def without_blanks(**entries: object) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value}


def shape_json(shape: Shape) -> object:
    match shape:
        case Scalar():
            return shape.type
        case Named(name):
            return name
        case Constants(raw, values):
            return {"raw": raw.type, "values": dict(values)}
        case Nullable(value):
            return {"nullable": shape_json(value)}
        case Repeated(items):
            return {"array": list(map(shape_json, items))}
        case Row(items, name):
            return {"row": list(map(shape_json, items)), "type": name}
        case Keyed(name, value, key):
            return {"dictionary": [shape_json(key), shape_json(value)], "key_type": name}
        case Record(members):
            return {"keys": {each.key: _member_json(each) for each in members}}
        case Choice(cases):
            return {"cases": {each.key: _member_json(each) for each in cases}}
        case ActorReference(actor, identity):
            return {"actor": actor, "id": shape_json(identity)}
        case Variable(name, parts):
            return without_blanks(generic=name, parts=list(map(shape_json, parts)))
        case UnknownShape(name, reason, may_be_absent, fingerprint):
            extras = without_blanks(may_be_absent=may_be_absent, fingerprint=fingerprint)
            return {"unknown": name, "reason": reason, **extras}
        case _:
            assert_never(shape)


def _member_json(member: Member) -> object:
    value = shape_json(member.value)
    if member.name == member.key and not member.is_optional:
        return value
    name = without_blanks(name=member.name != member.key and member.name)
    return {"optional" if member.is_optional else "required": value, **name}


class ShapeReader:
    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    def definition(self, name: str, content: object) -> Shape:
        shape = self.shape(content)
        if isinstance(shape, Named | Nullable):
            raise DamageError(f"{name!r} is not defined")
        return shape

    def shape(self, content: object) -> Shape:
        def listed(items: list[object]) -> tuple[Shape, ...]:
            return tuple(map(self.shape, items))

        match content:
            case str() if content in self._names:
                return Named(content)
            case str() if content in SCALARS:
                return SCALARS[content]
            case str():
                raise DamageError(f"the type {content!r} is used but not listed")
            case {"raw": str(raw), "values": dict(values)} if raw in SCALARS:
                wanted = str if SCALARS[raw].kind == "string" else (int, float)
                if all(isinstance(each, wanted) for each in values.values()):
                    return Constants(SCALARS[raw], tuple(values.items()))
            case {"nullable": value}:
                return Nullable(self.shape(value))
            case {"array": [_, *_] as items}:
                return Repeated(listed(list(items)))
            case {"row": list(items), "type": str(name)}:
                return Row(listed(items), name)
            case {"dictionary": [key, value], "key_type": str(name)}:
                return Keyed(name, self.shape(value), self.shape(key))
            case {"keys": dict(members)}:
                return Record(tuple(self._member(*each) for each in members.items()))
            case {"cases": dict(members)}:
                return Choice(tuple(self._member(*each) for each in members.items()))
            case {"actor": str(actor), "id": identity}:
                return ActorReference(actor, self.shape(identity))
            case {"generic": str(name)}:
                return Variable(name, listed(field(content, "parts", list, [])))
            case {"unknown": str(name), "reason": str(reason)}:
                may_be_absent = field(content, "may_be_absent", bool, False)
                fingerprint = field(content, "fingerprint", str, "") or None
                return UnknownShape(name, reason, may_be_absent, fingerprint)
        raise DamageError(f"{_excerpt(content)} is no shape")

    def _member(self, key: str, content: object) -> Member:
        match content:
            case {"optional": value}:
                return Member(key, field(content, "name", str, key), self.shape(value), True)
            case {"required": value}:
                return Member(key, field(content, "name", str, key), self.shape(value))
        return Member(key, key, self.shape(content))


def field(content: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """Without a default, it must be there."""
    if not isinstance(content, dict):
        raise DamageError(f"{_excerpt(content)} should be an object with the key {key!r}")
    if key not in content and default is None:
        raise DamageError(f"the key {key!r} is missing from {_excerpt(content)}")
    value = content.get(key, default)
    if not isinstance(value, kind):
        raise DamageError(f"{key!r} cannot be {_excerpt(value)}")
    return value


def texts(content: object, key: str) -> tuple[str, ...]:
    values = field(content, key, list, [])
    if not all(isinstance(each, str) for each in values):
        raise DamageError(f"{key!r} cannot be {_excerpt(values)}")
    return tuple(values)


def _excerpt(content: object) -> str:
    text = json.dumps(content, ensure_ascii=False)
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"
