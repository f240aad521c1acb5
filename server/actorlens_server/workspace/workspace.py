"""Gives each file its analysis, up to date with the editor and with the last look at the disk.

A group of modules has a program of its own, since two packages may use one module name. Only
the modules that were asked about, and those that they import, are read.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.requests import Source
from actorlens_server.workspace import disk
from actorlens_server.workspace.analysis import Analysis
from actorlens_server.workspace.groups import Group
from actorlens_server.workspace.loose import exported_names
from actorlens_server.workspace.membership import Membership, Place
from actorlens_server.workspace.texts import Texts, Unreadable


@dataclass(frozen=True, slots=True)
class Analysed:
    program: Program
    file: SourceFile
    is_module_name_assumed: bool


class Workspace:
    def __init__(self, roots: Sequence[Path] = (), loose_module: str | None = None) -> None:
        self._texts = Texts()
        self.membership = Membership(self._texts, roots, loose_module)
        self._analyses: dict[object, Analysis] = {}
        self._last_used: object = None
        self._revision = 0

    def analyse(self, path: Path) -> Analysed | Unreadable:
        text = self._texts.get(path)
        if isinstance(text, Unreadable):
            return text
        analysis = self._analysis_of(path)
        is_assumed = self.membership.place_of(path).group.is_name_assumed
        return Analysed(analysis.program, analysis.files[path], is_assumed)

    def is_loaded(self, path: Path) -> bool:
        place = self.membership.place_of(path)
        analysis = self._analyses.get(place.group.identity)
        return analysis is not None and place.module in analysis.plans

    def load_ahead(self, path: Path) -> Iterator[None]:
        """Does in steps the slow part of `analyse`."""
        place = self.membership.place_of(path)
        yield from self._analysis_for(place).load_ahead(place, self._texts)

    def texts(self) -> Iterator[tuple[Path, str]]:
        """Of the open files, then of the other readable sources in the roots."""
        on_disk = [path for root in self.membership.roots for path in disk.swift_files(root)]
        for path in dict.fromkeys((*self._texts.in_editor, *on_disk)):
            if isinstance(text := self._texts.peek(path), str):
                yield path, text

    @property
    def revision(self) -> int:
        """It grows whenever a text or a file's module may have changed."""
        return self._revision

    def text_of(self, path: Path) -> str | Unreadable:
        return self._texts.get(path)

    def module_of(self, analysed: Analysed) -> list[Analysed]:
        return [replace(analysed, file=file) for file in analysed.file.module.files.values()]

    def sources_for(self, path: Path) -> list[Source]:
        """What a worker needs in order to run a method of `path`."""
        place = self.membership.place_of(path)
        plans = {place.module: place.plan}
        # A module that has no neighbours needs no analysis to tell which of them it imports.
        if len(place.group.planners) > 1:
            plans = self._analysis_of(path).plans_reached_from(place.module)
        return [
            Source(str(each), module, text, plan.build)
            for module, plan in plans.items()
            for each in sorted(plan.files)
            if isinstance(text := self._texts.get(each), str)
        ]

    def unreadable_beside(self, path: Path) -> dict[Path, Unreadable]:
        """The files of its module that cannot be read."""
        return self._texts.unreadable_among(self.membership.place_of(path).plan.files)

    def is_own_source(self, path: Path) -> bool:
        return path.is_absolute() and not (self.is_fetched(path) or disk.is_manifest(path))

    def is_fetched(self, path: Path) -> bool:
        """Whether it is in a dependency's checkout that the user has not taken as a root."""
        roots = (root for root in self.membership.roots if path.is_relative_to(root))
        return disk.checkout_owner(path) is not None and not any(map(disk.checkout_owner, roots))

    def may_depend_on(self, path: Path) -> bool:
        """Whether a change on disk at `path`, a file or a folder, can matter."""
        roots = [root for root in self.membership.roots if path.is_relative_to(root)]
        is_searched = any(disk.is_searched(path.relative_to(root)) for root in roots)
        if roots and not is_searched and path.name != ".build" and not disk.checkout_owner(path):
            return False
        return path.suffix in (".swift", ".pbxproj") or not path.is_file()

    def reads_outside_roots(self) -> bool:
        """An editor's watchers do not reach there."""
        plans = (plan for each in self._analyses.values() for plan in each.plans.values())
        samples = (path for plan in plans for path in islice(plan.files, 1) if path.is_absolute())
        return any(not any(map(path.is_relative_to, self.membership.roots)) for path in samples)

    def set_editor_text(self, path: Path, text: str) -> None:
        was_read = path in self._texts.in_editor and isinstance(self._texts.get(path), str)
        self._texts.in_editor[path] = text
        self._revision += 1
        if not was_read or disk.is_manifest(path) or self._texts.get(path) is not text:
            self.refresh()
            return
        if analysis := self._analyses.get(self.membership.place_of(path).group.identity):
            analysis.take_edit(path, text, self._revision)
        names = exported_names(self._analysis_of(path).files[path].tree)
        if self.membership.note_names(path, text, names):
            self._revision += 1
            self._release_unused()

    def close(self, path: Path) -> None:
        self._texts.in_editor.pop(path, None)
        self.refresh()

    def refresh(self) -> bool:
        """Takes in the disk and the settings. Returns whether an open file may be affected."""
        has_changed = self._texts.forget_changed()
        before = self._open_groups()
        self.membership.forget()
        self._revision += 1
        self._release_unused()
        after = self._open_groups()
        analysed = ((self._analyses[key], after[key]) for key in after if key in self._analyses)
        is_same = before.keys() == after.keys() and all(a.agrees_with(g) for a, g in analysed)
        return has_changed or not is_same

    def _open_groups(self) -> dict[object, Group]:
        groups = (self.membership.place_of(path).group for path in self._texts.in_editor)
        return {group.identity: group for group in groups}

    def release(self) -> None:
        """Drops every analysis. The next question starts afresh from the texts."""
        self._analyses.clear()

    def by_group(self, paths: Sequence[Path]) -> list[list[Path]]:
        groups: dict[object, list[Path]] = {}
        for path in paths:
            groups.setdefault(self.membership.place_of(path).group.identity, []).append(path)
        return list(groups.values())

    def load_for_good(self, group: Sequence[Path]) -> None:
        """Reads the modules of one group's files, which are not going to be edited."""
        programs = {each.program for each in map(self.analyse, group) if isinstance(each, Analysed)}
        for program in programs:
            program.queries.stop_watching()

    def release_group_of(self, path: Path) -> None:
        self._analyses.pop(self.membership.place_of(path).group.identity, None)

    def _release_unused(self) -> None:
        # An editor often closes one file of a package just before it opens the next.
        used = {*self._open_groups(), self._last_used}
        self._analyses = {key: each for key, each in self._analyses.items() if key in used}

    def _analysis_of(self, path: Path) -> Analysis:
        place = self.membership.place_of(path)
        analysis = self._analysis_for(place)
        analysis.update(place, self._texts, self._revision)
        return analysis

    def _analysis_for(self, place: Place) -> Analysis:
        if place.group.identity not in self._analyses:
            self._analyses[place.group.identity] = Analysis()
        self._last_used = place.group.identity
        return self._analyses[place.group.identity]
