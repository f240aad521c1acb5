"""The values in a manifest that its text settles: strings, arrays and calls, through constants.

Nothing is run. Whatever depends on running is None.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import descendants

# Constants that double each other would otherwise fill the memory.
_LONGEST_VALUE = 10_000


@dataclass(frozen=True, slots=True)
class Call:
    """`.name(...)`, `Name(...)`, or a bare `.name`. Its unlabelled arguments count from "0"."""

    name: str
    arguments: dict[str, Value]


Value: TypeAlias = str | tuple["Value", ...] | Call | None


class Constants:
    def __init__(self) -> None:
        self._values: dict[str, Value] = {}

    def take(self, statement: tree.Node) -> None:
        """Follows a top-level statement that declares, assigns or appends."""
        match statement:
            case tree.VariableDecl():
                for binding in statement.bindings:
                    if isinstance(binding.pattern, tree.NameExpr):
                        self._values[binding.pattern.name.text] = self.value(binding.value)
            case tree.SequenceExpr(
                first=tree.NameExpr(name=name),
                tails=[tree.OperatorTail(operator=tree.Word(text="=" | "+=")) as first, *rest],
            ):
                given = self.value(tree.SequenceExpr(0, 0, first.operand, tuple(rest)))
                if first.operator.text == "+=":
                    given = _sum(self._values.get(name.text), given)
                self._values[name.text] = given
            case tree.CallExpr(
                callee=tree.MemberExpr(
                    base=tree.NameExpr(name=name), name=tree.Word(text="append")
                ),
                arguments=[argument],
            ):
                given = self.value(argument.value)
                added = given if argument.label else (given,)
                self._values[name.text] = _sum(self._values.get(name.text), added)

    def values_in(self, statement: tree.Node) -> Iterator[Value]:
        """Of each call and each name in the statement, however deep."""
        nodes = list(descendants(statement))
        hidden = {name for node in nodes for name in _names_bound(node)}
        inner = Constants()
        inner._values = {name: self._values[name] for name in self._values.keys() - hidden}
        return (inner.value(n) for n in nodes if isinstance(n, tree.CallExpr | tree.NameExpr))

    def value(self, node: tree.Expr | None) -> Value:
        match node:
            case tree.StringLiteral():
                text: Value = ""
                for part in node.segments:
                    if isinstance(part, str):
                        text = _sum(text, part)
                    else:
                        piece = self.value(part.arguments[0].value) if part.arguments else None
                        text = _sum(text, piece if isinstance(piece, str) else None)
                return text
            case tree.ArrayExpr():
                return tuple(map(self.value, node.elements))
            case tree.TupleExpr(elements=[only]):
                return self.value(only.value)
            case tree.NameExpr():
                return self._values.get(node.name.text)
            case tree.MemberExpr(base=None):
                return Call(node.name.text, {})
            case tree.CallExpr(callee=tree.MemberExpr(name=name) | tree.NameExpr(name=name)):
                arguments = {
                    each.label.text if each.label else str(position): self.value(each.value)
                    for position, each in enumerate(node.arguments)
                }
                return Call(name.text, arguments)
            case tree.SequenceExpr():
                total = self.value(node.first)
                for tail in node.tails:
                    if isinstance(tail, tree.OperatorTail) and tail.operator.text == "+":
                        total = _sum(total, self.value(tail.operand))
                    elif not isinstance(tail, tree.CastTail):
                        return None
                return total
        return None


def elements(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else ()


def strings(value: Value) -> tuple[str, ...]:
    return tuple(each for each in elements(value) if isinstance(each, str))


def calls(value: Value) -> tuple[Call, ...]:
    return tuple(each for each in elements(value) if isinstance(each, Call))


def _sum(left: Value, right: Value) -> Value:
    """An array keeps the elements that are known, with None for the rest."""
    total: str | tuple[Value, ...]
    if isinstance(left, str) and isinstance(right, str):
        total = left + right
    elif isinstance(left, tuple) or isinstance(right, tuple):
        total = tuple(e for v in (left, right) for e in (v if isinstance(v, tuple) else (None,)))
    else:
        return None
    return total if len(total) <= _LONGEST_VALUE else None


def _names_bound(node: tree.Node) -> Iterator[str]:
    match node:
        case tree.Parameter() | tree.ClosureParameter():
            yield node.name.text
        case tree.ForStmt() | tree.OptionalBinding():
            yield from (
                n.name.text for n in descendants(node.pattern) if isinstance(n, tree.NameExpr)
            )
        case tree.VariableDecl():
            patterns = (each.pattern for each in node.bindings)
            yield from (each.name.text for each in patterns if isinstance(each, tree.NameExpr))
