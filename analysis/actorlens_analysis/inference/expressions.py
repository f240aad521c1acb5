"""Checks an expression against the type that its surroundings expect.

Invariant: each node is solved once for each expected type, and a bounded number of times in all,
so that nested overloads cannot take exponential time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from actorlens_analysis.failures import TooComplexError
from actorlens_analysis.inference import (
    building,
    calls,
    casts,
    checked,
    closures,
    coercion,
    faults,
    joins,
    key_paths,
    literals,
    misfits,
    names,
    operators,
    receivers,
    results,
    spelled_types,
)
from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    Prechecked,
    Rewritten,
    Solution,
    has_holes,
    needs_context,
    unresolved,
)
from actorlens_analysis.inference.folding import fold
from actorlens_analysis.semantics.matching import label_order
from actorlens_analysis.semantics.types import (
    HOLE,
    TupleType,
    Type,
    UnknownType,
    optional_depth,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

MAX_VISITS = 500
MAX_NESTING = 400
_TRANSPARENT_MARKS = ("unsafe", "copy")


def check(checker: Checker, node: tree.Expr, expected: Type = HOLE) -> Solution:
    """The expression converted to `expected`, whose holes it fills."""
    return _remembered(checker, node, expected, in_chain=False)


def check_in_chain(checker: Checker, node: tree.Expr, expected: Type = HOLE) -> Solution:
    """For a part of a postfix chain, where a `?` belongs to the whole."""
    return _remembered(checker, node, expected, in_chain=True)


def natural(checker: Checker, node: tree.Expr) -> Solution | None:
    """What the expression is without context, if it is anything."""
    try:
        return check(checker, node)
    except MismatchError:
        return None


def _remembered(checker: Checker, node: tree.Expr, expected: Type, *, in_chain: bool) -> Solution:
    in_chain = in_chain and has_chain(node)
    key = (node, expected, in_chain)
    found = checker.memo.get(key)
    if found is None:
        checker.visits[node] = visits = checker.visits.get(node, 0) + 1
        if visits > MAX_VISITS:
            raise TooComplexError(f"an expression has more than {MAX_VISITS} readings to try")
        if checker.nesting >= MAX_NESTING:
            raise TooComplexError(f"expressions nest more than {MAX_NESTING} deep")
        checker.nesting += 1
        try:
            for probe in checker.probes:
                probe(fold(checker, node), expected)
            solved = _solve(checker, fold(checker, node), expected, in_chain)
            found = coercion.coerce(checker, solved, expected)
        except MismatchError as error:
            found = error.with_traceback(None)
            if isinstance(expected, UnknownType):
                found = _salvaged(checker, node, expected)
        finally:
            checker.nesting -= 1
        checker.memo[key] = found
    if isinstance(found, MismatchError):
        raise found.with_clues(found.clues)
    return found


def recover(checker: Checker, node: tree.Expr, expected: Type = HOLE) -> Solution:
    """Like `check`, but what does not check is unresolved."""
    try:
        found = check(checker, node, expected)
        if has_holes(found.type):
            raise needs_context("the generic arguments of this type")
    except MismatchError as error:
        return coercion.coerce(checker, failed(checker, node, error, expected), expected)
    return found


def failed(checker: Checker, node: tree.Expr, error: MismatchError, required: Type) -> Solution:
    """For what does not check in its place. `required` is a hole unless no other type would do."""
    alone = check(checker, node, UnknownType("_", error.reason))
    found = unresolved(node, error.reason, [alone.expression])
    return faults.attached(found, misfits.of_value(checker, node, required))


def _salvaged(checker: Checker, node: tree.Expr, unknown: UnknownType) -> Solution:
    """For what does not check at all. If only its closures fail, they keep their parameters."""
    found = list(faults.of_expression(checker, node))
    if isinstance(node, tree.CallExpr) and not found:
        passed = (each.value for each in (*node.arguments, *node.trailing_closures))
        if forgiven := {each for each in passed if isinstance(each, tree.ClosureExpr)}:
            with suppress(MismatchError), checker.forgiving(forgiven):
                value = calls.call(checker, node, unknown).expression
                return unresolved(node, unknown.reason, [value])
    return faults.attached(give_up(checker, node, unknown.reason), found)


def give_up(checker: Checker, node: tree.Expr, reason: str) -> Solution:
    """Still checks the parts, since a remote call among them is worth knowing about."""
    node = fold(checker, node)
    unknown = UnknownType("_", reason)
    found = tuple(check(checker, part, unknown).expression for part in _parts(node))
    if isinstance(node, tree.CallExpr | tree.SubscriptExpr | tree.BinaryExpr):
        found = tuple(map(building.passed_blindly, found))
    solution = unresolved(node, reason, found)
    if isinstance(node, tree.MarkedExpr) and node.keyword.text.startswith(("try", "await")):
        mark = checked.Marked(node.start, node.end, unknown, node.keyword.text, solution.expression)
        return replace(solution, expression=mark)
    return solution


def _parts(node: tree.Node) -> Iterator[tree.Expr]:
    if isinstance(node, tree.ClosureExpr | tree.IfExpr | tree.SwitchExpr | tree.KeyPathExpr):
        return
    for child in () if isinstance(node, Prechecked) else children(node):
        is_callee = isinstance(node, tree.CallExpr) and child is node.callee
        is_name = isinstance(child, tree.MemberExpr | tree.NameExpr)
        if isinstance(child, tree.Argument | tree.Interpolation) or (is_callee and is_name):
            yield from _parts(child)
        elif isinstance(child, tree.Expr):
            yield child


def has_chain(node: tree.Expr | None) -> bool:
    """Whether a `?` stands on the way from the node to the start of its postfix chain."""
    while True:
        match node:
            case tree.PostfixExpr() if node.operator.text == "?":
                return True
            case tree.PostfixExpr():
                node = node.operand
            case tree.MemberExpr() | tree.SubscriptExpr():
                node = node.base
            case tree.CallExpr():
                node = node.callee
            case _:
                return False


def _member(
    checker: Checker, node: tree.MemberExpr | tree.SubscriptExpr, expected: Type
) -> Solution:
    def solved(use: tree.MemberExpr | tree.SubscriptExpr) -> Solution:
        if isinstance(use, tree.MemberExpr):
            return names.value(checker, use, expected)
        return calls.subscript(checker, use, expected)

    try:
        return solved(node)
    except MismatchError:
        indices = node.arguments if isinstance(node, tree.SubscriptExpr) else ()
        clues = (*receivers.argument_types(checker, indices), expected)
        found = receivers.reread(
            checker, node.base, clues, lambda base: solved(replace(node, base=base))
        )
        if found is None:
            raise
        return found


def _solve(checker: Checker, node: tree.Expr, expected: Type, in_chain: bool) -> Solution:
    """`expected` is a hint here; the caller converts."""
    if not in_chain and has_chain(node):
        return _chain(checker, node, expected)
    match node:
        case Prechecked():
            return node.solution
        case Rewritten():
            return node.solve(expected)
        case tree.MemberExpr() | tree.CallExpr() | tree.SubscriptExpr() if (
            rooted := names.with_implied_root(node, expected)
        ):
            return _solve(checker, rooted, expected, in_chain)
        case tree.NameExpr():
            return names.value(checker, node, expected)
        case tree.MemberExpr() | tree.SubscriptExpr():
            return _member(checker, node, expected)
        case tree.CallExpr():
            return calls.call(checker, node, expected)
        case tree.BinaryExpr():
            return operators.binary(checker, node, expected)
        case tree.PrefixExpr():
            return operators.prefix(checker, node, expected)
        case tree.PostfixExpr():
            return operators.postfix(checker, node, expected)
        case tree.TupleExpr():
            return _tuple(checker, node, expected)
        case tree.MarkedExpr():
            return _marked(checker, node, expected)
        case tree.TernaryExpr():
            return joins.ternary(checker, node, expected)
        case tree.CastExpr():
            return casts.cast(checker, node)
        case tree.ClosureExpr():
            return closures.closure(checker, node, expected)
        case tree.KeyPathExpr():
            return key_paths.literal(checker, node, expected)
        case tree.KeyPathRoot() if checker.key_path_root:
            return checker.key_path_root
        case tree.IfExpr() | tree.SwitchExpr():
            return results.branching_expression(checker, node, expected)
        case tree.TypeExpr():
            return Solution(building.type_value(node, checker.resolve(node.type)))
        case tree.UnreadExpr():
            return unresolved(node, f"{node.description} is not modelled")
        case _:
            return literals.literal(checker, node, expected)


def _optional_hint(expected: Type) -> Type:
    """Deeper optionals are added outside, or nil would land at the wrong level."""
    return expected if optional_depth(expected) == 1 else HOLE


def _at_least_optional(checker: Checker, solution: Solution) -> checked.Expression:
    if wrapped_type(solution.type) or isinstance(solution.type, UnknownType):
        return solution.expression
    return building.some(checker, solution.expression)


def as_chain(checker: Checker, body: Solution) -> Solution:
    value = _at_least_optional(checker, body)
    return Solution(checked.OptionalChain(value.start, value.end, value.type, value), body.cost)


def _chain(checker: Checker, node: tree.Expr, expected: Type) -> Solution:
    if named := spelled_types.spelled_type(checker, node):
        return Solution(building.type_value(node, named))
    body = check_in_chain(checker, node, _optional_hint(expected))
    return body if spelled_types.starts_with_type(checker, node) else as_chain(checker, body)


def _marked(checker: Checker, node: tree.MarkedExpr, expected: Type) -> Solution:
    keyword = node.keyword.text
    if keyword in _TRANSPARENT_MARKS:
        return check(checker, node.operand, expected)
    if keyword == "consume":
        # It ends a lifetime early, which `deinit` would show.
        moved = check(checker, node.operand, expected)
        return unresolved(node, "'consume' is not supported", [moved.expression], moved.type)
    if keyword in ("repeat", "each"):
        return give_up(checker, node, "parameter packs are not modelled")
    operand = check(
        checker, node.operand, _optional_hint(expected) if keyword == "try?" else expected
    )
    value = _at_least_optional(checker, operand) if keyword == "try?" else operand.expression
    marked = checked.Marked(node.start, node.end, value.type, keyword, value)
    return replace(operand, expression=marked)


def _tuple(checker: Checker, node: tree.TupleExpr, expected: Type) -> Solution:
    if len(node.elements) == 1:
        return check(checker, node.elements[0].value, expected)
    shape = without_optionals(expected)
    labels = labels_of(node.elements)
    wanted: Sequence[Type] = [shape if isinstance(shape, UnknownType) else HOLE] * len(labels)
    if isinstance(shape, TupleType) and len(shape.elements) == len(labels):
        wanted = [shape.elements[place] for place in label_order(shape.labels, labels)]
    found = [check(checker, e.value, want) for e, want in zip(node.elements, wanted, strict=True)]
    result = TupleType(tuple(each.type for each in found), labels)
    value = checked.Tuple(node.start, node.end, result, tuple(each.expression for each in found))
    return Solution(value, sum(e.cost for e in found), any(e.is_flexible for e in found))
