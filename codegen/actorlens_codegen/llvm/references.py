"""`weak` and `unowned` references, which differ only in what reading a dead one does.

Such a reference has the bytes of a strong one, but for the object's address, which `support.ll`
disguises. It keeps the object's memory, and nothing that the object refers to.
"""

from __future__ import annotations

from actorlens_codegen.llvm import values
from actorlens_codegen.llvm.interface import StopKind
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete


def strengthen(writer: Writer, subject: Concrete, operand: str, *, is_weak: bool) -> str:
    reference = operand if subject.scalar else writer.load_pointer(operand)
    found = writer.value(f"call ptr @strengthen(ptr {reference})")
    if not is_weak:
        is_set = writer.value(f"icmp ne ptr {reference}, null")
        is_gone = writer.value(f"icmp eq ptr {found}, null")
        with writer.when(writer.value(f"and i1 {is_set}, {is_gone}"), rejoins=False):
            writer.stop(StopKind.TRAP, "an 'unowned' reference is read after its object has gone")
    if subject.scalar:
        return found
    copy = values.moved(writer, subject, operand)
    writer.store_pointer(found, copy)
    return copy


def store(writer: Writer, subject: Concrete, pointer: str, operand: str) -> None:
    old = writer.load_pointer(pointer)
    values.store(writer, subject, pointer, operand)
    new = writer.value(f"call ptr @weaken(ptr {writer.load_pointer(pointer)})")
    writer.store_pointer(new, pointer)
    writer.emit(f"call void @release_weak(ptr {old})")
