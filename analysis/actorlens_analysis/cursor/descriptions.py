"""A symbol's kind, its declaration in one piece of Swift, and its documentation comment."""

from __future__ import annotations

import re
import textwrap
from enum import Enum, auto

from actorlens_analysis.cursor.symbols import Role, Symbol
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    CaseDecl,
    Decl,
    ExtensionDecl,
    FunctionDecl,
    NominalDecl,
    OperatorDecl,
    PropertyDecl,
    SubscriptDecl,
    ancestors,
)
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import NominalType, Type, UnknownType, walk
from actorlens_analysis.syntax.lines import LINE_END

_PRELUDE_ATTRIBUTE = re.compile(r"@_\w+(\([^)]*\))?\s*")


class Kind(Enum):
    STRUCT = auto()
    ENUM = auto()
    CLASS = auto()
    ACTOR = auto()
    PROTOCOL = auto()
    EXTENSION = auto()
    ALIAS = auto()
    TYPE_PARAMETER = auto()
    CASE = auto()
    FUNCTION = auto()
    METHOD = auto()
    INITIALIZER = auto()
    OPERATOR = auto()
    PROPERTY = auto()
    VARIABLE = auto()
    PARAMETER = auto()
    LABEL = auto()
    KEYWORD = auto()
    MODULE = auto()


_ROLES = {
    Role.LABEL: Kind.LABEL,
    Role.STATEMENT_LABEL: Kind.LABEL,
    Role.PARAMETER: Kind.PARAMETER,
    Role.VARIABLE: Kind.VARIABLE,
    Role.GENERIC_PARAMETER: Kind.TYPE_PARAMETER,
}


def kind_of(symbol: Symbol) -> Kind:
    if symbol.role in _ROLES:
        return _ROLES[symbol.role]
    match decl := symbol.decl:
        case NominalDecl():
            return Kind[decl.kind.name]
        case ExtensionDecl():
            return Kind.EXTENSION
        case AliasDecl():
            return Kind.TYPE_PARAMETER if decl.is_associated_type else Kind.ALIAS
        case CaseDecl():
            return Kind.CASE
        case PropertyDecl():
            return Kind.PROPERTY if decl.is_member else Kind.VARIABLE
        case _ if isinstance(decl, OperatorDecl) or is_operator(decl.name):
            return Kind.OPERATOR
        case _ if decl.name == "init":
            return Kind.INITIALIZER
    return Kind.METHOD if decl.is_member else Kind.FUNCTION


def container_of(decl: Decl) -> str:
    """The names of the types around it, with dots between them."""
    around = (d for d in ancestors(decl.parent) if isinstance(d, NominalDecl | ExtensionDecl))
    return ".".join(reversed([each.name for each in around]))


def why_unknown(subject: Type) -> str | None:
    """Where it cannot even be spelled."""
    nameless = (t for t in walk(subject) if isinstance(t, UnknownType) and t.name == "_")
    return next((each.reason for each in nameless), None)


def type_of(program: Program, symbol: Symbol) -> Type | None:
    """Of a property or a label; a variable's type comes with its mention."""
    decl = symbol.decl
    if symbol.role is Role.LABEL:
        assert isinstance(decl, FunctionDecl | SubscriptDecl | CaseDecl)
        return signatures.signature(program, decl).parameters[symbol.position].type
    is_property = symbol.role is Role.DECLARATION and isinstance(decl, PropertyDecl)
    return signatures.written_type(program, decl) if is_property else None


