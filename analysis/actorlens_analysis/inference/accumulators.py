"""What the first use of an accumulator that began empty, as `[]` or `nil`, tells of its type."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from actorlens_analysis.inference import expressions, results, spelled_types
from actorlens_analysis.inference.checker import Checker
from actorlens_analysis.inference.folding import fold, is_assignment
from actorlens_analysis.semantics.types import ANY, HOLE, Type, without_optionals, wrapped_type
from actorlens_analysis.syntax import tree


def assumed_type(checker: Checker, seed: tree.Expr, later: Sequence[tree.Expr]) -> Type:
    """For an argument whose type nothing but the body of a `later` closure is left to tell."""
    match later:
        case [tree.ClosureExpr(result=None) as closure]:
            if any(each.type for each in closure.parameters or ()):
                return HOLE
        case _:
            return HOLE
    # Swift settles the literal's default before it looks into a body of several statements.
    is_told = results.is_single_value(checker, closure.body) and not isinstance(
        closure.body.statements[0], tree.IfExpr | tree.SwitchExpr
    )
    match seed:
        case tree.ArrayExpr() if not seed.elements:
            return checker.named("Array", HOLE if is_told else ANY)
        case tree.DictionaryExpr() if not seed.entries:
            parts = (HOLE, HOLE) if is_told else (checker.named("AnyHashable"), ANY)
            return checker.named("Dictionary", *parts)
        case tree.NilLiteral() if is_told:
            return checker.named("Optional", HOLE)
        case tree.CallExpr(arguments=[]) if is_told:
            return spelled_types.spelled_type(checker, seed.callee) or HOLE
    return HOLE


def told_by(checker: Checker, node: tree.Expr, is_named: Callable[[tree.Expr], bool]) -> Type:
    """Has holes if `node` tells nothing."""

    def type_of(value: tree.Expr) -> Type:
        found = expressions.natural(checker, fold(checker, value))
        return found.type if found else HOLE

    def dictionary(entry: tree.SubscriptExpr, stored: Type) -> Type:
        key, *fallback = (each.value for each in entry.arguments)
        own = expressions.natural(checker, fallback[0]) if fallback else None
        if own and (stored == HOLE or not own.is_flexible):
            stored = own.type
        elif not fallback:
            stored = wrapped_type(stored) or stored
        return checker.named("Dictionary", type_of(key), stored)

    match node:
        case tree.BinaryExpr(operator=tree.Word(text="+" | "+=")) if is_named(node.left):
            return type_of(node.right)
        case tree.BinaryExpr(operator=tree.Word(text="+")) if is_named(node.right):
            return type_of(node.left)
        case tree.BinaryExpr(operator=tree.Word(text="??")) if is_named(node.left):
            return checker.named("Optional", without_optionals(type_of(node.right)))
        case tree.BinaryExpr(left=tree.SubscriptExpr(arguments=[_, *_]) as entry):
            if is_named(entry.base) and is_assignment(checker, node.operator.text):
                return dictionary(entry, type_of(node.right))
        case tree.CallExpr(
            callee=tree.MemberExpr(base=tree.SubscriptExpr(arguments=[_, _]) as entry) as member,
            arguments=[tree.Argument(label=None) as added],
        ) if is_named(entry.base):
            holder = {"append": "Array", "insert": "Set"}.get(member.name.text)
            return dictionary(
                entry, checker.named(holder, type_of(added.value)) if holder else HOLE
            )
    return HOLE
