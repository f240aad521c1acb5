"""Closures' contexts, and global variables: the two kinds of state that a function finds by
itself."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.model import OBJECT_HEADER_SIZE, WORD, align_up
from actorlens_codegen.ir.model import Value
from actorlens_codegen.llvm import calls, enums, references, values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.interface import GlobalVariable, StopKind
from actorlens_codegen.llvm.values import Counting
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.instances import Global, Instance

_MAXIMUM_ALIGNMENT = 16


def _capture_offsets(closure: Instance) -> tuple[list[tuple[Value, int]], int]:
    """Where each capture lies in the context, and the context's size."""
    placed, end = [], OBJECT_HEADER_SIZE
    for capture in closure.function.captures or ():
        layout = closure.types[capture].layout
        size, alignment = (WORD, WORD) if capture.is_address else (layout.size, layout.alignment)
        placed.append((capture, align_up(end, alignment)))
        end = align_up(end, alignment) + size
    return placed, end


def make_context(
    context: Context, writer: Writer, closure: Instance, operands: list[str], *, on_stack: bool
) -> str:
    placed, size = _capture_offsets(closure)
    if not placed:
        return "null"
    if on_stack:
        # Copies of the closure come and go, but this count is never given up.
        memory = writer.alloca(size, _MAXIMUM_ALIGNMENT)
        writer.emit(f"store i64 1, ptr {writer.reference_count(memory)}")
    else:
        owned = [(at, closure.types[each].layout) for each, at in placed if not each.is_address]
        record = context.metadata.box_record(owned)
        memory = writer.value(f"call ptr @make_object(ptr {record}, i64 {size})")
    for (capture, offset), operand in zip(placed, operands, strict=True):
        if capture.is_address:
            writer.store_pointer(operand, memory, offset)
        else:
            values.store(writer, closure.types[capture], writer.offset(memory, offset), operand)
    return memory


def read_context(writer: Writer, closure: Instance, memory: str) -> Iterator[tuple[Value, str]]:
    for capture, offset in _capture_offsets(closure)[0]:
        if capture.is_address:
            yield capture, writer.load_pointer(memory, offset)
        else:
            yield (
                capture,
                values.load(writer, closure.types[capture], writer.offset(memory, offset)),
            )


def global_accessor(context: Context, variable: Global) -> str:
    """A function that returns the variable's address, once it is initialized."""
    if variable in context.global_accessors:
        return context.global_accessors[variable]
    module, layout = context.module, variable.type.layout
    storage, state, name = module.fresh("global"), module.fresh("state"), module.fresh("address")
    size = align_up(max(layout.size, 1), WORD)
    writer = Writer(module)
    progress = writer.value(f"load i8, ptr {state}")
    with writer.when(writer.value(f"icmp ne i8 {progress}, 2")):
        with writer.when(writer.value(f"icmp eq i8 {progress}, 1"), rejoins=False):
            writer.stop(StopKind.TRAP, f"the initial value of '{variable.name}' needs itself")
        writer.emit(f"store i8 1, ptr {state}")
        if variable.initial_value is None:
            enums.set_case(writer, layout, storage, layout.case("none"))
        else:
            convention = calls.convention_of(variable.initial_value)
            value, _ = calls.call(
                writer, context.address_of(variable.initial_value), convention, []
            )
            if variable.is_uncounted:
                references.store(writer, variable.type, storage, value)
                context.counter.count(writer, variable.type, value, Counting.RELEASE)
            else:
                values.store(writer, variable.type, storage, value)
        writer.emit(f"store i8 2, ptr {state}")
    writer.emit(f"ret ptr {storage}")
    writer.define(f"internal ptr {name}()")
    module.parts.append(f"{storage} = global [{size} x i8] zeroinitializer, align 16")
    module.parts.append(f"{state} = internal global i8 0")
    context.globals.append(GlobalVariable(storage.removeprefix("@"), size))
    context.global_accessors[variable] = name
    return name
