"""A contract as the text of a lock file, and back. docs/wire.md describes the format.

Invariant: reading what was written gives an equal contract, and every later release reads a file
of format 1 whole. A key may be added only where a reader can do without it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from actorlens_analysis.wire.contract import (
    Actor,
    Coding,
    Contract,
    Method,
    Options,
    Package,
    Payload,
)
from actorlens_analysis.wire.lock_shapes import (
    DamageError,
    ShapeReader,
    field,
    shape_json,
    texts,
    without_blanks,
)

FORMAT = 1
_MARK = "actorlens_wire_lock"
_WIDTH = 100
# These have a line for each entry however short, so that one edit is one line of a diff.
_LISTS = frozenset(("packages", "actors", "methods", "types", "keys", "cases", "values"))
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)


class LockError(Exception):
    """Its message follows the file's name."""


class NewerLockError(LockError):
    pass


def lock_text(contract: Contract) -> str:
    options = contract.options
    content = {
        _MARK: FORMAT,
        "platform": options.platform,
        **without_blanks(defines=list(options.defines), module=options.module),
        "packages": {each.folder: _package_json(each) for each in contract.packages},
    }
    return _laid_out(content, "", is_open=True) + "\n"


def _package_json(package: Package) -> dict[str, object]:
    types = {
        name: shape_json(each.written)
        if each.written == each.read
        else {"written": shape_json(each.written), "read": shape_json(each.read)}
        for name, each in package.types.items()
    }
    return {"actors": list(map(_actor_json, package.actors)), "types": types}


def _actor_json(actor: Actor) -> dict[str, object]:
    return {
        "actor": actor.name,
        "module": actor.module,
        "file": actor.file,
        "system": actor.system,
        **without_blanks(module_assumed=actor.is_module_assumed, stubs=list(actor.stubs)),
        "methods": list(map(_method_json, actor.methods)),
    }


def _method_json(method: Method) -> dict[str, object]:
    return without_blanks(
        method=method.name,
        identifier=method.identifier,
        identifier_unknown=method.identifier_doubt,
        generics=list(method.generics),
        arguments=list(map(_payload_json, method.arguments)),
        result=method.result.shape and _payload_json(method.result),
        coding_unknown=method.coding_doubt,
        system_unread=method.is_system_unread,
    )


def _payload_json(payload: Payload) -> dict[str, object]:
    shape = payload.shape and shape_json(payload.shape)
    return without_blanks(type=payload.type, shape=shape, inexact=not payload.is_exact)


def _laid_out(value: object, margin: str, *, is_open: bool = False) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    holds_list = isinstance(value, dict) and any(value.get(key) for key in _LISTS)
    if not isinstance(value, dict | list) or not value:
        return flat
    if not (is_open or holds_list) and len(margin) + len(flat) <= _WIDTH:
        return flat
    inner = margin + "  "
    if isinstance(value, list):
        lines = [_laid_out(each, inner) for each in value]
    else:
        lines = [
            f"{_laid_out(key, inner)}: {_laid_out(each, inner, is_open=key in _LISTS)}"
            for key, each in value.items()
        ]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{margin}{flat[-1]}"


def is_lock(text: str) -> bool:
    """Whether it is one, or what is left of one."""
    return _MARK in text or not text.strip()


def read_lock(text: str) -> Contract:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise LockError(f"is damaged: a merge conflict starts on line {line}")
    if not is_lock(text):
        raise LockError("is not a wire lock file")
    try:
        content = json.loads(text, object_pairs_hook=_object)
        version = field(content, _MARK, int)
        if version > FORMAT:
            raise NewerLockError(
                f"has format {version}, from a newer actorlens; this one reads format {FORMAT}, "
                "so upgrade it"
            )
        if version < FORMAT:
            raise DamageError(f"there is no format {version}")
        return _contract(content)
    except json.JSONDecodeError as error:
        fault = f"{error.msg.lower()} at line {error.lineno}" if text.strip() else "it is empty"
        raise LockError(f"is damaged: {fault}") from None
    except (DamageError, RecursionError) as error:
        raise LockError(f"is damaged: {error}") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content:
            raise DamageError(f"the key {key!r} is there twice")
        content[key] = value
    return content


def _contract(content: Mapping[str, object]) -> Contract:
    module = field(content, "module", str, "") or None
    options = Options(field(content, "platform", str), texts(content, "defines"), module)
    packages = field(content, "packages", dict)
    return Contract(tuple(_package(*each) for each in packages.items()), options)


def _package(folder: str, content: object) -> Package:
    listed = field(content, "types", dict)
    shapes = ShapeReader(listed)
    types = {}
    for name, each in listed.items():
        is_split = isinstance(each, dict) and each.keys() >= {"written", "read"}
        both = (each["written"], each["read"]) if is_split else (each, each)
        types[name] = Coding(*(shapes.definition(name, shape) for shape in both))
    actors = (_actor(each, shapes) for each in field(content, "actors", list))
    return Package(folder, tuple(actors), types)


def _actor(content: object, shapes: ShapeReader) -> Actor:
    return Actor(
        field(content, "actor", str),
        field(content, "module", str),
        field(content, "file", str),
        field(content, "system", str),
        tuple(_method(each, shapes) for each in field(content, "methods", list)),
        texts(content, "stubs"),
        field(content, "module_assumed", bool, False),
    )


def _method(content: object, shapes: ShapeReader) -> Method:
    def payload(each: object) -> Payload:
        shape = shapes.shape(field(each, "shape", object))
        return Payload(field(each, "type", str), shape, not field(each, "inexact", bool, False))

    result = field(content, "result", dict, {})
    method = Method(
        field(content, "method", str),
        field(content, "identifier", str, "") or None,
        tuple(map(payload, field(content, "arguments", list, []))),
        payload(result) if result else Payload("Void", None),
        texts(content, "generics"),
        field(content, "identifier_unknown", str, "") or None,
        field(content, "coding_unknown", str, "") or None,
        field(content, "system_unread", bool, False),
    )
    if len(method.labels) != len(method.arguments):
        raise DamageError(f"the arguments of {method.name!r} do not match its labels")
    if not (method.identifier or method.identifier_doubt):
        raise DamageError(f"{method.name!r} has no identifier")
    return method
