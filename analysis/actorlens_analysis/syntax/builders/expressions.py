"""Builds expressions and patterns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.builders.parts import (
    Clause,
    builder,
    effects_of,
    items_of,
    start_of,
)
from actorlens_analysis.syntax.builders.types import GenericArguments
from actorlens_analysis.syntax.terminal import Enclosure, Terminal
from actorlens_analysis.syntax.tree import Argument, Expr, TypeNode

Arguments: TypeAlias = Clause[tuple[Argument, ...]]
Tail: TypeAlias = tree.OperatorTail | tree.TernaryTail | tree.CastTail
Component: TypeAlias = tree.NameExpr | Terminal | Arguments


# Operators


@builder
def sequence(first: Expr, tails: list[Tail]) -> Expr:
    return tree.SequenceExpr(first.start, tails[-1].end, first, tuple(tails))


@builder
def operator_tail(operator: Terminal, operand: Expr) -> Tail:
    return tree.OperatorTail(operator.start, operand.end, operator, operand)


@builder
def ternary_tail(question: Terminal, then: Expr, colon: Terminal, operand: Expr) -> Tail:
    return tree.TernaryTail(question.start, operand.end, then, operand)


@builder
def cast_tail(keyword: Terminal, target: TypeNode) -> Tail:
    return tree.CastTail(keyword.start, target.end, keyword.text, target)


@builder
def prefix_operation(operator: Terminal, operand: Expr) -> Expr:
    return tree.PrefixExpr(operator.start, operand.end, operator, operand)


@builder
def postfix_operation(operand: Expr, operator: Terminal) -> Expr:
    return tree.PostfixExpr(operand.start, operator.end, operand, operator)


@builder
def marked(keyword: Terminal, operand: Expr) -> Expr:
    return tree.MarkedExpr(keyword.start, operand.end, keyword, operand)


# Names and members


@builder
def bare_name(name: Terminal) -> tree.NameExpr:
    return tree.NameExpr(name.start, name.end, name)


@builder
def specialized_name(name: Terminal, arguments: GenericArguments) -> tree.NameExpr:
    return tree.NameExpr(name.start, arguments.end, name, arguments.value)


@builder
def compound_name(name: Terminal, labels: Terminal) -> tree.NameExpr:
    return tree.NameExpr(name.start, labels.end, name, (), tuple(labels.text.splitlines()))


@builder
def member_access(base: Expr, dot: Terminal, member: tree.NameExpr) -> Expr:
    return _member(base.start, base, member)


@builder
def implicit_member(dot: Terminal, member: tree.NameExpr) -> Expr:
    return _member(dot.start, None, member)


def _member(start: int, base: Expr | None, name: tree.NameExpr) -> Expr:
    return tree.MemberExpr(start, name.end, base, name.name, name.generic_arguments, name.labels)


@builder
def tuple_access(base: Expr, dot: Terminal, index: Terminal) -> Expr:
    return tree.MemberExpr(base.start, index.end, base, index)


@builder
def conditional_members(base: Expr, members: Terminal) -> Expr:
    return tree.UnreadExpr(base.start, members.end, "a member chain with '#if' inside")


# Calls


@builder
def bare_argument(value: Expr) -> Argument:
    return Argument(value.start, value.end, None, value)


@builder
def labeled_argument(label: Terminal, colon: Terminal, value: Expr) -> Argument:
    return Argument(label.start, value.end, label, value)


@builder
def call(callee: Expr, arguments: Arguments) -> Expr:
    if isinstance(callee, tree.MacroExpr) and not (callee.arguments or callee.trailing_closures):
        return replace(callee, end=arguments.end, arguments=arguments.value)
    return tree.CallExpr(callee.start, arguments.end, callee, arguments.value)


@builder
def subscript(base: Expr, arguments: Arguments) -> Expr:
    return tree.SubscriptExpr(base.start, arguments.end, base, arguments.value)


@builder
def first_closure(braces: Enclosure) -> list[Argument]:
    return [bare_argument(closure(braces))]


@builder
def labeled_closure(
    closures: list[Argument], label: Terminal, colon: Terminal, braces: Enclosure
) -> list[Argument]:
    return [*closures, labeled_argument(label, colon, closure(braces))]


@builder
def call_with_closures(callee: Expr, closures: list[Argument]) -> Expr:
    end = closures[-1].end
    takes_closures = tree.CallExpr | tree.SubscriptExpr | tree.MacroExpr
    if isinstance(callee, takes_closures) and not callee.trailing_closures:
        return replace(callee, end=end, trailing_closures=tuple(closures))
    return tree.CallExpr(callee.start, end, callee, (), tuple(closures))


@builder
def macro(pound: Terminal, name: Terminal, arguments: GenericArguments | None) -> Expr:
    end = (arguments or name).end
    return tree.MacroExpr(pound.start, end, name.text, items_of(arguments), (), ())


# Literals


@builder
def number(literal: Terminal) -> Expr:
    markers = "pP" if literal.text.startswith("0x") else ".eE"
    is_float = any(marker in literal.text for marker in markers)
    return tree.NumberLiteral(literal.start, literal.end, literal.text, is_float)


@builder
def boolean(literal: Terminal) -> Expr:
    return tree.BoolLiteral(literal.start, literal.end, literal.text == "true")


@builder
def nil(literal: Terminal) -> Expr:
    return tree.NilLiteral(literal.start, literal.end)


@builder
def string(literal: Enclosure) -> Expr:
    literal.owner = node = tree.StringLiteral(literal.start, literal.end, ())
    return node


@builder
def interpolation(arguments: Arguments) -> tree.Interpolation:
    return tree.Interpolation(arguments.start, arguments.end, arguments.value)


@builder
def regex(literal: Terminal) -> Expr:
    return tree.RegexLiteral(literal.start, literal.end, literal.text)


@builder
def placeholder(text: Terminal) -> Expr:
    return tree.UnreadExpr(text.start, text.end, "an editor placeholder")


@builder
def tuple_expression(elements: Arguments) -> Expr:
    return tree.TupleExpr(elements.start, elements.end, elements.value)


@builder
def array(opener: Terminal, elements: list[Expr] | None, closer: Terminal) -> Expr:
    return tree.ArrayExpr(opener.start, closer.end, tuple(elements or ()))


@builder
def entry(key: Expr, colon: Terminal, value: Expr) -> tuple[Expr, Expr]:
    return key, value


@builder
def dictionary(opener: Terminal, entries: list[tuple[Expr, Expr]], closer: Terminal) -> Expr:
    return tree.DictionaryExpr(opener.start, closer.end, tuple(entries))


@builder
def empty_dictionary(opener: Terminal, colon: Terminal, closer: Terminal) -> Expr:
    return dictionary(opener, [], closer)


# Types as expressions


@builder
def type_expression(marker: Terminal, written: TypeNode) -> Expr:
    return tree.TypeExpr(written.start, written.end, written)


@builder
def inline_array_expression(
    opener: Terminal, count: Expr, of: Terminal, element: TypeNode, closer: Terminal
) -> Expr:
    start, end = opener.start, closer.end
    length: TypeNode
    if isinstance(count, tree.NumberLiteral):
        length = tree.IntegerType(count.start, count.end, count.text)
    elif isinstance(count, tree.NameExpr):
        length = tree.NamedType(count.start, count.end, None, count.name, ())
    else:
        return tree.UnreadExpr(start, end, "an inline array type with a computed count")
    return tree.TypeExpr(start, end, tree.InlineArrayType(start, end, length, element))


# Key paths


@builder
def rooted_key_path(backslash: Terminal, root: TypeNode) -> tree.KeyPathExpr:
    return tree.KeyPathExpr(backslash.start, root.end, root, tree.KeyPathRoot(root.end, root.end))


@builder
def rootless_key_path(backslash: Terminal, component: Component) -> tree.KeyPathExpr:
    path = _extend(tree.KeyPathRoot(backslash.end, backslash.end), component)
    return tree.KeyPathExpr(backslash.start, path.end, None, path)


@builder
def longer_key_path(before: tree.KeyPathExpr, component: Component) -> tree.KeyPathExpr:
    root, end = before.root, component.end
    is_question = isinstance(component, Terminal) and component.text == "?"
    if root and is_question and component.start == root.end:
        # `\A?.b` starts from an optional, while `\A.?.b` unwraps one.
        optional = tree.OptionalType(root.start, end, root, False)
        return tree.KeyPathExpr(before.start, end, optional, tree.KeyPathRoot(end, end))
    return tree.KeyPathExpr(before.start, end, root, _extend(before.path, component))


def _extend(path: Expr, component: Component) -> Expr:
    if isinstance(component, Clause):
        return subscript(path, component)
    if isinstance(component, tree.NameExpr):
        return _member(path.start, path, component)
    if component.text[0].isdigit():
        return _member(path.start, path, bare_name(component))
    return postfix_operation(path, component)


# Closures


@dataclass(slots=True)
class ClosureSignature:
    attributes: tuple[tree.Attribute, ...]
    captures: tuple[tree.Capture, ...]
    parameters: tuple[tree.ClosureParameter, ...] | None
    effects: tree.Effects
    result: TypeNode | None


@builder
def closure(braces: Enclosure) -> Expr:
    start, end = braces.start, braces.end
    body = tree.Block(start, end, ())
    braces.owner = node = tree.ClosureExpr(start, end, (), (), None, 0, tree.NO_EFFECTS, None, body)
    return node


@builder
def closure_signature(
    attributes: list[tree.Attribute] | None,
    captures: Clause[tuple[tree.Capture, ...]] | None,
    parameters: tuple[tree.ClosureParameter, ...] | None,
    effects: Clause[tree.Effects] | None,
    result: TypeNode | None,
    keyword: Terminal,
) -> ClosureSignature:
    return ClosureSignature(
        tuple(attributes or ()), items_of(captures), parameters, effects_of(effects), result
    )


@builder
def capture(ownership: tree.Modifier | None, name: Terminal, value: Expr | None) -> tree.Capture:
    start, end = (ownership or name).start, (value or name).end
    return tree.Capture(start, end, ownership.name if ownership else None, name, value)


@builder
def shorthand_parameters(
    parameters: list[tree.ClosureParameter],
) -> tuple[tree.ClosureParameter, ...]:
    return tuple(parameters)


@builder
def listed_parameters(
    parameters: Clause[tuple[tree.ClosureParameter, ...]],
) -> tuple[tree.ClosureParameter, ...]:
    return parameters.value


@builder
def shorthand_parameter(name: Terminal) -> tree.ClosureParameter:
    return untyped_parameter(None, None, name)


@builder
def untyped_parameter(
    attributes: list[tree.Attribute] | None, first: Terminal | None, name: Terminal
) -> tree.ClosureParameter:
    start = start_of(attributes, first or name)
    return tree.ClosureParameter(start, name.end, name, None, False, tuple(attributes or ()))


@builder
def typed_parameter(
    attributes: list[tree.Attribute] | None,
    first: Terminal | None,
    name: Terminal,
    colon: Terminal,
    written: TypeNode,
    ellipsis: Terminal | None,
) -> tree.ClosureParameter:
    start, end = start_of(attributes, first or name), (ellipsis or written).end
    marks = tuple(attributes or ())
    return tree.ClosureParameter(start, end, name, written, ellipsis is not None, marks)


# Patterns


@builder
def binding_pattern(keyword: Terminal, pattern: tree.Pattern) -> tree.Pattern:
    return tree.BindingExpr(keyword.start, pattern.end, keyword.text, pattern)


@builder
def type_pattern(keyword: Terminal, target: TypeNode) -> tree.Pattern:
    return tree.IsExpr(keyword.start, target.end, target)
