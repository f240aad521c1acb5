"""The extent and the role of `#if`, and the branches that a compiler may leave unread."""

from __future__ import annotations

import re
from collections.abc import Sequence

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.lookahead import after_attribute
from actorlens_analysis.syntax.walk import descendants

# The oldest and newest answer that a Swift 6 compiler gives. `swift` is the language mode.
_VERSION_RANGES = {"compiler": ((6, 0), (6, 3)), "swift": ((4, 0), (6, 3))}
_VERSION_CHECKS = ("compiler", "swift", "_compiler_version")
_DEEPEST_CONDITION = 32


def after_directive(tokens: list[Token], index: int) -> int:
    """The index past a directive and its condition, which may go on over several lines."""
    has_condition = tokens[index].text in ("#if", "#elseif")
    index += 1
    while has_condition and tokens[index].kind not in ("end", "directive"):
        token = tokens[index]
        if token.starts_line and not {token.text, tokens[index - 1].text} & {"&&", "||"}:
            break
        index = (token.closer or index) + 1
    return index


def after_conditional_attributes(tokens: list[Token], index: int) -> int | None:
    """The index past the `#endif`, if this `#if` holds attributes and nothing else."""
    depth = 0
    has_attribute = False
    while True:
        token = tokens[index]
        if token.kind == "@":
            has_attribute = True
            index = after_attribute(tokens, index)
        elif token.kind == "directive":
            depth += (token.text == "#if") - (token.text == "#endif")
            index = after_directive(tokens, index)
            if depth <= 0:
                return index if has_attribute else None
        else:
            return None


def after_conditional_members(tokens: list[Token], index: int) -> int | None:
    """The index past the `#endif`, if this `#if` goes on with a chain of members."""
    first = index
    while tokens[first].text == "#if":
        first = after_directive(tokens, first)
    return after_endif(tokens, index) if tokens[first].kind == "." else None


def after_endif(tokens: list[Token], index: int) -> int | None:
    depth = 0
    for position in range(index, len(tokens)):
        depth += (tokens[position].text == "#if") - (tokens[position].text == "#endif")
        if depth == 0:
            return position + 1
    return None


def may_go_unread(conditions: Sequence[tree.Expr | None]) -> bool:
    """Whether a compiler may skip the last of the clauses that have these conditions.

    Behind a version check, an inactive clause is not parsed and may hold any text.
    """
    if not any(_checks_version(condition) for condition in conditions if condition):
        return False
    *earlier, own = conditions
    is_reached = all(other and _truth(other, 0) is False for other in earlier)
    return not (is_reached and (own is None or _truth(own, 0)))


def _checks_version(condition: tree.Expr) -> bool:
    return any(
        isinstance(node, tree.CallExpr)
        and isinstance(node.callee, tree.NameExpr)
        and node.callee.name.text in _VERSION_CHECKS
        for node in descendants(condition)
    )


def _truth(condition: tree.Expr, depth: int) -> bool | None:
    """None where it depends on the compiler or the build."""
    if depth > _DEEPEST_CONDITION:
        return None
    match condition:
        case tree.BoolLiteral(value=value):
            return value
        case tree.TupleExpr(elements=[only]):
            return _truth(only.value, depth + 1)
        case tree.PrefixExpr(operator=tree.Word(text="!"), operand=operand):
            truth = _truth(operand, depth + 1)
            return None if truth is None else not truth
        case tree.SequenceExpr():
            return _truth_of_sequence(condition, depth + 1)
        case tree.CallExpr(
            callee=tree.NameExpr(name=tree.Word(text=check)),
            arguments=[tree.Argument(value=tree.PrefixExpr() as bound)],
        ) if check in _VERSION_RANGES:
            return _truth_of_version_check(check, bound)
    return None


def _truth_of_sequence(sequence: tree.SequenceExpr, depth: int) -> bool | None:
    alternatives = [[_truth(sequence.first, depth)]]
    for tail in sequence.tails:
        if not isinstance(tail, tree.OperatorTail):
            return None
        if tail.operator.text == "||":
            alternatives.append([])
        alternatives[-1].append(_truth(tail.operand, depth))
    if any(all(terms) for terms in alternatives):
        return True
    return False if all(False in terms for terms in alternatives) else None


def _truth_of_version_check(check: str, bound: tree.PrefixExpr) -> bool | None:
    written = bound.operand
    has_patch = isinstance(written, tree.MemberExpr)
    number = written.base if isinstance(written, tree.MemberExpr) else written
    if not isinstance(number, tree.NumberLiteral):
        return None
    if not (parts := re.fullmatch(r"(\d{1,9})(?:\.(\d{1,9}))?", number.text)):
        return None
    version = (int(parts[1]), int(parts[2] or 0))
    oldest, newest = _VERSION_RANGES[check]
    if version > newest:
        return bound.operator.text == "<"
    if version < oldest or (version == oldest and not has_patch):
        return bound.operator.text == ">="
    return None
