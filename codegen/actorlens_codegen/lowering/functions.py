"""Functions, initializers, closures and local functions.

Invariant: a body is lowered once, whatever its type arguments, and the result is never changed.
"""

from __future__ import annotations

from actorlens_analysis.inference.checked import Block, CheckedBody, Closure, Form, Variable
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.inheritance import superclass
from actorlens_analysis.semantics.library import library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.storage import deinitializer, stored_properties
from actorlens_analysis.semantics.types import (
    VOID,
    FunctionType,
    NominalType,
    wrapped_type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import address_of, borrowed, owned
from actorlens_codegen.ir.model import UNIT, Function, Value
from actorlens_codegen.ir.printer import function_name
from actorlens_codegen.lowering import distributed, hops, initialization, isolation, statements
from actorlens_codegen.lowering.async_lets import without_async_lets
from actorlens_codegen.lowering.captures import Captures, Home, Nested
from actorlens_codegen.lowering.frame import BOX, Binding, Frame, NotLowerableError, Unit

_FORWARDING = Form.FUNCTION_VALUE, Form.CONVERSION


@query
def lower(program: Program, body: CheckedBody) -> Function:
    written, body = body, without_async_lets(program, body)
    unit = Unit(body, Captures(program, body))
    received = body.parameters
    if first := body.made_from if body.makes_self else body.self_variable:
        received = (first, *received)
    function = _declare(program, body, tuple(map(_parameter, received)))
    frame = Frame(program, unit, function, body.decl)
    missing = (
        None if body.decl.module.is_library else initialization.missing_value(program, written)
    )
    if missing:
        site = frame.site(missing.use) if missing.use else frame.own_site()
        frame.unsupported(missing.message, site, VOID)
    if body.made_from is not None:
        frame.variables[body.made_from] = Binding(Home.CONSTANT, function.parameters[0])
    skipped = body.made_from is not None
    _receive(frame, received[skipped:], function.parameters[skipped:])
    if body.self_variable is not None and body.makes_self:
        _make_self(frame, body, body.self_variable)
    if body.is_async:
        hops.enter(
            frame, isolation.of_body(program, body), forwards=isolation.only_forwards(body.decl)
        )
    _finish(frame, body.block)
    return function


def local_function(outer: Frame, decl: Decl) -> Function:
    unit = outer.unit
    if decl not in unit.nested:
        body, captured = unit.captures.local_functions[decl], unit.captures.of(decl)
        parameters = tuple(map(_parameter, body.parameters))
        captures = tuple(_capture(outer, variable) for variable in captured)
        function = unit.nested[decl] = _declare(outer.program, body, parameters + captures)
        frame = Frame(outer.program, unit, function, body.decl)
        _receive_captures(frame, captured, captures)
        _receive(frame, body.parameters, parameters)
        _enter_nested(frame, decl)
        _finish(frame, body.block)
    return unit.nested[decl]


def make_closure(frame: Frame, closure: Closure) -> Value:
    function, depth = _closure_function(frame, closure), frame.depth
    for entry in closure.captures:
        statements.declare(frame, entry)
    captures = tuple(map(frame.capture, frame.unit.captures.of(closure)))
    if closure in frame.unit.captures.on_stack:
        return frame.add(ir.MakeClosure(borrowed(closure.type), function, captures))
    kept = tuple(each if each.is_address else frame.copy(each) for each in captures)
    made = frame.add(ir.MakeClosure(owned(closure.type), function, kept))
    frame.close(depth)
    return frame.manage(made)


def _closure_function(outer: Frame, closure: Closure) -> Function:
    unit, shape = outer.unit, closure.type
    if not isinstance(shape, FunctionType):
        raise NotLowerableError("the type of this closure is not known")
    if closure not in unit.nested:
        captured = unit.captures.of(closure)
        captures = tuple(_capture(outer, variable) for variable in captured)
        function = unit.nested[closure] = Function(
            f"closure {len(unit.nested) + 1} in {outer.function.name}",
            outer.function.generic_parameters,
            tuple(map(_parameter, closure.parameters)),
            shape.result,
            shape.is_async,
            shape.throws,
            captures,
        )
        frame = Frame(outer.program, unit, function, outer.decl)
        _receive_captures(frame, captured, captures)
        _receive(frame, closure.parameters, function.parameters)
        _enter_nested(frame, closure)
        _finish(frame, closure.body)
    return unit.nested[closure]


def _enter_nested(frame: Frame, nested: Nested) -> None:
    if frame.function.is_async:
        unit = frame.unit
        if unit.isolations is None:
            unit.isolations = isolation.of_nested(frame.program, unit.body, unit.captures)
        forwards = isinstance(nested, Closure) and nested.form in _FORWARDING
        hops.enter(frame, unit.isolations[nested], forwards=forwards)


def _declare(program: Program, body: CheckedBody, parameters: tuple[Value, ...]) -> Function:
    name = function_name(body.decl)
    generics = parameters_in_scope(program, body.decl)
    return Function(name, generics, parameters, body.result, body.is_async, body.throws)


def _parameter(variable: Variable) -> Value:
    return address_of(variable.type) if variable.is_inout else borrowed(variable.type)


def _capture(outer: Frame, variable: Variable) -> Value:
    match outer.unit.captures.home(variable):
        case Home.CONSTANT:
            return borrowed(outer.stored_type(variable))
        case Home.ADDRESS:
            return address_of(outer.stored_type(variable))
        case Home.BOX:
            return borrowed(BOX)


def _receive(frame: Frame, variables: tuple[Variable, ...], values: tuple[Value, ...]) -> None:
    for variable, value in zip(variables, values, strict=True):
        if variable.is_mutable and not variable.is_inout:
            frame.declare(variable, frame.copy(value))
        else:
            frame.variables[variable] = Binding(frame.unit.captures.home(variable), value)


def _receive_captures(frame: Frame, variables: list[Variable], values: tuple[Value, ...]) -> None:
    for variable, value in zip(variables, values, strict=True):
        frame.variables[variable] = Binding(frame.unit.captures.home(variable), value)


def _make_self(frame: Frame, body: CheckedBody, variable: Variable) -> None:
    made = variable.type
    if frame.unit.captures.home(variable) is not Home.CONSTANT or not isinstance(made, NominalType):
        frame.declare(variable, None)
        return
    is_received = body.made_from is variable
    if not is_received:
        frame.declare(variable, frame.add(ir.MakeObject(owned(made))))
    can_fail = body.throws or wrapped_type(body.result) is not None
    is_distributed = made.decl.is_distributed_actor
    announces = is_distributed and body.is_async
    cleans_up = is_received or is_distributed or deinitializer(frame.program, made.decl)
    if not (announces or (can_fail and cleans_up)):
        return
    # Swift runs `deinit` after a failure only if every stored property had been assigned. A
    # subclass has assigned its own when it calls `super.init`, which then decides.
    flag_type, reference = library_type(frame.program, "Bool"), frame.variable(variable)
    needed = (
        [None]
        if superclass(frame.program, made.decl)
        else stored_properties(frame.program, made.decl)
    )
    for each in needed:
        frame.assigned_flags[each] = frame.manage(frame.slot(flag_type, None))
    if announces:
        frame.is_announced = frame.manage(frame.slot(flag_type, None))

    def abandon() -> None:
        flags = tuple(map(frame.load, frame.assigned_flags.values()))
        frame.add(ir.Abandon(UNIT, reference, flags))
        if is_distributed:
            distributed.resign_if_abandoned(frame, reference)

    frame.defer(abandon)


def _finish(frame: Frame, block: Block) -> None:
    statements.lower_block(frame, block)
    if frame.function.result == VOID:
        frame.close(0)
        frame.return_(UNIT)
    else:
        message = f"'{frame.function.name}' ended without returning a value"
        frame.end(ir.Stop(UNIT, message, is_trap=True, site=frame.own_site()))
