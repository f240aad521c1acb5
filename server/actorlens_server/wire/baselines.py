"""The contract of a build that is not the one being worked on."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.semantics.builds import Build
from actorlens_analysis.wire.contract import Contract, Options
from actorlens_server.wire.errors import BaselineError
from actorlens_server.wire.git import Revision, UnknownRevisionError, copy_sources, find_revision
from actorlens_server.wire.sources import Sources, read_sources
from actorlens_server.workspace import disk
from actorlens_server.workspace.texts import Unreadable
from actorlens_server.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Reading:
    """How to read another build, so that only what was edited differs."""

    options: Options
    loose_module: str | None = None


def locate(against: str, start: Path, folder: Path) -> Path | Revision:
    """A path counts from `start`, and a revision is one of the repository around `folder`."""
    path = disk.absolute(start / against)
    if not os.path.exists(path):  # noqa: PTH110
        return find_revision(folder, against)
    if against.startswith((".", "-")) or Path(against).is_absolute() or not path.is_dir():
        return path
    try:
        find_revision(folder, against)
    except UnknownRevisionError:
        return path
    raise BaselineError(
        f"{against!r} is both a folder and a revision: write './{against}' or '{against}~0'"
    )


def swift_files(paths: Iterable[Path]) -> list[Path]:
    found = (disk.swift_files(each) if each.is_dir() else [each] for each in paths)
    return list(dict.fromkeys(each for files in found for each in files if each.exists()))


def folder_of(paths: Sequence[Path]) -> Path:
    return Path(os.path.commonpath([each if each.is_dir() else each.parent for each in paths]))


def contract_in(path: Path, reading: Reading) -> Contract:
    if not (files := swift_files([path])):
        raise BaselineError(f"there is no Swift file in {path}")
    return _contract([path], files, folder_of([path]), reading)


def contract_at(
    revision: Revision, roots: Sequence[Path], kin: Iterable[Path], base: Path, reading: Reading
) -> Contract:
    """Of the modules that had a file in `roots`, or one of the files `kin`."""
    with tempfile.TemporaryDirectory(prefix="actorlens-") as scratch:
        # A loose module may be named after the repository's folder.
        mirror = Path(scratch, revision.repository.name)

        def mirrored(path: Path) -> Path:
            return mirror / os.path.relpath(path.parent.resolve() / path.name, revision.repository)

        outside = (e for e in roots if not e.resolve().is_relative_to(revision.repository))
        if stray := next(outside, None):
            raise BaselineError(f"{stray} is not in the repository {revision.repository}")
        try:
            copy_sources(revision, mirror)
        except OSError as error:
            raise BaselineError(f"the revision cannot be copied to {scratch}: {error}") from None
        old_roots = [disk.absolute(mirrored(each.resolve())) for each in roots]
        inside = (
            path for path in map(disk.absolute, map(mirrored, kin)) if path.is_relative_to(mirror)
        )
        files = swift_files([*old_roots, *inside])
        try:
            return _contract(old_roots, files, disk.absolute(mirrored(base.resolve())), reading)
        except BaselineError as error:
            place = f"{revision.commit[:12]}:"
            raise BaselineError(str(error).replace(f"{mirror}{os.sep}", place)) from None


def _contract(roots: list[Path], files: list[Path], base: Path, reading: Reading) -> Contract:
    options = reading.options
    workspace = Workspace(roots, reading.loose_module)
    workspace.membership.build = Build(options.platform, frozenset(options.defines))
    if options.module is not None:
        workspace.membership.make_one_module(files, options.module)
    sources = read_sources(workspace, files, base, options.module)
    refuse_gaps(workspace, sources, files)
    return sources.contract


def refuse_gaps(workspace: Workspace, sources: Sources, files: Iterable[Path]) -> None:
    """A method that an old contract lacked would go unprotected."""
    modules = {file.module: Path(file.path) for file in sources.files}
    beside = (each for path in modules.values() for each in workspace.unreadable_beside(path))
    for path in sorted({*files, *beside}):
        if isinstance(fault := workspace.text_of(path), Unreadable):
            raise BaselineError(f"{path} cannot be left out of a contract, and {fault.reason}")
    for gap in sources.gaps():
        raise BaselineError(f"{gap.file}:{gap.line}:{gap.column}: {gap.message}")
