"""Two members cannot differ only in `async`, `throws` or `distributed`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules.declarations.twins import earlier_namesakes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import generics
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import Substitution, UnknownType, walk

RULE = Rule("duplicate-target")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    for other in earlier_namesakes(program, decl):
        are_apart = decl.file is not other.file and decl.is_file_private and other.is_file_private
        if not are_apart and _is_redeclared(program, decl, other):
            yield Finding(
                f"'{decl.full_name}' is declared twice{_why_alike(program, decl, other)}",
                at=decl.location,
                help="give one of them another name, label or type",
                notes=(Note("the other one is here", other.location),),
            )
            return


def _is_redeclared(program: Program, decl: Decl, other: FunctionDecl | PropertyDecl) -> bool:
    if len(decl.generic_parameters) != len(other.generic_parameters):
        return False
    renaming: Substitution = dict(
        zip(other.generic_parameters, decl.generic_parameters, strict=True)
    )
    ours = generics.requirements_in_scope(program, decl)
    theirs = generics.requirements_in_scope(program, other)
    if set(ours) != {generics.substitute_requirement(program, each, renaming) for each in theirs}:
        return False
    if not isinstance(decl, FunctionDecl) or not isinstance(other, FunctionDecl):
        return not any(isinstance(each, FunctionDecl) and each.labels for each in (decl, other))
    first, second = signature(program, decl), signature(program, other)
    types = [first.result, *(each.type for each in first.parameters)]
    twins = [second.result, *(each.type for each in second.parameters)]
    return (
        [(each.label, each.is_inout, each.is_variadic) for each in first.parameters]
        == [(each.label, each.is_inout, each.is_variadic) for each in second.parameters]
        and types == [substitute(program, each, renaming) for each in twins]
        # An unknown type keeps only its name, not its generic arguments.
        and (
            not any(isinstance(part, UnknownType) for each in types for part in walk(each))
            or _written_types(decl) == _written_types(other)
        )
    )


def _written_types(function: FunctionDecl) -> list[str]:
    nodes = [*(each.type for each in function.parameters), getattr(function.syntax, "result", None)]
    return [function.locate_node(node).text for node in nodes if node]


def _why_alike(program: Program, decl: Decl, other: Decl) -> str:
    if not isinstance(decl, FunctionDecl) or not isinstance(other, FunctionDecl):
        return ""
    if decl.is_distributed != other.is_distributed:
        return ": 'distributed' alone does not make an overload"
    first, second = signature(program, decl), signature(program, other)
    if (first.is_async, first.throws) != (second.is_async, second.throws):
        return ": to a remote caller both are 'async throws'"
    return ""
