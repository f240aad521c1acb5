"""A copy of the user's packages, with a driver in it, kept in the cache so that builds are reused.

Invariant: nothing outside the scratch folder is written, and there only what differs.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from pathlib import Path

from platformdirs import user_cache_path

from actorlens_analysis.semantics.declarations import FunctionDecl, FunctionKind, Module
from actorlens_codegen.execution.blanking import blanked
from actorlens_codegen.execution.entry_points import main_types
from actorlens_server.toolchain.driver import ENTRY, Driver

PRODUCT = "ActorlensDriver"
_OWN = "_actorlens"
_MAIN = f"@main enum _ActorlensEntry {{ static func main() async {{ await {ENTRY}() }} }}\n"
_LOOSE_MANIFEST = """// swift-tools-version:5.9
import PackageDescription
let package = Package(
    name: "Loose", platforms: [.macOS("14.0")],
    targets: [.executableTarget(name: "{module}", path: "Sources")])
"""
# The manifest knows its targets by their names, of which a module's is the identifier.
_MANIFEST_END = """
do {{
    let own = package.targets.first {{
        String($0.name.map {{ $0.isLetter || $0.isNumber ? $0 : "_" }}) == "{module}"
    }}!
    own.dependencies.append("ActorlensSupport")
    package.targets.append(.target(name: "ActorlensSupport", path: "{own}/Support"))
    {entry}
}}
"""
_OWN_ENTRY = f'package.products.append(.executable(name: "{PRODUCT}", targets: [own.name]))'
_NEW_ENTRY = (
    f'package.targets.append(.executableTarget(name: "{PRODUCT}", '
    f'dependencies: [.target(name: own.name)], path: "{_OWN}/Entry"))'
)


class Scratch:
    def __init__(self, packages: Sequence[Path], module: Module) -> None:
        """`packages` holds the module's package and its local dependencies, or none."""
        self._packages, self._module = packages, module
        owner = packages[0] if packages else (module.name, min(module.files))
        key = hashlib.sha256(ascii(owner).encode()).hexdigest()[:16]
        self.folder = user_cache_path("actorlens") / "builds" / key
        # Whole paths are mirrored, so that those between packages stay true.
        self._tree = self.folder / "tree"
        self.package = self._mirrored(packages[0]) if packages else self._tree
        self._originals: dict[Path, str] = {}

    def fill(self, texts: Mapping[str, str], driver: Driver) -> None:
        """`texts` are the sources as the editor has them. Raises OSError."""
        files = {self._mirrored(e): e.read_bytes() for root in self._packages for e in _walk(root)}
        self._originals = {each: str(self._original(each)) for each in files}
        edited, has_entry = self._without_entry_point()
        texts = {**texts, **edited}
        is_executable = has_entry or not self._packages
        home = driver.home.file.path
        for number, (path, text) in enumerate(texts.items()):
            if place := self._place_of(Path(path), number, files):
                tail = (driver.text + _MAIN * is_executable) if path == home else ""
                files[place], self._originals[place] = (text + tail).encode(), path
        if not self._packages:
            manifest = _LOOSE_MANIFEST.format(module=self._module.name)
            files[self.package / "Package.swift"] = manifest.encode()
        self._add_targets(files, is_executable)
        self._write(files)

    def original_of(self, path: str) -> str | None:
        return self._originals.get(Path(path))

    def _mirrored(self, path: Path) -> Path:
        return self._tree.joinpath(*path.parts[1:])

    def _original(self, mirrored: Path) -> Path:
        return Path(self._packages[0].anchor, mirrored.relative_to(self._tree))

    def _place_of(self, path: Path, number: int, files: dict[Path, bytes]) -> Path | None:
        if not self._packages:
            place = self._tree / "Sources" / str(number) / path.with_suffix(".swift").name
        elif any(map(path.is_relative_to, self._packages)) and ".build" not in path.parts:
            place = self._mirrored(path)
        else:
            return None
        if place.name == "main.swift" and str(path) in self._module.files:
            files.pop(place, None)
            return place.with_name("main_.swift")  # so that its variables are ordinary globals
        return place

    def _without_entry_point(self) -> tuple[dict[str, str], bool]:
        """The texts that change, and whether the module is a program."""
        files = self._module.files.values()
        marks = [
            decl.locate_node(mark)
            for file in files
            for decl in main_types(file)
            if (mark := decl.attribute("main"))
        ]
        code = [
            decl.locate_node(decl.syntax)
            for file in files
            for decl in file.members
            if isinstance(decl, FunctionDecl) and decl.kind is FunctionKind.TOP_LEVEL_CODE
        ]
        has_script = any(Path(file.path).name == "main.swift" for file in files)
        return blanked([*marks, *code]), has_script or bool(marks or code)

    def _add_targets(self, files: dict[Path, bytes], is_executable: bool) -> None:
        name, own = self._module.name, self.package / _OWN
        support = resources.files(__package__).joinpath("Support.swift")
        files[own / "Support" / "Support.swift"] = support.read_bytes()
        if not is_executable:
            files[own / "Entry" / "Entry.swift"] = f"import {name}\n{_MAIN}".encode()
        entry = _OWN_ENTRY if is_executable else _NEW_ENTRY
        for each in files:
            if each.parent == self.package and each.match("Package*.swift"):
                files[each] += _MANIFEST_END.format(module=name, own=_OWN, entry=entry).encode()

    def _write(self, files: Mapping[Path, bytes]) -> None:
        for stale in set(_walk(self._tree)) - files.keys():
            if stale.name != "Package.resolved":
                stale.unlink()
        for path, content in files.items():
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def _walk(root: Path) -> Iterator[Path]:
    """Without hidden folders, such as `.build` and `.git`. A linked folder is entered once."""
    linked: set[Path] = set()
    for folder, folders, names in os.walk(root, followlinks=True):
        folders[:] = [each for each in folders if not each.startswith(".")]
        if Path(folder).is_symlink():
            if Path(folder).resolve() in linked:
                folders.clear()
                continue
            linked.add(Path(folder).resolve())
        yield from filter(Path.is_file, (Path(folder, each) for each in names))
