"""The targets of a package, and where their files are.

What the manifest states is believed. For the rest, SwiftPM's conventions stand in.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from actorlens_analysis.semantics.builds import Build
from actorlens_server.workspace import disk
from actorlens_server.workspace.manifests import DeclaredTarget, choose_manifest, read_manifest
from actorlens_server.workspace.texts import Texts

_SOURCE_FOLDERS = ("Sources", "Source", "src", "srcs")
_TARGET_FOLDERS = (*_SOURCE_FOLDERS, "Tests", "Plugins")
_DEBUG_BUILD = frozenset(("SWIFT_PACKAGE", "DEBUG"))


@dataclass(frozen=True, slots=True)
class PackageTarget:
    module: str
    sources: tuple[Path, ...]  # folders and files
    build: Build
    excluded: tuple[Path, ...] = ()
    is_library: bool = True  # whether another package can import it
    incomplete: str | None = None
    is_name_assumed: bool = False
    is_test: bool = False


class Package:
    def __init__(
        self, root: Path, targets: Sequence[PackageTarget], local_packages: Sequence[Path] = ()
    ) -> None:
        self.root = root
        self.targets = targets
        self.local_packages = local_packages
        self._by_source: dict[tuple[str, ...], list[PackageTarget]] = {}
        for target in targets:
            for source in target.sources:
                self._by_source.setdefault(source.parts, []).append(target)

    def target_of(self, path: Path) -> PackageTarget | None:
        """The innermost target that holds `path` and does not exclude it."""
        parts = path.parts
        for length in range(len(parts), 0, -1):
            for target in self._by_source.get(parts[:length], ()):
                if not any(parts[: len(e.parts)] == e.parts for e in target.excluded):
                    return target
        return None

    def files_of(self, target: PackageTarget) -> Iterator[Path]:
        for source in target.sources:
            if source.suffix == ".swift" and os.path.isfile(source):  # noqa: PTH113
                found = iter([source])
            else:
                found = disk.swift_files(source, lambda folder: not disk.is_package(folder))
            yield from (path for path in found if self.target_of(path) is target)


def module_name(name: str) -> str:
    """The identifier that SwiftPM and Xcode make of a target's name."""
    return re.sub(r"\W|^\d", "_", name)


def read_package(root: Path, texts: Texts, build: Build) -> Package:
    named = (Path(entry) for entry in disk.entries(root) if disk.is_manifest(Path(entry)))
    readable = {path.name: text for path in named if isinstance(text := texts.get(path), str)}
    manifest = read_manifest(choose_manifest(readable), build.platform)
    build = replace(
        build, defines=build.defines | _DEBUG_BUILD, language_version=manifest.language_version
    )
    conventional = [
        folder for parent in _TARGET_FOLDERS for folder in disk.subfolders(root / parent)
    ]
    targets = []
    claimed = []
    for each in manifest.targets:
        if folder := _folder_of(each, root, conventional, manifest.targets):
            claimed.append(folder)
            targets.append(_placed(each, folder, build))
    for folder in conventional:
        name = module_name(folder.name)
        is_claimed = any(folder.is_relative_to(other) for other in claimed)
        if not is_claimed and all(target.module != name for target in targets):
            is_library = folder.parent.name in _SOURCE_FOLDERS
            target = PackageTarget(name, (folder,), build, is_library=is_library)
            targets.append(replace(target, is_test=folder.parent.name == "Tests"))
    return Package(root, targets, [disk.absolute(root / path) for path in manifest.local_packages])


def _placed(target: DeclaredTarget, folder: Path, build: Build) -> PackageTarget:
    return PackageTarget(
        module_name(target.name),
        tuple(disk.absolute(folder / source) for source in target.sources) or (folder,),
        Build(
            build.platform,
            build.defines | target.defines,
            frozenset(map(module_name, target.dependencies)),
            target.language_version or build.language_version,
        ),
        tuple(disk.absolute(folder / path) for path in target.exclude),
        is_library=target.kind == "target",
        incomplete=target.generator and f"the plugin '{target.generator}' may generate sources",
        is_test=target.kind == "testTarget",
    )


def _folder_of(
    target: DeclaredTarget, root: Path, conventional: list[Path], declared: Sequence[DeclaredTarget]
) -> Path | None:
    if target.path is not None:
        return disk.absolute(root / target.path)
    is_test = target.kind == "testTarget"
    if namesakes := [folder for folder in conventional if folder.name == target.name]:
        return min(namesakes, key=lambda folder: (folder.parent.name == "Tests") != is_test)
    # The only target of its kind may keep its files directly in `Sources` or `Tests`.
    if sum((each.kind == "testTarget") == is_test for each in declared) > 1:
        return None
    names = ("Tests",) if is_test else _SOURCE_FOLDERS
    return next((folder for folder in disk.subfolders(root) if folder.name in names), None)
