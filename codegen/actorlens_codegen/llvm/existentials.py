"""Putting a value into an existential, finding it again, and finding a witness.

An opaque existential holds a value of up to three words inline, and a larger one in a box that is
shared until it is changed. Every witness-table word of a composition points to the one table for
all of it.
"""

from __future__ import annotations

from actorlens_analysis.abi.model import (
    EXISTENTIAL_BUFFER_SIZE,
    OBJECT_HEADER_SIZE,
    WORD,
    LayoutKind,
)
from actorlens_codegen.llvm import values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.metadata import has_table, is_inline
from actorlens_codegen.llvm.values import Counting
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.instances import WitnessSlot


def make_box(context: Context, writer: Writer, content: Concrete, record: str | None = None) -> str:
    """All zeros. The contents follow the header."""
    record = record or context.metadata.box_record([(OBJECT_HEADER_SIZE, content.layout)])
    size = OBJECT_HEADER_SIZE + content.layout.size
    return writer.value(f"call ptr @make_object(ptr {record}, i64 {size})")


def erase(
    context: Context, writer: Writer, source: Concrete, operand: str, target: Concrete
) -> str:
    layout, metadata = target.layout, context.metadata
    is_one_word = layout.kind in (LayoutKind.CLASS_EXISTENTIAL, LayoutKind.METATYPE)
    wanted = LayoutKind.METATYPE if layout.kind is LayoutKind.METATYPE else LayoutKind.REFERENCE
    if is_one_word and source.layout.kind is not wanted:
        raise UnsupportedError(f"converting '{source}' to '{target}' cannot be run yet")
    context.counter.count(writer, source, operand, Counting.RETAIN)
    if layout.kind is LayoutKind.ERROR_EXISTENTIAL:
        return _boxed(context, writer, source, operand, metadata.table(target, source))
    if target.scalar:
        return operand
    container = values.memory_for(writer, target)
    if is_one_word or is_inline(source.layout):
        values.store(writer, source, container, operand)
    else:
        writer.store_pointer(_boxed(context, writer, source, operand, None), container)
    if not is_one_word:
        record = metadata.record(source, is_counted=True)
        writer.store_pointer(record, container, EXISTENTIAL_BUFFER_SIZE)
    for offset in range(_tables_offset(target), layout.size, WORD):
        writer.store_pointer(metadata.table(target, source), container, offset)
    return container


def _boxed(
    context: Context, writer: Writer, source: Concrete, operand: str, record: str | None
) -> str:
    box = make_box(context, writer, source, record)
    values.store(writer, source, writer.offset(box, OBJECT_HEADER_SIZE), operand)
    return box


def _tables_offset(existential: Concrete) -> int:
    return existential.layout.size - WORD * existential.layout.witness_tables


def _is_boxed(existential: Concrete, dynamic: Concrete) -> bool:
    kind = existential.layout.kind
    is_large = kind is LayoutKind.OPAQUE_EXISTENTIAL and not is_inline(dynamic.layout)
    return is_large or kind is LayoutKind.ERROR_EXISTENTIAL


def project(writer: Writer, existential: Concrete, operand: str, dynamic: Concrete) -> str:
    if _is_boxed(existential, dynamic):
        box = operand if existential.scalar else writer.load_pointer(operand)
        return values.load(writer, dynamic, writer.offset(box, OBJECT_HEADER_SIZE))
    return operand if existential.scalar else values.load(writer, dynamic, operand)


def project_address(
    context: Context, writer: Writer, existential: Concrete, pointer: str, dynamic: Concrete
) -> str:
    if not _is_boxed(existential, dynamic):
        return pointer
    size = OBJECT_HEADER_SIZE + dynamic.layout.size
    retain = context.counter.helper(dynamic.layout, Counting.RETAIN)
    box = writer.value(f"call ptr @unshare_box(ptr {pointer}, i64 {size}, ptr {retain})")
    return writer.offset(box, OBJECT_HEADER_SIZE)


def witness(context: Context, writer: Writer, slot: WitnessSlot, operand: str) -> str:
    """The function in the slot, for the type in this existential."""
    existential = slot.existential
    kind = existential.layout.kind
    if existential.scalar:
        table = operand if kind is LayoutKind.METATYPE else writer.load_pointer(operand)
    elif has_table(existential):
        table = writer.load_pointer(operand, _tables_offset(existential))
    else:
        table = writer.load_pointer(operand, EXISTENTIAL_BUFFER_SIZE)
    return writer.load_pointer(table, context.metadata.slot_offset(slot))
