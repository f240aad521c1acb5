"""Functions in a mangled name: the target itself, and one that declares a type in its body."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from actorlens_analysis.abi.symbol import UnmangledError
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, FunctionKind
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter, Signature, signature
from actorlens_analysis.semantics.types import VOID, TupleType, wrapped_type
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.abi.mangler import Mangler

_UNMEASURED_HEADER = re.compile(
    r"\b(?:Self|Sendable|sending|rethrows|preconcurrency)\b|throws\s*\("
)
_DECLARING = r"\b(?:actor|class|enum|struct|protocol|typealias|func|let|var)\s+`?"


def write_function_around(program: Program, mangler: Mangler, local: Decl) -> None:
    """Only for a plain function's outermost block: swiftc numbers closures and namesakes."""
    block = local.parent
    function = block.parent if block else None
    if not (
        block
        and isinstance(function, FunctionDecl)
        and isinstance(function.body, tree.Body)
        and block.name_node is function.body.block
    ):
        raise UnmangledError(f"'{local.name}' is declared inside a closure or a nested block")
    program.queries.watch(("body", function))
    body = function.locate_node(function.body).text
    if len(re.findall(rf"{_DECLARING}{re.escape(local.name)}(?!\w)", body)) > 1:
        raise UnmangledError(f"'{function.full_name}' declares '{local.name}' more than once")
    if not _is_plain(program, function):
        raise UnmangledError(f"'{local.name}' is inside a kind of function that is not mangled")
    shape = signature(program, function)
    mangler.write_context_of(function)
    mangler.symbol.write_identifier(function.name)
    mangler.write_discriminator(function)
    write_function(mangler, shape, returns_self=False)
    mangler.symbol.write(
        "Ya" * shape.is_async + "K" * shape.throws + "F" + "Z" * function.is_static
    )


def _is_plain(program: Program, function: FunctionDecl) -> bool:
    return (
        function.kind is FunctionKind.FUNCTION
        and (function.parent is None or function.is_member)
        and not is_operator(function.name)
        and not parameters_in_scope(program, function)
        and not _UNMEASURED_HEADER.search(function.header)
        and not any(p.specifiers or p.is_variadic for p in signature(program, function).parameters)
    )


def write_function(mangler: Mangler, shape: Signature, returns_self: bool) -> None:
    """Its labels, result and parameters."""
    symbol, parameters = mangler.symbol, shape.parameters
    has_labels = any(parameter.label for parameter in parameters)
    if has_labels:
        for parameter in parameters:
            if parameter.label:
                symbol.write_identifier(parameter.label)
            else:
                symbol.write("_")
    elif parameters:
        symbol.write("y")

    if mangler.reduced(shape.result) == VOID:
        symbol.write("y")
    elif returns_self:
        wrapped = wrapped_type(shape.result)
        mangler.write_type(wrapped or shape.result)
        symbol.write("XD")
        if wrapped:
            symbol.write("Sg")
            symbol.remember("Self?")
    else:
        mangler.write_type(shape.result)

    types = [mangler.reduced(parameter.type) for parameter in parameters]
    if not parameters:
        symbol.write("y")
    elif len(parameters) == 1 and not has_labels and not isinstance(types[0], TupleType):
        _write_parameter(mangler, parameters[0])
    else:
        for parameter in symbol.listed(parameters):
            _write_parameter(mangler, parameter)
        symbol.write("t")


def _write_parameter(mangler: Mangler, parameter: Parameter) -> None:
    if parameter.is_variadic:
        raise UnmangledError(f"a distributed method cannot take the variadic '{parameter.name}'")
    if refused := parameter.specifiers - {"sending"}:
        raise UnmangledError(f"a distributed method's parameter cannot be '{min(refused)}'")
    mangler.write_type(parameter.type)
    if parameter.specifiers:
        mangler.symbol.write("n")
