"""Puts the features together. This process never loads LLVM, which can abort."""

from __future__ import annotations

from typing import BinaryIO, cast

from lsprotocol import types

from actorlens_server.features import catalog, diagnostics, documents, lifecycle, waiting, wire
from actorlens_server.features.editing import Editing
from actorlens_server.features.session import Session


def serve(stdin: BinaryIO, stdout: BinaryIO) -> bool:
    """Serves until the client leaves. Returns whether it asked for a shutdown first."""
    session = Session(stdin)
    reporter = diagnostics.Reporter(session)
    waiting.register(session)
    lifecycle.register(session, reporter, Editing(session))
    documents.register(session, reporter)
    diagnostics.register(session)
    wire.register(session, reporter)
    catalog.register(session)
    was_shut_down = False

    @session.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        nonlocal was_shut_down
        was_shut_down = True
        session.closings.close()

    with session.closings:
        session.start_io(cast("BinaryIO", session.arrivals), stdout)
    return was_shut_down
