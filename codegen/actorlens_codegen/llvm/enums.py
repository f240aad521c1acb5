"""Testing, setting and clearing an enum's tag, by the masks that `abi` computes for each case."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.model import WORD, CaseLayout, Layout
from actorlens_codegen.llvm.text import integer_constant
from actorlens_codegen.llvm.writer import Writer


def payload_size(case: CaseLayout) -> int:
    if case.is_boxed:
        return WORD
    return case.payload.size if case.payload else 0


def is_case(writer: Writer, layout: Layout, pointer: str, case: CaseLayout) -> str:
    position = next(index for index, each in enumerate(layout.cases) if each is case)
    is_last = position + 1 == len(layout.cases)
    tests = [] if is_last else [_matches(writer, layout, pointer, case)]
    for earlier in layout.cases[:position]:
        if is_last or not (earlier.bits ^ case.bits) & earlier.mask & case.mask:
            tests.append(_matches(writer, layout, pointer, earlier, negated=True))
    return _combined(writer, "and", tests, "true")


def _matches(
    writer: Writer, layout: Layout, pointer: str, case: CaseLayout, *, negated: bool = False
) -> str:
    tests = []
    for offset, kind, mask, bits in _pieces(case.mask, case.bits, layout.size):
        piece = writer.value(f"load {kind}, ptr {writer.offset(pointer, offset)}, align 1")
        if mask != "-1":
            piece = writer.value(f"and {kind} {piece}, {mask}")
        tests.append(writer.value(f"icmp {'ne' if negated else 'eq'} {kind} {piece}, {bits}"))
    return _combined(writer, *(("or", tests, "false") if negated else ("and", tests, "true")))


def _combined(writer: Writer, operation: str, tests: list[str], identity: str) -> str:
    result = tests[0] if tests else identity
    for test in tests[1:]:
        result = writer.value(f"{operation} i1 {result}, {test}")
    return result


def set_case(writer: Writer, layout: Layout, pointer: str, case: CaseLayout) -> None:
    """Writes all of the value but its payload, which must be there already."""
    used = payload_size(case)
    set_bits(writer, pointer, used, case.mask & (1 << 8 * used) - 1, case.bits)
    rest = layout.size - used
    if rest > 4 * WORD:
        writer.zero_bytes(writer.offset(pointer, used), rest)
        set_bits(writer, pointer, layout.size, case.mask >> 8 * used << 8 * used, case.bits)
    else:
        set_bits(writer, pointer, layout.size, (1 << 8 * rest) - 1 << 8 * used, case.bits)


def set_bits(writer: Writer, pointer: str, size: int, mask: int, bits: int) -> None:
    for offset, kind, piece_mask, piece_bits in _pieces(mask, bits, size):
        address, piece = writer.offset(pointer, offset), piece_bits
        if piece_mask != "-1":
            old = writer.value(f"load {kind}, ptr {address}, align 1")
            piece = writer.value(f"and {kind} {old}, {~int(piece_mask)}")
            if piece_bits != "0":
                piece = writer.value(f"or {kind} {piece}, {piece_bits}")
        writer.emit(f"store {kind} {piece}, ptr {address}, align 1")


def untagged(
    writer: Writer, pointer: str, case: CaseLayout, offset: int, size: int, alignment: int
) -> str:
    """The address of part of a payload, or of a copy of it where the tag is mixed into it."""
    source = writer.offset(pointer, offset)
    mask = case.payload_tag_mask >> 8 * offset & (1 << 8 * size) - 1
    if not mask:
        return source
    copy = writer.alloca(size, alignment)
    writer.copy_bytes(copy, source, size)
    set_bits(writer, copy, size, mask, 0)
    return copy


def box_of(writer: Writer, pointer: str, case: CaseLayout) -> str:
    return writer.load_pointer(untagged(writer, pointer, case, 0, WORD, WORD))


def _pieces(mask: int, bits: int, size: int) -> Iterator[tuple[int, str, str, str]]:
    """Covers the mask with machine integers: the offset, type, mask and bits of each."""
    while mask:
        offset = ((mask & -mask).bit_length() - 1) // 8
        needed = (mask.bit_length() + 7) // 8 - offset
        fitting = [width for width in (1, 2, 4, 8) if offset + width <= size]
        width = next((each for each in fitting if each >= needed), fitting[-1])
        kind, piece = f"i{8 * width}", mask >> 8 * offset
        piece_bits = integer_constant(kind, bits >> 8 * offset & piece)
        yield offset, kind, integer_constant(kind, piece), piece_bits
        mask = mask >> 8 * (offset + width) << 8 * (offset + width)
