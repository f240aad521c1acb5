"""Moving, copying and destroying values, all by their `Layout`.

An operand is the value itself where `Concrete.scalar` is set, and otherwise its address. An owned
value in memory has that memory to itself, so moving one into a variable or out of an optional
copies nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum

from actorlens_analysis.abi.model import WORD, Layout, LayoutKind
from actorlens_codegen.llvm import enums
from actorlens_codegen.llvm.text import LLVM_TYPES
from actorlens_codegen.llvm.writer import ModuleText, Writer
from actorlens_codegen.passes.concrete import Concrete

NOTHING = "null"  # the operand of an empty value

_REFERENCE_OFFSETS = {
    LayoutKind.REFERENCE: 0,
    LayoutKind.CLASS_EXISTENTIAL: 0,
    LayoutKind.ERROR_EXISTENTIAL: 0,
    LayoutKind.FUNCTION: WORD,
}


class Counting(Enum):
    """The value is where metadata keeps the type's function for it."""

    RETAIN = WORD
    RELEASE = 2 * WORD

    @property
    def function(self) -> str:
        return "@retain" if self is Counting.RETAIN else "@release"


def passed_type(subject: Concrete) -> str:
    return LLVM_TYPES[subject.scalar] if subject.scalar else "ptr"


def memory_for(writer: Writer, subject: Concrete) -> str:
    layout = subject.layout
    return writer.alloca(layout.size, layout.alignment) if layout.size else NOTHING


def load(writer: Writer, subject: Concrete, pointer: str) -> str:
    """A value in memory stays where it is."""
    if subject.scalar is None:
        return pointer
    if subject.scalar == "i1":
        return writer.value(f"trunc i8 {writer.value(f'load i8, ptr {pointer}')} to i1")
    alignment = subject.layout.alignment
    return writer.value(f"load {LLVM_TYPES[subject.scalar]}, ptr {pointer}, align {alignment}")


def store(writer: Writer, subject: Concrete, pointer: str, operand: str) -> None:
    if subject.scalar is None:
        writer.copy_bytes(pointer, operand, subject.layout.size)
    elif subject.scalar == "i1":
        writer.emit(f"store i8 {writer.value(f'zext i1 {operand} to i8')}, ptr {pointer}")
    else:
        kind, alignment = LLVM_TYPES[subject.scalar], subject.layout.alignment
        writer.emit(f"store {kind} {operand}, ptr {pointer}, align {alignment}")


def spilled(writer: Writer, subject: Concrete, operand: str) -> str:
    """An address that holds the value."""
    if subject.scalar is None:
        return operand
    pointer = memory_for(writer, subject)
    store(writer, subject, pointer, operand)
    return pointer


def moved(writer: Writer, subject: Concrete, operand: str) -> str:
    """The same bits, in memory of their own."""
    if subject.scalar is not None:
        return operand
    pointer = memory_for(writer, subject)
    store(writer, subject, pointer, operand)
    return pointer


class Counter:
    """Retains and releases the references in a value."""

    def __init__(self, module: ModuleText) -> None:
        self.module = module
        self._helpers: dict[tuple[Layout, Counting], str] = {}

    def copy(self, writer: Writer, subject: Concrete, operand: str) -> str:
        self.count(writer, subject, operand, Counting.RETAIN)
        return moved(writer, subject, operand)

    def count(self, writer: Writer, subject: Concrete, operand: str, counting: Counting) -> None:
        if subject.layout.is_trivial:
            return
        if subject.scalar is None:
            self.count_at(writer, subject.layout, operand, counting)
        else:
            writer.emit(f"call void {counting.function}(ptr {operand})")

    def count_at(self, writer: Writer, layout: Layout, pointer: str, counting: Counting) -> None:
        if not layout.is_trivial:
            writer.emit(f"call void {self.helper(layout, counting)}(ptr {pointer})")

    def helper(self, layout: Layout, counting: Counting) -> str:
        """A function of the value's address."""
        if layout.is_trivial:
            return "@ignore"
        if (layout, counting) not in self._helpers:
            writer = Writer(self.module)
            for offset, leaf in _leaves(layout, 0):
                pointer = writer.offset("%value", offset)
                if leaf.kind is LayoutKind.ENUM and leaf is not layout:
                    self.count_at(writer, leaf, pointer, counting)
                else:
                    self._count_leaf(writer, leaf, pointer, counting)
            writer.emit("ret void")
            self._helpers[layout, counting] = writer.define_shared(
                counting.name.lower(), "ptr %value"
            )
        return self._helpers[layout, counting]

    def _count_leaf(self, writer: Writer, layout: Layout, pointer: str, counting: Counting) -> None:
        if layout.kind in _REFERENCE_OFFSETS:
            reference = writer.load_pointer(pointer, _REFERENCE_OFFSETS[layout.kind])
            writer.emit(f"call void {counting.function}(ptr {reference})")
        elif layout.kind is LayoutKind.OPAQUE_EXISTENTIAL:
            arguments = f"ptr {pointer}, ptr {counting.function}, i64 {counting.value}"
            writer.emit(f"call void @count_existential({arguments})")
        elif layout.kind in (LayoutKind.WEAK, LayoutKind.UNOWNED):
            writer.emit(f"call void {counting.function}_weak(ptr {writer.load_pointer(pointer)})")
        for case in layout.cases:
            if not case.is_boxed and (case.payload is None or case.payload.is_trivial):
                continue
            with writer.when(enums.is_case(writer, layout, pointer, case)):
                if case.payload is None or case.is_boxed:
                    box = enums.box_of(writer, pointer, case)
                    writer.emit(f"call void {counting.function}(ptr {box})")
                else:
                    size, alignment = case.payload.size, case.payload.alignment
                    payload = enums.untagged(writer, pointer, case, 0, size, alignment)
                    self.count_at(writer, case.payload, payload, counting)


def _leaves(layout: Layout, offset: int) -> Iterator[tuple[int, Layout]]:
    if layout.is_trivial:
        return
    if layout.kind not in (LayoutKind.STRUCT, LayoutKind.TUPLE):
        yield offset, layout
        return
    for field in layout.fields:
        yield from _leaves(field.layout, offset + field.offset)
