"""Traversal of any node, without knowing its kind.

Every node reached through `children` counts its positions from the same origin as its parent.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.syntax.tree import Body, Effects, Node


def children(node: Node) -> list[Node]:
    """The nodes directly inside, in field order. Enters a `Body`, but no `Placed` member."""
    if isinstance(node, Body):
        return [node.block]
    field_names: tuple[str, ...] = node.__match_args__
    return _gather(map(node.__getattribute__, field_names[2:]), [])  # past `start` and `end`


def descendants(node: Node) -> Iterator[Node]:
    """The node and all that `children` reaches from it, parents first, at any depth."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(children(current)))


def _gather(values: Iterable[object], found: list[Node]) -> list[Node]:
    for value in filter(None, values):
        if isinstance(value, Node):
            found.append(value)
        elif isinstance(value, tuple):
            _gather(value, found)
        elif isinstance(value, Effects) and value.thrown_type is not None:
            found.append(value.thrown_type)
    return found
