"""Imports lsprotocol so that each of its classes is finished when it is first used.

It has over 500 and a session needs a fraction of them. Letting attrs write the methods of all would
add a third to a start. They must be used on one thread only.
"""

from __future__ import annotations

import sys
from typing import Any

import attrs

_define = attrs.define


def import_protocol() -> None:
    if "lsprotocol.types" in sys.modules:
        return
    vars(attrs)["define"] = _defer
    try:
        import lsprotocol.types  # noqa: F401
    finally:
        vars(attrs)["define"] = _define
    from lsprotocol import _hooks

    # Resolving them would finish every class, so `_finish` does that for each.
    _hooks._resolved_forward_references = True


class _Unfinished:
    """Stands for an attribute that attrs adds."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        _finish(owner)
        return getattr(owner if instance is None else instance, self._name)


# Nothing can be done with a class before making an instance or asking for its fields.
_ENTRANCES = {name: _Unfinished(name) for name in ("__init__", "__attrs_attrs__")}


def _defer(cls: type) -> type:
    for name, unfinished in _ENTRANCES.items():
        setattr(cls, name, unfinished)
    return cls


def _finish(cls: type) -> None:
    from lsprotocol.types import ALL_TYPES_MAP

    for name in _ENTRANCES:
        delattr(cls, name)
    _define(cls, slots=False)  # slots would need a new class
    attrs.resolve_types(cls, ALL_TYPES_MAP, {})
