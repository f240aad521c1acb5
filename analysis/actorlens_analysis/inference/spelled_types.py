"""Types that are written where an expression stands, and so were parsed as one."""

from __future__ import annotations

from actorlens_analysis.inference import (
    checked,
    expressions,
)
from actorlens_analysis.inference.checker import (
    Checker,
    has_holes,
)
from actorlens_analysis.semantics.types import (
    MetatypeType,
    TupleType,
    Type,
)
from actorlens_analysis.syntax import tree


def spelled_type(checker: Checker, node: tree.Expr) -> Type | None:
    """The type that an expression spells, such as `[Int]` or `(Int, String)?`."""
    match node:
        case tree.ArrayExpr(elements=(only,)):
            element = spelled_type(checker, only)
            return element and checker.named("Array", element)
        case tree.DictionaryExpr(entries=((key_node, value_node),)):
            key = spelled_type(checker, key_node)
            held = key and spelled_type(checker, value_node)
            return key and held and checker.named("Dictionary", key, held)
        case tree.PostfixExpr() if node.operator.text == "?":
            wrapped = spelled_type(checker, node.operand)
            return wrapped and checker.named("Optional", wrapped)
        case tree.TupleExpr() if node.elements:
            return _spelled_tuple(checker, node)
        case tree.TypeExpr():
            return checker.resolve(node.type)
        case tree.NameExpr() | tree.MemberExpr() if _is_dotted_name(node):
            found = expressions.natural(checker, node) if node.name.text != "self" else None
            if (
                found
                and (isinstance(found.expression, checked.TypeValue) or node.name.text == "Self")
                and isinstance(found.type, MetatypeType)
            ):
                return found.type.instance
    return None


def _is_dotted_name(node: tree.Expr | None) -> bool:
    while isinstance(node, tree.MemberExpr):
        node = node.base
    return isinstance(node, tree.NameExpr)


def _spelled_tuple(checker: Checker, node: tree.TupleExpr) -> Type | None:
    elements = []
    for element in node.elements:
        named = spelled_type(checker, element.value)
        if named is None or has_holes(named):
            return None
        elements.append(named)
    labels = tuple(each.label.text if each.label else None for each in node.elements)
    return elements[0] if len(elements) == 1 else TupleType(tuple(elements), labels)


def starts_with_type(checker: Checker, node: tree.Expr) -> bool:
    """Whether the only `?` in a chain is part of a type, as in `Int?.none`."""
    match node:
        case tree.PostfixExpr() if node.operator.text == "?":
            return spelled_type(checker, node) is not None
        case tree.PostfixExpr():
            return starts_with_type(checker, node.operand)
        case tree.MemberExpr() | tree.SubscriptExpr():
            return node.base is not None and starts_with_type(checker, node.base)
        case tree.CallExpr():
            return starts_with_type(checker, node.callee)
        case _:
            return False
