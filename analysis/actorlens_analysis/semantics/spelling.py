"""Types as a Swift programmer would write them."""

from __future__ import annotations

from typing import assert_never

from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.outline import opaque_nodes, opaque_parameter_name
from actorlens_analysis.semantics.types import (
    ExistentialType,
    FunctionType,
    GenericParameter,
    Hole,
    MemberType,
    MetatypeType,
    NominalType,
    OpaqueType,
    OpenedType,
    TupleType,
    Type,
    UnknownType,
)


def spell(subject: Type, *, sugar: bool = True) -> str:
    """Without `sugar`, `[Int]?` is `Optional<Array<Int>>`, as a running program prints it."""

    def again(part: Type) -> str:
        return spell(part, sugar=sugar)

    def grouped(part: Type) -> str:
        text = again(part)
        loose = isinstance(part, FunctionType) or text.startswith(("any ", "some "))
        return f"({text})" if loose else text

    match subject:
        case NominalType(decl, arguments):
            if sugar and subject.is_library("Optional"):
                return grouped(arguments[0]) + "?"
            if sugar and (subject.is_library("Array") or subject.is_library("Dictionary")):
                return f"[{': '.join(map(again, arguments))}]"
            return _nominal(decl, [again(argument) for argument in arguments])
        case TupleType(elements, labels):
            if sugar and not elements:
                return "Void"
            pairs = zip(labels, map(again, elements), strict=True)
            return f"({', '.join(f'{label}: {text}' if label else text for label, text in pairs)})"
        case FunctionType():
            inputs = ("inout " * p.is_inout + again(p.type) for p in subject.parameters)
            effects = " async" * subject.is_async + " throws" * subject.throws
            return f"({', '.join(inputs)}){effects} -> {again(subject.result)}"
        case ExistentialType():
            return "any " * (sugar and bool(subject.protocols)) + spell_constraint(subject)
        case MetatypeType(instance, is_existential):
            return (again(instance) if is_existential else grouped(instance)) + ".Type"
        case GenericParameter(name, owner) if name.startswith("some@"):
            return _opaque_parameter(subject, owner)
        case GenericParameter() | UnknownType():
            return subject.name
        case MemberType(base, name):
            return f"{grouped(base)}.{name}"
        case OpaqueType():
            return "some " + spell_constraint(subject.bounds)
        case OpenedType(existential):
            return again(existential)
        case Hole():
            return "_"
        case _:
            assert_never(subject)


def spell_constraint(constraint: ExistentialType) -> str:
    """`P & Q`, with no `any` or `some` before it."""
    names = [protocol.name for protocol in constraint.protocols]
    if len(names) == 1 and constraint.bindings:
        names[0] += f"<{', '.join(spell(bound) for _, bound in constraint.bindings)}>"
    if "Decodable" in names and "Encodable" in names:
        names = ["Codable" if n == "Decodable" else n for n in names if n != "Encodable"]
    if constraint.superclass:
        names.insert(0, spell(constraint.superclass))
    if constraint.is_class_bound:
        names.append("AnyObject")
    return " & ".join(names) or "Any"


def _opaque_parameter(parameter: GenericParameter, owner: Decl) -> str:
    nodes = (node for each in getattr(owner, "parameters", ()) for node in opaque_nodes(each.type))
    node = next(node for node in nodes if opaque_parameter_name(node) == parameter.name)
    return owner.locate_node(node).text


def _nominal(decl: NominalDecl, arguments: list[str]) -> str:
    outer_count = max(len(arguments) - len(decl.generic_parameters), 0)
    own = arguments[outer_count:]
    text = f"{decl.name}<{', '.join(own)}>" if own else decl.name
    if isinstance(decl.parent, NominalDecl):
        return f"{_nominal(decl.parent, arguments[:outer_count])}.{text}"
    if isinstance(decl.parent, ExtensionDecl):
        outer = f"<{', '.join(arguments[:outer_count])}>" if outer_count else ""
        return f"{decl.parent.name}{outer}.{text}"
    return text
