"""A file that declares anything distributed imports `Distributed`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, resolution, scopes
from actorlens_analysis.semantics.declarations import (
    Decl,
    Location,
    NominalDecl,
    SourceFile,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import UnknownType
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

RULE = Rule("missing-import")

_HEADING = re.compile(r"(?:(?:#!|//(?!/))[^\r\n]*(?:\r\n?|\n))+\s*")


def lacks_import(program: Program, file: SourceFile) -> bool:
    """An unread module, or an unread file of this one, may export it."""
    imports = scopes.file_imports(program, file)
    return not (
        any(module.name == "Distributed" for module in imports.read)
        or imports.unread
        or any(scopes.why_incomplete(program, module) for module in imports.read)
        or any(
            isinstance(each, tree.Placed) and _is_broken_import(each) for each in file.tree.members
        )
    )


def _is_broken_import(member: tree.Placed) -> bool:
    return isinstance(member.node, tree.Broken) and "import" in member.node.words


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    """For a declaration in a file that `lacks_import`."""
    places = [(f"'{n.name.text}'", decl.locate_node(n)) for n in _types_needing_it(program, decl)]
    owner = decl if isinstance(decl, NominalDecl) else extensions.owning_nominal(program, decl)
    if decl.is_distributed and owner and (owner.is_distributed_actor or owner.is_protocol):
        places.append((f"the distributed '{decl.full_name}'", decl.location))
    for subject, place in places:
        yield Finding(
            f"{subject} needs 'import Distributed' in this file",
            at=place,
            fixes=(_add_import(decl.file),),
        )


def _types_needing_it(program: Program, decl: Decl) -> Iterator[tree.NamedType]:
    declared = program.library["Distributed"].declared
    pending: list[tree.Node] = [decl.syntax]
    while pending:
        node = pending.pop()
        pending += (c for c in children(node) if not isinstance(c, tree.Body | tree.IfConfig))
        if not isinstance(node, tree.NamedType) or node.base is not None:
            continue
        name = node.name.text
        is_librarys = declared(name) and name[0] != "_" and not _is_shadowed(program, decl, node)
        if is_librarys or (name == "ActorSystem" and _lacks_protocol(program, decl)):
            yield node


def _lacks_protocol(program: Program, decl: Decl) -> bool:
    """An actor has the associated types of `DistributedActor` once any file loads the module."""
    actor = extensions.owning_nominal(program, decl)
    loaded = scopes.module_imports(program, decl.module)
    return (
        actor is not None
        and actor.is_distributed_actor
        and program.library["Distributed"] not in loaded.read
        and not (loaded.unread or actor.generic_parameters)
        and not extensions.written_members(program, actor, "ActorSystem")
    )


def _is_shadowed(program: Program, decl: Decl, node: tree.NamedType) -> bool:
    return not isinstance(resolution.resolve_written(program, node, decl), UnknownType) or any(
        each.words and node.name.text in each.words for each in program.unread
    )


def _add_import(file: SourceFile) -> Fix:
    """Before the first import, or else below the comment that heads the file."""
    placed = (each for each in file.tree.members if isinstance(each, tree.Placed))
    first = next((each for each in placed if isinstance(each.node, tree.ImportDecl)), None)
    if first is not None:
        start, text = first.offset + first.node.start, "import Distributed\n"
    else:
        heading = _HEADING.match(file.text)
        start, text = heading.end() if heading else 0, "import Distributed\n\n"
    return Fix(
        "Add 'import Distributed'", (edits.insert_before(Location(file, start, start), text),)
    )
