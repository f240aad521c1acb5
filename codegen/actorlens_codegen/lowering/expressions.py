"""Expressions.

Invariant: `evaluate` returns a temporary that the frame manages, or a borrowed value that stays
valid until the enclosing scope closes. A call's temporaries go as soon as it returns, so that
reading an array does not leave a second reference that would make the next write copy it.
"""

from __future__ import annotations

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import Conversion, Expression
from actorlens_analysis.inference.forwarding import member_of
from actorlens_analysis.inference.traversal import mentions
from actorlens_analysis.semantics.classes import is_initializer
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
)
from actorlens_analysis.semantics.library import error_type, library_function, library_type
from actorlens_analysis.semantics.types import (
    VOID,
    ExistentialType,
    FunctionType,
    MetatypeType,
    NominalType,
    TupleType,
    Type,
    is_library_type,
)
from actorlens_codegen.ir import model as ir
from actorlens_codegen.ir.builder import borrowed, is_plain, owned
from actorlens_codegen.ir.model import UNIT, Block, Value
from actorlens_codegen.lowering import distributed, functions, hops, places, statements
from actorlens_codegen.lowering.frame import Frame, NotLowerableError

_BUILTINS_WITH_A_NAME = ("math", "enterAccessor")


def evaluate(frame: Frame, expression: Expression) -> Value:
    if expression in frame.evaluated:
        return frame.evaluated[expression]
    depth, frame.expression = frame.depth, expression
    try:
        return _evaluate(frame, expression)
    except NotLowerableError as error:
        del frame.cleanups[depth:]
        return frame.unsupported(str(error), frame.site(expression), expression.type)


def produce(frame: Frame, expression: Expression) -> Value:
    """An owned value that nothing manages, with the expression's temporaries already gone."""
    with frame.scope():
        return frame.consume(evaluate(frame, expression))


def _evaluate(frame: Frame, node: Expression) -> Value:
    match node:
        case checked.Access() if not frame.is_direct(node):
            return places.read_computed(frame, node)
        case checked.Call():
            return _call(frame, node)
        case (
            checked.Local()
            | checked.Access()
            | checked.TupleElement()
            | checked.ForceUnwrap()
            | checked.ChainUnwrap()
            | checked.InOut()
        ):
            value, is_stable = places.peek(frame, node)
            return value if is_stable else frame.manage(frame.copy(value))
        case checked.Literal():
            if isinstance(node.value, str) and is_library_type(node.type, "String"):
                return frame.manage(frame.string(node.value))
            number = node.value if isinstance(node.value, str) else int(node.value)
            return frame.manage(frame.add(ir.Constant(owned(node.type), number)))
        case checked.Assign():
            _assign(frame, node)
            return UNIT
        case checked.Marked():
            return _marked(frame, node)
        case checked.Tuple():
            if not node.elements:
                return UNIT
            elements = _consume_all(frame, node.elements)
            return frame.manage(frame.add(ir.MakeTuple(owned(node.type), elements)))
        case checked.MakeCase():
            payload = _consume_all(frame, node.payload)
            return frame.manage(frame.add(ir.MakeCase(owned(node.type), node.case, payload)))
        case checked.TypeValue():
            return frame.manage(frame.add(ir.Metatype(owned(node.type))))
        case checked.NewObject():
            return frame.manage(frame.add(ir.MakeObject(owned(node.type))))
        case checked.Convert():
            return _convert(frame, node)
        case checked.Conditional():
            return _conditional(frame, node)
        case checked.BlockExpression():
            return _block(frame, node)
        case checked.OptionalChain():
            return _chain(frame, node)
        case checked.ArrayLiteral():
            return _array(frame, node)
        case checked.Closure():
            return functions.make_closure(frame, node)
        case checked.Apply():
            return _apply(frame, node)
        case checked.Unresolved():
            raise NotLowerableError(node.reason)
        case _:
            raise NotLowerableError("'_' has no value")


def _consume_all(frame: Frame, elements: tuple[Expression, ...]) -> tuple[Value, ...]:
    # None is taken until all are made, since a later one may throw.
    values = {index: evaluate(frame, each) for index, each in _defaults_last(elements)}
    return tuple(frame.consume(values[index]) for index in range(len(elements)))


def _defaults_last(written: tuple[Expression, ...]) -> list[tuple[int, Expression]]:
    def is_default(entry: tuple[int, Expression]) -> bool:
        return isinstance(entry[1], checked.Call) and entry[1].callee.function.is_generator

    return sorted(enumerate(written), key=is_default)


