"""A Run lens above each distributed method that has a body. Its call runs as it stands."""

from __future__ import annotations

from lsprotocol import types

from actorlens_server.features.run import RUN_COMMAND, Runs
from actorlens_server.features.session import Session
from actorlens_server.workspace.targets import targets_of


def register(session: Session, runs: Runs) -> None:
    @session.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        lenses = session.attempt(lambda: _lenses(session, params.text_document.uri), lambda _: [])
        if lenses:
            runs.prepare()
        return lenses


def _lenses(session: Session, uri: str) -> list[types.CodeLens]:
    analysed = session.analyse(uri)
    found = targets_of([analysed] if analysed else [])
    return [
        types.CodeLens(
            range=session.range_of(each.target.decl.location),
            command=types.Command(
                title="Run",
                command=RUN_COMMAND,
                arguments=[{"uri": uri, **each.sample_call()}],
            ),
        )
        for each in found
        if each.target.has_body
    ]
