"""What swiftc 6.0.3 does with the library's types on Linux x86-64, as measured.

The prelude is free to store a type differently. Where its storage fits the measured shape the two
are joined: the measurements decide all that users see, and the prelude gives the fields.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from actorlens_analysis.abi.aggregates import byte_mask
from actorlens_analysis.abi.explosion import vector_scalars
from actorlens_analysis.abi.library_names import table_rows
from actorlens_analysis.abi.model import ExtraInhabitants, Layout, LayoutKind, Scalar

# Frozen generic types whose storage in the prelude is the same as in Swift.
DECLARED_AS_IN_SWIFT = frozenset(
    {
        "Optional",
        "Never",
        "Result",
        "Range",
        "ClosedRange",
        "PartialRangeFrom",
        "PartialRangeUpTo",
        "PartialRangeThrough",
        "CollectionDifference.Change",
        "SIMDMask",
    }
)
SIMD_LANES = {f"SIMD{count}": count for count in (2, 4, 8, 16, 32, 64)} | {"SIMD3": 4}
_LARGEST_ALIGNMENT = 16


@cache
def measured_layouts() -> dict[str, Layout]:
    return {row["name"]: _layout(row) for row in table_rows("library_types.tsv")}


def _layout(row: dict[str, str]) -> Layout:
    size = int(row["size"])
    return Layout(
        LayoutKind.OPAQUE,
        size,
        int(row["alignment"]),
        is_trivial=row["trivial"] == "true",
        is_address_only=row["passing"] != "direct",
        is_resilient=row["passing"] == "resilient",
        spare_bits=int(row["spare_bits"], 16),
        scalars=tuple(map(_scalar, row["scalars"].split())),
        # Only their number is measured. No code can make a value that they might be taken for.
        extra_inhabitants=ExtraInhabitants(
            int(row["extra_inhabitants"]), tuple(range(min(8 * size, 64)))
        ),
    )


def _scalar(text: str) -> Scalar:
    """`8:8:ptr`, or `0:16:` for plain bytes."""
    offset, size, name = text.split(":")
    return Scalar(int(offset), int(size), name or None)


def joined(measured: Layout, stored: Layout) -> Layout | None:
    """`stored` in the shape of `measured`, or None if it does not fit."""
    if stored.size > measured.size or stored.alignment > measured.alignment:
        return None
    count = measured.extra_inhabitants.count
    spare_bits = stored.spare_bits | byte_mask(stored.size, measured.size)
    if count > stored.extra_inhabitants.count or measured.spare_bits & ~spare_bits:
        return None
    if measured.is_trivial and not stored.is_trivial:
        return None
    return replace(
        measured,
        kind=stored.kind,
        fields=stored.fields,
        cases=stored.cases,
        tag=stored.tag,
        primitive=stored.primitive,
        extra_inhabitants=replace(stored.extra_inhabitants, count=count),
    )


def vector(lanes: int, scalar: Layout) -> Layout:
    size = lanes * scalar.size
    alignment = max(min(size, _LARGEST_ALIGNMENT), 1)
    return Layout(LayoutKind.OPAQUE, size, alignment, True, scalars=vector_scalars(lanes, scalar))
