"""Reading, assigning and mutating storage, in Swift's order.

A place is prepared first, which evaluates its indices and object references. The access itself
begins only after the other operands are evaluated, and a computed property's setter runs as it
ends.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import Conversion, Expression
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, PropertyDecl
from actorlens_analysis.semantics.library import library_function, library_type
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.storage import ownership_of
from actorlens_analysis.semantics.types import VOID, NominalType, Type
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import address_of, owned
from actorlens_codegen.ir.model import UNIT, Block, Site, Value
from actorlens_codegen.lowering import distributed, expressions, hops, indices
from actorlens_codegen.lowering.frame import Frame, NotLowerableError


@dataclass(frozen=True, slots=True)
class Part:
    base: Place
    key: int | PropertyDecl
    type: Type


@dataclass(frozen=True, slots=True)
class Forced:
    base: Place
    site: Site | None


@dataclass(frozen=True, slots=True)
class Computed:
    access: checked.Access
    receiver: Place | None
    indices: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Uncounted:
    """A `weak` or `unowned` reference."""

    reference: Place
    ownership: str


# A `Value` is an address, or cannot change.
Place: TypeAlias = Value | Part | Forced | Computed | Uncounted


def is_object(subject: Type) -> bool:
    return isinstance(subject, NominalType) and subject.decl.is_reference


# Reading


def peek(frame: Frame, expression: Expression) -> tuple[Value, bool]:
    """The value without a copy, and whether it stays valid while other code runs."""
    if expression in frame.evaluated:
        return frame.evaluated[expression], True
    match expression:
        case checked.Local():
            found = frame.variable(expression.variable)
            value = frame.load(found) if found.is_address else found
            if ownership := expression.variable.ownership:
                reference = frame.reference_in(value, expression.variable)
                return frame.manage(frame.strengthen(reference, ownership)), True
            return value, not found.is_address
        case checked.TupleElement():
            base, is_stable = peek(frame, expression.base)
            return frame.element(base, expression.index, expression.type), is_stable
        case checked.Access() if frame.is_direct(expression):
            if hops.is_foreign(frame, expression.storage, variable_in(expression.receiver)):
                return _fetch(frame, expression), True
            value, is_stable = _peek_stored(frame, expression)
            if ownership := _ownership(expression):
                return frame.manage(frame.strengthen(value, ownership)), True
            return value, is_stable
        case checked.ForceUnwrap() | checked.ChainUnwrap():
            optional, is_stable = peek(frame, expression.operand)
            if isinstance(expression, checked.ForceUnwrap):
                _force(frame, optional, frame.site(expression))
            else:
                _chain(frame, optional)
            return unwrapped(frame, optional), is_stable
        case checked.InOut():
            return peek(frame, expression.place)
        case _:
            return expressions.evaluate(frame, expression), True


def variable_in(expression: Expression | None) -> checked.Variable | None:
    return expression.variable if isinstance(expression, checked.Local) else None


def _fetch(frame: Frame, access: checked.Access) -> Value:
    """A copy of another actor's stored property."""
    with frame.scope():
        receiver = kept(frame, access.receiver) if access.receiver else None
        hops.visit(frame, access.storage, receiver, ())
        value, ownership = _stored(frame, access, receiver), _ownership(access)
        value = frame.strengthen(value, ownership) if ownership else frame.copy(value)
        hops.go_home(frame)
    return frame.manage(value)


def unwrapped(frame: Frame, optional: Value) -> Value:
    if frame.temporary(optional):
        return frame.manage(frame.take_wrapped(frame.consume(optional)))
    return frame.unwrap(optional)


def root_variable(expression: Expression) -> checked.Variable | None:
    """The local in whose own bytes the expression's value lies."""
    match expression:
        case checked.Local():
            return expression.variable
        case checked.TupleElement():
            return root_variable(expression.base)
        case checked.Access(receiver=Expression() as receiver) if expression.is_direct:
            return None if is_object(receiver.type) else root_variable(receiver)
        case _:
            return None


def _ownership(access: checked.Access) -> str | None:
    if "unowned(unsafe)" in access.storage.modifiers:
        raise NotLowerableError("'unowned(unsafe)' cannot be run")
    return ownership_of(access.storage.syntax)


def _peek_stored(frame: Frame, access: checked.Access) -> tuple[Value, bool]:
    storage = access.storage
    assert isinstance(storage, PropertyDecl)
    if access.receiver is None:
        return _stored(frame, access, None), storage.is_let
    base, is_stable = peek(frame, access.receiver)
    is_stable = is_stable and (storage.is_let or not is_object(access.receiver.type))
    return _stored(frame, access, base), is_stable


