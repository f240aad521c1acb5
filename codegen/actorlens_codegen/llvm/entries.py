"""The C functions by which a host enters compiled Swift."""

from __future__ import annotations

from actorlens_codegen.llvm import calls, values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.interface import StopKind
from actorlens_codegen.llvm.values import passed_type
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.instances import Instance


def write_refusal(context: Context, name: str, reason: str) -> None:
    writer = Writer(context.module)
    writer.stop(StopKind.UNSUPPORTED, reason)
    writer.define(f"void @{name}()")


def write_entry(context: Context, name: str, instance: Instance, *, fills_slot: bool) -> None:
    writer, result = Writer(context.module), instance.result
    fills_slot = fills_slot or (result.layout.size > 0 and result.layout.primitive is None)
    arguments = [
        passed
        for each in instance.function.parameters
        for passed in calls.passed(instance.types[each], writer.name(), is_address=each.is_address)
    ]
    value, error = _run(context, writer, instance, arguments)
    if error is not None:
        with writer.when(writer.value(f"icmp ne ptr {error}, null"), rejoins=False):
            writer.stop(StopKind.TRAP, f"nothing caught an error of '{instance.function.name}'")
    returned = passed_type(result) if result.scalar and not fills_slot else "void"
    if fills_slot:
        values.store(writer, result, "%slot", value)
    writer.emit("ret void" if returned == "void" else f"ret {returned} {value}")
    parameters = ", ".join(["ptr %slot"] * fills_slot + arguments)
    writer.define(f"{'zeroext ' * (returned == 'i1')}{returned} @{name}({parameters})")


def _run(
    context: Context, writer: Writer, instance: Instance, arguments: list[str]
) -> tuple[str, str | None]:
    callee, convention = context.address_of(instance), calls.convention_of(instance)
    if not convention.is_async:
        return calls.call(writer, callee, convention, arguments)
    memory = values.memory_for(writer, instance.result)
    passed = [f"ptr {memory}"] * convention.returns_in_memory + arguments
    task = writer.value(f"call ptr {callee}({', '.join(passed)})")
    writer.emit("call void @continue_deep_task()")
    writer.store_link(None)
    if context.scheduler:
        writer.emit(f"call void {context.symbol(context.scheduler.finish_call)}(ptr {task})")
    with writer.when(writer.value(f"call i1 @must_wait(ptr {task}, ptr null)"), rejoins=False):
        writer.stop(StopKind.TRAP, "the call is suspended, and nothing is left to resume it")
    error = writer.value(f"call ptr @collect_task(ptr {task})")
    return values.load(writer, instance.result, memory), error
