"""Builds declarations. Each is built bare, and then given its attributes and modifiers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.builders.parts import (
    Clause,
    builder,
    effects_of,
    items_of,
    start_of,
)
from actorlens_analysis.syntax.terminal import Enclosure, Terminal
from actorlens_analysis.syntax.tree import Decl, Expr, TypeNode

AnyDeclaration = TypeVar("AnyDeclaration", bound=tree.Declaration)
Prefixes: TypeAlias = list[tree.Attribute | tree.Modifier]
GenericParameters: TypeAlias = Clause[tuple[tree.GenericParameter, ...]]
Inherited: TypeAlias = Clause[tuple[TypeNode, ...]]
Requirements: TypeAlias = Clause[tuple[tree.Requirement, ...]]


@builder
def modifier(keyword: Terminal, detail: Clause[tree.Word] | None) -> tree.Modifier:
    end = (detail or keyword).end
    return tree.Modifier(keyword.start, end, keyword.text, detail.value.text if detail else None)


@builder
def prefixed_declaration(prefixes: Prefixes, declaration: AnyDeclaration) -> AnyDeclaration:
    declaration.start = prefixes[0].start
    declaration.attributes = tuple(each for each in prefixes if isinstance(each, tree.Attribute))
    declaration.modifiers = tuple(each for each in prefixes if isinstance(each, tree.Modifier))
    return declaration


@builder
def prefixed_macro(prefixes: Prefixes, expansion: Expr) -> Expr:
    expansion.start = prefixes[0].start
    return expansion


@builder
def import_declaration(keyword: Terminal, kind: Terminal | None, path: list[Terminal]) -> Decl:
    names = tuple(path)
    return tree.ImportDecl(keyword.start, path[-1].end, (), (), kind.text if kind else None, names)


# Variables


@builder
def variable(keyword: Terminal, bindings: list[tree.Binding]) -> Decl:
    end = bindings[-1].end
    return tree.VariableDecl(keyword.start, end, (), (), keyword, tuple(bindings))


@builder
def binding(
    pattern: tree.Pattern, annotation: TypeNode | None, value: Expr | None, braces: Enclosure | None
) -> tree.Binding:
    end = (braces or value or annotation or pattern).end
    node = tree.Binding(pattern.start, end, pattern, annotation, value, ())
    if braces:
        braces.owner = node
    return node


@builder
def accessor(
    prefixes: Prefixes | None,
    keyword: Terminal,
    parameter: Clause[tree.Word] | None,
    effects: Clause[tree.Effects] | None,
    braces: Enclosure | None,
) -> tree.Accessor:
    end = (braces or effects or parameter or keyword).end
    name = parameter.value if parameter else None
    node = tree.Accessor(keyword.start, end, (), (), keyword, name, effects_of(effects), None)
    if braces:
        braces.owner = node
    return prefixed_declaration(prefixes, node) if prefixes else node


# Functions


@dataclass(slots=True)
class Signature:
    start: int
    end: int
    generic_parameters: tuple[tree.GenericParameter, ...]
    parameters: tuple[tree.Parameter, ...]
    effects: tree.Effects
    result: TypeNode | None


@builder
def signature(
    generics: GenericParameters | None,
    parameters: Clause[tuple[tree.Parameter, ...]],
    effects: Clause[tree.Effects] | None,
    result: TypeNode | None,
) -> Signature:
    start, end = (generics or parameters).start, (result or effects or parameters).end
    return Signature(start, end, items_of(generics), parameters.value, effects_of(effects), result)


@builder
def parameter(
    marks: list[tree.Attribute | tree.Word] | None,
    label: Terminal | None,
    name: Terminal,
    colon: Terminal,
    written: TypeNode,
    ellipsis: Terminal | None,
    default: Expr | None,
) -> tree.Parameter:
    attributes: tuple[tree.Attribute, ...] = ()
    if marks:
        attributes = tuple(mark for mark in marks if isinstance(mark, tree.Attribute))
        # In `isolated _ actor: A` a specifier of the type stands before the names.
        if specifiers := tuple(mark for mark in marks if isinstance(mark, tree.Word)):
            if not isinstance(written, tree.AttributedType):
                written = tree.AttributedType(written.start, written.end, (), (), written)
            written.specifiers = specifiers + written.specifiers
    return tree.Parameter(
        start_of(marks, label or name),
        (default or ellipsis or written).end,
        attributes,
        label,
        name,
        written,
        ellipsis,
        default,
    )


@builder
def function(
    keyword: Terminal,
    name: Terminal,
    header: Signature,
    requirements: Requirements | None,
    braces: Enclosure | None,
) -> tree.FunctionDecl:
    node = tree.FunctionDecl(
        keyword.start,
        (braces or requirements or header).end,
        attributes=(),
        modifiers=(),
        keyword=keyword,
        name=name,
        failability=None,
        generic_parameters=header.generic_parameters,
        parameters=header.parameters,
        effects=header.effects,
        result=header.result,
        requirements=items_of(requirements),
        body=None,
        accessors=(),
    )
    if braces:
        braces.owner = node
    return node


@builder
def initializer(
    keyword: Terminal,
    failability: Terminal | None,
    header: Signature,
    requirements: Requirements | None,
    braces: Enclosure | None,
) -> Decl:
    node = function(keyword, keyword, header, requirements, braces)
    node.failability = failability.text if failability else None
    return node


@builder
def deinitializer(
    keyword: Terminal, effects: Clause[tree.Effects] | None, braces: Enclosure | None
) -> Decl:
    header = Signature(keyword.end, (effects or keyword).end, (), (), effects_of(effects), None)
    return function(keyword, keyword, header, None, braces)


@builder
def subscript_declaration(
    keyword: Terminal,
    header: Signature,
    requirements: Requirements | None,
    braces: Enclosure | None,
) -> Decl:
    return function(keyword, keyword, header, requirements, braces)


@builder
def macro_declaration(
    keyword: Terminal,
    name: Terminal,
    header: Signature,
    definition: Expr | None,
    requirements: Requirements | None,
) -> Decl:
    node = function(keyword, name, header, requirements, None)
    node.end = (requirements or definition or header).end
    return node


# Generics


@builder
def generic_parameter(
    attributes: list[tree.Attribute] | None,
    keyword: Terminal | None,
    name: Terminal,
    constraint: TypeNode | None,
) -> tree.GenericParameter:
    start, end = start_of(attributes, keyword or name), (constraint or name).end
    kind = keyword.text if keyword else None
    return tree.GenericParameter(start, end, name, constraint, kind)


@builder
def requirement(left: TypeNode, relation: Terminal, right: TypeNode) -> tree.Requirement:
    return tree.Requirement(left.start, right.end, left, relation.text == "==", right)


# Types


@builder
def type_declaration(
    keyword: Terminal,
    name: Terminal,
    generics: GenericParameters | None,
    inherited: Inherited | None,
    requirements: Requirements | None,
    braces: Enclosure,
) -> Decl:
    braces.owner = node = tree.TypeDecl(
        keyword.start,
        braces.end,
        attributes=(),
        modifiers=(),
        keyword=keyword,
        name=name,
        generic_parameters=items_of(generics),
        inherited=items_of(inherited),
        requirements=items_of(requirements),
        brace=braces.start,
        members=(),
    )
    return node


@builder
def extension(
    keyword: Terminal,
    extended: TypeNode,
    inherited: Inherited | None,
    requirements: Requirements | None,
    braces: Enclosure,
) -> Decl:
    braces.owner = node = tree.ExtensionDecl(
        keyword.start,
        braces.end,
        attributes=(),
        modifiers=(),
        extended=extended,
        inherited=items_of(inherited),
        requirements=items_of(requirements),
        brace=braces.start,
        members=(),
    )
    return node


@builder
def type_alias(
    keyword: Terminal,
    name: Terminal,
    generics: GenericParameters | None,
    value: TypeNode,
    requirements: Requirements | None,
) -> Decl:
    node = associated_type(keyword, name, None, value, requirements)
    node.generic_parameters = items_of(generics)
    return node


@builder
def associated_type(
    keyword: Terminal,
    name: Terminal,
    inherited: Inherited | None,
    value: TypeNode | None,
    requirements: Requirements | None,
) -> tree.AliasDecl:
    return tree.AliasDecl(
        keyword.start,
        (requirements or value or inherited or name).end,
        attributes=(),
        modifiers=(),
        keyword=keyword,
        name=name,
        generic_parameters=(),
        inherited=items_of(inherited),
        value=value,
        requirements=items_of(requirements),
    )


@builder
def enum_cases(keyword: Terminal, elements: list[tree.CaseElement]) -> Decl:
    return tree.CaseDecl(keyword.start, elements[-1].end, (), (), tuple(elements))


@builder
def case_element(
    name: Terminal, payload: tree.TupleType | None, raw_value: Expr | None
) -> tree.CaseElement:
    end = (raw_value or payload or name).end
    elements = payload.elements if payload else None
    return tree.CaseElement(name.start, end, name, elements, raw_value)


# Operators


@builder
def operator_declaration(
    keyword: Terminal, name: Terminal, colon: Terminal | None, names: list[Terminal] | None
) -> Decl:
    end = (names[-1] if names else name).end
    group = names[0] if names else None
    return tree.OperatorDecl(keyword.start, end, (), (), name, group)


@builder
def precedence_group(keyword: Terminal, name: Terminal, braces: Enclosure) -> Decl:
    braces.owner = node = tree.PrecedenceGroupDecl(
        keyword.start, braces.end, (), (), name, (), (), "none", False
    )
    return node


@builder
def relation(
    name: Terminal, colon: Terminal, values: list[Terminal]
) -> tuple[tree.Word, tuple[str, ...]]:
    return name, tuple(value.text for value in values)


@builder
def qualified_relation_value(module: Terminal, dot: Terminal, name: Terminal) -> Terminal:
    return name
