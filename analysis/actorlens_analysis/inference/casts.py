"""`as`, `as?`, `as!` and `is`."""

from __future__ import annotations

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
)
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    Solution,
    has_holes,
    prechecked,
    unresolved,
)
from actorlens_analysis.semantics import conformance
from actorlens_analysis.semantics.library import library_function
from actorlens_analysis.semantics.types import (
    Type,
    first_unknown,
    is_library_type,
)
from actorlens_analysis.syntax import tree


def _bridged(checker: Checker, node: tree.CastExpr, target: Type) -> Solution:
    value = expressions.check(checker, node.operand)
    if value.type == target or conformance.is_object(checker.program, value.type, None):
        return value
    label = "value"
    if is_library_type(value.type, "Decimal"):
        label = "_decimal" if is_library_type(target, "NSNumber") else "decimal"
    named = prechecked(building.type_value(node, target))
    return expressions.check(checker, building.call_syntax(named, (label, prechecked(value))))


def cast(checker: Checker, node: tree.CastExpr) -> Solution:
    target = checker.resolve(node.type)
    if node.keyword == "as":
        if is_library_type(target, "NSNumber") or is_library_type(target, "NSDecimalNumber"):
            return _bridged(checker, node, target)
        found = expressions.check(checker, node.operand, target)
        if unknown := first_unknown(target):
            return unresolved(node, unknown.reason, [found.expression], target)
        return Solution(found.expression, found.cost)
    if has_holes(target):
        raise MismatchError("the type of this cast lacks its generic arguments")
    return dynamic_cast(
        checker, node, node.keyword, expressions.check(checker, node.operand), target
    )


def dynamic_cast(
    checker: Checker, node: tree.Node, keyword: str, operand: Solution, target: Type
) -> Solution:
    variable = checked.Variable("<cast>", target)
    then: checked.Expression = building.read(node, variable)
    if keyword == "is":
        then = building.truth(checker, node, True)
        otherwise: checked.Expression = building.truth(checker, node, False)
    elif keyword == "as?":
        then = building.some(checker, then)
        otherwise = building.none(checker, node, then.type)
    else:
        trap = checked.Reference(library_function(checker.program, "_failedCast"))
        never = checker.named("Never")
        otherwise = checked.Call(node.start, node.end, never, trap, None, (), False, False)
    if unknown := first_unknown(target) or first_unknown(operand.type):
        return unresolved(node, unknown.reason, [operand.expression], then.type)
    pattern = checked.CastPattern(target, checked.Bind(variable))
    return Solution(
        building.matching(node, operand.expression, pattern, then, otherwise), operand.cost
    )