def operands(frame: Frame, written: tuple[Expression, ...]) -> tuple[Value, ...]:
    """Left to right, except that default arguments come next, and `inout` accesses begin last."""
    prepared: dict[int, places.Place] = {}
    for index, operand in _defaults_last(written):
        if isinstance(operand, checked.InOut):
            prepared[index] = places.prepare(frame, operand.place)
        elif _stays_put(frame, index, written):
            prepared[index] = places.peek(frame, operand)[0]
        else:
            prepared[index] = evaluate(frame, operand)
    values = []
    for index, operand in enumerate(written):
        each = prepared[index]
        value = places.address(frame, each) if isinstance(operand, checked.InOut) else each
        assert isinstance(value, Value)
        values.append(value)
    return tuple(values)


def _stays_put(frame: Frame, index: int, written: tuple[Expression, ...]) -> bool:
    """Whether an operand lies in a variable that nothing can change before the call returns."""
    root = places.root_variable(written[index])
    if root is None or is_plain(written[index].type) or root in frame.unit.captures.captured:
        return False
    rivals = (
        other
        for position, other in enumerate(written)
        if isinstance(other, checked.InOut)
        or (position > index and not places.root_variable(other))
    )
    return not any(mentions(other, root) for other in rivals)


def _call(frame: Frame, node: checked.Call) -> Value:
    decl = node.callee.function
    written = node.arguments if node.receiver is None else (node.receiver, *node.arguments)
    literal = None
    if decl.name in _BUILTINS_WITH_A_NAME and _is_builtin(decl):
        if not isinstance(written[0], checked.Literal):
            raise NotLowerableError(f"'Builtin.{decl.name}' takes a literal name")
        literal, written = str(written[0].value), written[1:]
    with frame.scope():
        arguments = operands(frame, written)
        callee: FunctionDecl | ir.Function = decl
        if decl in frame.unit.captures.local_functions:
            callee = functions.local_function(frame, decl)
            arguments += tuple(map(frame.capture, frame.unit.captures.of(decl)))
        call = ir.Call(owned(node.type), callee, node.callee.arguments, arguments, node.is_async)
        call.on_error, call.site, call.literal = (
            frame.error_edge(node.throws),
            frame.site(node),
            literal,
        )
        call.is_exact = node.is_exact
        distributed.route(frame, call, node.receiver)
        if node.is_exact and is_initializer(decl) and None in frame.assigned_flags:
            frame.store(frame.assigned_flags[None], frame.constant("Bool", 1))
        member = member_of(decl)
        is_foreign = not call.is_async and hops.is_foreign(
            frame, member, places.variable_in(node.receiver)
        )
        if is_foreign:
            skipped = node.receiver is not None
            hops.visit(frame, member, arguments[0] if skipped else None, arguments[skipped:])
        result = _returned(frame, call, is_away=call.is_async or is_foreign)
    return frame.manage(result)


def _is_builtin(decl: FunctionDecl) -> bool:
    return isinstance(decl.parent, NominalDecl) and decl.parent.is_library("Builtin")


def _apply(frame: Frame, node: checked.Apply) -> Value:
    assert isinstance(node.function.type, FunctionType)
    with frame.scope():
        function, *arguments = operands(frame, (node.function, *node.arguments))
        on_error, site = frame.error_edge(node.function.type.throws), frame.site(node)
        call = ir.Apply(owned(node.type), function, tuple(arguments), on_error, site)
        is_foreign = hops.visit_for_function(frame, node.function.type, call.arguments)
        result = _returned(frame, call, is_away=node.function.type.is_async or is_foreign)
    return frame.manage(result)


def _returned(frame: Frame, call: ir.Call | ir.Apply, *, is_away: bool = False) -> Value:
    if is_away:
        hops.call_away(frame, call)
    else:
        frame.add(call)
    if is_library_type(call.result.type, "Never"):
        frame.end(ir.Unreachable(UNIT))
    return call.result


def _assign(frame: Frame, node: checked.Assign) -> None:
    with frame.scope():
        targets = list(_targets(frame, node.place, ()))
        whole = frame.manage(produce(frame, node.value))
        for path, target, place in targets:
            value = whole
            for index in path:
                assert isinstance(value.type, TupleType)
                value = frame.element(value, index, value.type.elements[index])
            with frame.scope():
                places.assign(frame, place, value)
            _note_initialized(frame, target)


def _targets(
    frame: Frame, target: Expression, path: tuple[int, ...]
) -> list[tuple[tuple[int, ...], Expression, places.Place]]:
    if isinstance(target, checked.Discard):
        return []
    if isinstance(target, checked.Tuple):
        nested = (_targets(frame, each, (*path, i)) for i, each in enumerate(target.elements))
        return [each for group in nested for each in group]
    return [(path, target, places.prepare(frame, target))]


