"""The contract that the editor compares with, from the disk or from git.

A lock file is read on the spot. A revision or a folder takes a process of its own, so that no
answer waits for it, and there is no baseline until that has finished.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable, Iterable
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
from actorlens_server.wire.places import stamps


@dataclass(frozen=True, slots=True, eq=False)
class Baseline:
    contract: Contract
    base: Path | None  # where its folders count from; None if it was written somewhere else


class Baselines:
    def __init__(self, session: Session, ask_refresh: Callable[[], None]) -> None:
        self._session = session
        self._ask_refresh = ask_refresh
        self._locks: dict[Path, tuple[Hashable, Contract | None]] = {}
        self._accepted: dict[Path, tuple[Hashable, list[Acceptance]]] = {}
        self._built: dict[Hashable, tuple[Path | Revision, Baseline | None]] = {}
        self._warned: set[str] = set()

    def of(
        self, path: Path, lock: Path | None, listed: Path | None
    ) -> tuple[Baseline | None, list[Acceptance]]:
        baseline = None
        if lock is not None and (contract := self._lock(lock)):
            baseline = Baseline(contract, lock.parent if path.is_relative_to(lock.parent) else None)
        elif lock is None and self._session.wire_against:
            if (key := self._request(path)) in self._built:
                baseline = self._built[key][1]
            else:
                self._ask_refresh()
        return baseline, self._acceptances(listed) if baseline and listed else []

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._session.warn(f"actorlens, on wire compatibility: {message}")

    def _lock(self, path: Path) -> Contract | None:
        stamp = stamps(path)
        if path not in self._locks or self._locks[path][0] != stamp:
            self._locks[path] = stamp, None
            try:
                self._locks[path] = stamp, files.load_lock(path)
            except BaselineError as error:
                self.warn(str(error))
        return self._locks[path][1]

    def _acceptances(self, path: Path) -> list[Acceptance]:
        stamp = stamps(path)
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
        return self._session.wire_against or "", self._session.root_of(path), reading

    async def refresh(self, paths: Iterable[Path]) -> bool:
        """For documents without a lock file. Returns whether a baseline is another than before."""
        return any([await self._build(*each) for each in set(map(self._request, paths))])

    async def _build(self, against: str, root: Path, reading: Reading) -> bool:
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
