"""The one type that several values must share, as elements or as the branches of `?:`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from actorlens_analysis.inference import (
    checked,
    expressions,
)
from actorlens_analysis.inference.checker import (
    Checker,
    MismatchError,
    Solution,
    has_holes,
    needs_context,
    unresolved,
)
from actorlens_analysis.semantics import conformance
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    MetatypeType,
    Type,
    first_unknown,
    without_optionals,
)
from actorlens_analysis.syntax import tree


def common_type(checker: Checker, nodes: Sequence[tree.Expr], expected: Type) -> list[Solution]:
    """The expressions at one type, which they choose among themselves if `expected` has holes."""
    if not has_holes(expected):
        return [expressions.check(checker, node, expected) for node in nodes]
    found: list[Solution] = []
    failure = needs_context("the type of this expression")
    for node in nodes:
        try:
            found.append(expressions.check(checker, node, expected))
        except MismatchError as error:
            failure = error
    for candidate in join_candidates(checker, found, expected):
        try:
            joined = [expressions.check(checker, node, candidate) for node in nodes]
        except MismatchError as error:
            failure = error
        else:
            is_flexible = all(each.is_flexible for each in found)
            return [replace(each, is_flexible=is_flexible) for each in joined]
    raise failure


def join_candidates(checker: Checker, found: list[Solution], expected: Type) -> list[Type]:
    """The types worth trying for values that must share one, the likeliest first."""
    ordered = [each.type for each in sorted(found, key=lambda each: each.is_flexible)]
    for each in ordered[:1]:
        ordered += _ancestors(checker, without_optionals(each))
    types = [*ordered, *(checker.named("Optional", each) for each in ordered)]
    return [each for each in dict.fromkeys(types) if merge(expected, each) and not has_holes(each)]


def _ancestors(checker: Checker, subject: Type) -> list[Type]:
    if isinstance(subject, MetatypeType):
        return [MetatypeType(each) for each in _ancestors(checker, subject.instance)]
    return list(conformance.superclasses(checker.program, subject, checker.generic_scope))


def ternary(checker: Checker, node: tree.TernaryExpr, expected: Type) -> Solution:
    condition = expressions.check(checker, node.condition, checker.named("Bool"))
    branches = node.then, node.otherwise
    try:
        then, otherwise = common_type(checker, branches, expected)
    except MismatchError:
        if not isinstance(expected, ExistentialType):
            raise
        # In `print(isEmpty ? nil : value)` the branches agree first, and are erased together.
        then, otherwise = common_type(checker, branches, HOLE)
    parts = (condition.expression, then.expression, otherwise.expression)
    if unknown := first_unknown(then.type) or first_unknown(otherwise.type):
        return unresolved(node, unknown.reason, parts)
    value = checked.Conditional(node.start, node.end, then.type, *parts)
    cost = condition.cost + then.cost + otherwise.cost
    return Solution(value, cost, then.is_flexible and otherwise.is_flexible)
