"""Builds types and attributes."""

from __future__ import annotations

from typing import TypeAlias

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.builders.parts import Clause, builder, effects_of, items_of
from actorlens_analysis.syntax.terminal import Terminal
from actorlens_analysis.syntax.tree import TypeNode

GenericArguments: TypeAlias = Clause[tuple[TypeNode, ...]]


@builder
def attribute(at: Terminal, name: tree.NamedType, arguments: Terminal | None) -> tree.Attribute:
    path = []
    part: TypeNode | None = name
    while isinstance(part, tree.NamedType):
        path.append(part.name.text)
        part = part.base
    return tree.Attribute(
        at.start,
        (arguments or name).end,
        ".".join(reversed(path)),
        name.arguments,
        arguments.text if arguments else None,
    )


@builder
def named_type(name: Terminal, arguments: GenericArguments | None) -> TypeNode:
    end = (arguments or name).end
    return tree.NamedType(name.start, end, None, name, items_of(arguments))


@builder
def member_type(
    base: TypeNode, dot: Terminal, name: Terminal, arguments: GenericArguments | None
) -> TypeNode:
    end = (arguments or name).end
    return tree.NamedType(base.start, end, base, name, items_of(arguments))


@builder
def optional_type(wrapped: TypeNode, mark: Terminal) -> TypeNode:
    return tree.OptionalType(wrapped.start, mark.end, wrapped, mark.text == "!")


@builder
def array_type(opener: Terminal, element: TypeNode, closer: Terminal) -> TypeNode:
    return tree.ArrayType(opener.start, closer.end, element)


@builder
def dictionary_type(
    opener: Terminal, key: TypeNode, colon: Terminal, value: TypeNode, closer: Terminal
) -> TypeNode:
    return tree.DictionaryType(opener.start, closer.end, key, value)


@builder
def inline_array_type(
    opener: Terminal, count: TypeNode, of: Terminal, element: TypeNode, closer: Terminal
) -> TypeNode:
    return tree.InlineArrayType(opener.start, closer.end, count, element)


@builder
def integer_type(minus: Terminal | None, digits: Terminal) -> TypeNode:
    text = "-" + digits.text if minus else digits.text
    return tree.IntegerType((minus or digits).start, digits.end, text)


@builder
def tuple_type(elements: Clause[tuple[tree.TupleTypeElement, ...]]) -> TypeNode:
    return tree.TupleType(elements.start, elements.end, elements.value)


@builder
def element_label(first: Terminal | None, second: Terminal, colon: Terminal) -> tree.Word:
    return first or second


@builder
def tuple_type_element(
    label: tree.Word | None, element: TypeNode, ellipsis: Terminal | None, default: tree.Expr | None
) -> tree.TupleTypeElement:
    start, end = (label or element).start, (default or ellipsis or element).end
    return tree.TupleTypeElement(start, end, label, element, ellipsis is not None, default)


@builder
def function_type(
    parameters: tree.TupleType,
    effects: Clause[tree.Effects] | None,
    arrow: Terminal,
    result: TypeNode,
) -> TypeNode:
    return tree.FunctionType(
        parameters.start, result.end, parameters.elements, effects_of(effects), result
    )


@builder
def composition(left: TypeNode, ampersand: Terminal, right: TypeNode) -> TypeNode:
    members = left.members if isinstance(left, tree.CompositionType) else (left,)
    return tree.CompositionType(left.start, right.end, (*members, right))


@builder
def prefixed_type(keyword: Terminal, base: TypeNode) -> TypeNode:
    return tree.PrefixedType(keyword.start, base.end, keyword.text, base)


@builder
def specifier(keyword: Terminal, detail: Clause[tree.Word] | None = None) -> tree.Word:
    if detail is None:
        return keyword
    return tree.Word(keyword.start, detail.end, f"{keyword.text}({detail.value.text})")


@builder
def attributed_type(marks: list[tree.Word | tree.Attribute], base: TypeNode) -> TypeNode:
    specifiers = tuple(mark for mark in marks if isinstance(mark, tree.Word))
    attributes = tuple(mark for mark in marks if isinstance(mark, tree.Attribute))
    return tree.AttributedType(marks[0].start, base.end, specifiers, attributes, base)
