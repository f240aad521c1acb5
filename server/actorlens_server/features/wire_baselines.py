"""The contract that the editor compares with, kept up to date with the disk and with git.

A lock file is read on the spot. A revision or a folder takes a process of its own, so that no
answer waits for it, and there is no baseline until that has finished.
"""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.wire.acceptance import Acceptance
from actorlens_analysis.wire.contract import Contract, Options
from actorlens_analysis.wire.lock import read_lock
from actorlens_server.features.session import Session
from actorlens_server.wire import files, job
from actorlens_server.wire.baselines import Reading, locate
from actorlens_server.wire.errors import BaselineError
from actorlens_server.wire.git import Revision
from actorlens_server.workspace import disk

_POLLING_SECONDS = 3.0
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, eq=False)
class Baseline:
    contract: Contract
    base: Path | None  # where its folders count from; None if it was written somewhere else


class Baselines:
    def __init__(self, session: Session, on_change: Callable[[], None]) -> None:
        self._session = session
        self._on_change = on_change
        self._locks: dict[Path, tuple[Hashable, Contract | None]] = {}
        self._accepted: dict[Path, tuple[Hashable, list[Acceptance]]] = {}
        self._built: dict[Hashable, tuple[Path | Revision, Baseline | None]] = {}
        self._seen: dict[Path, Hashable] = {}  # for each document, the state of those two files
        self._warned: set[str] = set()
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def of(self, path: Path) -> tuple[Baseline | None, list[Acceptance]]:
        self._task = self._task or asyncio.create_task(self._follow())
        lock, listed = self._files_of(path)
        self._seen[path] = _stamps(lock, listed)
        baseline = None
        if lock is not None and (contract := self._lock(lock)):
            baseline = Baseline(contract, lock.parent if path.is_relative_to(lock.parent) else None)
        elif lock is None and self._session.wire_against:
            if (key := self._request(path)) in self._built:
                baseline = self._built[key][1]
            else:
                self._wake.set()
        return baseline, self._acceptances(listed) if baseline and listed else []

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._session.warn(f"actorlens, on wire compatibility: {message}")

    def _root(self, path: Path) -> Path:
        roots = filter(path.is_relative_to, self._session.files.membership.roots)
        return max(roots, key=lambda root: len(root.parts), default=path.parent)

    def _files_of(self, path: Path) -> tuple[Path | None, Path | None]:
        """Its lock file and its list of accepted breaks."""
        if against := self._session.wire_against:
            named = disk.absolute(self._root(path) / against)
            lock = named if os.path.isfile(named) else None  # noqa: PTH113
        else:
            lock = files.nearest(files.LOCK_NAME, path.parent)
        return lock, files.nearest(files.ACCEPTED_NAME, path.parent) if lock or against else None

    def _lock(self, path: Path) -> Contract | None:
        stamp = _stamps(path)
        if path not in self._locks or self._locks[path][0] != stamp:
            self._locks[path] = stamp, None
            try:
                self._locks[path] = stamp, files.load_lock(path)
            except BaselineError as error:
                self.warn(str(error))
        return self._locks[path][1]

    def _acceptances(self, path: Path) -> list[Acceptance]:
        stamp = _stamps(path)
        if path not in self._accepted or self._accepted[path][0] != stamp:
            self._accepted[path] = stamp, []
            try:
                self._accepted[path] = stamp, files.load_acceptances(path)
            except BaselineError as error:
                self.warn(str(error))
        return self._accepted[path][1]

    def _request(self, path: Path) -> tuple[str, Path, Reading]:
        membership = self._session.files.membership
        options = Options(membership.build.platform, tuple(sorted(membership.build.defines)))
        reading = Reading(options, membership.loose_module)
        return self._session.wire_against or "", self._root(path), reading

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), _POLLING_SECONDS)
            self._wake.clear()
            try:
                if await self._take_changes():
                    self._on_change()
            except Exception:
                _log.exception("internal error")

    async def _take_changes(self) -> bool:
        self._seen = {p: each for p, each in self._seen.items() if p in self._session.documents}
        found = {path: self._files_of(path) for path in self._seen}
        stamps = {path: _stamps(*both) for path, both in found.items()}
        has_changed = stamps != self._seen
        self._seen = stamps
        if self._session.wire_against:
            for request in {self._request(path) for path, (lock, _) in found.items() if not lock}:
                has_changed |= await self._build(*request)
        return has_changed

    async def _build(self, against: str, root: Path, reading: Reading) -> bool:
        """Returns whether the baseline is another than before."""
        key = against, root, reading
        known, before = self._built.setdefault(key, (Path(), None))
        try:
            if not self._session.is_trusted:
                # A repository's own configuration can make git start programs.
                raise BaselineError(f"{against!r} is not read until the workspace is trusted")
            origin = await asyncio.to_thread(locate, against, root, root)
        except BaselineError as error:
            self.warn(str(error))
            self._built[key] = Path(), None
            return before is not None
        if origin == known:
            return False
        self._built[key] = origin, before
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *job.command(origin, root, reading),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=pipe,
            stderr=pipe,
        )
        text, complaint = await process.communicate()
        if process.returncode:
            self.warn(complaint.decode(errors="replace").strip().rpartition("\n")[2])
        baseline = None if process.returncode else Baseline(read_lock(text.decode()), root)
        self._built[key] = origin, baseline
        return True


def _stamps(*paths: Path | None) -> Hashable:
    found = []
    for path in filter(None, paths):
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return tuple(found)
