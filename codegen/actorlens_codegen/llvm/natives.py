"""The members of `Builtin` and `_Host`: the only ways in which Swift code reaches a native
symbol."""

from __future__ import annotations

from actorlens_analysis.abi.model import WORD, Layout, LayoutKind
from actorlens_analysis.semantics.inheritance import superclass
from actorlens_analysis.semantics.types import NominalType, wrapped_type
from actorlens_codegen.llvm import arithmetic, enums, values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.interface import HOST_PREFIX, StopKind
from actorlens_codegen.llvm.values import NOTHING, Counting, passed_type
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.instances import Native

_STOPS = {"trap": StopKind.TRAP, "unsupported": StopKind.UNSUPPORTED}
_HAVE_IDENTITY = LayoutKind.REFERENCE, LayoutKind.CLASS_EXISTENTIAL, LayoutKind.METATYPE


def call_host(
    writer: Writer, name: str, arguments: list[tuple[Concrete, str]], result: Concrete
) -> str:
    function = HOST_PREFIX + name
    returned = passed_type(result) if result.scalar else "void"
    writer.module.declare(returned, function, [passed_type(each) for each, _ in arguments])
    writer.module.imports.add(function)
    typed = ", ".join(f"{passed_type(each)} {operand}" for each, operand in arguments)
    if result.scalar:
        return writer.value(f"call {returned} @{function}({typed})")
    writer.emit(f"call void @{function}({typed})")
    return NOTHING


def call_builtin(
    context: Context, writer: Writer, native: Native, literal: str | None, operands: list[str]
) -> str:
    name, types = native.name, native.arguments
    if name in arithmetic.NAMES:
        return arithmetic.operate(writer, name, types[0], operands)
    match name:
        case "convert":
            return arithmetic.convert(writer, types[0], types[1], operands[0])
        case "reinterpret" if types[0] is types[1]:
            return context.counter.copy(writer, types[0], operands[0])
        case "reinterpret":
            return arithmetic.reinterpret(writer, types[0], types[1], operands[0])
        case "math":
            return arithmetic.math(writer, literal or "", types[0], operands)
        case "isUnique" if types[0].layout.kind is LayoutKind.REFERENCE:
            count = writer.reference_count(writer.load_pointer(operands[0]))
            return writer.value(f"icmp eq i64 {writer.value(f'load i64, ptr {count}')}, 1")
        case "identity" if _has_identity(context, types[0]):
            pointer = operands[0] if types[0].scalar else writer.load_pointer(operands[0])
            return writer.value(f"ptrtoint ptr {pointer} to i64")
        case "isAbandoned" | "isProxy":
            return writer.value(f"call i1 @is_abandoned(ptr {operands[0]})")
        case "caseNumber" if types[0].layout.kind is LayoutKind.ENUM:
            return _case_number(writer, types[0].layout, operands[0])
        case "hasSuperclass" if isinstance(subject := types[0].type, NominalType):
            return "true" if superclass(context.program, subject.decl) else "false"
        case "witnessTable":
            return context.metadata.table(types[1], types[0])
        case "trap" | "unsupported":
            message = f"ptr {operands[0]}, i64 {operands[1]}"
            writer.emit(f"call void @actorlens_stop(i32 {_STOPS[name].value}, {message})")
        case "suspend" if writer.is_coroutine:
            writer.store_pointer("%frame", operands[0])
            writer.suspend()
        case "start":
            code, captures = (writer.load_pointer(operands[0], offset) for offset in (0, WORD))
            link = writer.load_link()
            writer.store_link(None)
            task = writer.value(f"call ptr {code}(ptr {captures})")
            writer.emit("call void @continue_deep_task()")
            writer.store_link(link)
            return task
        case "hasEnded":
            return writer.value(f"call i1 @llvm.coro.done(ptr {operands[0]})")
        case "site":
            return writer.value(f"sext i32 {writer.value('load i32, ptr @actorlens_site')} to i64")
        case "setSite":
            number = writer.value(f"trunc i64 {operands[0]} to i32")
            writer.emit(f"store i32 {number}, ptr @actorlens_site")
        case "finish":
            writer.value(f"call ptr @collect_task(ptr {operands[0]})")
        case "resume":
            link = writer.load_link()
            writer.emit(f"call void @resume_task(ptr {operands[0]})")
            writer.store_link(link)
        case _:
            return _memory(context, writer, native, operands)
    return NOTHING


def _has_identity(context: Context, subject: Concrete) -> bool:
    """That of nil is 0."""
    wrapped = wrapped_type(subject.type)
    return (context.types.concrete(wrapped) if wrapped else subject).layout.kind in _HAVE_IDENTITY


def _case_number(writer: Writer, layout: Layout, pointer: str) -> str:
    result = "0"
    for number, case in enumerate(sorted(layout.cases, key=lambda case: not case.payload_types)):
        test = enums.is_case(writer, layout, pointer, case)
        result = writer.value(f"select i1 {test}, i64 {number}, i64 {result}")
    return result


def _memory(context: Context, writer: Writer, native: Native, operands: list[str]) -> str:
    refusal = UnsupportedError(f"'Builtin.{native.name}' cannot be run on this type")
    if not native.arguments:
        raise refusal
    subject = native.arguments[0]
    stride = subject.layout.stride
    match native.name:
        case "allocate":
            return writer.value(f"call ptr @allocate_array(i64 {operands[0]}, i64 {stride})")
        case "advance":
            element = f"[{stride} x i8]"
            return writer.value(f"getelementptr {element}, ptr {operands[0]}, i64 {operands[1]}")
        case "load":
            return context.counter.copy(writer, subject, values.load(writer, subject, operands[0]))
        case "take":
            return values.moved(writer, subject, values.load(writer, subject, operands[0]))
        case "address":
            return operands[0]
        case "deallocate":
            writer.emit(f"call void @actorlens_deallocate(ptr {operands[0]})")
        case "initialize":
            context.counter.count(writer, subject, operands[1], Counting.RETAIN)
            values.store(writer, subject, operands[0], operands[1])
        case "move":
            size = writer.value(f"mul i64 {operands[2]}, {stride}")
            ends = f"ptr {operands[0]}, ptr {operands[1]}"
            writer.emit(f"call void @llvm.memmove.p0.p0.i64({ends}, i64 {size}, i1 false)")
        case _:
            raise refusal
    return NOTHING
