"""Finds what each open document is to be compared with, and follows that on the disk."""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_server.features.diagnostics import Reporter
from actorlens_server.features.session import Session
from actorlens_server.wire import places
from actorlens_server.workspace import disk
from actorlens_server.workspace.workspace import Analysed

if TYPE_CHECKING:
    from actorlens_server.features.wire_comparer import Comparer

_POLLING_SECONDS = 3.0
_log = logging.getLogger(__name__)


def register(session: Session, reporter: Reporter) -> None:
    session.other_findings.append(_Watcher(session, reporter).findings)


class _Watcher:
    def __init__(self, session: Session, reporter: Reporter) -> None:
        self._session = session
        self._reporter = reporter
        self._seen: dict[Path, Hashable] = {}  # for each document, the state of its two files
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @cached_property
    def _comparer(self) -> Comparer:
        """Most projects have no baseline, and are spared the import."""
        from actorlens_server.features.wire_comparer import Comparer

        return Comparer(self._session, self._wake.set)

    def findings(self, analysed: Analysed) -> list[Diagnostic]:
        path = Path(analysed.file.path)
        if not self._session.files.is_own_source(path):
            return []
        self._task = self._task or asyncio.create_task(self._follow())
        lock, listed = self._files_of(path)
        self._seen[path] = places.stamps(lock, listed)
        if lock is None and not self._session.wire_against:
            return []
        return self._comparer.findings(analysed, lock, listed)

    def _files_of(self, path: Path) -> tuple[Path | None, Path | None]:
        """Its lock file and its list of accepted breaks."""
        if against := self._session.wire_against:
            named = disk.absolute(self._session.root_of(path) / against)
            lock = named if os.path.isfile(named) else None  # noqa: PTH113
        else:
            lock = places.nearest(places.LOCK_NAME, path.parent)
        return lock, places.nearest(places.ACCEPTED_NAME, path.parent) if lock or against else None

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), _POLLING_SECONDS)
            self._wake.clear()
            try:
                if await self._take_changes():
                    self._reporter.changed(None)
            except Exception:
                _log.exception("internal error")

    async def _take_changes(self) -> bool:
        self._seen = {p: each for p, each in self._seen.items() if p in self._session.documents}
        found = {path: self._files_of(path) for path in self._seen}
        stamps = {path: places.stamps(*both) for path, both in found.items()}
        has_changed = stamps != self._seen
        self._seen = stamps
        if self._session.wire_against:
            unlocked = [path for path, (lock, _) in found.items() if not lock]
            has_changed |= await self._comparer.baselines.refresh(unlocked)
        return has_changed
