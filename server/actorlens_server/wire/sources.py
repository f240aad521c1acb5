"""The contract of the sources in a workspace, a whole module at a time.

A method that moves to another file keeps its identifier, so less than a module is never read.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.wire.contract import Contract, Options, Package
from actorlens_analysis.wire.extraction import Extracted, extract
from actorlens_analysis.wire.sites import Sites, unparsed
from actorlens_server.workspace.gaps import Gap, gaps_in
from actorlens_server.workspace.membership import Place
from actorlens_server.workspace.workspace import Analysed, Workspace

_MARK = re.compile(r"\bdistributed\b")
_METHOD = re.compile(r"^[^/*\n]*\bdistributed\s+(?:\w+\s+)*?(?:func|var)\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Sources:
    base: Path  # where the folders of its packages count from
    contract: Contract
    sites: Sites
    files: Sequence[SourceFile]
    other_modules: frozenset[str]  # those that its packages have too, and that were not asked for
    lacks_tests: bool

    def gaps(self) -> list[Gap]:
        """The syntax errors that may have cost it a method."""
        return [
            gap
            for file in self.files
            if any("distributed" in (each.words or ()) for each in unparsed(file.members))
            for gap in gaps_in(file.path, file.text, file.tree)
        ]

    def comparable(self, old: Contract) -> Contract:
        """Without the modules that are still there, but lie outside these sources."""
        packages = (
            replace(
                each, actors=tuple(a for a in each.actors if a.module not in self.other_modules)
            )
            for each in old.packages
        )
        return replace(old, packages=tuple(packages))

    def has(self, package: Package) -> bool:
        """Whether it is one of these, in a contract that counts from the same folder."""
        if any(each.folder == package.folder for each in self.contract.packages):
            return True
        # What loose files have in common changes as files come and go.
        folder = self.base / package.folder
        homes = {(each.module, each.file) for each in package.actors if each.is_module_assumed}
        paths = ((file.module.name, Path(file.path)) for file in self.files)
        return any((m, p.name) in homes and p.is_relative_to(folder) for m, p in paths)


def read_sources(
    workspace: Workspace,
    paths: Iterable[Path],
    base: Path,
    module: str | None,
    wanted: Collection[str] = (),
) -> Sources:
    """`module` is the name that all of `paths` were given. A module that mentions nothing
    distributed is parsed only if it is `wanted`, or if no other is."""
    given = _modules(workspace, paths)
    deployed = [each for each in given if not each[0].plan.is_test]
    # Tests have no peers. They are taken only where there is nothing else that could be meant.
    texts = (text for place, _ in deployed for text in _texts(workspace, place))
    places = deployed if deployed == given or any(map(_METHOD.search, texts)) else given
    read = [
        (place, path)
        for place, path in places
        if place.module in wanted or any(map(_MARK.search, _texts(workspace, place)))
    ]
    by_group: dict[object, list[Analysed]] = {}
    folders: dict[object, str] = {}
    for place, path in read or places[:1]:
        key = place.group.identity
        if key not in folders:
            folder = _folder(place, base)
            # Programs may stand side by side in one folder.
            folders[key] = f"{folder}/{path.name}" if folder in folders.values() else folder
        if isinstance(analysed := workspace.analyse(path), Analysed):
            by_group.setdefault(key, []).extend(workspace.module_of(analysed))
    extracted = sorted(
        (_extract(each, folders[key]) for key, each in by_group.items()),
        key=lambda each: each.package.folder,
    )
    files = sorted((e.file for each in by_group.values() for e in each), key=lambda f: f.path)
    build = workspace.membership.build
    options = Options(build.platform, tuple(sorted(build.defines)), module)

    def is_own(file: SourceFile) -> bool:
        return file.is_users and not workspace.is_fetched(Path(file.path))

    others = {name for place, _ in places for name in place.group.planners}
    return Sources(
        base,
        Contract(tuple(each.package for each in extracted), options),
        Sites(extracted, files, is_own),
        files,
        frozenset(others - {place.module for place, _ in places}),
        places != given,
    )


def _extract(files: Sequence[Analysed], folder: str) -> Extracted:
    in_order = sorted((each.file for each in files), key=lambda file: file.path)
    is_assumed = files[0].is_module_name_assumed
    return extract(files[0].program, in_order, folder, is_module_assumed=is_assumed)


def _modules(workspace: Workspace, paths: Iterable[Path]) -> list[tuple[Place, Path]]:
    """Each with one of its files."""
    found: dict[object, tuple[Place, Path]] = {}
    for path in paths:
        if isinstance(workspace.text_of(path), str):
            place = workspace.membership.place_of(path)
            found.setdefault((place.group.identity, place.module), (place, path))
    return list(found.values())


def _texts(workspace: Workspace, place: Place) -> Iterable[str]:
    return (text for text in map(workspace.text_of, place.plan.files) if isinstance(text, str))


def _folder(place: Place, base: Path) -> str:
    root = place.group.identity
    if not isinstance(root, Path):
        root = Path(os.path.commonpath([each.parent for each in place.plan.files]))
    elif root.parent.suffix == ".xcodeproj":
        root = root.with_name(place.module)
    return Path(os.path.relpath(root, base)).as_posix()
