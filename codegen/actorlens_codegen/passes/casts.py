"""Dynamic casts, written out for each pair of concrete types.

Only an existential or an optional leaves anything to decide at run time. A cast looks through both,
and converts the elements of tuples, arrays and dictionaries, as Swift's does.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from actorlens_analysis.semantics.classes import may_be_subclass
from actorlens_analysis.semantics.conformance import is_conforming, superclasses
from actorlens_analysis.semantics.inheritance import is_class_bound
from actorlens_analysis.semantics.library import library_decl, library_function, optional_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import (
    ANY,
    ExistentialType,
    FunctionType,
    MetatypeType,
    NominalType,
    TupleType,
    Type,
    is_library_type,
    wrapped_type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import Builder, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Block, Function, Value
from actorlens_codegen.passes.concrete import Concrete, is_existential
from actorlens_codegen.passes.existentials import begin_opened
from actorlens_codegen.passes.instances import Instance, WitnessSlot

if TYPE_CHECKING:
    from actorlens_codegen.passes.instantiation import Instantiator

_ELEMENTWISE = {"Array": "_castArray", "Dictionary": "_castDictionary", "Set": "_castSet"}
_BRIDGED = ("NSNumber", "NSDecimalNumber")


def outcome(program: Program, source: Type, optional: Type) -> bool | None:
    """Whether a cast to what the optional wraps succeeds; None where that depends on the value."""
    target = wrapped_type(optional)
    assert target is not None
    return _outcome(program, source, target)


def _outcome(
    program: Program, source: Type, target: Type, *, is_exact: bool = False
) -> bool | None:
    if target in (source, ANY) or _is_ancestor(program, target, source):
        return True
    if is_existential(source):
        return None
    if _is_erased(program, source, target):
        return True
    if (inner := wrapped_type(source)) is not None:
        may_fit = wrapped_type(target) is not None or _outcome(program, inner, target) is not False
        return None if may_fit else False
    if (inner := wrapped_type(target)) is not None:
        return _outcome(program, source, inner)
    if may_be_subclass(source) and not is_exact:
        return None
    if _are_alike_tuples(source, target) or _collection(source, target):
        return None
    return (
        None
        if is_library_type(source, "AnyHashable") or _unwritten_conversion(source, target)
        else False
    )


def _is_ancestor(program: Program, target: Type, source: Type) -> bool:
    if isinstance(source, MetatypeType) and isinstance(target, MetatypeType):
        return _is_ancestor(program, target.instance, source.instance)
    return target in superclasses(program, source, None)


def _is_erased(program: Program, source: Type, target: Type) -> bool:
    if is_library_type(target, "AnyHashable"):
        return is_conforming(program, source, library_decl(program, "Hashable"))
    return target == ANY or (is_existential(target) and _fits(program, source, target))


def _fits(program: Program, source: Type, target: Type) -> bool:
    if isinstance(target, MetatypeType):
        return isinstance(source, MetatypeType) and _fits(program, source.instance, target.instance)
    if not isinstance(target, ExistentialType):
        return False
    is_object = isinstance(source, NominalType) and source.decl.is_reference
    return (
        (is_object or not is_class_bound(program, target))
        and target.superclass in (None, *superclasses(program, source, None))
        and all(is_conforming(program, source, protocol) for protocol in target.protocols)
        and all(project(program, source, name, None) == bound for name, bound in target.bindings)
    )


def _are_alike_tuples(source: Type, target: Type) -> bool:
    return (
        isinstance(source, TupleType)
        and isinstance(target, TupleType)
        and len(source.elements) == len(target.elements)
        and all(a == b or not (a and b) for a, b in zip(source.labels, target.labels, strict=True))
    )


def _collection(source: Type, target: Type) -> str | None:
    """The prelude's function that casts one to the other, element by element."""
    for name, function in _ELEMENTWISE.items():
        if is_library_type(source, name) and is_library_type(target, name):
            return function
    return None


def _unwritten_conversion(source: Type, target: Type) -> bool:
    """Whether Swift might succeed by a conversion that is not implemented here."""
    if isinstance(source, FunctionType) and isinstance(target, FunctionType):
        return (source.parameters, source.result) == (target.parameters, target.result)
    if any(is_library_type(each, name) for each in (source, target) for name in _BRIDGED):
        return True
    # Any value can be boxed as an object.
    return target == ExistentialType(is_class_bound=True)


