"""Fields laid one after another, as in Swift's structs, tuples and class instances.

A field starts at the previous one's end, not at its stride, so tail padding is reused.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from actorlens_analysis.abi.model import (
    ExtraInhabitants,
    FieldLayout,
    Layout,
    LayoutKind,
    align_up,
)


def byte_mask(start: int, end: int) -> int:
    return (1 << 8 * end) - (1 << 8 * start)


def slot_offset(end: int, layout: Layout) -> int:
    """Where a value goes after `end` bytes. An empty one is not aligned."""
    return align_up(end, layout.alignment) if layout.size else end


def composed_of(kind: LayoutKind, size: int, parts: Sequence[Layout]) -> Layout:
    """A layout with the traits that any value takes from the values inside it."""
    return Layout(
        kind,
        size,
        alignment=max((part.alignment for part in parts), default=1),
        is_trivial=all(part.is_trivial for part in parts),
        is_address_only=any(part.is_address_only for part in parts),
        is_resilient=any(part.is_resilient for part in parts),
        unmeasured_reason=next(filter(None, (part.unmeasured_reason for part in parts)), None),
    )


def aggregate(kind: LayoutKind, fields: Iterable[FieldLayout], start: int = 0) -> Layout:
    """Gives each field its offset, whatever offset it came with."""
    placed = []
    end = start
    spare_bits = 0
    inhabitants = ExtraInhabitants()
    for field in fields:
        offset = slot_offset(end, field.layout)
        placed.append(replace(field, offset=offset))
        # Padding has spare bits, but lends no extra inhabitants.
        spare_bits |= byte_mask(end, offset) | field.layout.spare_bits << 8 * offset
        offered = field.layout.extra_inhabitants
        if offered.count > inhabitants.count:
            positions = tuple(position + 8 * offset for position in offered.positions)
            inhabitants = replace(offered, positions=positions)
        end = offset + field.layout.size
    layout = composed_of(kind, end, [field.layout for field in placed])
    if kind is LayoutKind.STRUCT:
        alignments = (field.layout.alignment for field in placed if field.layout.size)
        layout = replace(layout, alignment=max(alignments, default=1))
    return replace(
        layout,
        fields=tuple(placed),
        spare_bits=spare_bits,
        extra_inhabitants=inhabitants,
    )
