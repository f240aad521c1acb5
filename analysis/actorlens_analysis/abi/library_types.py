"""What swiftc 6.0.3 does with the library's types on Linux x86-64, as measured.

The prelude is free to store a type differently. Where its storage fits the measured shape the two
are joined: the measurements decide all that users see, and the prelude gives the fields.
"""

from __future__ import annotations

import csv
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from actorlens_analysis.abi.aggregates import byte_mask
from actorlens_analysis.abi.model import ExtraInhabitants, Layout, LayoutKind
from actorlens_analysis.semantics.declarations import Decl, ancestors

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
    }
)
SIMD_LANES = {f"SIMD{count}": count for count in (2, 4, 8, 16, 32, 64)} | {"SIMD3": 4}
_LARGEST_ALIGNMENT = 16


@dataclass(frozen=True, slots=True)
class MeasuredType:
    module: str  # the one that its mangled name has
    layout: Layout


def library_name(decl: Decl) -> str | None:
    """`ContinuousClock.Instant`; None for a type of the user's."""
    if not decl.module.is_library:
        return None
    return ".".join(each.name for each in reversed(ancestors(decl)))


@cache
def measured_types() -> dict[str, MeasuredType]:
    table = files("actorlens_analysis.abi").joinpath("library_types.tsv").read_text("utf-8")
    rows = csv.DictReader(table.splitlines(), delimiter="\t")
    return {row["name"]: MeasuredType(row["module"], _layout(row)) for row in rows}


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
        # Only their number is measured. No code can make a value that they might be taken for.
        extra_inhabitants=ExtraInhabitants(
            int(row["extra_inhabitants"]), tuple(range(min(8 * size, 64)))
        ),
    )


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
        primitive=stored.primitive,
        extra_inhabitants=replace(stored.extra_inhabitants, count=count),
    )


def vector(lanes: int, scalar: Layout) -> Layout:
    size = lanes * scalar.size
    return Layout(LayoutKind.OPAQUE, size, max(min(size, _LARGEST_ALIGNMENT), 1), True)
