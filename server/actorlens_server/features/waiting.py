"""Holds back the requests about a document while its module is read, and lets the others by.

Invariant: no message overtakes an edit, and no edit a request about its document.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, TypeAlias

from lsprotocol import types

from actorlens_server.features.protocol import Protocol
from actorlens_server.features.session import Session, path_of
from actorlens_server.features.slices import in_slices

Handling: TypeAlias = Callable[[], None]


def register(session: Session) -> None:
    assert isinstance(session.protocol, Protocol)
    session.protocol.admit = _WaitingRoom(session).admit


class _WaitingRoom:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._held: dict[str, list[Handling]] = {}
        self._backlog: deque[Handling] = deque()  # an edit of a held document, and all after it
        self._readers: set[asyncio.Task[None]] = set()

    def admit(self, message: Any, handle: Handling) -> None:
        document = getattr(getattr(message, "params", None), "text_document", None)
        uri: str | None = getattr(document, "uri", None)
        is_last = getattr(message, "method", None) == types.SHUTDOWN
        if self._backlog:
            self._backlog.append(handle)
        elif uri is not None and hasattr(message, "id") and self._must_wait(uri):
            if uri not in self._held:
                self._readers.add(reader := asyncio.create_task(self._read(uri)))
                reader.add_done_callback(self._readers.discard)
            self._held.setdefault(uri, []).append(handle)
        elif uri in self._held or (is_last and self._held):
            self._backlog.append(handle)
        else:
            handle()

    def _must_wait(self, uri: str) -> bool:
        session = self._session
        return uri in self._held or session.attempt(
            lambda: not session.files.is_loaded(path_of(uri)), lambda _: False
        )

    async def _read(self, uri: str) -> None:
        await in_slices(self._session, self._session.files.load_ahead(path_of(uri)))
        for handle in self._held[uri]:
            await _start(handle)
        del self._held[uri]
        while self._backlog and not self._held:
            await _start(self._backlog[0])
            self._backlog.popleft()


async def _start(handle: Handling) -> None:
    handle()
    await asyncio.sleep(0)  # an async handler must see the text before the next message does
