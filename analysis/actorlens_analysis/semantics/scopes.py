"""Which modules a file sees, and which declarations it may name."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from actorlens_analysis.semantics import synthesis
from actorlens_analysis.semantics.declarations import (
    Decl,
    FunctionDecl,
    Module,
    SourceFile,
    SubscriptDecl,
)
from actorlens_analysis.semantics.queries import query

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

D = TypeVar("D", bound=Decl)

_IMPLICIT_IMPORTS = ("_Concurrency", "Swift")
# The prelude's Foundation also holds the mathematics of the C libraries.
_SPELLINGS_OF_FOUNDATION = frozenset(("FoundationEssentials", "Glibc", "Musl", "Darwin"))
_EXPORT_FOUNDATION = frozenset(("SwiftUI", "UIKit", "AppKit", "Cocoa", "XCTest"))


@dataclass(frozen=True, slots=True)
class Imports:
    read: tuple[Module, ...]  # users' modules before the prelude's
    unread: tuple[str, ...]  # with those that have only a stand-in

    @property
    def unknown(self) -> tuple[str, ...]:
        """Those of `unread` that may add a conformance to `Codable` or a default actor system."""
        stand_ins = [module.name for module in self.read if module.is_stand_in]
        return tuple(name for name in self.unread if name not in stand_ins)


@query
def _imported_by(program: Program, module: Module, exported_only: bool) -> tuple[str, ...]:
    program.queries.watch(("imports",))
    files = () if module.is_library else module.files.values()
    imports = (each for file in files for each in file.imports)
    return tuple({each.module: None for each in imports if each.is_exported or not exported_only})


def _follow(program: Program, names: list[str], *, exported_only: bool) -> Imports:
    program.queries.watch(("imports",))
    read: dict[Module, None] = {}
    unread: dict[str, None] = {}
    for name in names:
        module = program.modules.get("Foundation" if name in _SPELLINGS_OF_FOUNDATION else name)
        if module is None:
            unread[name] = None
            if name in _EXPORT_FOUNDATION:
                names.append("Foundation")
        elif module not in read:
            read[module] = None
            if module.is_stand_in:
                unread[name] = None
            names += _imported_by(program, module, exported_only)
    read.update((program.library[name], None) for name in _IMPLICIT_IMPORTS)
    return Imports(tuple(sorted(read, key=lambda module: module.is_library)), tuple(unread))


@query
def file_imports(program: Program, file: SourceFile) -> Imports:
    """Its own module, what it imports, and what those export."""
    program.queries.watch(file)
    if file.module.is_library:
        return Imports(tuple(program.library.values()), ())
    names = [file.module.name, *(each.module for each in file.home.imports)]
    if file.generated_for:
        names.append("Distributed")
    return _follow(program, names, exported_only=True)


@query
def module_imports(program: Program, module: Module) -> Imports:
    """Everything that a module loads. Members and conformances leak from all of it."""
    if module.is_library:
        return Imports(tuple(program.library.values()), ())
    return _follow(program, [module.name], exported_only=False)


def loads(program: Program, module: Module, decl: Decl) -> bool:
    """A program also holds modules that import `module`, whose extensions it never sees."""
    home = decl.file.module
    return home is module or home.is_library or home in module_imports(program, module).read


def is_accessible(decl: Decl, file: SourceFile) -> bool:
    """`private` counts as `fileprivate`: a use that Swift rejects is not ours to report."""
    if decl.module.is_library:
        return not file.is_users or not _is_hidden(decl)
    if decl.is_file_private:
        return decl.file.home is file.home or file.generated_for is not None
    if decl.module is file.module or decl.is_member:
        return True
    if decl.modifiers & {"public", "open", "package"} or not decl.name[:1].isalpha():
        return True
    return any(i.is_testable and i.module == decl.module.name for i in file.home.imports)


def _is_hidden(decl: Decl) -> bool:
    if isinstance(decl, FunctionDecl | SubscriptDecl) and decl.labels:
        first_label = decl.labels[0] or ""
        if first_label.startswith("_"):
            return True
    return (decl.name.startswith("_") and not decl.attribute("_offered")) or decl.name == "Builtin"


@query
def top_level(program: Program, file: SourceFile, name: str) -> tuple[Decl, ...]:
    """The declarations of this name that the file sees, those that shadow others first."""
    program.queries.watch(name)
    modules = file_imports(program, file).read
    found = [decl for module in modules for decl in in_module(program, module, name, file)]
    return tuple(sorted(found, key=lambda decl: shadowing_rank(decl, file)))


def in_module(program: Program, module: Module, name: str, file: SourceFile) -> list[Decl]:
    program.queries.watch(name)
    found = list(module.declared(name))
    if not found and name.startswith("$"):
        protocols = in_module(program, module, name[1:], file)
        return [stub for each in protocols if (stub := synthesis.resolvable_stub(program, each))]
    return in_source_order([decl for decl in found if is_accessible(decl, file)])


def shadowing_rank(decl: Decl, file: SourceFile) -> int:
    """A lower rank hides a higher one."""
    if decl.file is file.home:
        return 0
    if decl.module is file.module:
        return 1
    return 3 if decl.module.is_library else 2


def in_source_order(decls: list[D]) -> list[D]:
    """Indexes are in the order of edits, which no answer may depend on."""
    return sorted(decls, key=lambda decl: (not decl.module.is_library, decl.file.path, decl.offset))


def module_named(program: Program, file: SourceFile, name: str) -> Module | None:
    name = "Foundation" if name in _SPELLINGS_OF_FOUNDATION else name
    return next((each for each in file_imports(program, file).read if each.name == name), None)


def why_incomplete(program: Program, module: Module) -> str | None:
    """Why the module may have files that were not read, and so declarations of any kind."""
    program.queries.watch(("incomplete", module))
    return module.incomplete


def why_missing(program: Program, file: SourceFile, name: str) -> str:
    unread = file_imports(program, file).unread
    if not unread:
        return f"'{name}' is neither in these sources nor in the library that actorlens knows"
    return f"'{name}' is not in these sources, and {_absence_of(unread)}"


def why_no_member(program: Program, file: SourceFile, owner: str, name: str) -> str:
    reason = f"'{owner}' has no member '{name}' that actorlens knows"
    unread = file_imports(program, file).unread
    return f"{reason}, and {_absence_of(unread)}" if unread else reason


def _absence_of(modules: Iterable[str]) -> str:
    names = ", ".join(f"'{module}'" for module in modules)
    return f"the source of {names} is not available"
