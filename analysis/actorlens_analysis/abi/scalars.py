"""The layouts that no declaration spells out: primitives, references, functions and containers."""

from __future__ import annotations

from dataclasses import replace

from actorlens_analysis.abi.model import (
    EXISTENTIAL_BUFFER_SIZE,
    WORD,
    ExtraInhabitants,
    Layout,
    LayoutKind,
)

MOST_EXTRA_INHABITANTS = 0x7FFF_FFFF
# Nothing is mapped in the first page, objects are aligned to eight, and addresses have 56 bits.
_FIRST_PAGE_SIZE = 4096
_POINTER_SPARE_BITS = 0xFF00_0000_0000_0007


def _low_addresses(offset: int) -> ExtraInhabitants:
    return ExtraInhabitants(_FIRST_PAGE_SIZE, tuple(range(8 * offset, 8 * (offset + WORD))))


def pointers(kind: LayoutKind, witness_tables: int = 0, *, is_trivial: bool = False) -> Layout:
    """A pointer to an object or to metadata, then pointers to witness tables."""
    words = 1 + witness_tables
    return Layout(
        kind,
        words * WORD,
        WORD,
        is_trivial,
        witness_tables=witness_tables,
        spare_bits=sum(_POINTER_SPARE_BITS << 8 * WORD * word for word in range(words)),
        extra_inhabitants=_low_addresses(0),
    )


REFERENCE = pointers(LayoutKind.REFERENCE)
FUNCTION = Layout(LayoutKind.FUNCTION, 2 * WORD, WORD, False, extra_inhabitants=_low_addresses(0))


def primitive(name: str) -> Layout:
    """Of `@_primitive(name)`."""
    if name == "i1":
        flag = Layout(LayoutKind.PRIMITIVE, 1, 1, True, primitive=name, spare_bits=0xFE)
        return replace(flag, extra_inhabitants=ExtraInhabitants(254, tuple(range(8)), first=2))
    size = WORD if name == "ptr" else int(name[1:]) // 8
    return Layout(LayoutKind.PRIMITIVE, size, size, True, primitive=name)


def opaque_existential(witness_tables: int) -> Layout:
    return Layout(
        LayoutKind.OPAQUE_EXISTENTIAL,
        EXISTENTIAL_BUFFER_SIZE + (1 + witness_tables) * WORD,
        WORD,
        False,
        witness_tables=witness_tables,
        is_address_only=True,
        extra_inhabitants=_low_addresses(EXISTENTIAL_BUFFER_SIZE),
    )


def weak_reference(strong: Layout) -> Layout:
    """The runtime owns every bit of the reference, so only a witness table's word is of use."""
    tables = strong.size // WORD - 1
    return Layout(
        LayoutKind.WEAK,
        strong.size,
        WORD,
        False,
        witness_tables=tables,
        is_address_only=True,
        # 0 is the table of nil.
        extra_inhabitants=replace(_low_addresses(WORD), count=_FIRST_PAGE_SIZE - 1, first=1)
        if tables
        else ExtraInhabitants(),
    )


def unowned_reference(strong: Layout, *, is_unsafe: bool) -> Layout:
    """`strong` may be an Optional, whose nil stays the number 0."""
    layout = pointers(LayoutKind.UNOWNED, strong.size // WORD - 1, is_trivial=is_unsafe)
    return replace(layout, extra_inhabitants=strong.extra_inhabitants)
