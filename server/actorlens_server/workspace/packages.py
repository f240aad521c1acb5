"""The targets of a Swift package, found without running its manifest.

What the manifest states in literals is believed. For the rest, SwiftPM's conventions stand in.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file
from actorlens_analysis.syntax.walk import descendants
from actorlens_server.workspace import disk

_SOURCE_FOLDERS = ("Sources", "Source", "src", "srcs")
_TARGET_FOLDERS = (*_SOURCE_FOLDERS, "Tests", "Plugins")
_TARGET_KINDS = ("target", "executableTarget", "testTarget", "macro", "plugin")
_MENTION = {"name", "condition"}


@dataclass(frozen=True, slots=True)
class PackageTarget:
    module: str
    sources: tuple[Path, ...]  # folders and files
    excluded: tuple[Path, ...] = ()


class Package:
    def __init__(self, root: Path, targets: Sequence[PackageTarget]) -> None:
        self.root = root
        self.targets = targets
        self._by_source = {s.parts: target for target in reversed(targets) for s in target.sources}

    def target_of(self, path: Path) -> PackageTarget | None:
        """The innermost target that holds `path` and does not exclude it."""
        parts = path.parts
        for length in range(len(parts), 0, -1):
            target = self._by_source.get(parts[:length])
            if target and not any(parts[: len(e.parts)] == e.parts for e in target.excluded):
                return target
        return None

    def files_of(self, target: PackageTarget) -> Iterator[Path]:
        for source in target.sources:
            if source.suffix == ".swift" and source.is_file():
                found = iter([source])
            else:
                found = disk.swift_files(source, lambda folder: not disk.is_package(folder))
            yield from (path for path in found if self.target_of(path) is target)


@dataclass(frozen=True, slots=True)
class DeclaredTarget:
    name: str
    kind: str
    path: str | None
    sources: tuple[str, ...]
    exclude: tuple[str, ...]


def module_name(name: str) -> str:
    """The identifier that SwiftPM and Xcode make of a target's name."""
    return re.sub(r"\W|^\d", "_", name)


def declared_targets(manifest: str) -> tuple[DeclaredTarget, ...]:
    by_name: dict[str, DeclaredTarget] = {}
    for call in _calls(parse_file(manifest).members):
        if (
            not isinstance(call.callee, tree.MemberExpr)
            or call.callee.name.text not in _TARGET_KINDS
        ):
            continue
        given = {each.label.text: each.value for each in call.arguments if each.label}
        name = _string(given.get("name"))
        # `.target(name:)` is also how one target names another as its dependency.
        if name is None or "package" in given or (name in by_name and given.keys() <= _MENTION):
            continue
        by_name[name] = DeclaredTarget(
            name,
            call.callee.name.text,
            _string(given.get("path")),
            _strings(given.get("sources")),
            _strings(given.get("exclude")),
        )
    return tuple(by_name.values())


def find_package(root: Path, declared: tuple[DeclaredTarget, ...]) -> Package:
    by_convention = {
        folder.name: folder
        for parent in reversed(_TARGET_FOLDERS)
        for folder in disk.subfolders(root / parent)
    }
    targets = []
    claimed = []
    for each in declared:
        if each.path is not None:
            folder: Path | None = disk.absolute(root / each.path)
        else:
            folder = by_convention.get(each.name) or _whole_folder(root, each, declared)
        if folder is not None:
            claimed.append(folder)
            sources = tuple(disk.absolute(folder / source) for source in each.sources)
            excluded = tuple(disk.absolute(folder / path) for path in each.exclude)
            targets.append(PackageTarget(module_name(each.name), sources or (folder,), excluded))
    named = {target.module for target in targets}
    for name, folder in by_convention.items():
        is_claimed = any(folder.is_relative_to(other) for other in claimed)
        if not is_claimed and module_name(name) not in named:
            targets.append(PackageTarget(module_name(name), (folder,)))
    return Package(root, targets)


def _whole_folder(
    root: Path, target: DeclaredTarget, declared: tuple[DeclaredTarget, ...]
) -> Path | None:
    """The only target of its kind may keep its files directly in `Sources` or `Tests`."""
    is_test = target.kind == "testTarget"
    if sum((each.kind == "testTarget") == is_test for each in declared) > 1:
        return None
    names = ("Tests",) if is_test else _SOURCE_FOLDERS
    return next((root / name for name in names if (root / name).is_dir()), None)


def _calls(members: Iterable[object]) -> Iterator[tree.CallExpr]:
    for member in members:
        if isinstance(member, tree.Placed):
            yield from (n for n in descendants(member.node) if isinstance(n, tree.CallExpr))
        elif isinstance(member, tree.IfConfig):
            yield from _calls(item for clause in member.clauses for item in clause.items)


def _string(node: tree.Expr | None) -> str | None:
    if not isinstance(node, tree.StringLiteral):
        return None
    texts = [segment for segment in node.segments if isinstance(segment, str)]
    return "".join(texts) if len(texts) == len(node.segments) else None


def _strings(node: tree.Expr | None) -> tuple[str, ...]:
    elements = node.elements if isinstance(node, tree.ArrayExpr) else ()
    return tuple(text for element in elements if (text := _string(element)) is not None)
