"""The extent of `#if`, its conditions, and the branches that a compiler may leave unread."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.lookahead import after_attribute
from actorlens_analysis.syntax.walk import descendants

# The oldest and newest answer that a Swift 6 compiler gives. `swift` is the language mode.
_VERSION_RANGES = {"compiler": ((6, 0, 0), (6, 3, 99)), "swift": ((4, 0, 0), (6, 3, 99))}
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
    is_reached = all(certain_truth(other) is False for other in earlier)
    return not (is_reached and certain_truth(own))


def _checks_version(condition: tree.Expr) -> bool:
    return any(
        isinstance(node, tree.CallExpr)
        and isinstance(node.callee, tree.NameExpr)
        and node.callee.name.text in _VERSION_CHECKS
        for node in descendants(condition)
    )


def truth_of(
    condition: tree.Expr, ask: Callable[[tree.Expr], bool | None], depth: int = 0
) -> bool | None:
    """Combines what `ask` says of each term. None stands for an answer that is not known."""
    if depth > _DEEPEST_CONDITION:
        return None
    match condition:
        case tree.BoolLiteral(value=value):
            return value
        case tree.TupleExpr(elements=[only]):
            return truth_of(only.value, ask, depth + 1)
        case tree.PrefixExpr(operator=tree.Word(text="!"), operand=operand):
            truth = truth_of(operand, ask, depth + 1)
            return None if truth is None else not truth
        case tree.SequenceExpr():
            alternatives = [[truth_of(condition.first, ask, depth + 1)]]
            for tail in condition.tails:
                if not isinstance(tail, tree.OperatorTail):
                    return None
                if tail.operator.text == "||":
                    alternatives.append([])
                alternatives[-1].append(truth_of(tail.operand, ask, depth + 1))
            if any(all(terms) for terms in alternatives):
                return True
            return False if all(False in terms for terms in alternatives) else None
    return ask(condition)


def certain_truth(condition: tree.Expr | None) -> bool | None:
    """None where it depends on the compiler or the build. `#else` has no condition."""
    return truth_of(condition, _in_every_compiler) if condition else True


def _in_every_compiler(term: tree.Expr) -> bool | None:
    if check := version_check(term):
        oldest, newest = map(check.holds_for, _VERSION_RANGES[check.subject])
        return oldest if oldest == newest else None
    return None


@dataclass(frozen=True, slots=True)
class VersionCheck:
    subject: str  # `compiler` or `swift`
    is_lower_bound: bool
    version: tuple[int, ...]

    def holds_for(self, actual: tuple[int, ...]) -> bool:
        return (actual >= self.version) == self.is_lower_bound


def version_check(term: tree.Expr) -> VersionCheck | None:
    match term:
        case tree.CallExpr(
            callee=tree.NameExpr(name=tree.Word(text=subject)),
            arguments=[tree.Argument(value=tree.PrefixExpr() as bound)],
        ) if subject in _VERSION_RANGES:
            parts = dotted_text(bound.operand).split(".")
            if all(re.fullmatch(r"\d{1,9}", part) for part in parts):
                return VersionCheck(subject, bound.operator.text == ">=", tuple(map(int, parts)))
    return None


def dotted_text(node: tree.Expr | None) -> str:
    """The spelling of a version or of a module's name."""
    members = []
    while isinstance(node, tree.MemberExpr):
        members.append(node.name.text)
        node = node.base
    if isinstance(node, tree.NumberLiteral | tree.NameExpr):
        first = node.text if isinstance(node, tree.NumberLiteral) else node.name.text
        return ".".join([first, *reversed(members)])
    return ""
