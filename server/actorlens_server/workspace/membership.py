"""The module of each file, and the other files that it may see.

Answers are remembered until `forget`, so typing never walks the disk.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from actorlens_analysis.syntax.parser import parse_file
from actorlens_server.workspace import disk, loose
from actorlens_server.workspace.packages import (
    Package,
    declared_targets,
    find_package,
    module_name,
)
from actorlens_server.workspace.texts import Texts

# What swiftc calls a module that it is not told the name of.
DEFAULT_MODULE = "main"

_declared_targets = lru_cache(maxsize=64)(declared_targets)


@dataclass(frozen=True, slots=True)
class Group:
    """Modules that may import each other. Names are unique within a group, and only there."""

    identity: object  # equal for as long as one analysis can go on serving the group
    modules: dict[str, frozenset[Path]]
    is_name_assumed: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    group: Group
    module: str


def module_name_fault(name: str) -> str | None:
    """Why a user's module cannot be called `name`."""
    if not name.isidentifier():
        return f"{name!r} is not a module name: use letters, digits and underscores"
    if name == "Swift":
        return "'Swift' is the standard library's name"
    return None


class Membership:
    def __init__(self, texts: Texts, roots: Sequence[Path], loose_module: str | None) -> None:
        """Loose files see no further than `roots`, and `loose_module` names their module."""
        self._texts = texts
        self.roots = list(roots)
        self.loose_module = loose_module
        self._names: dict[Path, tuple[str, loose.Names]] = {}
        self._places: dict[Path, Place] = {}
        self._packages: dict[Path, Package | None] = {}
        self._package_groups: dict[Path, Group] = {}
        self._shared: dict[Path, frozenset[Path]] = {}

    def forget(self) -> None:
        for answers in (self._places, self._packages, self._package_groups, self._shared):
            answers.clear()

    def place_of(self, path: Path) -> Place:
        if path not in self._places:
            self._places[path] = self._find_place(path)
        return self._places[path]

    def make_one_module(self, paths: Sequence[Path], module: str) -> None:
        place = Place(Group(module, {module: frozenset(paths)}), module)
        self._places.update(dict.fromkeys(paths, place))

    def note_names(self, path: Path, text: str, names: loose.Names) -> bool:
        """Takes in an edit. Returns whether files may now belong together differently."""
        if path not in self._names:
            return False
        changed = self._names[path][1] != names
        self._names[path] = text, names
        if changed:
            self._places.clear()
            self._shared.clear()
        return changed

    def _find_place(self, path: Path) -> Place:
        # An editor's buffer that has no file is named by a relative path.
        if not path.is_absolute() or disk.is_manifest(path):
            return self._loose_place(frozenset([path]), None)
        package = self._package_around(path.parent)
        if package and (target := package.target_of(path)):
            return Place(self._group_of(package), target.module)
        limit, name = self._surroundings(path.parent, package)
        if path.parent not in self._shared:
            self._shared[path.parent] = self._shared_files(path.parent, limit)
        shared = self._shared[path.parent]
        return self._loose_place(shared if path in shared else shared | {path}, name)

    def _loose_place(self, files: frozenset[Path], name: str | None) -> Place:
        module = self.loose_module or name or DEFAULT_MODULE
        return Place(Group((module, files), {module: files}, self.loose_module is None), module)

    def _package_around(self, folder: Path) -> Package | None:
        if folder not in self._packages:
            package = None
            if disk.is_package(folder):
                manifest = self._texts.get(folder / "Package.swift")
                declared = _declared_targets(manifest) if isinstance(manifest, str) else ()
                package = find_package(folder, declared)
            elif folder.parent != folder:
                package = self._package_around(folder.parent)
            self._packages[folder] = package
        return self._packages[folder]

    def _group_of(self, package: Package) -> Group:
        if package.root not in self._package_groups:
            files = {target.module: set(package.files_of(target)) for target in package.targets}
            for path in self._texts.in_editor:
                is_inside = path.is_absolute() and self._package_around(path.parent) is package
                if is_inside and not disk.is_manifest(path) and (target := package.target_of(path)):
                    files[target.module].add(path)
            modules = {module: frozenset(paths) for module, paths in files.items()}
            self._package_groups[package.root] = Group(package.root, modules)
        return self._package_groups[package.root]

    def _surroundings(
        self, folder: Path, package: Package | None
    ) -> tuple[Path | None, str | None]:
        """The widest folder that loose files in `folder` may see, and their module's name."""
        inner = folder
        for outer in (folder, *folder.parents):
            if outer != folder and outer.name in ("Sources", "Tests"):
                return inner, module_name(inner.name)
            if any(entry.name.endswith(".xcodeproj") for entry in disk.entries(outer)):
                # By Xcode's custom, a target's files are in a folder of its name.
                return outer, module_name(inner.name)
            if package and outer == package.root:
                # Scripts and snippets of a package are not one program.
                return None, None
            inner = outer
        around = (root for root in self.roots if folder.is_relative_to(root))
        return max(around, key=lambda root: len(root.parts), default=None), None

    def _shared_files(self, folder: Path, limit: Path | None) -> frozenset[Path]:
        on_disk = disk.swift_files(folder, lambda _: False)
        in_editor = (p for p in self._texts.in_editor if p.parent == folder)
        siblings = [p for p in sorted({*on_disk, *in_editor}) if self._is_loose(p)]
        return loose.shared_files(siblings, self._steps_outwards(folder, limit), self._names_of)

    def _steps_outwards(self, folder: Path, limit: Path | None) -> Iterator[Iterator[Path]]:
        if limit is None:
            return
        yield (path for path in self._loose_files(folder, None) if path.parent != folder)
        while folder != limit:
            yield self._loose_files(folder.parent, folder)
            folder = folder.parent

    def _loose_files(self, folder: Path, skipped: Path | None) -> Iterator[Path]:
        found = disk.swift_files(folder, lambda sub: sub != skipped and not disk.is_package(sub))
        return filter(self._is_loose, found)

    def _is_loose(self, path: Path) -> bool:
        package = self._package_around(path.parent)
        return not disk.is_manifest(path) and not (package and package.target_of(path))

    def _names_of(self, path: Path) -> loose.Names:
        text = self._texts.get(path)
        if not isinstance(text, str):
            return frozenset()
        if path not in self._names or self._names[path][0] is not text:
            self._names[path] = text, loose.exported_names(parse_file(text))
        return self._names[path][1]
