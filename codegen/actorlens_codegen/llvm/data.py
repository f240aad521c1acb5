"""The operations that make, take apart, move and destroy values: all that leave control where it
is."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from actorlens_analysis.abi.model import OBJECT_HEADER_SIZE, WORD, FieldLayout, Layout
from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.types import FunctionType, is_generic, tuple_of
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import UNIT, Ownership, Value
from actorlens_codegen.llvm import closures, enums, existentials, references, values
from actorlens_codegen.llvm.context import Context
from actorlens_codegen.llvm.text import float_constant, integer_constant
from actorlens_codegen.llvm.values import NOTHING, Counting
from actorlens_codegen.llvm.writer import Writer
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError
from actorlens_codegen.passes.instances import Global, Instance


class DataEmitter:
    """Each method writes one kind of operation, and returns the operand of its result."""

    def __init__(self, context: Context, instance: Instance) -> None:
        self.context = context
        self.instance = instance
        self.types = instance.types
        self.writer = Writer(context.module, is_coroutine=instance.function.is_async)
        self.operands: dict[Value, str] = {UNIT: NOTHING}

    def constant(self, op: ir.Constant) -> str:
        subject = self.types[op.result]
        primitive = subject.layout.primitive or "ptr"
        if primitive.startswith("f"):
            return float_constant(primitive, op.value)
        if primitive == "ptr" or isinstance(op.value, str):
            raise UnsupportedError(f"this literal cannot be a value of '{subject}'")
        # As in Swift, a literal of a generic type wraps; one of a known type has to fit.
        if op.result not in self.instance.constants and not is_generic(op.result.type):
            raise UnsupportedError(f"the literal {op.value} does not fit in '{subject}'")
        return integer_constant(primitive, op.value)

    def text(self, op: ir.Text) -> str:
        return self.context.module.text(op.data)

    def metatype(self, op: ir.Metatype) -> str:
        return self.context.metadata.metatype_value(self.types[op.result])

    def copy(self, op: ir.Copy) -> str:
        return self.context.counter.copy(self.writer, self.types[op.value], self.operands[op.value])

    def destroy(self, op: ir.Destroy) -> str:
        subject, operand = self.types[op.value], self.operands[op.value]
        if op.value.is_address:
            self.context.counter.count_at(self.writer, subject.layout, operand, Counting.RELEASE)
        elif op.value not in self.instance.constants or self.instance.constants[op.value]:
            self.context.counter.count(self.writer, subject, operand, Counting.RELEASE)
        return NOTHING

    def relabel(self, op: ir.Relabel) -> str:
        check_alike(self.types[op.value], self.types[op.result])
        return self.operands[op.value]

    # Tuples, structs and enums

    def make_tuple(self, op: ir.MakeTuple) -> str:
        subject = self.types[op.result]
        memory = values.memory_for(self.writer, subject)
        self._fill(memory, subject.layout, op.elements)
        return values.load(self.writer, subject, memory)

    def _fill(self, memory: str, layout: Layout, elements: tuple[Value, ...]) -> None:
        for field, element in zip(layout.fields, elements, strict=True):
            if field.layout.size:
                _check_size(self.types[element], field.layout)
                pointer = self.writer.offset(memory, field.offset)
                values.store(self.writer, self.types[element], pointer, self.operands[element])

    def element(self, op: ir.Element) -> str:
        base, operand = self.types[op.base], self.operands[op.base]
        field = _field(base, base.layout, op.key)
        if base.scalar and not op.base.is_address:
            return operand
        return self._part(op.result, field, operand)

    def _part(self, result: Value, field: FieldLayout, base: str) -> str:
        subject = self.types[result]
        pointer = self.writer.offset(base, field.offset)
        return pointer if result.is_address else values.load(self.writer, subject, pointer)

    def make_case(self, op: ir.MakeCase) -> str:
        subject, writer = self.types[op.result], self.writer
        case, memory = subject.layout.case(op.case.name), values.memory_for(writer, subject)
        if case.is_boxed:
            contents = self.context.types.concrete(tuple_of(*case.payload_types))
            box = existentials.make_box(self.context, writer, contents)
            self._fill(writer.offset(box, OBJECT_HEADER_SIZE), contents.layout, op.payload)
            writer.store_pointer(box, memory)
        elif case.payload is not None:
            self._fill(memory, case.payload, op.payload)
        enums.set_case(writer, subject.layout, memory, case)
        return memory

    def is_case(self, op: ir.IsCase) -> str:
        if op.result in self.instance.constants:
            return integer_constant("i1", self.instance.constants[op.result])
        layout = self.types[op.value].layout
        return enums.is_case(
            self.writer, layout, self.operands[op.value], layout.case(op.case.name)
        )

    def payload(self, op: ir.Payload) -> str:
        writer, pointer = self.writer, self.operands[op.value]
        case = self.types[op.value].layout.case(op.case.name)
        if case.is_boxed:
            contents = self.context.types.concrete(tuple_of(*case.payload_types))
            start = writer.offset(enums.box_of(writer, pointer, case), OBJECT_HEADER_SIZE)
            return self._part(op.result, contents.layout.fields[op.index], start)
        if case.payload is None:
            return NOTHING
        field = case.payload.fields[op.index]
        size, alignment = field.layout.size, field.layout.alignment
        part = enums.untagged(writer, pointer, case, field.offset, size, alignment)
        return values.load(writer, self.types[op.result], part)

    def unwrap(self, op: ir.Unwrap) -> str:
        # An enum with one payload never puts its tag among the bits that the payload uses.
        pointer = self.operands[op.value]
        if op.result.is_address:
            return pointer
        return values.load(self.writer, self.types[op.result], pointer)

    # Memory

    def make_slot(self, op: ir.MakeSlot) -> str:
        subject = self.types[op.result]
        if op.initial is not None:
            check_alike(self.types[op.initial], subject)
            return values.spilled(self.writer, subject, self.operands[op.initial])
        memory = values.memory_for(self.writer, subject)
        self.writer.zero_bytes(memory, subject.layout.size)
        return memory

    def take_slot(self, op: ir.TakeSlot) -> str:
        return values.load(self.writer, self.types[op.slot], self.operands[op.slot])

    def make_box(self, op: ir.MakeBox) -> str:
        content = self.context.types.concrete(op.content, self.instance.substitution)
        box = existentials.make_box(self.context, self.writer, content)
        if op.initial is not None:
            pointer = self.writer.offset(box, OBJECT_HEADER_SIZE)
            values.store(self.writer, content, pointer, self.operands[op.initial])
        return box

    def box_address(self, op: ir.BoxAddress) -> str:
        return self.writer.offset(self.operands[op.box], OBJECT_HEADER_SIZE)

    def pointer_address(self, op: ir.PointerAddress) -> str:
        return self.operands[op.pointer]

    def global_address(self, op: ir.GlobalAddress) -> str:
        variable = self.instance.targets[op]
        assert isinstance(variable, Global)
        return self.writer.value(f"call ptr {closures.global_accessor(self.context, variable)}()")

    def field_address(self, op: ir.FieldAddress) -> str:
        owner = self.types[op.reference]
        field = _field(owner, self.context.metadata.object_layout(owner), op.key)
        instance, subject = self.operands[op.reference], self.types[op.result]
        if field.decl is None or not (subject.scalar and subject.layout.is_trivial):
            return self._part(op.result, field, instance)
        pointer = self.writer.field(instance, field.offset, self.context.field_number(field.decl))
        return pointer if op.result.is_address else values.load(self.writer, subject, pointer)

    def load(self, op: ir.Load) -> str:
        return values.load(self.writer, self.types[op.result], self.operands[op.address])

    def store(self, op: ir.Store) -> str:
        subject, writer, pointer = self.types[op.address], self.writer, self.operands[op.address]
        check_alike(self.types[op.value], subject)
        if subject.layout.is_trivial:
            values.store(writer, subject, pointer, self.operands[op.value])
            return NOTHING
        # The old value goes last, because a `deinit` may look at this variable.
        old = values.moved(writer, subject, values.load(writer, subject, pointer))
        values.store(writer, subject, pointer, self.operands[op.value])
        self.context.counter.count(writer, subject, old, Counting.RELEASE)
        return NOTHING

    def store_weakly(self, op: ir.StoreWeakly) -> str:
        subject = self.types[op.address]
        check_alike(self.types[op.strong], subject)
        references.store(self.writer, subject, self.operands[op.address], self.operands[op.strong])
        return NOTHING

    # Objects, existentials and closures

    def make_object(self, op: ir.MakeObject) -> str:
        made, metadata = self.types[op.result], self.context.metadata
        deinitializer = self.instance.targets.get(op)
        assert deinitializer is None or isinstance(deinitializer, Instance)
        record, size = metadata.class_record(made, deinitializer), metadata.object_layout(made).size
        return self.writer.value(f"call ptr @make_object(ptr {record}, i64 {size})")

    def abandon(self, op: ir.Abandon) -> str:
        writer, is_complete = self.writer, "true"
        for flag in op.flags:
            is_complete = writer.value(f"and i1 {is_complete}, {self.operands[flag]}")
        with writer.when(writer.value(f"xor i1 {is_complete}, true")):
            writer.emit(f"call void @abandon(ptr {self.operands[op.reference]})")
        return NOTHING

    def project(self, op: ir.Project) -> str:
        existential, operand = self.types[op.existential], self.operands[op.existential]
        dynamic = self.types[op.result]
        if op.result.is_address:
            return existentials.project_address(
                self.context, self.writer, existential, operand, dynamic
            )
        return existentials.project(self.writer, existential, operand, dynamic)

    def make_closure(self, op: ir.MakeClosure) -> str:
        closure, writer = self.instance.targets[op], self.writer
        assert isinstance(closure, Instance)
        captures = [self.operands[capture] for capture in op.captures]
        on_stack = op.result.ownership is Ownership.BORROWED
        memory = writer.alloca(2 * WORD, WORD)
        writer.store_pointer(self.context.address_of(closure), memory)
        context = closures.make_context(self.context, writer, closure, captures, on_stack=on_stack)
        writer.store_pointer(context, memory, WORD)
        return memory


DATA_OPERATIONS: dict[type[ir.Op], Callable[[Any, Any], str]] = {
    ir.Constant: DataEmitter.constant,
    ir.Text: DataEmitter.text,
    ir.Metatype: DataEmitter.metatype,
    ir.Copy: DataEmitter.copy,
    ir.Destroy: DataEmitter.destroy,
    ir.Relabel: DataEmitter.relabel,
    ir.MakeTuple: DataEmitter.make_tuple,
    ir.Element: DataEmitter.element,
    ir.MakeCase: DataEmitter.make_case,
    ir.IsCase: DataEmitter.is_case,
    ir.Payload: DataEmitter.payload,
    ir.Unwrap: DataEmitter.unwrap,
    ir.MakeSlot: DataEmitter.make_slot,
    ir.TakeSlot: DataEmitter.take_slot,
    ir.MakeBox: DataEmitter.make_box,
    ir.BoxAddress: DataEmitter.box_address,
    ir.PointerAddress: DataEmitter.pointer_address,
    ir.GlobalAddress: DataEmitter.global_address,
    ir.FieldAddress: DataEmitter.field_address,
    ir.Load: DataEmitter.load,
    ir.Store: DataEmitter.store,
    ir.StoreWeakly: DataEmitter.store_weakly,
    ir.MakeObject: DataEmitter.make_object,
    ir.Abandon: DataEmitter.abandon,
    ir.Project: DataEmitter.project,
    ir.MakeClosure: DataEmitter.make_closure,
}


def check_alike(given: Concrete, wanted: Concrete) -> None:
    """LLVM does not compare what pointers point to, so a type that we got wrong must be caught
    here."""
    if given is wanted:
        return
    first, second = given.type, wanted.type
    are_alike = (given.scalar, given.layout.size) == (wanted.scalar, wanted.layout.size)
    if isinstance(first, FunctionType) and isinstance(second, FunctionType):
        are_alike = first.is_async == second.is_async and first.throws <= second.throws
    if not are_alike or given.is_existential or wanted.is_existential:
        raise UnsupportedError(f"using a '{given}' as a '{wanted}' cannot be run yet")


def _check_size(given: Concrete, wanted: Layout) -> None:
    if given.layout.size != wanted.size:
        raise UnsupportedError(f"a '{given}' cannot be stored here")


def _field(owner: Concrete, layout: Layout, key: int | PropertyDecl) -> FieldLayout:
    if isinstance(key, int):
        return layout.fields[key]
    field = next((each for each in layout.fields if each.decl is key), None)
    if field is None:
        raise UnsupportedError(f"where '{owner}' stores '{key.name}' is not known")
    return field
