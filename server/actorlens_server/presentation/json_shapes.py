"""A JSON shape in one line: `{"id": UUID string, "note"?: string, "tags": [string, …]}`."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import assert_never

from actorlens_analysis.wire import model
from actorlens_analysis.wire.model import Member, Schema, Shape

_PLAIN_TYPES = frozenset({"Bool", "Double", "Int", "String"})
_FORMATS = {"Data": "Base64 string", "Date": "seconds since 2001"}
_DEEPEST = 6


def shape_text(schema: Schema, width: int) -> str:
    """Inner types are spelled out as deep as `width` allows, and go by their names below that."""
    text = _Writer(schema).text(schema.root, 1)
    for depth in range(2, _DEEPEST):
        if len(text) > width or len(deeper := _Writer(schema).text(schema.root, depth)) > width:
            break
        text = deeper
    return text if len(text) <= 2 * width else f"{text[: 2 * width]}…"


def unknown_parts(schema: Schema) -> list[model.UnknownShape]:
    """Outermost first."""
    writer = _Writer(schema)
    for shape in (schema.root, *schema.definitions.values()):
        writer.text(shape, 0)
    return list(writer.unknown)


class _Writer:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._open: list[str] = []
        self.unknown: dict[model.UnknownShape, None] = {}

    def text(self, shape: Shape, depth: int) -> str:
        def listed(items: Iterable[Shape]) -> str:
            return ", ".join(self.text(each, depth) for each in items)

        match shape:
            case model.Scalar(kind, name):
                return kind if name in _PLAIN_TYPES else _FORMATS.get(name, f"{name} {kind}")
            case model.Constants():
                return " | ".join(_quoted(value) for _, value in shape.values)
            case model.Nullable(value):
                return f"{self.text(value, depth)} | null"
            case model.Repeated(items):
                return f"[{listed(items)}, …]"
            case model.Row(items):
                return f"[{listed(items)}]"
            case model.Keyed(key, value):
                return f"{{<{key}>: {self.text(value, depth)}, …}}"
            case model.Record(members):
                return f"{{{', '.join(self._member(each, depth) for each in members)}}}"
            case model.Choice(cases):
                return " | ".join(f"{{{self._member(each, depth)}}}" for each in cases) or "nothing"
            case model.ActorReference():
                return self.text(shape.identity, depth)
            case model.Named(name):
                return self._named(name, depth)
            case model.Variable():
                return shape.type
            case model.UnknownShape():
                self.unknown[shape] = None
                return f"unknown ({shape.type})"
            case _:
                assert_never(shape)

    def _member(self, member: Member, depth: int) -> str:
        return f"{_quoted(member.key)}{'?' * member.is_optional}: {self.text(member.value, depth)}"

    def _named(self, name: str, depth: int) -> str:
        if depth == 0 or name in self._open:
            return name
        self._open.append(name)
        text = self.text(self._schema.definitions[name], depth - 1)
        self._open.pop()
        return text


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
