"""Traversal of any node, without knowing its kind.

Every node reached through `children` counts its positions from the same origin as its parent.
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.syntax.tree import Body, Effects, Node


def children(node: Node) -> Iterator[Node]:
    """The nodes directly inside, in field order. Enters a `Body`, but no `Placed` member."""
    if isinstance(node, Body):
        yield node.block
        return
    field_names: tuple[str, ...] = node.__match_args__
    for name in field_names[2:]:  # past `start` and `end`
        yield from _nodes_in(getattr(node, name))


def descendants(node: Node) -> Iterator[Node]:
    """The node and all that `children` reaches from it, parents first, at any depth."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(list(children(current))))


def _nodes_in(value: object) -> Iterator[Node]:
    if isinstance(value, Node):
        yield value
    elif isinstance(value, tuple):
        for element in value:
            yield from _nodes_in(element)
    elif isinstance(value, Effects) and value.thrown_type is not None:
        yield value.thrown_type
