"""Appends operations to a function, and gives each result the ownership that its type calls for."""

from __future__ import annotations

from actorlens_analysis.semantics.declarations import CaseDecl, FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.library import (
    error_type,
    library_function,
    library_type,
    primitive_of,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.storage import optional_case
from actorlens_analysis.semantics.types import (
    VOID,
    MetatypeType,
    NominalType,
    OpenedType,
    Type,
    wrapped_type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.model import UNIT, Block, Function, Ownership, Value


def is_plain(subject: Type) -> bool:
    if isinstance(subject, NominalType):
        return subject.decl.file.module.is_library and primitive_of(subject.decl) is not None
    if isinstance(subject, MetatypeType):
        return not subject.is_existential and not isinstance(subject.instance, OpenedType)
    return subject == VOID


def owned(subject: Type) -> Value:
    return Value(subject, Ownership.PLAIN if is_plain(subject) else Ownership.OWNED)


def borrowed(subject: Type) -> Value:
    return Value(subject, Ownership.PLAIN if is_plain(subject) else Ownership.BORROWED)


def address_of(subject: Type) -> Value:
    return Value(subject, Ownership.ADDRESS)


class Builder:
    def __init__(self, program: Program, function: Function) -> None:
        self.program = program
        self.function = function
        self.block = function.entry

    def add(self, op: ir.Op) -> Value:
        self.block.ops.append(op)
        return op.result

    def end(self, terminator: ir.Terminator) -> None:
        """What is added next goes to a block that nothing reaches, until `block` is set."""
        self.block.ops.append(terminator)
        self.block = Block()

    def jump(self, target: Block, *arguments: Value) -> None:
        self.end(ir.Jump(UNIT, target, arguments))

    def continue_in(self, target: Block, *arguments: Value) -> None:
        self.jump(target, *arguments)
        self.block = target

    def require(self, condition: Value, otherwise: Block) -> None:
        """Goes on only where the condition holds."""
        then = Block()
        self.end(ir.Branch(UNIT, condition, then, otherwise))
        self.block = then

    def return_(self, value: Value) -> None:
        self.end(ir.Return(UNIT, value))

    def rethrowing_block(self) -> Block:
        error = owned(error_type(self.program))
        return Block((error,), [ir.Throw(UNIT, error)])

    def constant(self, type_name: str, value: int) -> Value:
        return self.add(ir.Constant(owned(library_type(self.program, type_name)), value))

    def string(self, text: str) -> Value:
        data = text.encode(errors="replace")
        pointer = library_type(self.program, "_Pointer", library_type(self.program, "UInt8"))
        arguments = self.add(ir.Text(owned(pointer), data)), self.constant("Int", len(data))
        make = library_function(self.program, "_makeString")
        return self.call(make, (), arguments, library_type(self.program, "String"))

    def call(
        self,
        callee: FunctionDecl | Function,
        type_arguments: tuple[Type, ...],
        arguments: tuple[Value, ...],
        result: Type,
    ) -> Value:
        """Of a function that neither throws nor suspends."""
        return self.add(ir.Call(owned(result), callee, type_arguments, arguments))

    def copy(self, value: Value) -> Value:
        if value.ownership is Ownership.PLAIN:
            return value
        return self.add(ir.Copy(Value(value.type, Ownership.OWNED), value))

    def destroy(self, value: Value) -> None:
        if value.needs_consuming:
            self.add(ir.Destroy(UNIT, value))

    def load(self, address: Value) -> Value:
        return self.add(ir.Load(borrowed(address.type), address))

    def store(self, address: Value, value: Value) -> None:
        self.add(ir.Store(UNIT, address, value))

    def strengthen(self, reference: Value, ownership: str) -> Value:
        return self.add(ir.Strengthen(owned(reference.type), reference, ownership == "weak"))

    def slot(self, subject: Type, initial: Value | None) -> Value:
        return self.add(ir.MakeSlot(Value(subject, Ownership.SLOT), initial))

    def take_slot(self, slot: Value) -> Value:
        return self.add(ir.TakeSlot(owned(slot.type), slot))

    def element(self, base: Value, key: int | PropertyDecl, subject: Type) -> Value:
        result = address_of(subject) if base.is_address else borrowed(subject)
        return self.add(ir.Element(result, base, key))

    def is_case(self, value: Value, case: CaseDecl) -> Value:
        return self.add(ir.IsCase(owned(library_type(self.program, "Bool")), value, case))

    def is_some(self, optional: Value) -> Value:
        return self.is_case(optional, optional_case(self.program, "some"))

    def some(self, optional: Type, value: Value) -> Value:
        return self.add(ir.MakeCase(owned(optional), optional_case(self.program, "some"), (value,)))

    def none(self, optional: Type) -> Value:
        return self.add(ir.MakeCase(owned(optional), optional_case(self.program, "none"), ()))

    def unwrap(self, optional: Value) -> Value:
        """Borrowed, or by address."""
        wrapped = wrapped_type(optional.type)
        assert wrapped is not None
        result = address_of(wrapped) if optional.is_address else borrowed(wrapped)
        return self.add(ir.Unwrap(result, optional))

    def take_wrapped(self, optional: Value) -> Value:
        """Consumes the optional."""
        wrapped = wrapped_type(optional.type)
        assert wrapped is not None
        result = self.add(ir.Unwrap(owned(wrapped), optional))
        if result.ownership is Ownership.PLAIN:
            self.destroy(optional)
        return result
