"""Both sides of the calling convention that `writer` describes."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_codegen.llvm import values
from actorlens_codegen.llvm.values import NOTHING, passed_type
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.instances import Instance


@dataclass(frozen=True, slots=True)
class Convention:
    result: Concrete
    is_async: bool
    throws: bool

    @property
    def returns_in_memory(self) -> bool:
        return self.result.layout.size > 0 and (self.is_async or self.result.scalar is None)

    @property
    def return_type(self) -> str:
        if self.is_async:
            return "ptr"
        return passed_type(self.result) if self.result.scalar else "void"

    @property
    def takes_error_address(self) -> bool:
        return self.throws and not self.is_async


def convention_of(instance: Instance) -> Convention:
    return Convention(instance.result, instance.function.is_async, instance.function.throws)


def passed(subject: Concrete, operand: str, *, is_address: bool = False) -> list[str]:
    """An argument, or a parameter, as it stands in a list of them."""
    if is_address:
        return [f"ptr {operand}"]
    return [f"{passed_type(subject)} {operand}"] if subject.layout.size else []


def call(
    writer: Writer, callee: str, convention: Convention, arguments: list[str]
) -> tuple[str, str | None]:
    """Returns the result, and the error or null if there can be one."""
    result, memory = convention.result, NOTHING
    if convention.is_async and not writer.is_coroutine:
        raise UnsupportedError("an 'async' function is called from one that is not")
    if convention.returns_in_memory:
        memory = values.memory_for(writer, result)
        arguments = [f"ptr {memory}", *arguments]
    if convention.takes_error_address:
        arguments = [*arguments, f"ptr {writer.error_address()}"]
    instruction = f"call {convention.return_type} {callee}({', '.join(arguments)})"
    if convention.is_async:
        error = writer.wait_for(writer.value(instruction))
        return values.load(writer, result, memory), error if convention.throws else None
    if result.scalar:
        memory = writer.value(instruction)
    else:
        writer.emit(instruction)
    return memory, writer.load_pointer(writer.error_address()) if convention.throws else None
