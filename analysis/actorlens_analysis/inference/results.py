"""The values that leave a function, a closure or an `if` expression, and the type they share."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from actorlens_analysis.inference import building, checked, coercion, expressions, joins, statements
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    ResultSlot,
    Solution,
    has_holes,
    unresolved,
)
from actorlens_analysis.semantics.types import (
    HOLE,
    VOID,
    OpaqueType,
    Type,
    UnknownType,
    first_unknown,
    is_library_type,
)
from actorlens_analysis.syntax import tree


def is_flexible(slot: ResultSlot) -> bool:
    return bool(slot.found) and all(each.is_flexible for each in slot.found)


def deliver(checker: Checker, slot: ResultSlot, node: tree.Expr) -> checked.Statement:
    """Checks one value against the slot. One that never returns fits any."""
    try:
        found = _fitted(checker, slot.type, node)
    except MismatchError as error:
        alone = expressions.natural(checker, node)
        if alone is not None and is_library_type(alone.type, "Never"):
            return alone.expression
        slot.failures.append(error)
        # A closure's result, unlike a function's, may be the choice of an overload.
        is_declared = slot is checker.frame.result and checker.frame.is_outermost
        is_required = is_declared and not checker.frame.initializing
        found = expressions.failed(checker, node, error, slot.type if is_required else HOLE)
        found = coercion.coerce(checker, found, slot.type)
    else:
        if is_library_type(found.type, "Never") and has_holes(slot.type):
            return found.expression
        slot.found.append(found)
    checker.cost += found.cost
    return (checked.Produce if slot.is_expression else checked.Return)(found.expression)


def underlying_type(checker: Checker, node: tree.Expr, opaque: OpaqueType) -> Type:
    """What the bounds of `some P<T>` make of a value; a hole if they tell nothing."""
    if opaque.bounds.bindings or expressions.natural(checker, node) is None:
        with suppress(MismatchError):
            found = expressions.check(checker, node, opaque.bounds).expression
            if isinstance(found, checked.Convert):
                return found.operand.type
    return HOLE


def _fitted(checker: Checker, wanted: Type, node: tree.Expr) -> Solution:
    if not isinstance(wanted, OpaqueType) or wanted.owner not in (
        checker.context,
        checker.context.parent,
    ):
        return expressions.check(checker, node, wanted)
    found = expressions.check(checker, node, underlying_type(checker, node, wanted))
    value = found.expression
    hidden = checked.Convert(value.start, value.end, wanted, checked.Conversion.RELABEL, value)
    return replace(found, expression=hidden)


def is_single_value(checker: Checker, block: tree.Block) -> bool:
    """Whether the block is one expression, so that it needs no `return`."""
    active = statements.active_statements(checker, block.statements)
    if len(active) != 1:
        return False
    if isinstance(active[0], tree.IfExpr | tree.SwitchExpr):
        branches = _branches(checker, active[0])
        return bool(branches) and all(is_single_value(checker, b) or _throws(b) for b in branches)
    return isinstance(active[0], tree.Expr)


def _throws(block: tree.Block) -> bool:
    last = block.statements[-1] if block.statements else None
    return isinstance(last, tree.ExitStmt) and last.keyword == "throw"


def _branches(checker: Checker, node: tree.IfExpr | tree.SwitchExpr) -> list[tree.Block]:
    """None for an `if` without a final `else`."""
    if isinstance(node, tree.SwitchExpr):
        return [case.body for case in statements.active_cases(checker, node)]
    if isinstance(node.otherwise, tree.IfExpr):
        later = _branches(checker, node.otherwise)
        return [node.then, *later] if later else []
    return [node.then, node.otherwise] if node.otherwise else []


def function_block(checker: Checker, block: tree.Block) -> checked.Block:
    slot = checker.frame.result
    has_value = (
        slot.type != VOID and is_single_value(checker, block) and not checker.frame.initializing
    )
    return statements.block(checker, block, slot if has_value else None)


def _infer(
    checker: Checker, slot: ResultSlot, run: Callable[[], checked.Block], *, may_join: bool = True
) -> checked.Block:
    """Runs once to see the values, and again if they must be brought to one type."""
    cost = checker.cost
    body = run()
    if not has_holes(slot.type):
        return body
    types = dict.fromkeys(each.type for each in slot.found)
    if unknown := next(filter(None, map(first_unknown, types)), None):
        slot.type, slot.failures = coercion.fill_holes(slot.type, unknown), []
        return body
    if len(types) == 1 and not slot.failures:
        slot.type = slot.found[0].type
        return body
    if not may_join and len(types) > 1:
        slot.failures.append(MismatchError("these branches have different types"))
        return body
    for candidate in joins.join_candidates(checker, slot.found, slot.type):
        slot.type, slot.found, slot.failures = candidate, [], []
        checker.cost, checker.memo = cost, {}
        body = run()
        if not slot.failures:
            break
    return body


def closure_body(checker: Checker, node: tree.ClosureExpr) -> checked.Block:
    slot, block = checker.frame.result, node.body
    wanted, is_single = slot.type, is_single_value(checker, block)
    is_branching = is_single and isinstance(block.statements[0], tree.IfExpr | tree.SwitchExpr)
    may_join = not (is_branching and wanted == HOLE)
    body = _infer(checker, slot, lambda: function_block(checker, block), may_join=may_join)
    if slot.failures and node in checker.forgiven:
        slot.type = coercion.fill_holes(wanted, UnknownType("_", slot.failures[0].reason))
        return body
    if is_single and slot.failures:
        if not is_branching or wanted != HOLE:
            raise slot.failures[0]
        # Branches whose values disagree are statements after all.
        slot.type, checker.cost, checker.memo = VOID, 0, {}
        return function_block(checker, block)
    if has_holes(slot.type):
        if slot.failures or wanted != HOLE:
            raise (
                slot.failures[0] if slot.failures else MismatchError("this closure returns nothing")
            )
        slot.type = VOID
    if wanted == VOID and is_single and isinstance(body.statements[0], checked.Expression):
        checker.cost += Cost.FUNCTION_CONVERSION * (body.statements[0].type != VOID)
    return body


def branching_expression(
    checker: Checker, node: tree.IfExpr | tree.SwitchExpr, expected: Type
) -> Solution:
    slot = ResultSlot(expected, is_expression=True)
    with checker.attempt(checker.frame):
        body = _infer(
            checker, slot, lambda: building.block(statements.branching(checker, node, slot))
        )
        cost = checker.cost
    if not isinstance(expected, UnknownType) and (slot.failures or has_holes(slot.type)):
        raise slot.failures[0] if slot.failures else MismatchError("no branch gives a value")
    value = checked.BlockExpression(node.start, node.end, slot.type, body, is_written=True)
    if unknown := first_unknown(slot.type):
        return unresolved(node, unknown.reason, [value], slot.type)
    return Solution(value, cost, is_flexible(slot))