def _note_initialized(frame: Frame, target: Expression) -> None:
    match target:
        case checked.Access(storage=PropertyDecl() as field, receiver=checked.Local() as base):
            if field in frame.assigned_flags and base.variable is frame.unit.body.self_variable:
                frame.store(frame.assigned_flags[field], frame.constant("Bool", 1))
                distributed.note_progress(frame)


def _marked(frame: Frame, node: checked.Marked) -> Value:
    if node.keyword == "try":
        return evaluate(frame, node.operand)
    if node.keyword == "await":
        with hops.awaiting(frame):
            return evaluate(frame, node.operand)
    outer, done = frame.handler, Block((owned(node.type),))
    caught = frame.handler = frame.exit_here(error_type(frame.program))
    frame.jump(done, produce(frame, node.operand))
    frame.handler, frame.block = outer, caught.block
    if node.keyword == "try?":
        frame.destroy(caught.block.parameters[0])
        frame.jump(done, frame.none(node.type))
    else:
        fail = library_function(frame.program, "_failedTry")
        never = owned(library_type(frame.program, "Never"))
        _returned(frame, ir.Call(never, fail, (), caught.block.parameters, site=frame.site(node)))
    return _joined(frame, done)


def _joined(frame: Frame, done: Block) -> Value:
    frame.block = done
    return frame.manage(done.parameters[0])


def _convert(frame: Frame, node: checked.Convert) -> Value:
    match node.conversion:
        case Conversion.OPEN:
            # An opened value is still its existential; the call that takes it looks inside.
            return evaluate(frame, node.operand)
        case Conversion.ERASE:
            with frame.scope():
                erased = frame.add(ir.Erase(owned(node.type), places.peek(frame, node.operand)[0]))
            return frame.manage(erased)
        case Conversion.RELABEL:
            return relabel(frame, evaluate(frame, node.operand), node.type)
        case Conversion.UPCAST | Conversion.SUPER:
            value = evaluate(frame, node.operand)
            if isinstance(value.type, ExistentialType) or (
                isinstance(value.type, MetatypeType) and value.type.is_existential
            ):
                return frame.add(ir.Project(borrowed(node.type), value))
            return relabel(frame, value, node.type)


def relabel(frame: Frame, value: Value, subject: Type) -> Value:
    if frame.temporary(value) and not is_plain(subject):
        return frame.manage(frame.add(ir.Relabel(owned(subject), frame.consume(value))))
    return frame.add(ir.Relabel(borrowed(subject), value))


def _conditional(frame: Frame, node: checked.Conditional) -> Value:
    otherwise, done = Block(), Block((owned(node.type),))
    frame.require(produce(frame, node.condition), otherwise)
    frame.jump(done, produce(frame, node.then))
    frame.block = otherwise
    frame.jump(done, produce(frame, node.otherwise))
    return _joined(frame, done)


def _block(frame: Frame, node: checked.BlockExpression) -> Value:
    outer = frame.produce_exit
    done = frame.produce_exit = frame.exit_here(node.type)
    statements.lower_block(frame, node.body)
    if node.type == VOID:
        frame.jump(done.block, UNIT)
    else:
        frame.end(
            ir.Stop(UNIT, "this expression has no value", is_trap=True, site=frame.site(node))
        )
    frame.produce_exit = outer
    return _joined(frame, done.block)


def _chain(frame: Frame, node: checked.OptionalChain) -> Value:
    outer, done = frame.nil_exit, Block((owned(node.type),))
    nil = frame.nil_exit = frame.exit_here()
    frame.jump(done, produce(frame, node.body))
    frame.nil_exit, frame.block = outer, nil.block
    frame.jump(done, frame.none(node.type))
    return _joined(frame, done)


def _array(frame: Frame, node: checked.ArrayLiteral) -> Value:
    assert isinstance(node.type, NominalType)
    make = library_function(frame.program, "_makeArray")
    append = library_function(frame.program, "_appendToArray")
    count = frame.constant("Int", len(node.elements))
    array = frame.call(make, node.type.arguments, (count,), node.type)
    if not node.elements:
        return frame.manage(array)
    slot = frame.manage(frame.slot(node.type, array))
    for element in node.elements:
        with frame.scope():
            frame.call(append, node.type.arguments, (slot, evaluate(frame, element)), VOID)
    return frame.manage(frame.take_slot(frame.consume(slot)))
