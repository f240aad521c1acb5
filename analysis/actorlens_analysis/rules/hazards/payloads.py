"""The types that a target sends and receives, each with the place where it is written."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat

from actorlens_analysis.rules.conformances.matching import result_node
from actorlens_analysis.semantics.declarations import Location
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import Type, walk

SEEN_ON = "seen with Swift 6.0.3"


def named_types(program: Program, target: Target) -> Iterator[tuple[Type, Location]]:
    """With the types inside them, but not their fields, which no identifier names."""
    found = signature(program, target.function)
    written = [(each.type, each.syntax.type) for each in found.parameters if each.syntax]
    for held, node in (*written, (found.result, result_node(target.decl))):
        if node is not None:
            yield from zip(walk(held), repeat(target.decl.locate_node(node)))


def has_accessor(target: Target) -> bool:
    """A plain requirement has none: its witness is what a remote call names."""
    return target.has_body or target.is_resolvable
