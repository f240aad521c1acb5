"""`throw` and `do`. Every error travels as `any Error`; a typed one is cast back where caught."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference import checked, coercion, patterns, statements, traversal
from actorlens_analysis.inference.checker import Checker, Solution
from actorlens_analysis.inference.folding import fold
from actorlens_analysis.semantics import generics, signatures
from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind
from actorlens_analysis.semantics.library import error_type
from actorlens_analysis.semantics.types import (
    ANY,
    FunctionType,
    GenericParameter,
    NominalType,
    Type,
    UnknownType,
)
from actorlens_analysis.syntax import tree


def throw(checker: Checker, node: tree.Expr) -> checked.Statement:
    erased, typed = error_type(checker.program), checker.frame.thrown
    value = patterns.statement_value(checker, node, _specific(typed) or erased)
    return checked.Throw(coercion.coerce(checker, Solution(value), erased).expression)


def do(checker: Checker, node: tree.DoStmt) -> checked.Statement:
    if not node.catches:
        return statements.block(checker, node.body)
    written = signatures.thrown_type(checker.program, node.effects, checker.context)
    outer, checker.frame.thrown = checker.frame.thrown, written
    try:
        body = statements.block(checker, node.body)
    finally:
        checker.frame.thrown = outer
    thrown = {written} if node.effects.throws else set(_thrown_types(checker, body))
    typed = thrown.pop() if len(thrown) == 1 else None
    catches = tuple(_catch(checker, each, typed) for each in node.catches)
    return checked.Do(body, catches, node.end, is_exhaustive(checker, node), written)


def is_exhaustive(checker: Checker, node: tree.DoStmt) -> bool:
    return any(
        not clause.items
        or any(_matches_any_error(checker, i.pattern) and not i.guard for i in clause.items)
        for clause in node.catches
    )


def _matches_any_error(checker: Checker, pattern: tree.Pattern, binds: bool = False) -> bool:
    match fold(checker, pattern):
        case tree.BindingExpr(pattern=inner):
            return _matches_any_error(checker, inner, True)
        case tree.TupleExpr(elements=(only,)):
            return _matches_any_error(checker, only.value, binds)
        case tree.NameExpr(name=name):
            return binds or name.text == "_"
        case tree.IsExpr(type=written) | tree.CastExpr(type=written):
            target = checker.resolve(written)
            # Every error bridges to `NSError`.
            is_bridged = isinstance(target, UnknownType) and target.name.endswith("NSError")
            return is_bridged or target in (error_type(checker.program), ANY)
    return False


def _specific(thrown: Type | None) -> Type | None:
    if isinstance(thrown, GenericParameter):
        return thrown
    return thrown if isinstance(thrown, NominalType) and not thrown.is_library("Never") else None


def _catch(checker: Checker, node: tree.CatchClause, typed: Type | None) -> checked.Arm:
    erased = error_type(checker.program)
    caught = _specific(typed) or erased
    implied = checked.Bind(checked.Variable("error", caught))
    arm = statements.arm(checker, node.items, node.body, caught, None, implied)
    if caught == erased:
        return arm
    items = tuple((checked.CastPattern(caught, pattern), guard) for pattern, guard in arm.items)
    return checked.Arm(items, arm.body)


def thrown_by(checker: Checker, function: checked.Expression) -> Type:
    """The error type of a function value, which is `Never` if it cannot throw."""
    found: set[Type | None]
    if not isinstance(function, checked.Closure):
        found = {function.type.thrown if isinstance(function.type, FunctionType) else None}
    elif function.form is checked.Form.WRITTEN:
        found = {function.thrown} if function.throws_itself else set()
    else:
        found = set(_thrown_types(checker, function.body))
    if not found:
        return checker.named("Never")
    return (found.pop() if len(found) == 1 else None) or error_type(checker.program)


def _thrown_types(checker: Checker, node: object) -> Iterator[Type | None]:
    """One for each place from which an error can leave `node`; None where it may be any error."""
    match node:
        case checked.Closure() | checked.LocalFunction() | checked.Marked(keyword="try?" | "try!"):
            return
        case checked.Throw() | checked.Unresolved():
            yield None
        case checked.Apply(function=checked.Expression(type=FunctionType(throws=True) as applied)):
            yield applied.thrown
        case checked.Call(callee=callee):
            yield from _declared(checker, callee.function, callee.arguments)
        case checked.Access() if getter := node.storage.accessor(FunctionKind.GETTER):
            yield from _declared(checker, getter, node.type_arguments)
    for child in traversal.children(node):
        yield from _thrown_types(checker, child)


def _declared(
    checker: Checker, function: FunctionDecl, arguments: tuple[Type, ...]
) -> Iterator[Type | None]:
    signature = signatures.signature(checker.program, function)
    if function.is_distributed or (function.parent and function.parent.is_distributed):
        yield None  # the transport may throw anything
    elif signature.throws:
        parameters = generics.parameters_in_scope(checker.program, function)
        bindings = dict(zip(parameters, arguments, strict=True))
        yield signature.thrown and checker.substitute(signature.thrown, bindings)
