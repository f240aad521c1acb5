"""The builtins that look at a type's structure, written out as IR for each concrete type."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from actorlens_analysis.abi.model import CaseLayout, LayoutKind
from actorlens_analysis.semantics.declarations import FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.inheritance import adoptions
from actorlens_analysis.semantics.library import library_decl, library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.storage import field_name, ownership_of
from actorlens_analysis.semantics.types import (
    ANY,
    VOID,
    MetatypeType,
    NominalType,
    OpenedType,
    TupleType,
    Type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, address_of, borrowed
from actorlens_codegen.ir.model import UNIT, Block, Function, Value
from actorlens_codegen.passes.concrete import Concrete, UnsupportedError, object_layout
from actorlens_codegen.passes.type_names import runtime_name

_PLACEHOLDER = "_unused"  # lets an empty struct of the prelude run
_STORED_AS_IN_SWIFT = ("ReversedCollection", "EnumeratedSequence", "Zip2Sequence")


def _type_name(program: Program, subject: Concrete) -> Function:
    return _naming(program, subject.type)


def _instance_name(program: Program, metatype: Concrete) -> Function:
    if not isinstance(metatype.type, MetatypeType):
        raise UnsupportedError(f"'{metatype}' is not a metatype")
    return _naming(program, metatype.type.instance)


def _naming(program: Program, subject: Type) -> Function:
    qualified = borrowed(library_type(program, "Bool"))
    parameters = borrowed(MetatypeType(subject)), qualified
    builder = Builder(
        program, Function("typeName", (), parameters, library_type(program, "String"))
    )
    short = Block()
    builder.require(qualified, short)
    builder.return_(builder.string(runtime_name(program, subject, qualified=True)))
    builder.block = short
    builder.return_(builder.string(runtime_name(program, subject, qualified=False)))
    return builder.function


def _case_name(program: Program, subject: Concrete) -> Function:
    value = borrowed(subject.type)
    builder = Builder(program, Function("caseName", (), (value,), library_type(program, "String")))
    for case in _each_case(builder, value, subject.layout.cases):
        builder.return_(builder.string(case.decl.name))
    builder.end(ir.Stop(UNIT, f"'{subject}' has no cases", is_trap=False))
    return builder.function


def _each_case(
    builder: Builder, value: Value, cases: tuple[CaseLayout, ...]
) -> Iterator[CaseLayout]:
    """Yields with the builder in the block where the value is of that case."""
    for case in cases:
        following = Block()
        builder.require(builder.is_case(value, case.decl), following)
        yield case
        builder.block = following


def _refuse_unknown_structure(program: Program, subject: Concrete) -> None:
    if not isinstance(subject.type, NominalType):
        return
    decl = subject.type.decl
    if unknown := adoptions(program, decl).unknown:
        name, reason = unknown[0].name, unknown[0].reason
        raise UnsupportedError(f"'{name}' may decide how '{subject}' prints: {reason}")
    is_hidden = any(
        f.name.startswith("_") and f.name != _PLACEHOLDER for f in subject.layout.fields
    )
    if decl.module.is_library and is_hidden and decl.name not in _STORED_AS_IN_SWIFT:
        raise UnsupportedError(f"'{subject}' prints its private fields, which differ from Swift's")


def _visit_children(program: Program, subject: Concrete, visitor_type: Concrete) -> Function:
    _refuse_unknown_structure(program, subject)
    value, visitor = borrowed(subject.type), address_of(visitor_type.type)
    builder = Builder(program, Function("visitChildren", (), (value, visitor), VOID))
    members = library_decl(program, "_ChildVisitor").members
    requirement = next(each for each in members if isinstance(each, FunctionDecl))

    def visit(child: Value, label: str | None, child_type: Type | None = None) -> None:
        text, arguments = builder.string(label or ""), (visitor.type, child_type or child.type)
        builder.call(requirement, arguments, (visitor, child, text), VOID)
        builder.destroy(text)

    def visit_field(stored: Value, decl: PropertyDecl) -> None:
        ownership = ownership_of(decl.syntax)
        child = builder.strengthen(stored, ownership) if ownership else builder.copy(stored)
        prefix = "$__lazy_storage_$_" * ("lazy" in decl.modifiers)
        visit(child, prefix + field_name(program, decl))
        builder.destroy(child)

    if subject.is_existential:
        # The call finds the existential in its operand; this only says that it is to be opened.
        visit(value, None, OpenedType(ANY))
    elif isinstance(subject.type, TupleType):
        for index, element in enumerate(subject.type.elements):
            visit(builder.element(value, index, element), subject.type.labels[index])
    elif subject.layout.kind is LayoutKind.ENUM:
        with_payloads = tuple(case for case in subject.layout.cases if case.payload_types)
        for case in _each_case(builder, value, with_payloads):
            for index, element in enumerate(case.payload_types):
                child = builder.add(ir.Payload(borrowed(element), value, case.decl, index))
                visit(child, signature(program, case.decl).parameters[index].label)
            builder.return_(UNIT)
    elif subject.layout.kind is LayoutKind.REFERENCE:
        for field in object_layout(program, subject).fields:
            assert field.decl is not None
            address = builder.add(ir.FieldAddress(address_of(field.type), value, field.decl))
            visit_field(builder.load(address), field.decl)
    else:
        for field in subject.layout.fields:
            assert field.decl is not None
            if field.name != _PLACEHOLDER or not field.decl.module.is_library:
                visit_field(builder.element(value, field.decl, field.type), field.decl)
    builder.return_(UNIT)
    return builder.function


WRITERS: dict[str, Callable[..., Function]] = {
    "typeName": _type_name,
    "instanceName": _instance_name,
    "caseName": _case_name,
    "visitChildren": _visit_children,
}
