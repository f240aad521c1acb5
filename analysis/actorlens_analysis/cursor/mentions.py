"""The names in a file, each with what it stands for.

Invariant: only the declarations that hold a name of interest are read, and an edit to one body
has no other read again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from actorlens_analysis.cursor.meanings import Reader
from actorlens_analysis.cursor.symbols import Mention, Role
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    InactiveDecl,
    Location,
    OperatorDecl,
    SourceFile,
    UnreadDecl,
    ancestors,
)
from actorlens_analysis.semantics.outline import outline
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.syntax import tree

Wanted = Callable[[Location], bool]


@dataclass(frozen=True, slots=True)
class Reading:
    mentions: tuple[Mention, ...]
    local_types: tuple[Decl, ...]


@query
def reading(program: Program, decl: Decl) -> Reading:
    program.queries.watch(("body", decl))
    reader = Reader(program, decl)
    reader.walk()
    return Reading(tuple(reader.mentions), tuple(reader.local_types))


@query
def in_other_builds(program: Program, branch: InactiveDecl) -> tuple[Decl, ...]:
    program.queries.watch(("text", branch.file))
    assert isinstance(branch.name_node, tree.ConfigClause)
    return tuple(outline(branch.file, branch.parent, branch.name_node.items))


def _own_text(decl: Decl) -> Location:
    """Without its members. The parts of a property share its syntax."""
    node = decl.syntax
    if isinstance(node, tree.TypeDecl | tree.ExtensionDecl):
        return decl.locate(node.start, node.brace)
    if isinstance(decl, FunctionDecl) and decl.is_generator and decl.body:
        return decl.locate_node(decl.body)
    return decl.locate_node(node)


def units(
    program: Program,
    decls: Iterable[Decl],
    wanted: Wanted,
    branch: InactiveDecl | None = None,
    *,
    other_builds: bool = True,
) -> Iterator[tuple[Decl, InactiveDecl | None]]:
    """The declarations whose own text is wanted, each with the inactive branch that holds it."""
    for decl in decls:
        if isinstance(decl, UnreadDecl | OperatorDecl) or not wanted(decl.locate_node(decl.syntax)):
            continue
        if isinstance(decl, InactiveDecl):
            inside = in_other_builds(program, decl) if other_builds else ()
            yield from units(program, inside, wanted, branch or decl)
            continue
        if wanted(_own_text(decl)):
            yield decl, branch
            if isinstance(decl, FunctionDecl):
                yield from units(program, reading(program, decl).local_types, wanted, branch)
        yield from units(program, decl.members, wanted, branch, other_builds=other_builds)


def mentions_in(
    program: Program, file: SourceFile, wanted: Wanted, *, other_builds: bool = True
) -> list[Mention]:
    """In source order. One word may declare both a label and a parameter, in that order."""
    found: dict[tuple[int, bool], Mention] = {}
    for decl, branch in units(program, file.members, wanted, other_builds=other_builds):
        origin = decl.origin
        for each in reading(program, decl).mentions:
            is_parameter = each.symbol is not None and each.symbol.role is Role.PARAMETER
            mention = _in_branch(program, each, branch) if branch else each
            found.setdefault((origin + each.start, is_parameter), mention)
    return [found[place] for place in sorted(found)]


def _in_branch(program: Program, mention: Mention, branch: InactiveDecl) -> Mention:
    """Lookups see this build's declarations, but the branch may have a namesake of its own."""
    symbol, own = mention.symbol, in_other_builds(program, branch)
    is_outer = symbol and not symbol.is_local and not set(own) & set(ancestors(symbol.decl))
    namesakes = (m for decl in own for m in (decl, *decl.members) if m.name == mention.text)
    is_hidden = is_outer and any(
        not isinstance(each.syntax, tree.ExtensionDecl) for each in namesakes
    )
    return replace(mention, is_inactive=True, symbol=None if is_hidden else symbol)


def holding(file: SourceFile, name: str) -> Wanted:
    return lambda at: file.text.find(name, at.start, at.end) >= 0


def mentions_named(program: Program, file: SourceFile, name: str) -> list[Mention]:
    found = mentions_in(program, file, holding(file, name))
    return [each for each in found if each.text == name]


def mentions_at(program: Program, file: SourceFile, offset: int) -> list[Mention]:
    """Those of the word that holds the position, or else ends at it."""
    around = mentions_in(program, file, lambda at: at.start <= offset <= at.end)
    found = [m for m in around if m.text and m.location.start <= offset <= m.location.end]
    # Between a name and an operator, the name is meant.
    found = [each for each in found if each.text[0].isalnum() or each.text[0] in "_$"] or found
    return [each for each in found if each.location.start == found[-1].location.start]
