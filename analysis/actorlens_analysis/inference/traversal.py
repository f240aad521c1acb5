"""The direct parts of any node of a checked body, in the order they are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import repeat

from actorlens_analysis.inference import checked

_NOT_CODE = (checked.Variable, checked.Reference, checked.Label, checked.Fault)
# The commonest annotations of fields that hold no code, which a walk need not look into.
_PLAIN_FIELDS = ("int", "bool", "Type", "tuple[Type, ...]", "Reference", "tree.Node | None")


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    """Empty for what is not code, such as a type or a declaration."""
    if kind.__module__ != checked.__name__ or kind in _NOT_CODE or not is_dataclass(kind):
        return ()
    return tuple(each.name for each in fields(kind) if each.type not in _PLAIN_FIELDS)


_CODE = frozenset(
    kind
    for kind in vars(checked).values()
    if isinstance(kind, type) and (_field_names(kind) or issubclass(kind, checked.Expression))
)


def _gather(values: Iterable[object], found: list[object]) -> None:
    for value in values:
        if type(value) in _CODE:
            found.append(value)
        elif isinstance(value, tuple):
            _gather(value, found)


def children(node: object) -> list[object]:
    kind: type = type(node)
    found: list[object] = []
    _gather(map(getattr, repeat(node), _field_names(kind)), found)
    return found


def unwrapped(node: object) -> object:
    """The expression itself, where it is unresolved only because its type has an unknown part."""
    while isinstance(node, checked.Unresolved) and len(node.parts) == 1:
        (part,) = node.parts
        if (part.start, part.end) != (node.start, node.end):
            break
        node = part
    return node


def descendants(node: object) -> Iterator[object]:
    """The node and everything inside it, parents first."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))


def mentions(node: object, variable: checked.Variable) -> bool:
    return any(
        isinstance(part, checked.Local) and part.variable is variable for part in descendants(node)
    )
