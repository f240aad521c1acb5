"""Finds Swift files. A walk ends even among symbolic links that loop, and its order is fixed."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

_MANIFEST_NAME = re.compile(r"Package(@swift-[\d.]+)?\.swift")
# These hold other people's code, or Swift that is never compiled as part of a module.
_SKIPPED_FOLDER = re.compile(r"\..*|node_modules|.*\.docc")
# Where SwiftPM and sourcekit-lsp put a package's dependencies, and how many folders deep.
_CHECKOUTS = {
    (".build", "checkouts"): 1,
    (".build", "registry", "downloads"): 3,
    (".build", "index-build", "checkouts"): 1,
}


def absolute(path: Path) -> Path:
    """Links are kept, so that a file has the name by which the user or the editor knows it."""
    return Path(os.path.normpath(path.absolute()))


def is_manifest(path: Path) -> bool:
    return _MANIFEST_NAME.fullmatch(path.name) is not None


def is_package(folder: Path) -> bool:
    # Unlike `Path.is_file`, this says no where the folder may not be searched.
    return os.path.isfile(folder / "Package.swift")  # noqa: PTH113


def is_searched(relative: Path) -> bool:
    return not any(map(_SKIPPED_FOLDER.fullmatch, relative.parts))


def checkout_owner(path: Path) -> Path | None:
    """The package that fetched `path`, if it lies among the checkouts of one."""
    parts = path.parts
    for index in range(len(parts)):
        if any(parts[index : index + len(store)] == store for store in _CHECKOUTS):
            return Path(*parts[:index])
    return None


def checkouts_of(package: Path) -> Iterator[Path]:
    """Its dependencies' folders, direct or not. A checkout's own stand beside it."""
    owner = checkout_owner(package) or package
    # `swift package edit` moves a checkout here.
    yield from subfolders(owner / "Packages")
    for store, depth in _CHECKOUTS.items():
        folders = [owner.joinpath(*store)]
        for _ in range(depth):
            folders = [inner for folder in folders for inner in subfolders(folder)]
        yield from folders


def repository_around(folder: Path) -> Path | None:
    return next((f for f in (folder, *folder.parents) if os.path.lexists(f / ".git")), None)


def entries(folder: Path) -> list[os.DirEntry[str]]:
    """What a folder holds, or nothing if it cannot be listed."""
    try:
        with os.scandir(folder) as listing:
            return sorted(listing, key=lambda entry: entry.name)
    except OSError:
        return []


def xcode_projects(folder: Path) -> list[Path]:
    """It is asked of every folder above a file, at each look at the disk, so it must be cheap."""
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
    return sorted(folder / name for name in names if name.endswith(".xcodeproj"))


def subfolders(folder: Path) -> list[Path]:
    return [Path(entry) for entry in entries(folder) if _is_searched_folder(entry)]


def swift_files(folder: Path, enter: Callable[[Path], bool] = lambda _: True) -> Iterator[Path]:
    """The sources in `folder`, and in those folders below it that `enter` admits."""
    seen: set[Path] = set()
    pending = [folder]
    while pending:
        current = pending.pop()
        real = current.resolve()
        if real in seen:
            continue
        seen.add(real)
        below = []
        for entry in entries(current):
            if _is_searched_folder(entry):
                below.append(Path(entry))
            elif _is_source(entry):
                yield Path(entry)
        pending.extend(filter(enter, reversed(below)))


def _is_searched_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir() and not _SKIPPED_FOLDER.fullmatch(entry.name)
    except OSError:
        return False


def _is_source(entry: os.DirEntry[str]) -> bool:
    name = entry.name
    return name.endswith(".swift") and name[0] != "." and not _MANIFEST_NAME.fullmatch(name)
