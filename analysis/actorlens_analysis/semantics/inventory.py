"""Every declaration of a file that can matter to distributed code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.failures import LimitError
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, SourceFile
from actorlens_analysis.semantics.queries import query

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_MODIFIER = re.compile(r"distributed(?<!\wdistributed)\s+(?:\w+\s+)*?(?:actor|func|var)\b")


def declarations_in(program: Program, file: SourceFile) -> Iterator[Decl]:
    """In source order, with the types inside those bodies that declare anything distributed."""
    program.queries.watch(("text", file))
    return _walk(program, file.members, _MODIFIER.search(file.text) is not None)


def _walk(program: Program, decls: Iterable[Decl], enters_bodies: bool) -> Iterator[Decl]:
    for decl in decls:
        yield decl
        if decl.members:
            yield from _walk(program, decl.members, enters_bodies)
        if (
            enters_bodies
            and isinstance(decl, FunctionDecl)
            and (local := _local_types(program, decl))
        ):
            yield from _walk(program, local, enters_bodies)


@query
def _local_types(program: Program, function: FunctionDecl) -> tuple[Decl, ...]:
    # Only inference reads bodies, and it rests on this package.
    from actorlens_analysis.inference.bodies import checked_body

    program.queries.watch(("body", function))
    if function.body is None or not _MODIFIER.search(function.locate_node(function.body).text):
        return ()
    try:
        body = checked_body(program, function)
    except LimitError:
        return ()  # the rules of its body say so
    return body.local_types if body else ()
