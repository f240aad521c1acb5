"""Gives each file its analysis, up to date with the editor and with the last look at the disk.

A group of modules has a program of its own, since two packages may use one module name. Only
the modules that were asked about, and those that they import, are read.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_codegen.execution.requests import Source
from actorlens_server.workspace import disk
from actorlens_server.workspace.loose import exported_names
from actorlens_server.workspace.membership import Group, Membership, Place
from actorlens_server.workspace.texts import Texts, Unreadable


@dataclass(frozen=True, slots=True)
class Analysed:
    program: Program
    file: SourceFile
    is_module_name_assumed: bool


class _Analysis:
    """A program, and the texts that it was last given."""

    def __init__(self) -> None:
        self.program = Program()
        self.files: dict[Path, SourceFile] = {}
        self.imports: dict[str, set[str]] = {}  # of the modules that are loaded, within the group
        self._texts: dict[Path, str] = {}
        self._revision = -1

    def update(self, place: Place, texts: Texts, revision: int) -> None:
        if revision == self._revision and place.module in self.imports:
            return
        group = place.group
        self._drop_departed(group, texts)
        pending = {place.module, *self.imports} & group.modules.keys()
        self.imports = {}
        while pending:
            module = min(pending)
            self.imports[module] = self._update_module(module, group, texts) & group.modules.keys()
            pending = (pending | self.imports[module]) - self.imports.keys()
        self._revision = revision

    def _drop_departed(self, group: Group, texts: Texts) -> None:
        for path, file in list(self.files.items()):
            stays = path in group.modules.get(file.module.name, ())
            if not stays or isinstance(texts.get(path), Unreadable):
                self.program.remove_file(file.path)
                del self.files[path], self._texts[path]

    def _update_module(self, module: str, group: Group, texts: Texts) -> set[str]:
        """Returns the modules that it imports."""
        paths = group.modules[module]
        changed = [path for path in paths if texts.get(path) is not self._texts.get(path)]
        for path in sorted(changed):
            text = texts.get(path)
            if isinstance(text, str):
                self.files[path] = self.program.set_file(str(path), text, module)
                self._texts[path] = text
        files = (self.files[path] for path in paths if path in self.files)
        return {each.module for file in files for each in file.imports}


class Workspace:
    def __init__(self, roots: Sequence[Path] = (), loose_module: str | None = None) -> None:
        self._texts = Texts()
        self.membership = Membership(self._texts, roots, loose_module)
        self._analyses: dict[object, _Analysis] = {}
        self._last_used: object = None
        self._revision = 0

    def analyse(self, path: Path) -> Analysed | Unreadable:
        text = self._texts.get(path)
        if isinstance(text, Unreadable):
            return text
        analysis = self._analysis_of(path)
        is_assumed = self.membership.place_of(path).group.is_name_assumed
        return Analysed(analysis.program, analysis.files[path], is_assumed)

    def module_of(self, analysed: Analysed) -> list[Analysed]:
        return [replace(analysed, file=file) for file in analysed.file.module.files.values()]

    def sources_for(self, path: Path) -> list[Source]:
        """What a worker needs in order to run a method of `path`."""
        place = self.membership.place_of(path)
        modules = [place.module]
        # A module that has no neighbours needs no analysis to tell which of them it imports.
        if len(place.group.modules) > 1:
            analysis = self._analysis_of(path)
            for module in modules:
                modules += sorted(analysis.imports[module].difference(modules))
        return [
            Source(str(each), module, text)
            for module in modules
            for each in sorted(place.group.modules[module])
            if isinstance(text := self._texts.get(each), str)
        ]

    def unreadable_beside(self, path: Path) -> dict[Path, Unreadable]:
        """The files of its module that cannot be read."""
        place = self.membership.place_of(path)
        texts = ((each, self._texts.get(each)) for each in place.group.modules[place.module])
        return {each: text for each, text in texts if isinstance(text, Unreadable)}

    def may_depend_on(self, path: Path) -> bool:
        """Whether a change on disk at `path`, a file or a folder, can matter."""
        roots = [root for root in self.membership.roots if path.is_relative_to(root)]
        if roots and not any(disk.is_searched(path.relative_to(root)) for root in roots):
            return False
        return path.suffix == ".swift" or not path.is_file()

    def set_editor_text(self, path: Path, text: str) -> None:
        is_new = path not in self._texts.in_editor
        self._texts.in_editor[path] = text
        self._revision += 1
        if is_new or path.name == "Package.swift":
            self.refresh()
            return
        names = exported_names(self._analysis_of(path).files[path].tree)
        if self.membership.note_names(path, text, names):
            self._release_unused()

    def close(self, path: Path) -> None:
        self._texts.in_editor.pop(path, None)
        self.refresh()

    def refresh(self) -> None:
        """Takes in files that changed, appeared or vanished on disk."""
        self._texts.forget_changed()
        self.membership.forget()
        self._revision += 1
        self._release_unused()

    def release(self) -> None:
        """Drops every analysis. The next question starts afresh from the texts."""
        self._analyses.clear()

    def _release_unused(self) -> None:
        used = {self.membership.place_of(path).group.identity for path in self._texts.in_editor}
        # An editor often closes one file of a package just before it opens the next.
        used.add(self._last_used)
        self._analyses = {key: each for key, each in self._analyses.items() if key in used}

    def _analysis_of(self, path: Path) -> _Analysis:
        place = self.membership.place_of(path)
        if place.group.identity not in self._analyses:
            self._analyses[place.group.identity] = _Analysis()
        self._last_used = place.group.identity
        analysis = self._analyses[place.group.identity]
        analysis.update(place, self._texts, self._revision)
        return analysis