def declaration_of(program: Program, symbol: Symbol, held: Type | None = None) -> str:
    decl, name = symbol.decl, symbol.name
    if symbol.role is Role.LABEL:
        assert isinstance(decl, FunctionDecl | SubscriptDecl | CaseDecl)
        return parameter_text(decl, signatures.signature(program, decl).parameters[symbol.position])
    if symbol.role is Role.GENERIC_PARAMETER:
        written = getattr(decl.syntax, "generic_parameters", ())
        return next((decl.locate_node(p).text for p in written if p.name.text == name), name)
    if symbol.role is not Role.DECLARATION:
        return name + _annotation(held)
    if isinstance(decl, PropertyDecl):
        front = _as_shown(decl, decl.locate(decl.syntax.start, decl.syntax.keyword.end).text)
        if decl.annotation and not decl.tuple_path and not decl.file.generated_for:
            return f"{front} {name}: {decl.locate_node(decl.annotation).text}"
        return f"{front} {name}{_annotation(signatures.property_type(program, decl))}"
    if isinstance(decl, CaseDecl):
        return f"case {_as_shown(decl, decl.locate_node(decl.element).text)}"
    if decl.attribute("_memberwise") and isinstance(decl, FunctionDecl):
        parameters = signatures.signature(program, decl).parameters
        return f"init({', '.join(parameter_text(decl, each) for each in parameters)})"
    header = decl.header.partition("\0")[0].rstrip().removesuffix("{").rstrip()
    if isinstance(decl, NominalDecl) and not decl.file.is_users:
        header = _without_own_protocols(decl, header)
    return _as_shown(decl, header)


def _without_own_protocols(decl: NominalDecl, header: str) -> str:
    """The prelude and the stand-ins adopt some that the real library does not have."""
    inherited = decl.syntax.inherited
    if not inherited:
        return header
    names = (decl.locate_node(each).text for each in inherited)
    shown = ", ".join(each for each in names if each[0] != "_" and each != "Unlisted")
    written = decl.locate(inherited[0].start, inherited[-1].end).text
    front, _, rest = header.rpartition(written)
    return (front + shown if shown else front.rstrip(": \n")) + rest


def parameter_text(decl: Decl, parameter: Parameter) -> str:
    if parameter.syntax:
        return " ".join(decl.locate_node(parameter.syntax).text.split())
    held = parameter.type
    if parameter.is_variadic and isinstance(held, NominalType):
        held = held.arguments[0]
    return f"{parameter.label}: " * bool(parameter.label) + spell(held)


def _annotation(held: Type | None) -> str:
    is_nameless = isinstance(held, UnknownType) and held.name == "_"
    return "" if held is None or is_nameless else f": {spell(held)}"


def _as_shown(decl: Decl, text: str) -> str:
    """Without the indentation that its first line has in the file."""
    indentation = " " * (decl.locate_node(decl.syntax).column - 1)
    lines = LINE_END.split(text if decl.file.is_users else _PRELUDE_ATTRIBUTE.sub("", text))
    return "\n".join(line.expandtabs(1).removeprefix(indentation) for line in lines)


def documentation_of(symbol: Symbol) -> str:
    """The `///` lines or the `/** */` block above it, without their marks."""
    if symbol.role is not Role.DECLARATION or not symbol.decl.file.is_users:
        return ""
    whole = symbol.decl.locate_node(symbol.decl.syntax)
    lines, row = whole.file.lines, whole.line - 1
    before = whole.file.text[: whole.start].rstrip()
    if before.endswith("*/"):
        _, opener, inside = before[:-2].rpartition("/*")
        if not opener or not inside.startswith("*"):
            return ""
        first, *rest = LINE_END.split(inside[1:])
        if all(line.lstrip().startswith("*") for line in rest if line.strip()):
            rest = [line.lstrip()[1:] for line in rest]
        return f"{first.strip()}\n{textwrap.dedent(chr(10).join(rest))}".strip()
    if lines.line_text(row)[: whole.column - 1].strip():
        return ""  # a comment above belongs to what begins the line
    found: list[str] = []
    while (line := lines.line_text(row := row - 1).lstrip()).startswith("//"):
        if line.startswith("///") and not line.startswith("////"):
            found.insert(0, line[3:])
    return textwrap.dedent("\n".join(found)).strip()
