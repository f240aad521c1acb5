"""Does long work a slice at a time, so that other messages are served in between."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from actorlens_server.features.protocol import ContentModified
from actorlens_server.features.session import Session, path_of

_SLICE_SECONDS = 0.02
_TURNS = 4  # of the event loop; a task that is due needs several to wake and to answer
_PAUSE_SECONDS = 0.001  # for the thread that reads messages, which hands over a line at a time


async def in_slices(session: Session, steps: Iterator[None]) -> str | None:
    """Returns why a step failed, if one did. Nothing is served between the last and the return."""
    faults: list[str] = []

    def run_slice() -> bool:
        deadline = time.monotonic() + _SLICE_SECONDS
        return any(time.monotonic() > deadline for _ in steps)

    while session.attempt(run_slice, faults.append):
        await _give_way(session)
    return next(iter(faults), None)


async def _give_way(session: Session) -> None:
    for _ in range(_TURNS):
        await asyncio.sleep(0)
    if session.arrivals.is_under_way:
        await asyncio.sleep(_PAUSE_SECONDS)


@contextmanager
def unless_edited(session: Session, uri: str) -> Iterator[None]:
    """Raises ContentModified if the document was edited meanwhile."""
    document = session.documents.get(path_of(uri))
    version = document and document.version
    yield
    if document and document.version != version:
        raise ContentModified
