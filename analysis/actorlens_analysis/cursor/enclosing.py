"""The declarations and the code around a position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, Location
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree, walk


def holds(location: Location, offset: int) -> bool:
    return location.start <= offset <= location.end


def decls_around(program: Program, decls: Iterable[Decl], offset: int) -> Iterator[Decl]:
    """Outermost first. A body is checked only if the position is in a type that it declares."""
    for decl in decls:
        if holds(decl.locate_node(decl.syntax), offset):
            yield decl
            yield from decls_around(program, decl.members, offset)
            if isinstance(decl, FunctionDecl):
                is_local = any(isinstance(n, tree.TypeDecl) for n in code_around(decl, offset))
                if is_local and (body := checked_body(program, decl)):
                    yield from decls_around(program, body.local_types, offset)


def code_around(function: FunctionDecl, offset: int) -> list[tree.Node]:
    """The nodes of its body that hold the position, outermost first."""
    position = offset - function.origin
    found: list[tree.Node] = []
    pending: list[tree.Node] = [function.body] if function.body else []
    while pending:
        if (node := pending.pop()).start <= position <= node.end:
            found.append(node)
            pending += walk.children(node)
    return found
