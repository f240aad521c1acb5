"""All the source that actorlens knows, and the answers computed from it so far.

Invariant: after any sequence of edits, every answer equals that of a fresh program with the same
files. A program is not thread-safe.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import TypeVar

from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    ExtensionDecl,
    InactiveDecl,
    Module,
    SourceFile,
    UnreadDecl,
)
from actorlens_analysis.semantics.outline import imports_of, outline_again
from actorlens_analysis.semantics.prelude import LibraryModule, packaged_texts
from actorlens_analysis.semantics.queries import Queries
from actorlens_analysis.semantics.reconciliation import Changes
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import FileParser, parse_file, parser_for

D = TypeVar("D", bound=Decl)

LIBRARY_MODULES = ("Swift", "_Concurrency", "Distributed", "Foundation", "Synchronization")
_CHECKING_STAND_INS = ("DistributedCluster",)
# Their real sources need threads and sockets, so these run even where those are at hand.
RUNNING_STAND_INS = ("DistributedCluster", "Logging", "OSLog", "os")
# Checking recurses over nested expressions, several frames for each level that the parser allows.
_RECURSION_LIMIT = 20_000


class Program:
    def __init__(self, *, is_for_running: bool = False) -> None:
        self.is_for_running = is_for_running  # see `unset`
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        self.queries = Queries()
        # Also kept apart, since a user's module may take such a name.
        self.library = {name: LibraryModule(name) for name in LIBRARY_MODULES}
        self.modules: dict[str, Module] = {**self.library}
        self.files: dict[str, SourceFile] = {}
        self._extensions: dict[str, list[ExtensionDecl]] = {}
        self.alias_names: Counter[str] = Counter()
        self._distributed_names: Counter[str] = Counter()
        self.unread: list[UnreadDecl | InactiveDecl] = []  # unread ones of the top level only
        self._parsers: dict[str, FileParser] = {}
        for module in self.library.values():
            self.alias_names += module.alias_names

    def extensions_named(self, name: str) -> list[ExtensionDecl]:
        """By the last name of their type."""
        found = [each for module in self.library.values() for each in module.extensions(name)]
        return found + self._extensions.get(name, [])

    def extended_names(self) -> Collection[str]:
        in_library = (name for module in self.library.values() for name in module.extended_names)
        return dict.fromkeys((*in_library, *self._extensions))

    def _add_stand_in(self, module: Module, folder: str) -> None:
        self.modules[module.name] = module
        for path, text, syntax in _stand_in_files(folder, module.name):
            module.files[path] = SourceFile(path, module, text, syntax)
            self._update(module.files[path], syntax.members)

    def stand_in_for(self, imported: Collection[str]) -> None:
        """Supplies what is known of those imported modules that have no files."""
        runs = self.is_for_running
        for name in RUNNING_STAND_INS if runs else _CHECKING_STAND_INS:
            if name not in imported:
                self._drop_stand_in(name)
            elif name not in self.modules:
                folder = "stand_ins/running" if runs else "stand_ins/checking"
                self._add_stand_in(Module(name, is_stand_in=True, is_runnable=runs), folder)

    def _drop_stand_in(self, name: str) -> None:
        if name in self.modules and self.modules[name].is_stand_in:
            for file in self.modules.pop(name).files.values():
                self._update(file, ())

    def set_file(self, path: str, text: str, module: str, build: Build | None = None) -> SourceFile:
        """Adds a file, or replaces its text while keeping every answer that still holds.

        `build` is for the whole module.
        """
        self._drop_stand_in(module)
        if module not in self.modules or self.modules[module].is_library:
            self.modules[module] = Module(module)
            self.queries.invalidate([("imports",)])
        if build is not None:
            self.set_build(self.modules[module], build)
        return self._set(path, text, self.modules[module], None)

    def has_distributed(self, name: str) -> bool:
        """Whether any type has a distributed member of this name."""
        self.queries.watch(("distributed", name))
        return self._distributed_names[name] > 0

    def set_build(self, module: Module, build: Build) -> None:
        if build == module.build:
            return
        module.build = build
        # An `#if` inside a body changes no header, so no declaration may be kept.
        for file in module.files.values():
            if "#if" in file.text:
                self._update(file, ())
                self._update(file, file.tree.members)

    def set_incomplete(self, module: Module, reason: str | None) -> None:
        """Says why the module may have files besides those given, or that it has none."""
        if reason != module.incomplete:
            module.incomplete = reason
            self.queries.invalidate([("incomplete", module)])

    def set_generated_file(self, path: str, text: str, beside: SourceFile) -> SourceFile:
        """Adds a file that sees what `beside` sees, and the prelude's hidden names."""
        return self._set(path, text, beside.module, beside)

    def remove_file(self, path: str) -> None:
        if file := self.files.get(path):
            self._update(file, ())
            self._detach(file)
            module = file.module
            if not module.files:
                del self.modules[module.name]
                if module.name in self.library:
                    self.modules[module.name] = self.library[module.name]
                self.queries.invalidate([("imports",)])

    def _detach(self, file: SourceFile) -> None:
        del self.files[file.path], file.module.files[file.path], self._parsers[file.path]
        self.queries.invalidate([file])

    def _set(self, path: str, text: str, module: Module, beside: SourceFile | None) -> SourceFile:
        file = self.files.get(path)
        if file is not None and file.module is not module:
            self.remove_file(path)
        elif file is not None and file.generated_for is not beside:
            self._update(file, ())
            self._detach(file)
        elif file is not None and file.text == text:
            return file
        syntax = self._parsers.setdefault(path, parser_for(path)).parse(text)
        if (file := self.files.get(path)) is None:
            file = SourceFile(path, module, text, syntax, beside)
            self.files[path] = module.files[path] = file
        file.replace_text(text, syntax)
        self._update(file, syntax.members)
        return file

    def _update(self, file: SourceFile, members: tuple[tree.Member, ...]) -> None:
        changes = Changes(facts={("text", file)})
        file.members = changes.reconcile(file.members, outline_again(file, members), file)
        imports = tuple(imports_of(members, file.module.build))
        if imports != file.imports:
            file.imports = imports
            changes.facts.add(("imports",))
        for decl in changes.removed:
            self._index(decl, changes, is_added=False)
        for decl in changes.added:
            self._index(decl, changes, is_added=True)
        for decl in changes.moved:
            if isinstance(decl, ExtensionDecl):
                changes.facts.add(("extensions", _last_name(decl.syntax.extended)))
        self.queries.invalidate(changes.facts)

    def _index(self, decl: Decl, changes: Changes, *, is_added: bool) -> None:
        if decl.is_member and decl.is_distributed:
            self._distributed_names[decl.name] += 1 if is_added else -1
            if self._distributed_names[decl.name] == is_added:
                changes.facts.add(("distributed", decl.name))
        if isinstance(decl, AliasDecl):
            self.alias_names[decl.name] += 1 if is_added else -1
            if self._extensions.get(decl.name):
                changes.facts.add(("aliased extensions",))
        if decl.parent is not None and not isinstance(decl, InactiveDecl):
            return
        if isinstance(decl, ExtensionDecl):
            name = _last_name(decl.syntax.extended)
            _toggle(self._extensions.setdefault(name, []), decl, is_added)
            changes.facts.add(("extensions", name))
            if self.alias_names[name]:
                changes.facts.add(("aliased extensions",))
        elif isinstance(decl, UnreadDecl | InactiveDecl):
            _toggle(self.unread, decl, is_added)
        elif decl.name:
            _toggle(decl.module.declarations.setdefault(decl.name, []), decl, is_added)


def _toggle(index: list[D], decl: D, is_added: bool) -> None:
    if is_added:
        index.append(decl)
    else:
        index.remove(decl)


def _last_name(node: tree.TypeNode) -> str:
    match node:
        case tree.NamedType():
            return node.name.text
        case tree.ArrayType():
            return "Array"
        case tree.DictionaryType():
            return "Dictionary"
        case tree.OptionalType():
            return "Optional"
        case _:
            return ""


@cache
def _stand_in_files(folder: str, module: str) -> list[tuple[str, str, tree.SourceTree]]:
    """Trees never change, so every program in a process shares these."""
    return [(path, text, parse_file(text)) for path, text in packaged_texts(folder, module).items()]
