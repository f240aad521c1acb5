"""Where the parts of the new contract stand in its sources."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from actorlens_analysis.semantics import extensions, inheritance, storage
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    Location,
    NominalDecl,
    PropertyDecl,
    SourceFile,
    UnreadDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree
from actorlens_analysis.wire.contract import Actor, Endpoint, Package
from actorlens_analysis.wire.extraction import Extracted
from actorlens_analysis.wire.mismatches import Spot


class Sites:
    def __init__(
        self,
        extracted: Sequence[Extracted],
        files: Sequence[SourceFile],
        is_own: Callable[[SourceFile], bool],
    ) -> None:
        """There is at least one file. A finding or a fix stands only in one that `is_own`."""
        self._extracted = {each.package.folder: each for each in extracted}
        self._files = files
        self.is_own = is_own

    def program(self, package: Package) -> Program:
        return self._extracted[package.folder].program

    def actor(self, package: Package, actor: Actor) -> NominalDecl:
        return self._extracted[package.folder].actors[actor]

    def target(self, endpoint: Endpoint) -> Target:
        targets = self._extracted[endpoint.package.folder].targets
        return targets[endpoint.actor.full_name, endpoint.method]

    def payload(self, endpoint: Endpoint, index: int) -> Location:
        """Of the type of an argument, or past the last of them, of the result."""
        decl = self.target(endpoint).decl
        node: tree.Node | None = decl.annotation if isinstance(decl, PropertyDecl) else None
        if isinstance(decl, FunctionDecl) and isinstance(decl.syntax, tree.FunctionDecl):
            node = (*(each.type for each in decl.parameters), decl.syntax.result)[index]
        return decl.locate_node(node) if node else decl.location

    def owner(self, package: Package, name: str | None) -> NominalDecl | None:
        """The declaration whose members are the keys of the type so named, if it is the user's."""
        extracted = self._extracted[package.folder]
        if name is None or name not in extracted.types:
            return None
        program = extracted.program
        chain = [each.decl for each in inheritance.class_chain(program, extracted.types[name])]
        adopters = [each for each in chain if inheritance.adopts(program, each, "Decodable")]
        decl = adopters[-1] if adopters else chain[0]
        return decl if self.is_own(decl.file) else None

    def spot(self, package: Package, spot: Spot) -> Location | None:
        if (owner := self.owner(package, spot.owner)) is None:
            return None
        program = self.program(package)
        name = spot.case or (spot.member and spot.member.name)
        members = (*storage.written_properties(program, owner), *storage.enum_cases(program, owner))
        decl = next((each for each in members if each.name == name), owner)
        if isinstance(decl, CaseDecl) and spot.case and spot.member:
            names = (each.name for each in signature(program, decl).parameters)
            for value, node in zip(names, decl.element.payload or (), strict=True):
                if value == spot.member.name:
                    return decl.locate_node(node)
        return decl.location

    def namesake(self, package: Package, actor: Actor, name: str) -> Decl | None:
        """A member of this full name that is not distributed."""
        program, decl = self.program(package), self.actor(package, actor)
        members = extensions.written_members(program, decl, name.partition("(")[0])
        local = (each for each in members if not each.is_distributed and not each.is_static)
        return next((each for each in local if each.full_name == name), None)

    def trace_of(self, gone: Actor) -> Location:
        """The start of the file that declared it, or of the nearest thing to that."""

        def nearness(file: SourceFile) -> tuple[bool, bool, bool]:
            is_namesake = PurePath(file.path).name == gone.file
            return file.module.name == gone.module, is_namesake, "distributed" in file.text

        return Location(max(self._files, key=nearness), 0, 0)

    def why_unseen(self, gone: Endpoint) -> str | None:
        """Why it may be there after all."""
        module = gone.actor.module
        files = [each for each in self._files if each.module.name == module]
        if not files and any(i.module == module for each in self._files for i in each.imports):
            return f"'{module}' is imported, and its source is not among these"
        names = {gone.method.base_name, gone.actor.name.rpartition(".")[2].removeprefix("$")}
        for file in files:
            if (file.module.incomplete or "").endswith("cannot be read"):
                return file.module.incomplete
            if any(each.words and names & each.words for each in unparsed(file.members)):
                return f"a declaration in {PurePath(file.path).name} does not parse"
        return None


def unparsed(decls: Sequence[Decl]) -> Iterator[UnreadDecl]:
    for decl in decls:
        if isinstance(decl, UnreadDecl) and decl.words is not None:
            yield decl
        yield from unparsed(decl.members)
