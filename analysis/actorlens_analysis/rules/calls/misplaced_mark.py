"""`try` and `await` go before a whole expression, not after an operator in it."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.inference.folding import operator_group
from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree

RULE = Rule("misplaced-mark")
_MARKS = frozenset(("try", "await"))
_LENIENT_GROUPS = ("AssignmentPrecedence", "DefaultPrecedence")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    function = body.function
    text = reporting.text_of(function)
    has_marks = body.concerns_actors and any(mark in text for mark in _MARKS)
    for node in reporting.syntax_of(function) if has_marks else ():
        if not isinstance(node, tree.SequenceExpr):
            continue
        for tail in node.tails:
            if isinstance(tail, tree.OperatorTail) and _is_marked(tail.operand):
                assert isinstance(tail.operand, tree.MarkedExpr)
                operator, keyword = tail.operator.text, tail.operand.keyword
                # An operator that is not known may be an assignment.
                if operator_group(program, function.file, operator) not in _LENIENT_GROUPS:
                    around = fixes.parenthesized(function, tail.operand.start, tail.operand.end)
                    # Parentheses would not help where the right side is an autoclosure.
                    is_lazy = operator in ("&&", "||", "??")
                    yield Finding(
                        f"'{keyword.text}' cannot stand to the right of '{operator}'",
                        at=function.locate_node(keyword),
                        help="move it to the start of the expression",
                        fixes=() if is_lazy else (Fix("Put the operand in parentheses", around),),
                    )


def _is_marked(node: tree.Expr) -> bool:
    return isinstance(node, tree.MarkedExpr) and node.keyword.text.startswith(("try", "await"))
