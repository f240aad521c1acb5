"""The checked body of any function, written or implied.

Invariant: a body is checked from headers alone, so an edit to one body rechecks no other.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import (
    building,
    casts,
    checked,
    expressions,
    implied_bodies,
    initializers,
    result_builders,
    results,
    rewriting,
    subclassing,
    wrappers,
)
from actorlens_analysis.inference.checker import (
    Checker,
    Frame,
    ResultSlot,
    Solution,
    has_holes,
    is_implicitly_unwrapped,
    unresolved,
)
from actorlens_analysis.semantics import classes, signatures
from actorlens_analysis.semantics.declarations import (
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.library import optional_of, primitive_of
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import Parameter, Signature
from actorlens_analysis.semantics.types import (
    HOLE,
    FunctionType,
    GenericParameter,
    NominalType,
    Type,
    UnknownType,
    contains,
    first_unknown,
)
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import descendants

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_TAKE_VALUE = (FunctionKind.SETTER, FunctionKind.WILL_SET, FunctionKind.DID_SET)


@query
def checked_body(program: Program, function: FunctionDecl) -> checked.CheckedBody | None:
    """None for a function without code: a builtin, a requirement, or one that is only declared."""
    program.queries.watch(("body", function))
    if function.body is None and not implied_bodies.is_implied(program, function):
        return None
    signature = signatures.signature(program, function)
    checker = Checker(program, function, replace(_frame(signature), is_outermost=True))
    body = _check(checker, function, signature)
    declared = (each for block in checker.local_blocks.values() for each in block.members)
    body.local_types = tuple(each for each in declared if isinstance(each, NominalDecl))
    return body


def local_body(checker: Checker, function: FunctionDecl) -> checked.CheckedBody:
    """It sees the variables declared before it."""
    signature = signatures.signature(checker.program, function)
    outer = checker.context
    with checker.attempt(_frame(signature)):
        checker.context = function
        try:
            return _check(checker, function, signature)
        finally:
            checker.context = outer


def _frame(signature: Signature) -> Frame:
    return Frame(ResultSlot(signature.result), signature.is_async, signature.thrown)


def _variable(parameter: Parameter) -> checked.Variable:
    written = parameter.syntax.type if parameter.syntax else None
    return checked.Variable(
        parameter.name,
        parameter.type,
        is_mutable="consuming" in parameter.specifiers,
        is_inout=parameter.is_inout,
        is_implicitly_unwrapped=is_implicitly_unwrapped(written),
        is_isolated="isolated" in parameter.specifiers,
    )


def _check(checker: Checker, function: FunctionDecl, signature: Signature) -> checked.CheckedBody:
    own: checked.Variable | None = None
    if classes.is_initializer(function) and (
        made := signatures.enclosing_self(checker.program, function)
    ):
        own = checker.frame.initializing = checked.Variable("self", made, is_mutable=True)
        checker.frame.delegates = not _has_fields(made)
    elif signature.self_type is not None:
        is_consumed = "consuming" in function.modifiers
        own = checked.Variable("self", signature.self_type, is_consumed, signature.mutates_self)
    if own is not None:
        checker.declare(own)
    made_from = None
    if checker.frame.initializing and signature.self_type is not None:
        is_filled_in = classes.is_designated(checker.program, function)
        made_from = own if is_filled_in else checked.Variable("<Self>", signature.self_type)
    is_outermost = function is checker.function
    if is_outermost:
        checker.own_class = subclassing.class_variable(made_from or own)
    parameters = tuple(checker.declare(_variable(each)) for each in signature.parameters)
    if function.kind in _TAKE_VALUE and function.parent and parameters:
        parameters[0].is_implicitly_unwrapped = signatures.is_implicitly_unwrapped(function.parent)
    start = initializers.initial_values(checker, function) if checker.frame.initializing else []
    initializers.note_assignments(checker, start)
    wrapped = [
        step
        for each, variable in zip(signature.parameters, parameters, strict=True)
        if each.syntax and function.body
        for step in wrappers.wrap_parameter(checker, variable, each.syntax.attributes)
    ]
    block = _block(checker, function, own, parameters)
    block = building.block(*wrapped, block) if wrapped else block
    if checker.frame.initializing:
        end = tree.Node(function.syntax.end - 1, function.syntax.end)
        start = [] if checker.frame.delegates else start
        # Deferred blocks may still change `self`, so it is returned only after them.
        written = checked.Labeled(checker.frame.finished, block)
        block = building.block(*start, written, *initializers.finish(checker, end))
    if is_outermost:
        block = subclassing.with_class(checker, made_from or own, block)
    if reason := rewriting.why_rewritten(checker.program, function):
        block = building.block(unresolved(function.name_node, reason).expression, block)
    effects = signature.is_async, signature.throws
    is_made = checker.frame.initializing is not None
    return checked.CheckedBody(
        function,
        own,
        parameters,
        signature.result,
        *effects,
        block,
        is_made,
        checker.frame.delegates,
        made_from,
    )


def _has_fields(made: Type) -> bool:
    if not isinstance(made, NominalType):
        return False
    return made.decl.kind is not NominalKind.ENUM and primitive_of(made.decl) is None


def _block(
    checker: Checker,
    function: FunctionDecl,
    own: checked.Variable | None,
    parameters: tuple[checked.Variable, ...],
) -> checked.Block:
    body = function.body
    if body is None:
        return implied_bodies.implied_block(checker, function, own, parameters)
    if isinstance(body, tree.Body):
        written, faults = body.parse()
        builder = result_builders.of_function(checker.program, function)
        found = results.function_block(checker, result_builders.applied(checker, written, builder))
        if not faults:
            return found
        # Recovery may have put statements in the wrong blocks, so none of them may run.
        stop = unresolved(faults[0], f"this code does not parse: {faults[0].message}")
        return building.block(stop.expression, found)
    if function.is_generator:
        assert isinstance(body, tree.Expr)
        return building.block(checked.Return(_generated_value(checker, function, body)))
    return results.function_block(checker, tree.Block(body.start, body.end, (body,)))


def _generated_value(
    checker: Checker, function: FunctionDecl, node: tree.Expr
) -> checked.Expression:
    wanted, parent = checker.frame.result.type, function.parent
    if isinstance(parent, PropertyDecl) and parent.tuple_path and function in parent.members:
        whole = _value(checker, node, signatures.pattern_type(checker.program, parent))
        # Each name computes the tuple again, which only a value without calls allows.
        if first_unknown(wanted) or any(
            isinstance(n, tree.CallExpr) for n in (node, *descendants(node))
        ):
            reason = "a tuple pattern with a call as its value is not supported in this place"
            return unresolved(node, reason, [whole], wanted).expression
        return building.element_at(whole, parent.tuple_path)
    if isinstance(wanted, FunctionType) and "autoclosure" in wanted.attributes:
        value = _value(checker, node, wanted.result)
        body = building.block(checked.Return(value))
        return checked.Closure(node.start, node.end, wanted, (), (), body, checked.Form.AUTOCLOSURE)
    value = _value(checker, node, wanted)
    is_unfit = isinstance(value, checked.Unresolved)
    if is_unfit and not has_holes(own := default_type(checker.program, function)) and own != wanted:
        # Its type is the one that a call without this argument infers, so the cast holds.
        natural = Solution(_value(checker, node, own))
        return casts.dynamic_cast(checker, node, "as!", natural, wanted).expression
    return value


@query
def default_type(program: Program, generator: FunctionDecl) -> Type:
    """That of a generic parameter's default value on its own; a hole if it has none."""
    program.queries.watch(("body", generator))
    wanted = signatures.signature(program, generator).result
    if generator.kind is not FunctionKind.DEFAULT_ARGUMENT or not contains(
        wanted, GenericParameter
    ):
        return HOLE
    assert isinstance(generator.body, tree.Expr)
    found = expressions.natural(
        Checker(program, generator, Frame(ResultSlot(HOLE))), generator.body
    )
    if found is None or first_unknown(found.type) or contains(found.type, GenericParameter):
        return HOLE
    return found.type


def _value(checker: Checker, node: tree.Expr, wanted: Type) -> checked.Expression:
    try:
        return expressions.recover(checker, node, wanted).expression
    except TooComplexError as error:
        known = None if has_holes(wanted) else wanted
        reason = f"this expression is too complex to check: {error}"
        return unresolved(node, reason, (), known).expression


def initial_value_type(program: Program, decl: PropertyDecl, written: Type) -> Type:
    """The type of a property whose annotation is missing or has holes."""
    generator = decl.accessor(FunctionKind.INITIAL_VALUE)
    if generator is None or not isinstance(generator.body, tree.Expr):
        told = wrappers.type_told_by_wrapper(Checker(program, decl, Frame(ResultSlot(HOLE))), decl)
        return told or UnknownType("_", f"'{decl.name}' has neither a type nor a value")
    if "weak" in decl.modifiers and written == HOLE:
        written = optional_of(program, HOLE)
    checker = Checker(program, generator, Frame(ResultSlot(written)))
    if "lazy" in decl.modifiers and (own := signatures.enclosing_self(program, decl)):
        checker.declare(checked.Variable("self", own, is_mutable=True))
    return _value(checker, generator.body, written).type
