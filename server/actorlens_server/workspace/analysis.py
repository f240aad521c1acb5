"""Keeps a program in step with a group's files. It holds only the modules that are needed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from actorlens_analysis.inference.leads import index_ahead
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_server.workspace.groups import Group, ModulePlan
from actorlens_server.workspace.membership import Place
from actorlens_server.workspace.texts import Texts, Unreadable


class Analysis:
    def __init__(self) -> None:
        self.program = Program()
        self.files: dict[Path, SourceFile] = {}
        self.plans: dict[str, ModulePlan] = {}  # of the modules that are loaded
        self._imports: dict[str, set[str]] = {}
        self._texts: dict[Path, str] = {}
        self._revision = -1

    def update(self, place: Place, texts: Texts, revision: int) -> None:
        """Loads the place's module and all that it imports, and keeps those loaded before."""
        if revision == self._revision and place.module in self.plans:
            return
        group = place.group
        self._drop_departed(place, texts)
        pending = [place.module, *self.plans]
        self.plans, self._imports = {}, {}
        for module in pending:
            if module not in self.plans and (plan := group.plan(module)):
                self.plans[module] = plan
                self._imports[module] = self._update_module(module, plan, texts)
                pending += sorted(self._imports[module])
        self.program.stand_in_for(pending)
        self._revision = revision

    def load_ahead(self, place: Place, texts: Texts) -> Iterator[None]:
        """Adds, a file at a step, what `update` would. It may be left off at any step."""
        modules = [place.module]
        for module in modules:
            plan = None if module in self.plans else place.group.plan(module)
            for path in sorted(plan.files) if plan else ():
                if plan and path not in self.files and isinstance(text := texts.get(path), str):
                    self._set_file(path, text, module, plan)
                    index_ahead(self.program, self.files[path])
                    yield
                imports = self.files[path].imports if path in self.files else ()
                modules += sorted({each.module for each in imports}.difference(modules))

    def _set_file(self, path: Path, text: str, module: str, plan: ModulePlan) -> None:
        self.files[path] = self.program.set_file(str(path), text, module, plan.build)
        self._texts[path] = text

    def take_edit(self, path: Path, text: str, revision: int) -> None:
        """Spares `update` a look at every file, where this edit is all that has happened."""
        if revision == self._revision + 1 and (file := self.files.get(path)):
            imports = file.imports
            self.program.set_file(file.path, text, file.module.name)
            self._texts[path] = text
            if file.imports == imports:
                self._revision = revision

    def agrees_with(self, group: Group) -> bool:
        names = {*self.plans, *(name for each in self._imports.values() for name in each)}
        return all(self.plans.get(name) == group.plan(name) for name in names)

    def plans_reached_from(self, module: str) -> dict[str, ModulePlan]:
        names = [module]
        for name in names:
            names += sorted((self._imports[name] & self.plans.keys()).difference(names))
        return {
            name: replace(plan, files=frozenset(p for p in plan.files if self._is_in(p, name)))
            for name, plan in ((name, self.plans[name]) for name in names)
        }

    def _is_in(self, path: Path, module: str) -> bool:
        return path in self.files and self.files[path].module.name == module

    def _drop_departed(self, place: Place, texts: Texts) -> None:
        own = place.plan.files
        for path, file in list(self.files.items()):
            module = place.module if path in own else file.module.name
            plan = place.group.plan(module)
            stays = module == file.module.name and plan is not None and path in plan.files
            if not stays or isinstance(texts.get(path), Unreadable):
                self.program.remove_file(file.path)
                del self.files[path], self._texts[path]

    def _update_module(self, name: str, plan: ModulePlan, texts: Texts) -> set[str]:
        """Returns the modules that it imports."""
        incomplete = plan.incomplete
        for path in sorted(p for p in plan.files if texts.get(p) is not self._texts.get(p)):
            text = texts.get(path)
            if isinstance(text, Unreadable):
                incomplete = f"{path.name} cannot be read"
            elif path not in self.files or self._is_in(path, name):
                self._set_file(path, text, name, plan)
        files = [self.files[path] for path in plan.files if self._is_in(path, name)]
        if len(files) < len(plan.files):
            # A program has each file once, though Xcode may compile it into several modules.
            incomplete = incomplete or "it shares a file with another module"
        if files:
            self.program.set_build(files[0].module, plan.build)
            self.program.set_incomplete(files[0].module, incomplete)
        return {each.module for file in files for each in file.imports}
