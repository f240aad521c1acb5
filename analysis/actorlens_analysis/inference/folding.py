"""Gives a flat sequence of operators its structure, by the declared precedence groups."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from actorlens_analysis.inference.checker import Checker
from actorlens_analysis.semantics import scopes
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

Tail: TypeAlias = tree.OperatorTail | tree.TernaryTail | tree.CastTail
_WIDE_MARKS = ("try", "try?", "try!", "await", "unsafe")


def fold(checker: Checker, node: tree.Expr) -> tree.Expr:
    """The same node each time, since attempts are remembered by node."""
    if not isinstance(node, tree.SequenceExpr):
        return node
    if node not in checker.folded:
        folder = _Folder(checker.program, checker.context.file, node.tails)
        checker.folded[node] = folder.operand(node.first, None)
    return checker.folded[node]


@query
def operator_group(program: Program, file: SourceFile, name: str) -> str:
    if name == "=":
        return "AssignmentPrecedence"
    for decl in scopes.top_level(program, file, name):
        if isinstance(decl.syntax, tree.OperatorDecl) and "infix" in decl.modifiers:
            return decl.syntax.group.text if decl.syntax.group else "DefaultPrecedence"
    return "DefaultPrecedence"


def is_assignment(checker: Checker, name: str) -> bool:
    return operator_group(checker.program, checker.context.file, name) == "AssignmentPrecedence"


def _group(program: Program, file: SourceFile, name: str) -> tree.PrecedenceGroupDecl | None:
    declared = (decl.syntax for decl in scopes.top_level(program, file, name))
    return next((node for node in declared if isinstance(node, tree.PrecedenceGroupDecl)), None)


def _reach(program: Program, file: SourceFile, name: str, *, downward: bool) -> set[str]:
    found = [name]
    for each in found:
        if group := _group(program, file, each):
            related = group.higher_than if downward else group.lower_than
            found += (other for other in related if other not in found)
    return set(found)


@query
def _binds_tighter(program: Program, file: SourceFile, right: str, left: str) -> bool:
    """Whether in `a left b right c` the operator on the right takes `b`."""
    if right == left:
        group = _group(program, file, right)
        return group is not None and group.associativity == "right"
    below_right = _reach(program, file, right, downward=True)
    return bool(below_right & _reach(program, file, left, downward=False))


class _Folder:
    def __init__(self, program: Program, file: SourceFile, tails: tuple[Tail, ...]) -> None:
        self._program, self._file, self._tails = program, file, tails
        self._next = 0

    def operand(self, left: tree.Expr, floor: str | None) -> tree.Expr:
        """`left` with every following operator that binds tighter than `floor`."""
        if isinstance(left, tree.MarkedExpr) and left.keyword.text in _WIDE_MARKS:
            covered = self.operand(left.operand, None)
            return tree.MarkedExpr(left.start, covered.end, left.keyword, covered)
        while self._next < len(self._tails):
            tail = self._tails[self._next]
            group = self._group_of(tail)
            if floor is not None and not _binds_tighter(self._program, self._file, group, floor):
                break
            self._next += 1
            if isinstance(tail, tree.CastTail):
                left = tree.CastExpr(left.start, tail.end, left, tail.keyword, tail.type)
                continue
            right = self.operand(tail.operand, group)
            if isinstance(tail, tree.TernaryTail):
                left = tree.TernaryExpr(left.start, right.end, left, tail.then, right)
            else:
                left = tree.BinaryExpr(left.start, right.end, left, tail.operator, right)
        return left

    def _group_of(self, tail: Tail) -> str:
        if isinstance(tail, tree.OperatorTail):
            return operator_group(self._program, self._file, tail.operator.text)
        return "TernaryPrecedence" if isinstance(tail, tree.TernaryTail) else "CastingPrecedence"