def cast(
    instantiator: Instantiator, source: Concrete, optional: Concrete
) -> Instance | WitnessSlot:
    program = instantiator.program
    target = wrapped_type(optional.type)
    assert target is not None

    def written(subject: Concrete) -> Instance:
        return instantiator.written(
            ("cast", subject, optional), lambda: _write(program, subject, optional.type)
        )

    is_class = may_be_subclass(source.type) and wrapped_type(target) is None
    if not (source.is_existential or is_class) or _outcome(program, source.type, target):
        return written(source)

    def write(dynamic: Concrete) -> Function:
        builder, value = begin_opened(
            program, f"cast to {optional}", source, dynamic, optional.type
        )
        builder.return_(builder.add(ir.Cast(owned(optional.type), value)))
        return builder.function

    def fail() -> Function:
        parameters = (borrowed(source.type),)
        builder = Builder(program, Function("failed cast", (), parameters, optional.type))
        builder.return_(builder.none(optional.type))
        return builder.function

    def make(dynamic: Concrete) -> Instance:
        if _outcome(program, dynamic.type, target, is_exact=is_class) is False:
            return instantiator.written(("failed cast", source, optional), fail)
        return written(dynamic) if is_class else instantiator.instance(write(dynamic))

    return instantiator.witnesses.slot(source, ("cast", optional), 0, make)


def _write(program: Program, source: Concrete, optional: Type) -> Function:
    value, target = borrowed(source.type), wrapped_type(optional)
    assert target is not None
    builder = Builder(program, Function(f"cast [{source}]", (), (value,), optional))
    if source.type == target:
        builder.return_(builder.some(optional, builder.copy(value)))
    elif _is_ancestor(program, target, source.type):
        upcast = builder.add(ir.Relabel(borrowed(target), value))
        builder.return_(builder.some(optional, builder.copy(upcast)))
    elif is_library_type(target, "AnyHashable") and _is_erased(program, source.type, target):
        made = builder.call(
            library_function(program, "_anyHashable"), (source.type,), (value,), target
        )
        builder.return_(builder.some(optional, made))
    elif _is_erased(program, source.type, target):
        builder.return_(builder.some(optional, builder.add(ir.Erase(owned(target), value))))
    elif wrapped_type(source.type) is not None:
        _from_optional(builder, value, target)
    elif (inner := wrapped_type(target)) is not None:
        found = _cast_or_fail(builder, value, inner, [])
        builder.return_(builder.some(optional, builder.some(target, found)))
    elif is_library_type(source.type, "AnyHashable"):
        builder.return_(
            builder.call(
                library_function(program, "_castFromAnyHashable"), (target,), (value,), optional
            )
        )
    elif isinstance(source.type, TupleType) and isinstance(target, TupleType):
        elements: list[Value] = []
        for index, (had, wanted) in enumerate(
            zip(source.type.elements, target.elements, strict=True)
        ):
            part = builder.element(value, index, had)
            elements.append(_cast_or_fail(builder, part, wanted, elements))
        made = builder.add(ir.MakeTuple(owned(target), tuple(elements)))
        builder.return_(builder.some(optional, made))
    elif function := _collection(source.type, target):
        assert isinstance(source.type, NominalType) and isinstance(target, NominalType)
        arguments = source.type.arguments + target.arguments
        builder.return_(
            builder.call(library_function(program, function), arguments, (value,), optional)
        )
    else:
        message = f"a cast from '{source}' to '{spell(target)}' cannot be run yet"
        builder.end(ir.Stop(UNIT, message, is_trap=False))
    return builder.function


def _from_optional(builder: Builder, value: Value, target: Type) -> None:
    optional, nil = builder.function.result, Block()
    builder.require(builder.is_some(value), nil)
    builder.return_(builder.add(ir.Cast(owned(optional), builder.unwrap(value))))
    builder.block = nil
    if wrapped_type(target) is None:
        builder.return_(builder.none(optional))
    else:
        builder.return_(builder.some(optional, builder.none(target)))


def _cast_or_fail(builder: Builder, value: Value, target: Type, made_so_far: list[Value]) -> Value:
    result = builder.add(ir.Cast(owned(optional_of(builder.program, target)), value))
    failure = Block()
    builder.require(builder.is_some(result), failure)
    builder.block, success = failure, builder.block
    for each in (result, *made_so_far):
        builder.destroy(each)
    builder.return_(builder.none(builder.function.result))
    builder.block = success
    return builder.take_wrapped(result)
