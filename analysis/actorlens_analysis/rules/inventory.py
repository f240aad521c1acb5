"""The declarations that the rules look at, and the places in their headers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    FunctionDecl,
    Location,
    NominalDecl,
    SourceFile,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query


def declarations_in(program: Program, file: SourceFile) -> list[Decl]:
    """In source order, with the types inside those bodies that declare anything distributed."""
    return list(_walk(program, file.members))


def _walk(program: Program, decls: Iterable[Decl]) -> Iterator[Decl]:
    for decl in decls:
        yield decl
        if isinstance(decl, NominalDecl | ExtensionDecl):
            yield from _walk(program, decl.members)
        elif isinstance(decl, FunctionDecl) and (local := _local_types(program, decl)):
            yield from _walk(program, local)


@query
def _local_types(program: Program, function: FunctionDecl) -> tuple[Decl, ...]:
    program.queries.watch(("body", function))
    if function.body is None or "distributed " not in function.locate_node(function.body).text:
        return ()
    body = checked_body(program, function)
    return body.local_types if body else ()


def modifier_of(decl: Decl, *names: str) -> Location | None:
    """Where one of these is written, whatever follows it in parentheses."""
    return next((decl.locate_node(m) for m in decl.syntax.modifiers if m.name in names), None)


def heading_of(holder: NominalDecl | ExtensionDecl) -> Location:
    """Where the compiler blames a conformance: a type's name, or the keyword of an extension."""
    name = holder.location
    if isinstance(holder, NominalDecl):
        return name
    return Location(holder.file, holder.file.text.rindex("extension", 0, name.start), name.end)
