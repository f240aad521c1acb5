"""The findings of `wire diff`, for the packages of the open documents and their unsaved text."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from pathlib import Path

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.wire import comparison
from actorlens_analysis.wire.acceptance import unaccepted
from actorlens_analysis.wire.changes import Change
from actorlens_analysis.wire.contract import Options
from actorlens_server.features.session import Session
from actorlens_server.features.wire_baselines import Baseline, Baselines
from actorlens_server.wire.sources import read_sources
from actorlens_server.workspace.workspace import Analysed


class Comparer:
    def __init__(self, session: Session, ask_refresh: Callable[[], None]) -> None:
        self._session = session
        self.baselines = Baselines(session, ask_refresh)
        self._last: tuple[Hashable, Baseline, list[Change]] | None = None

    def findings(
        self, analysed: Analysed, lock: Path | None, listed: Path | None
    ) -> list[Diagnostic]:
        path = Path(analysed.file.path)
        baseline, accepted = self.baselines.of(path, lock, listed)
        if baseline is None or not self._is_read_alike(baseline.contract.options, analysed):
            return []
        # One comparison serves every open document, until the next edit.
        key = self._session.files.revision, id(baseline.contract), baseline.base, analysed.program
        if self._last is None or self._last[0] != key:
            self._last = key, baseline, self._compare(baseline, path)
        left = unaccepted(self._last[2], accepted)
        found = comparison.diagnostics(left, is_rolling=self._session.is_wire_rolling)
        return [each for each in found if each.location.file.path == analysed.file.path]

    def _is_read_alike(self, options: Options, analysed: Analysed) -> bool:
        """Otherwise a setting would pass for an edit."""
        build = self._session.files.membership.build
        if options.platform != build.platform or set(options.defines) != build.defines:
            wanted = f"'platform' to {options.platform!r} and 'defines' to {list(options.defines)}"
        elif options.module in (None, analysed.file.module.name):
            return True
        elif analysed.is_module_name_assumed:
            wanted = f"'module' to {options.module!r}"
        else:
            return False
        self.baselines.warn(f"nothing is compared; set {wanted}, as the lock file has it")
        return False

    def _compare(self, baseline: Baseline, path: Path) -> list[Change]:
        old, workspace = baseline.contract, self._session.files
        opened = [each for each in self._session.documents if workspace.is_own_source(each)]
        shown = [e for e in opened if baseline.base is None or e.is_relative_to(baseline.base)]
        modules = {actor.module for _, actor in old.actors()}
        paths = [each for own in shown for each in (own, *self._neighbours(own, modules))]
        sources = read_sources(workspace, paths, baseline.base or path.parent, None, modules)
        present = {file.module.name for file in sources.files}
        if baseline.base is None or old.options.module is not None:
            asked = [p for p in old.packages if any(a.module in present for a in p.actors)]
        else:
            asked = list(filter(sources.has, old.packages))
        old = sources.comparable(replace(old, packages=tuple(asked)))
        return comparison.changes(old, sources.contract, sources.sites)

    def _neighbours(self, path: Path, modules: set[str]) -> Iterator[Path]:
        """A file of each of these modules that its package has: they may send its types."""
        place_of = self._session.files.membership.place_of
        group = place_of(path).group
        for plan in filter(None, map(group.plan, sorted(modules))):
            if plan.files and place_of(first := min(plan.files)).group.identity == group.identity:
                yield first