def _stored(frame: Frame, access: checked.Access, base: Value | None) -> Value:
    storage = access.storage
    assert isinstance(storage, PropertyDecl)
    if base is None or access.receiver is None:
        return frame.load(_global(frame, access, storage))
    if not is_object(access.receiver.type):
        return frame.element(base, storage, access.type)
    return frame.load(frame.add(ir.FieldAddress(address_of(access.type), base, storage)))


def _global(frame: Frame, access: checked.Access, storage: PropertyDecl) -> Value:
    return frame.add(ir.GlobalAddress(address_of(access.type), storage, access.type_arguments))


def _force(frame: Frame, optional: Value, site: Site | None) -> None:
    fail = library_function(frame.program, "_failedUnwrap")
    failure = Block(
        ops=[ir.Call(owned(library_type(frame.program, "Never")), fail, (), (), site=site)]
    )
    failure.ops.append(ir.Unreachable(UNIT))
    frame.require(frame.is_some(optional), failure)


def _chain(frame: Frame, optional: Value) -> None:
    assert frame.nil_exit is not None
    frame.require(frame.is_some(optional), frame.unwinding(frame.nil_exit))


def read_computed(frame: Frame, access: checked.Access) -> Value:
    getter = _accessor(access, FunctionKind.GETTER)
    with frame.scope(), indices.evaluated_first(frame, access):
        if signature(frame.program, getter).mutates_self:
            place = _prepare_computed(frame, access)
            operands = (*_receiver(frame, _begin(frame, place), getter), *place.indices)
        else:
            written = (
                access.indices if access.receiver is None else (access.receiver, *access.indices)
            )
            operands = expressions.operands(frame, tuple(map(_without_inout, written)))
        result = _call(frame, access, getter, operands, access.type)
    return frame.manage(result)


def _without_inout(expression: Expression) -> Expression:
    return expression.place if isinstance(expression, checked.InOut) else expression


# Writing


def prepare(frame: Frame, expression: Expression) -> Place:
    match expression:
        case checked.Local():
            found = frame.variable(expression.variable)
            if ownership := expression.variable.ownership:
                return Uncounted(frame.reference_in(found, expression.variable), ownership)
            return found
        case checked.InOut():
            return prepare(frame, expression.place)
        case checked.TupleElement():
            return Part(prepare(frame, expression.base), expression.index, expression.type)
        case checked.Access() if frame.is_direct(expression):
            stored, ownership = _prepare_stored(frame, expression), _ownership(expression)
            return Uncounted(stored, ownership) if ownership else stored
        case checked.Access():
            return _prepare_computed(frame, expression)
        case checked.ForceUnwrap():
            return Forced(prepare(frame, expression.operand), frame.site(expression))
        case checked.ChainUnwrap():
            # Whether the other operands are evaluated at all depends on this access.
            optional = address(frame, prepare(frame, expression.operand))
            _chain(frame, frame.load(optional))
            return frame.unwrap(optional)
        case checked.Convert(conversion=Conversion.OPEN):
            return prepare(frame, expression.operand)
        case checked.Convert(conversion=Conversion.RELABEL):
            base = address(frame, prepare(frame, expression.operand))
            return frame.add(ir.Relabel(address_of(expression.type), base))
        case checked.Marked(keyword="try" | "await"):
            return prepare(frame, expression.operand)
        case _:
            return kept(frame, expression)


def kept(frame: Frame, expression: Expression) -> Value:
    value = expressions.evaluate(frame, expression)
    frame.pin(value)
    return value


def _prepare_stored(frame: Frame, access: checked.Access) -> Place:
    storage, receiver = access.storage, access.receiver
    assert isinstance(storage, PropertyDecl)
    if receiver is None:
        return _global(frame, access, storage)
    if is_object(receiver.type):
        return frame.add(ir.FieldAddress(address_of(access.type), kept(frame, receiver), storage))
    return Part(prepare(frame, receiver), storage, access.type)


def _prepare_computed(frame: Frame, access: checked.Access) -> Computed:
    receiver: Place | None = None
    if access.receiver is not None:
        kinds = FunctionKind.GETTER, FunctionKind.SETTER, FunctionKind.MUTABLE_ADDRESS
        accessors = filter(None, map(access.storage.accessor, kinds))
        mutates = any(signature(frame.program, each).mutates_self for each in accessors)
        receiver = prepare(frame, access.receiver) if mutates else kept(frame, access.receiver)
    return Computed(access, receiver, tuple(kept(frame, index) for index in access.indices))


