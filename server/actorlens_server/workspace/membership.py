"""The module of each file, and the other files that it may see.

Answers are remembered until `forget`, so typing never walks the disk.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from actorlens_analysis.semantics.builds import Build
from actorlens_server.workspace import disk
from actorlens_server.workspace.groups import Group, ModulePlan, package_group
from actorlens_server.workspace.loose import LooseFiles, Names
from actorlens_server.workspace.packages import Package, module_name, read_package
from actorlens_server.workspace.texts import Texts

# What swiftc calls a module that it is not told the name of.
DEFAULT_MODULE = "main"


@dataclass(frozen=True, slots=True)
class Place:
    group: Group
    module: str

    @property
    def plan(self) -> ModulePlan:
        plan = self.group.plan(self.module)
        assert plan is not None
        return plan


class Membership:
    def __init__(self, texts: Texts, roots: Sequence[Path], loose_module: str | None) -> None:
        """Loose files see no further than `roots`, and `loose_module` names their module."""
        self._texts = texts
        self.roots = list(roots)
        self.loose_module = loose_module
        self.build = Build()
        self._loose = LooseFiles(texts, self._is_loose)
        self._places: dict[Path, Place] = {}
        self._packages: dict[Path, Package | None] = {}
        self._projects: dict[Path, list[Package] | None] = {}
        self._package_groups: dict[Path, Group] = {}

    def forget(self) -> None:
        for answers in (self._places, self._packages, self._projects, self._package_groups):
            answers.clear()
        self._loose.forget()

    def place_of(self, path: Path) -> Place:
        if path not in self._places:
            self._places[path] = self._find_place(path)
        return self._places[path]

    def make_one_module(self, paths: Sequence[Path], module: str) -> None:
        plan = ModulePlan(frozenset(paths), self.build)
        place = Place(Group(module, {module: lambda: plan}), module)
        self._places.update(dict.fromkeys(paths, place))

    def note_names(self, path: Path, text: str, names: Names) -> bool:
        """Takes in an edit. Returns whether files may now belong together differently."""
        changed = self._loose.note_names(path, text, names)
        if changed:
            self._places.clear()
        return changed

    def _find_place(self, path: Path) -> Place:
        # An editor's buffer that has no file is named by a relative path.
        if not path.is_absolute() or disk.is_manifest(path):
            return self._loose_place(frozenset([path]), None, None)
        package = self._package_around(path.parent)
        if package and (target := package.target_of(path)):
            return Place(self._group_of([package]), target.module)
        if place := self._place_in_project(path):
            return place
        limit, name = self._surroundings(path.parent, package)
        files = self._loose.seen_by(path, limit)
        return self._loose_place(files, name, limit or path.parent)

    def _loose_place(self, files: frozenset[Path], name: str | None, limit: Path | None) -> Place:
        module = self.loose_module or name or DEFAULT_MODULE

        def plan() -> ModulePlan:
            left_out = self._loose.what_is_left_out(files, limit) if limit else None
            return ModulePlan(files, self.build, left_out)

        return Place(Group((module, files), {module: plan}, self.loose_module is None), module)

    def _place_in_project(self, path: Path) -> Place | None:
        for folder in path.parents:
            packages = self._projects_in(folder) or []
            for package in packages:
                if target := package.target_of(path):
                    module = self.loose_module or target.module
                    if package.root not in self._package_groups:
                        named = [replace(target, module=module)]
                        own = Package(package.root, named, package.local_packages)
                        others = (each for each in packages if each is not package)
                        is_assumed = target.is_name_assumed and not self.loose_module
                        self._group_of([own, *others]).is_name_assumed = is_assumed
                    return Place(self._package_groups[package.root], module)
        return None

    def _projects_in(self, folder: Path) -> list[Package] | None:
        """The targets of its Xcode projects; None where it has no project."""
        if folder not in self._projects:
            self._projects[folder] = None
            if bundles := disk.xcode_projects(folder):
                from actorlens_server.workspace.xcode import read_project

                found = (read_project(each, self._texts, self.build) for each in bundles)
                self._projects[folder] = [package for each in found for package in each]
        return self._projects[folder]

    def _package_around(self, folder: Path) -> Package | None:
        if folder not in self._packages:
            package = None
            if disk.is_package(folder):
                package = read_package(folder, self._texts, self.build)
            elif folder.parent != folder:
                package = self._package_around(folder.parent)
            self._packages[folder] = package
        return self._packages[folder]

    def _package_at(self, folder: Path) -> Package | None:
        return self._package_around(folder) if disk.is_package(folder) else None

    def _group_of(self, packages: list[Package]) -> Group:
        root = packages[0].root
        if root not in self._package_groups:
            self._package_groups[root] = package_group(packages, self._package_at, self._unsaved)
        return self._package_groups[root]

    def _unsaved(self, package: Package) -> Iterator[Path]:
        """The open files that it may hold, since the disk need not have them yet."""
        for path in self._texts.in_editor:
            if path.is_absolute() and not disk.is_manifest(path):
                around = self._package_around(path.parent)
                if around is package or not (around and around.target_of(path)):
                    yield path

    def _surroundings(
        self, folder: Path, package: Package | None
    ) -> tuple[Path | None, str | None]:
        """The widest folder that loose files in `folder` may see, and their module's name."""
        inner = folder
        for outer in (folder, *folder.parents):
            if outer != folder and outer.name in ("Sources", "Tests"):
                return inner, module_name(inner.name)
            if self._projects_in(outer) is not None:
                # By Xcode's custom, a target's files are in a folder of its name.
                return outer, module_name(inner.name)
            if package and outer == package.root:
                # Scripts and snippets of a package are not one program.
                return None, None
            inner = outer
        around = (root for root in self.roots if folder.is_relative_to(root))
        return max(around, key=lambda root: len(root.parts), default=None), None

    def _is_loose(self, path: Path) -> bool:
        package = self._package_around(path.parent)
        return not disk.is_manifest(path) and not (package and package.target_of(path))
