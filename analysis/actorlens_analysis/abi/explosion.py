"""The registers in which Swift's calling convention passes a value, on x86-64.

A value's primitives are listed by offset. Integers and pointers that share a word are merged into
one integer; floats and vectors stay apart. A value of more than four scalars goes by pointer.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from actorlens_analysis.abi.model import WORD, Layout, LayoutKind, Passing, PassingForm, Scalar

BY_ADDRESS = Passing(PassingForm.BY_POINTER, ("ptr",))
_MOST_REGISTERS = 4
_FLOATS = {"f16": "half", "f32": "float", "f64": "double"}
_VECTOR_SIZE = 16


def passing_of(layout: Layout) -> Passing:
    if layout.is_address_only:
        return BY_ADDRESS
    # Even bytes fill the registers with this many.
    pieces = list(islice(_pieces(layout, 0), _MOST_REGISTERS * WORD + 1))
    runs = _merged(pieces)
    types = [each for run in runs for each in ((run.type,) if run.type else _integers(run))]
    if len(types) + types.count("i128") > _MOST_REGISTERS:
        return BY_ADDRESS
    if len(runs) < len(pieces):
        return Passing(PassingForm.MERGED, tuple(types))
    return Passing(PassingForm.EXPLODED if types else PassingForm.EMPTY, tuple(types))


def vector_scalars(lanes: int, element: Layout) -> tuple[Scalar, ...]:
    """A vector is cut into those that fill a register, and one that is too small into lanes."""
    (lane,) = _pieces(element, 0)
    count = _VECTOR_SIZE // lane.size if lanes * lane.size >= _VECTOR_SIZE else 1
    name = f"<{count} x {lane.type}>" if count > 1 else lane.type
    size = count * lane.size
    return tuple(Scalar(offset, size, name) for offset in range(0, lanes * lane.size, size))


def _pieces(layout: Layout, start: int) -> Iterator[Scalar]:
    if layout.scalars is not None:
        yield from (Scalar(start + each.offset, each.size, each.type) for each in layout.scalars)
    elif layout.primitive:
        name = _FLOATS.get(layout.primitive, layout.primitive.replace("u", "i"))
        yield Scalar(start, layout.size, name)
    elif layout.kind in (LayoutKind.STRUCT, LayoutKind.TUPLE):
        for field in layout.fields:
            if field.layout.size:
                yield from _pieces(field.layout, start + field.offset)
    elif layout.kind is LayoutKind.ENUM:
        yield from _enum_pieces(layout, start)
    else:
        yield from (Scalar(start + offset, WORD, "ptr") for offset in range(0, layout.size, WORD))


def _enum_pieces(layout: Layout, start: int) -> Iterator[Scalar]:
    """With several cases an enum is plain bytes, whatever its payloads hold."""
    if len(layout.cases) == 1:
        payload = layout.cases[0].payload
        yield from _pieces(payload, start) if payload else (Scalar(start, WORD, "ptr"),)
    elif layout.size:
        yield Scalar(start, layout.size, None)


def _merged(pieces: list[Scalar]) -> list[Scalar]:
    runs: list[Scalar] = []
    for piece in pieces:
        last = runs[-1] if runs else None
        shares_word = last and (last.offset + last.size - 1) // WORD == piece.offset // WORD
        if last and shares_word and _is_mergeable(last) and _is_mergeable(piece):
            runs[-1] = Scalar(last.offset, piece.offset + piece.size - last.offset, None)
        else:
            runs.append(piece)
    return runs


def _is_mergeable(scalar: Scalar) -> bool:
    return scalar.type is None or scalar.type.startswith(("i", "ptr"))


def _integers(run: Scalar) -> Iterator[str]:
    """For each word that it touches, the smallest aligned integer that covers its bytes there."""
    end = run.offset + run.size
    for word in range(run.offset - run.offset % WORD, end, WORD):
        first, last = max(word, run.offset), min(word + WORD, end) - 1
        yield f"i{8 * next(size for size in (1, 2, 4, 8) if first // size == last // size)}"