def address(frame: Frame, place: Place) -> Value:
    """Begins an access, which lasts until the enclosing scope closes."""
    match place:
        case Value():
            if place.is_address:
                return place
            return frame.manage(frame.slot(place.type, frame.copy(place)))
        case Part():
            return frame.element(address(frame, place.base), place.key, place.type)
        case Forced():
            optional = address(frame, place.base)
            _force(frame, frame.load(optional), place.site)
            return frame.unwrap(optional)
        case Computed():
            return _computed_address(frame, place)
        case Uncounted():
            reference = address(frame, place.reference)
            strong = frame.strengthen(frame.load(reference), place.ownership)
            return _written_back(
                frame, strong, lambda new: frame.add(ir.StoreWeakly(UNIT, reference, new))
            )


def _written_back(frame: Frame, value: Value, write: Callable[[Value], object]) -> Value:
    """The address of a copy, which replaces the original as the access ends."""
    slot = frame.manage(frame.slot(value.type, value))
    frame.pin(slot)
    frame.defer(lambda: write(frame.load(slot)))
    return slot


def _computed_address(frame: Frame, place: Computed) -> Value:
    access = place.access
    base = _begin(frame, place)
    if addressor := access.storage.accessor(FunctionKind.MUTABLE_ADDRESS):
        operands = (*_receiver(frame, base, addressor), *place.indices)
        pointer_type = library_type(frame.program, "_Pointer", access.type)
        pointer = _call(frame, access, addressor, operands, pointer_type)
        return frame.add(ir.PointerAddress(address_of(access.type), pointer))
    setter = _accessor(access, FunctionKind.SETTER)
    getter = _accessor(access, FunctionKind.GETTER)
    operands = (*_receiver(frame, base, getter), *place.indices)
    value = _call(frame, access, getter, operands, access.type)
    return _written_back(frame, value, lambda new: _set(frame, place, base, setter, new))


def assign(frame: Frame, place: Place, value: Value) -> None:
    if isinstance(place, Computed) and not place.access.storage.accessor(
        FunctionKind.MUTABLE_ADDRESS
    ):
        setter = _accessor(place.access, FunctionKind.SETTER)
        _set(frame, place, _begin(frame, place), setter, value)
        return
    if isinstance(place, Uncounted):
        frame.add(ir.StoreWeakly(UNIT, address(frame, place.reference), value))
        return
    # Finding the address may move or free what the value is borrowed from.
    if not frame.temporary(value):
        value = frame.manage(frame.copy(value))
    target = address(frame, place)
    frame.store(target, frame.consume(value))


def _set(
    frame: Frame, place: Computed, base: Value | None, setter: FunctionDecl, new: Value
) -> None:
    _call(frame, place.access, setter, (*_receiver(frame, base, setter), new, *place.indices), VOID)


def _begin(frame: Frame, place: Computed) -> Value | None:
    if place.receiver is None or isinstance(place.receiver, Value):
        return place.receiver
    return address(frame, place.receiver)


def _receiver(frame: Frame, base: Value | None, accessor: FunctionDecl) -> tuple[Value, ...]:
    if base is None:
        return ()
    if signature(frame.program, accessor).mutates_self:
        return (address(frame, base),)
    return (frame.load(base) if base.is_address else base,)


def _accessor(access: checked.Access, kind: FunctionKind) -> FunctionDecl:
    if accessor := access.storage.accessor(kind):
        return accessor
    raise NotLowerableError(f"'{access.storage.full_name}' has no '{kind.value}' that can be run")


def _call(
    frame: Frame,
    access: checked.Access,
    accessor: FunctionDecl,
    operands: tuple[Value, ...],
    result: Type,
) -> Value:
    effects = signature(frame.program, accessor)
    on_error = frame.error_edge(effects.throws)
    arguments, site = access.type_arguments, frame.site(access)
    call = ir.Call(owned(result), accessor, arguments, operands, effects.is_async, on_error, site)
    call.is_exact = access.is_exact
    distributed.route(frame, call, access.receiver)
    if not call.is_async:
        if not hops.is_foreign(frame, access.storage, variable_in(access.receiver)):
            return frame.add(call)
        skipped = access.receiver is not None
        hops.visit(frame, access.storage, operands[0] if skipped else None, operands[skipped:])
    return hops.call_away(frame, call)
