"""Keeps each open document's text equal to the editor's."""

from __future__ import annotations

from lsprotocol import types

from actorlens_analysis.syntax.lines import LineIndex
from actorlens_server.features.diagnostics import Reporter
from actorlens_server.features.session import Document, Session, path_of
from actorlens_server.workspace.positions import ColumnUnit, Positions


def register(session: Session, reporter: Reporter) -> None:
    def take(document: Document) -> None:
        session.attempt(
            lambda: session.files.set_editor_text(document.path, document.text), lambda _: None
        )
        reporter.changed(document)

    @session.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        document = Document(item.uri, path_of(item.uri), item.text, item.version)
        session.documents[document.path] = document
        take(document)

    @session.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        document = session.documents.get(path_of(params.text_document.uri))
        if document is None:
            return
        for change in params.content_changes:
            document.text = _edited(document.text, change, session.column_unit)
        document.version = params.text_document.version
        take(document)

    @session.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        document = session.documents.pop(path_of(params.text_document.uri), None)
        if document is not None:
            session.attempt(lambda: session.files.close(document.path), lambda _: None)
            reporter.closed(document)


def _edited(text: str, change: types.TextDocumentContentChangeEvent, unit: ColumnUnit) -> str:
    if not isinstance(change, types.TextDocumentContentChangePartial):
        return change.text
    positions = Positions(text, LineIndex(text), unit)
    ends = (change.range.start, change.range.end)
    start, end = sorted(positions.offset(each.line, each.character) for each in ends)
    return text[:start] + change.text + text[end:]
