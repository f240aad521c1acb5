"""The `@main` type, which a run can start in place of an actor."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from actorlens_analysis.semantics.declarations import Decl, NominalDecl, SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.errors import RunError


def main_types(file: SourceFile) -> Iterator[NominalDecl]:
    pending: list[Decl] = list(file.members) if "@main" in file.text else []
    for decl in pending:
        if isinstance(decl, NominalDecl) and decl.attribute("main"):
            yield decl
        pending += decl.members


def choose_main(program: Program, paths: Collection[str]) -> NominalDecl:
    return only_main(file for file in program.files.values() if not paths or file.path in paths)


def only_main(files: Iterable[SourceFile]) -> NominalDecl:
    found = [each for file in files for each in main_types(file)]
    if not found:
        raise RunError("no type is marked '@main'")
    if len(found) > 1:
        places = ", ".join(f"'{each.name}' in {each.file.path}" for each in found)
        raise RunError(f"several types are marked '@main': {places}; name the file of one")
    return found[0]
