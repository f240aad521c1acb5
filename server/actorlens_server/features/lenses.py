"""The lenses above each distributed method, and above an `@main` type.

Run's call runs as it stands, in any editor. Layout and IR are offered to a client that shows them.
"""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from actorlens_analysis.semantics.declarations import Decl
from actorlens_codegen.execution.entry_points import main_types
from actorlens_server.features.anchors import anchor_of, views_of
from actorlens_server.features.catalog import RUN_COMMAND
from actorlens_server.features.run import runs_of
from actorlens_server.features.session import Session
from actorlens_server.workspace.targets import Found, targets_of


def lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    found = session.attempt(lambda: _lenses(session, params.text_document.uri), lambda _: [])
    if found:
        runs_of(session).prepare()
    return found


def _lenses(session: Session, uri: str) -> list[types.CodeLens]:
    analysed = session.analyse(uri)
    if analysed is None:
        return []
    placed: list[tuple[Decl, tuple[str, str, object]]] = [
        (found.target.decl, each)
        for found in targets_of([analysed])
        for each in _commands(session, uri, found)
    ]
    run_main = "Run", RUN_COMMAND, {"uri": uri, "main": True}
    placed += ((each, run_main) for each in main_types(analysed.file))
    return [
        types.CodeLens(
            range=session.range_of(decl.location),
            command=types.Command(title=title, command=command, arguments=[argument]),
        )
        for decl, (title, command, argument) in placed
    ]


def run_argument(uri: str, found: Found) -> dict[str, object] | None:
    return {"uri": uri, **found.sample_call()} if found.target.has_body else None


def _commands(session: Session, uri: str, found: Found) -> Iterator[tuple[str, str, object]]:
    if argument := run_argument(uri, found):
        yield "Run", RUN_COMMAND, argument
    if views := views_of(session, found):
        anchor = anchor_of(session, found)
        yield from ((title, command, anchor) for title, command in views.items())
