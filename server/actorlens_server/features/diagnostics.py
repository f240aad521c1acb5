"""Diagnostics: pulled by clients that can, and pushed to the others.

An edit may change what is wrong in another file, so every open document is brought up to date.
"""

from __future__ import annotations

import asyncio
from pathlib import Path

from lsprotocol import types

from actorlens_server.features.findings import SOURCE, diagnose
from actorlens_server.features.session import Document, Session

# Long enough for the edits already on their way to be read first.
_PUSH_DELAY_SECONDS = 0.003
_REFRESH_DELAY_SECONDS = 0.3


class Reporter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._task: asyncio.Task[None] | None = None
        self._published: dict[Path, list[types.Diagnostic]] = {}
        self._is_refresh_due = False

    def changed(self, document: Document | None) -> None:
        """`document` is None where the change was outside the open documents."""
        if document is not None:
            self._published.pop(document.path, None)
        self._is_refresh_due |= document is None or len(self._session.documents) > 1
        if self._task is not None:
            self._task.cancel()
        self._task = asyncio.create_task(self._update())

    def closed(self, document: Document) -> None:
        self._published.pop(document.path, None)
        if not self._is_pulled:
            self._publish(document, [])
        self.changed(None)

    @property
    def _is_pulled(self) -> bool:
        return self._session.client_offers("text_document.diagnostic") is not None

    async def _update(self) -> None:
        session = self._session
        if not self._is_pulled:
            edited_first = sorted(
                session.documents.values(), key=lambda d: d.path in self._published
            )
            for document in edited_first:
                await asyncio.sleep(_PUSH_DELAY_SECONDS)
                found = await diagnose(session, document.uri)
                if found != self._published.get(document.path):
                    self._published[document.path] = found
                    self._publish(document, found)
        if self._is_refresh_due:
            await asyncio.sleep(_REFRESH_DELAY_SECONDS)
            self._is_refresh_due = False
            if self._is_pulled and session.client_offers("workspace.diagnostics.refresh_support"):
                session.workspace_diagnostic_refresh(None)
            if session.client_offers("workspace.code_lens.refresh_support"):
                session.workspace_code_lens_refresh(None)

    def _publish(self, document: Document, found: list[types.Diagnostic]) -> None:
        self._session.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(
                uri=document.uri, diagnostics=found, version=document.version
            )
        )


def register(session: Session) -> None:
    options = types.DiagnosticOptions(
        identifier=SOURCE, inter_file_dependencies=True, workspace_diagnostics=False
    )

    @session.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)
    async def pull(params: types.DocumentDiagnosticParams) -> types.DocumentDiagnosticReport:
        found = await diagnose(session, params.text_document.uri)
        return types.RelatedFullDocumentDiagnosticReport(items=found)
