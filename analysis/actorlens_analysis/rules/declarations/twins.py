"""The members of one type that have the name and labels of another, where either is distributed."""

from __future__ import annotations

from actorlens_analysis.semantics import extensions, scopes
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, NominalDecl, PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query


def earlier_namesakes(program: Program, decl: Decl) -> list[FunctionDecl | PropertyDecl]:
    """Those beside which the compiler blames `decl`.

    In one file that is the later of two. Across files it is the one that is compiled first,
    unless it cannot see the other. Where the module is a guess, two files may never meet.
    """
    is_value = isinstance(decl, FunctionDecl | PropertyDecl)
    if not is_value or not program.has_distributed(decl.name):
        return []
    owner = extensions.owning_nominal(program, decl)
    return [
        other
        for other in (_by_labels(program, owner, decl.name).get(_labels(decl), ()) if owner else ())
        if other is not decl
        and (decl.is_distributed or other.is_distributed)
        and other.module is decl.module
        and (other.is_static, other.is_requirement) == (decl.is_static, decl.is_requirement)
        and (other.file is decl.file or not scopes.why_incomplete(program, decl.module))
        and _is_blamed(program, decl, other)
    ]


@query
def _by_labels(
    program: Program, owner: NominalDecl, name: str
) -> dict[object, list[FunctionDecl | PropertyDecl]]:
    found: dict[object, list[FunctionDecl | PropertyDecl]] = {}
    for each in extensions.written_members(program, owner, name):
        if isinstance(each, FunctionDecl | PropertyDecl):
            found.setdefault(_labels(each), []).append(each)
    return found


def _labels(decl: Decl) -> tuple[str | None, ...]:
    return decl.labels if isinstance(decl, FunctionDecl) else ()


def _is_blamed(program: Program, decl: Decl, other: Decl) -> bool:
    if decl.file is other.file:
        program.queries.watch(("text", decl.file))
        return other.location.start < decl.location.start
    if decl.is_file_private != other.is_file_private:
        return decl.is_file_private
    return decl.file.path < other.file.path
