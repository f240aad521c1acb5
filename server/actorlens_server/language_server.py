"""Puts the features together. This process never loads LLVM, which can abort."""

from __future__ import annotations

from typing import BinaryIO

from lsprotocol import types

from actorlens_server.features import (
    actors,
    call_hierarchy,
    completion,
    definition,
    diagnostics,
    document_symbols,
    documents,
    folding,
    highlights,
    hover,
    inlay_hints,
    layout,
    lenses,
    lifecycle,
    listings,
    references,
    rename,
    replays,
    run,
    run_actions,
    semantic_tokens,
    signature_help,
    symbols,
    waiting,
    wire,
)
from actorlens_server.features.editing import Editing
from actorlens_server.features.session import Session


def serve(stdin: BinaryIO, stdout: BinaryIO) -> bool:
    """Serves until the client leaves. Returns whether it asked for a shutdown first."""
    session = Session()
    reporter = diagnostics.Reporter(session)
    runs = run.Runs(session)
    editing = Editing(session)
    waiting.register(session)
    lifecycle.register(session, reporter, editing)
    documents.register(session, reporter)
    diagnostics.register(session)
    wire.register(session, reporter)
    hover.register(session)
    lenses.register(session, runs)
    run.register(session, runs)
    replays.register(session, runs)
    run_actions.register(session, runs)
    inlay_hints.register(session)
    layout.register(session)
    listings.register(session, runs)
    symbols.register(session)
    actors.register(session)
    call_hierarchy.register(session)
    completion.register(editing)
    definition.register(editing)
    document_symbols.register(editing)
    folding.register(editing)
    highlights.register(editing)
    references.register(editing)
    rename.register(editing)
    semantic_tokens.register(editing)
    signature_help.register(editing)
    was_shut_down = False

    @session.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        nonlocal was_shut_down
        was_shut_down = True
        runs.close()

    try:
        session.start_io(stdin, stdout)
    finally:
        runs.close()
    return was_shut_down
