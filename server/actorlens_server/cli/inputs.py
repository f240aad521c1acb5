"""The files that a command line names, in a workspace that knows their modules."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from actorlens_analysis.semantics.builds import Build
from actorlens_server.cli.console import CommandError, complain, shown_path
from actorlens_server.workspace import disk
from actorlens_server.workspace.gaps import Gap
from actorlens_server.workspace.settings import define_fault, module_name_fault, platform_fault
from actorlens_server.workspace.texts import Unreadable
from actorlens_server.workspace.workspace import Analysed, Workspace


@dataclass(frozen=True, slots=True)
class Inputs:
    workspace: Workspace
    paths: list[Path]

    def unreadable(self) -> dict[Path, Unreadable]:
        """Among the files named and the rest of their modules."""
        place_of = self.workspace.membership.place_of
        one_of_each = {(place_of(p).group.identity, place_of(p).module): p for p in self.paths}
        found: dict[Path, Unreadable] = {}
        for path in one_of_each.values():
            found |= self.workspace.unreadable_beside(path)
        return dict(sorted(found.items()))

    def complain_of_unreadable(self) -> bool:
        """Returns whether there was any such file."""
        found = self.unreadable()
        for path, fault in found.items():
            complain(f"{shown_path(path)} is left out, because {fault.reason}")
        return bool(found)

    def analysed(self) -> list[Analysed]:
        return [
            each for each in map(self.workspace.analyse, self.paths) if isinstance(each, Analysed)
        ]


def complain_of_gaps(gaps: Iterable[Gap]) -> list[Gap]:
    """Returns them with their paths as shown."""
    shown = [replace(gap, file=shown_path(gap.file)) for gap in gaps]
    for gap in shown:
        complain(f"{gap.file}:{gap.line}:{gap.column}: {gap.message}")
    return shown


def read_inputs(options: argparse.Namespace) -> Inputs:
    """By the options of `add_source_options`."""
    given, module = options.paths, options.module
    faults = [("--platform", platform_fault(options.platform))]
    faults += (("-D", define_fault(name)) for name in options.defines)
    faults += [("--module", module_name_fault(module))] if module is not None else []
    for flag, fault in faults:
        if fault:
            raise CommandError(f"{flag}: {fault}")
    paths = list(dict.fromkeys(path for each in given for path in _files_at(each)))
    workspace = Workspace(roots=[disk.absolute(each) for each in given])
    workspace.membership.build = Build(options.platform.lower(), frozenset(options.defines))
    if module is not None:
        workspace.membership.make_one_module(paths, module)
    return Inputs(workspace, paths)


def _files_at(given: Path) -> list[Path]:
    path = disk.absolute(given)
    try:
        path.stat()
        if path.is_dir():
            os.scandir(path).close()
    except OSError as error:
        raise CommandError(f"{given}: {(error.strerror or str(error)).lower()}") from None
    if not path.is_dir():
        if path.suffix != ".swift":
            raise CommandError(f"{given} is not a Swift file: its name must end in .swift")
        return [path]
    if not (files := list(disk.swift_files(path))):
        raise CommandError(f"there is no Swift file in {path}")
    return files
