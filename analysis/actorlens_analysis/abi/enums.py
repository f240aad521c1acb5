"""Swift's four ways to lay out an enum, each reduced to a mask and bits for every case."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from actorlens_analysis.abi.aggregates import byte_mask, composed_of
from actorlens_analysis.abi.model import CaseLayout, ExtraInhabitants, Layout, LayoutKind, Tag
from actorlens_analysis.abi.scalars import MOST_EXTRA_INHABITANTS

# Cases without a payload are numbered in at most this many of the payload's bits.
_INDEX_BITS = 32


@dataclass(frozen=True, slots=True)
class Payload:
    """A case that needs room. One whose declared payload is empty counts as having none."""

    case: CaseLayout
    stored: Layout  # the values, or the reference to their box
    spare_bits: int  # those that every instance of the enum has


def enum_layout(
    payloads: Sequence[Payload], plain: Sequence[CaseLayout], *, may_use_spare_bits: bool
) -> Layout:
    """The cases come with no encoding, and are given one."""
    if not payloads:
        return _without_payloads(plain)
    if len(payloads) > 1:
        return _with_many_payloads(payloads, plain, may_use_spare_bits)
    if plain:
        return _with_one_payload(payloads[0], plain)
    only = payloads[0]
    return replace(
        composed_of(LayoutKind.ENUM, only.stored.size, [only.stored]),
        cases=(only.case,),
        tag=Tag(),
        spare_bits=only.stored.spare_bits,
        extra_inhabitants=only.stored.extra_inhabitants,
    )


def _without_payloads(cases: Sequence[CaseLayout]) -> Layout:
    tag_bits = _bits_to_count(len(cases))
    size = _tag_size(tag_bits)
    mask = byte_mask(0, size)
    unused = min(mask + 1 - len(cases), MOST_EXTRA_INHABITANTS) if size else 0
    return Layout(
        LayoutKind.ENUM,
        size,
        max(size, 1),
        True,
        cases=tuple(replace(case, mask=mask, bits=tag) for tag, case in enumerate(cases)),
        tag=Tag(size),
        spare_bits=mask >> tag_bits << tag_bits,
        extra_inhabitants=ExtraInhabitants(unused, _positions(mask), first=len(cases)),
    )


def _with_one_payload(payload: Payload, plain: Sequence[CaseLayout]) -> Layout:
    """Other cases take the payload's extra inhabitants, then a tag after the payload."""
    stored = payload.stored
    offered = stored.extra_inhabitants
    inside, outside = plain[: offered.count], plain[offered.count :]
    index_bits = min(8 * stored.size, _INDEX_BITS, _bits_to_count(len(outside)))
    tag_bits = _bits_to_count(1 + _tags_to_number(len(outside), index_bits))
    size = stored.size + _tag_size(tag_bits)
    tag_mask = byte_mask(stored.size, size)
    index_mask = (1 << index_bits) - 1

    cases = []
    for index, case in enumerate(inside):
        bits = _spread(offered.first + index * offered.step, offered.positions)
        cases.append(replace(case, mask=tag_mask | _spread(-1, offered.positions), bits=bits))
    for index, case in enumerate(outside):
        tag = 1 + (index >> index_bits)
        bits = tag << 8 * stored.size | index & index_mask
        cases.append(replace(case, mask=tag_mask | index_mask, bits=bits))
    first_unused = offered.first + len(inside) * offered.step
    return replace(
        composed_of(LayoutKind.ENUM, size, [stored]),
        cases=(*cases, replace(payload.case, mask=tag_mask)),
        tag=Tag(size - stored.size, inhabitants=len(inside)),
        spare_bits=tag_mask & tag_mask << tag_bits,
        extra_inhabitants=replace(offered, count=offered.count - len(inside), first=first_unused),
    )


def _with_many_payloads(
    payloads: Sequence[Payload], plain: Sequence[CaseLayout], may_use_spare_bits: bool
) -> Layout:
    """The tag takes the highest bits that all payloads spare, then bytes after the payloads."""
    area = max(payload.stored.size for payload in payloads)
    common = byte_mask(0, area) if may_use_spare_bits else 0
    for payload in payloads:
        common &= payload.spare_bits | byte_mask(payload.stored.size, area)
    spare = _positions(common)
    index_bits = min(8 * area - len(spare), _INDEX_BITS, _bits_to_count(len(plain)))
    index_positions = _positions(byte_mask(0, area) & ~common)[:index_bits]
    tag_count = len(payloads) + _tags_to_number(len(plain), index_bits)
    tag_bits = _bits_to_count(tag_count)
    size = area + _tag_size(max(tag_bits - len(spare), 0))

    # Every spare bit belongs to the mask, and so is zeroed: padding that kept whatever was in it
    # could pass for an extra inhabitant.
    mask = common | byte_mask(area, size)
    positions = (*spare[-tag_bits:], *range(8 * area, 8 * size), *spare[:-tag_bits])
    cases = [
        replace(
            payload.case,
            mask=mask,
            bits=_spread(tag, positions),
            payload_tag_mask=mask & byte_mask(0, payload.stored.size),
        )
        for tag, payload in enumerate(payloads)
    ]
    for index, case in enumerate(plain):
        tag = len(payloads) + (index >> index_bits)
        bits = _spread(tag, positions) | _spread(index, index_positions)
        cases.append(replace(case, mask=mask | _spread(-1, index_positions), bits=bits))

    patterns = 1 << len(positions)
    unused = min(patterns - tag_count, MOST_EXTRA_INHABITANTS)
    return replace(
        composed_of(LayoutKind.ENUM, size, [payload.stored for payload in payloads]),
        cases=tuple(cases),
        tag=Tag(size - area, _spread(-1, spare[-tag_bits:])),
        spare_bits=_spread(-1, positions[tag_bits:]),
        extra_inhabitants=ExtraInhabitants(unused, positions, first=patterns - 1, step=-1),
    )


def _bits_to_count(count: int) -> int:
    return max(count - 1, 0).bit_length()


def _tags_to_number(cases: int, index_bits: int) -> int:
    return -(-cases >> index_bits)


def _tag_size(bits: int) -> int:
    return next(size for size in (0, 1, 2, 4) if 8 * size >= bits)


def _positions(mask: int) -> tuple[int, ...]:
    return tuple(position for position, bit in enumerate(f"{mask:b}"[::-1]) if bit == "1")


def _spread(number: int, positions: Sequence[int]) -> int:
    """The bits of `number`, lowest first, each at its position."""
    bits = f"{number & (1 << len(positions)) - 1:b}"[::-1]
    found = bytearray(max(positions[: len(bits)], default=0) // 8 + 1)
    for bit, position in zip(bits, positions, strict=False):
        found[position // 8] |= (bit == "1") << position % 8
    return int.from_bytes(found, "little")
