"""An instance's function: its signature, control flow and calls.

Before user code calls anything it stores its position, and it puts back its caller's as it returns.
A trap inside the library therefore reports the user's line that led there. Unless the module is
to be optimized, each such function also links its caller's position into a stack.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from actorlens_analysis.abi.model import WORD
from actorlens_analysis.semantics.types import FunctionType
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import Block, Site, Value
from actorlens_codegen.llvm import calls, closures, enums, existentials, natives, references, values
from actorlens_codegen.llvm.calls import Convention
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.data import DATA_OPERATIONS, DataEmitter, check_alike
from actorlens_codegen.llvm.interface import StopKind
from actorlens_codegen.llvm.text import integer_constant
from actorlens_codegen.llvm.values import NOTHING, passed_type
from actorlens_codegen.passes.concrete import UnsupportedError
from actorlens_codegen.passes.instances import Instance, Native, WitnessSlot


class BodyEmitter(DataEmitter):
    def __init__(self, context: Context, instance: Instance) -> None:
        super().__init__(context, instance)
        self.convention = calls.convention_of(instance)
        self.callees: list[Instance] = []
        self._labels: dict[Block, str] = {}
        self._incoming: dict[Block, list[tuple[str, list[str]]]] = {}
        self._site: Site | None = None
        self._callers_site: str | None = None
        self._callers_link: str | None = None
        self.header = self._receive()
        self._emit_blocks()

    def _receive(self) -> str:
        function, convention, writer = self.instance.function, self.convention, self.writer
        parameters = ["ptr %result"] if convention.returns_in_memory else []
        for value in function.parameters:
            received = calls.passed(self.types[value], writer.name(), is_address=value.is_address)
            self.operands[value] = received[0].split()[1] if received else NOTHING
            parameters += received
        if function.captures is not None:
            parameters.append("ptr %context")
            self.operands.update(closures.read_context(writer, self.instance, "%context"))
        if convention.takes_error_address:
            parameters.append("ptr %error")
        if function.has_sites:
            self._callers_site = writer.value("load i32, ptr @actorlens_site")
            self._callers_link = writer.load_link()
        if self._callers_link is not None:
            writer.link = writer.alloca(2 * WORD, WORD)
            writer.store_pointer(self._callers_link, writer.link)
            writer.emit(f"store i32 {self._callers_site}, ptr {writer.offset(writer.link, WORD)}")
            writer.store_link(writer.link)
        name = self.context.symbol(self.instance)
        return f"internal {convention.return_type} {name}({', '.join(parameters)})"

    def _emit_blocks(self) -> None:
        writer, entry = self.writer, self.instance.function.entry
        for block in self.instance.blocks:
            if block is not entry:
                if block not in self._labels:
                    continue  # every way here has turned out to stop first
                self._begin(block)
            for op in block.ops:
                try:
                    if op in self.instance.refusals:
                        raise UnsupportedError(self.instance.refusals[op])
                    self.operands[op.result] = _OPERATIONS[type(op)](self, op)
                except UnsupportedError as error:
                    self._mark(getattr(op, "site", None) or self.instance.function.origins.get(op))
                    writer.stop(StopKind.UNSUPPORTED, str(error))
                    break

    def _begin(self, block: Block) -> None:
        """No loop carries a parameter, so every edge that passes one has been written by now."""
        writer, self._site = self.writer, None
        writer.start(self._labels[block])
        edges = self._incoming.get(block, [])
        for index, parameter in enumerate(block.parameters):
            if len(edges) == 1 or not self.types[parameter].layout.size:
                self.operands[parameter] = edges[0][1][index]
            else:
                choices = ", ".join(f"[{given[index]}, %{label}]" for label, given in edges)
                self.operands[parameter] = writer.value(
                    f"phi {passed_type(self.types[parameter])} {choices}"
                )

    def _edge(self, target: Block, arguments: list[str]) -> str:
        if target not in self._labels:
            self._labels[target] = self.writer.new_label()
        if arguments:
            self._incoming.setdefault(target, []).append((self.writer.label, arguments))
        return f"label %{self._labels[target]}"

    def _mark(self, site: Site | None) -> None:
        if site is not None and site != self._site:
            self._site = site
            self.writer.emit(f"store i32 {self.context.site_number(site)}, ptr @actorlens_site")

    # Terminators

    def jump(self, op: ir.Jump) -> str:
        for argument, parameter in zip(op.arguments, op.target.parameters, strict=True):
            check_alike(self.types[argument], self.types[parameter])
        self.writer.emit(
            f"br {self._edge(op.target, [self.operands[each] for each in op.arguments])}"
        )
        return NOTHING

    def branch(self, op: ir.Branch) -> str:
        if op.condition in self.instance.constants:
            taken = op.then if self.instance.constants[op.condition] else op.otherwise
            self.writer.emit(f"br {self._edge(taken, [])}")
        elif self.types[op.condition].scalar != "i1":
            raise UnsupportedError(f"a '{self.types[op.condition]}' is not a condition")
        else:
            targets = f"{self._edge(op.then, [])}, {self._edge(op.otherwise, [])}"
            self.writer.emit(f"br i1 {self.operands[op.condition]}, {targets}")
        return NOTHING

    def return_(self, op: ir.Return) -> str:
        result, operand = self.instance.result, self.operands[op.value]
        check_alike(self.types[op.value], result)
        if self.convention.returns_in_memory:
            values.store(self.writer, result, "%result", operand)
        self._leave(operand, "null")
        return NOTHING

    def throw(self, op: ir.Throw) -> str:
        self._leave("undef", self.operands[op.error])
        return NOTHING

    def _leave(self, result: str, error: str) -> None:
        writer, kind = self.writer, self.convention.return_type
        if self._callers_site is not None:
            writer.emit(f"store i32 {self._callers_site}, ptr @actorlens_site")
            writer.store_link(self._callers_link)
        if writer.is_coroutine:
            writer.finish_coroutine(error)
            return
        if self.convention.throws:
            writer.store_pointer(error, "%error")
        writer.emit("ret void" if kind == "void" else f"ret {kind} {result}")

    def stop(self, op: ir.Stop) -> str:
        self._mark(op.site)
        self.writer.stop(StopKind.TRAP if op.is_trap else StopKind.UNSUPPORTED, op.message)
        return NOTHING

    def unreachable(self, _: ir.Unreachable) -> str:
        self.writer.emit("unreachable")
        return NOTHING

    def poll(self, op: ir.Poll) -> str:
        writer = self.writer
        flag = writer.value("load volatile i8, ptr @actorlens_interrupt")
        with writer.when(writer.value(f"icmp ne i8 {flag}, 0"), rejoins=False):
            self._mark(op.site)
            writer.emit("call void @interrupted()")
            writer.emit("unreachable")
        self._site = None
        return NOTHING

    def note_throw(self, op: ir.NoteThrow) -> str:
        self._note(self.operands[op.error], op.site)
        return NOTHING

    def _note(self, error: str, site: Site) -> None:
        number = self.context.site_number(site)
        self.writer.emit(f"call void @actorlens_note_error(ptr {error}, i32 {number})")

    def hop(self, op: ir.Hop) -> str:
        if scheduler := self.context.scheduler:
            writer, hook = self.writer, self.context.symbol(scheduler.hop)
            arguments = f"i64 {self.operands[op.executor]}, ptr %frame"
            with writer.when(writer.value(f"call i1 {hook}({arguments})")):
                writer.suspend()
        return NOTHING

    # Calls

    def call(self, op: ir.Call) -> str:
        target = self.instance.targets[op]
        if op.result in self.instance.constants:
            primitive = self.types[op.result].scalar or "i64"
            return integer_constant(primitive, self.instance.constants[op.result])
        self._mark(op.site)
        if isinstance(target, Native):
            return self._call_native(op, target)
        return self._call(op, op.arguments, op.is_async, op.on_error)

    def _call(
        self,
        op: ir.Op,
        arguments: tuple[Value, ...],
        is_async: bool = False,
        on_error: Block | None = None,
    ) -> str:
        target = self.instance.targets[op]
        if (
            isinstance(target, WitnessSlot)
            and not target.existential.is_existential
            and len(set(target.entries.values())) == 1
        ):
            target = next(iter(target.entries.values()))  # no subclass makes a difference
        if isinstance(target, WitnessSlot):
            holder = arguments[target.operand]
            operand = self.operands[holder]
            if holder.is_address:
                operand = values.load(self.writer, target.existential, operand)
            callee = existentials.witness(self.context, self.writer, target, operand)
            convention = Convention(self.types[op.result], is_async, on_error is not None)
            if target.entries:
                convention = calls.convention_of(next(iter(target.entries.values())))
        else:
            assert isinstance(target, Instance)
            self._check_signature(op, arguments, target)
            self.callees.append(target)
            callee, convention = self.context.symbol(target), calls.convention_of(target)
        result, error = calls.call(self.writer, callee, convention, self._passed(arguments))
        self._on_error(error, on_error)
        return result

    def _check_signature(self, op: ir.Op, arguments: tuple[Value, ...], callee: Instance) -> None:
        parameters = callee.function.parameters
        if [each.is_address for each in arguments] != [each.is_address for each in parameters]:
            raise UnsupportedError(
                f"this way of calling '{callee.function.name}' cannot be run yet"
            )
        for argument, parameter in zip(arguments, parameters, strict=True):
            check_alike(self.types[argument], callee.types[parameter])
        check_alike(callee.result, self.types[op.result])

    def _passed(self, arguments: tuple[Value, ...]) -> list[str]:
        passed = []
        for each in arguments:
            passed += calls.passed(
                self.types[each], self.operands[each], is_address=each.is_address
            )
        return passed

    def _on_error(self, error: str | None, handler: Block | None) -> None:
        if error is not None and handler is not None:
            writer = self.writer
            with writer.when(writer.value(f"icmp ne ptr {error}, null"), rejoins=False):
                if self._site is not None:
                    self._note(error, self._site)
                writer.emit(f"br {self._edge(handler, [error])}")

    def _call_native(self, op: ir.Call, native: Native) -> str:
        operands = [self.operands[each] for each in op.arguments]
        if native.is_host:
            typed = [(self.types[each], self.operands[each]) for each in op.arguments]
            return natives.call_host(self.writer, native.name, typed, self.types[op.result])
        if native.name != "enterAccessor":
            return natives.call_builtin(self.context, self.writer, native, op.literal, operands)
        if op.literal is None or op.literal not in self.context.accessors:
            raise UnsupportedError(f"no accessor was compiled under the name '{op.literal}'")
        accessor = self.context.accessors[op.literal]
        convention = Convention(self.types[op.result], is_async=True, throws=True)
        _, error = calls.call(self.writer, accessor, convention, self._passed(op.arguments))
        self._on_error(error, op.on_error)
        return NOTHING

    def apply(self, op: ir.Apply) -> str:
        writer, shape, function = (
            self.writer,
            self.types[op.function].type,
            self.operands[op.function],
        )
        assert isinstance(shape, FunctionType)
        self._mark(op.site)
        convention = Convention(self.types[op.result], shape.is_async, shape.throws)
        if convention.takes_error_address:
            # A closure that cannot throw may stand in for one that can, and leaves this alone.
            writer.store_pointer("null", writer.error_address())
        arguments = [*self._passed(op.arguments), f"ptr {writer.load_pointer(function, WORD)}"]
        result, error = calls.call(writer, writer.load_pointer(function), convention, arguments)
        self._on_error(error, op.on_error)
        return result

    def erase(self, op: ir.Erase) -> str:
        source, target, operand = (
            self.types[op.value],
            self.types[op.result],
            self.operands[op.value],
        )
        if source is target:
            return self.context.counter.copy(self.writer, source, operand)
        if op in self.instance.targets:
            return self._call(op, (op.value,))
        return existentials.erase(self.context, self.writer, source, operand, target)

    def strengthen(self, op: ir.Strengthen) -> str:
        self._mark(self.instance.function.origins.get(op))
        subject, operand = self.types[op.result], self.operands[op.reference]
        return references.strengthen(self.writer, subject, operand, is_weak=op.is_weak)

    def cast(self, op: ir.Cast) -> str:
        if op in self.instance.targets:
            self._mark(self.instance.function.origins.get(op))
            return self._call(op, (op.value,))
        optional = self.types[op.result]
        memory = values.memory_for(self.writer, optional)
        enums.set_case(self.writer, optional.layout, memory, optional.layout.case("none"))
        return memory


_OPERATIONS: dict[type[ir.Op], Callable[[Any, Any], str]] = {
    **DATA_OPERATIONS,
    ir.Jump: BodyEmitter.jump,
    ir.Branch: BodyEmitter.branch,
    ir.Return: BodyEmitter.return_,
    ir.Throw: BodyEmitter.throw,
    ir.Stop: BodyEmitter.stop,
    ir.Unreachable: BodyEmitter.unreachable,
    ir.Poll: BodyEmitter.poll,
    ir.NoteThrow: BodyEmitter.note_throw,
    ir.Hop: BodyEmitter.hop,
    ir.Call: BodyEmitter.call,
    ir.Apply: BodyEmitter.apply,
    ir.Erase: BodyEmitter.erase,
    ir.Strengthen: BodyEmitter.strengthen,
    ir.Cast: BodyEmitter.cast,
}
