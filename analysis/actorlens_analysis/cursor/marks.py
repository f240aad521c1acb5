"""Where the `try` and `await` of a call that is being typed belong."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.cursor.spots import Spot
from actorlens_analysis.inference.folding import is_assignment
from actorlens_analysis.syntax import tree

# A mark may not stand to the right of an operator, nor inside a chain of members.
_UNMARKABLE = (
    tree.MemberExpr
    | tree.CallExpr
    | tree.SubscriptExpr
    | tree.PostfixExpr
    | tree.PrefixExpr
    | tree.BinaryExpr
    | tree.TernaryExpr
    | tree.CastExpr
)


@dataclass(frozen=True, slots=True)
class Insertion:
    offset: int
    text: str


def missing_marks(spot: Spot, *, throws: bool) -> tuple[Insertion, ...]:
    """Those that nothing around the cursor supplies already."""
    anchor, is_settled = spot.path[-1], False
    marks: dict[str, tree.MarkedExpr] = {}
    for node in reversed(spot.path[:-1]):
        if isinstance(node, tree.VariableDecl) and any(m.name == "async" for m in node.modifiers):
            return ()
        if isinstance(node, tree.Block | tree.ClosureExpr):
            break
        if isinstance(node, tree.MarkedExpr):
            marks.setdefault(node.keyword.text.rstrip("?!"), node)
        is_assigned = isinstance(node, tree.BinaryExpr) and is_assignment(
            spot.checker, node.operator.text
        )
        is_settled |= is_assigned or not isinstance(node, _UNMARKABLE)
        anchor = anchor if is_settled else node
    origin = spot.decl.origin
    if "await" not in marks:
        text = "try await " if throws and "try" not in marks else "await "
        return (Insertion(origin + anchor.start, text),)
    return (Insertion(origin + marks["await"].start, "try "),) * (throws and "try" not in marks)
