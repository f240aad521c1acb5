"""Changes to users' files, in the form that the client can apply."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from actorlens_analysis.diagnostics import Edit
from actorlens_server.features.session import Session
from actorlens_server.workspace.checking import inserted_text


def workspace_edit(session: Session, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    """With the versions of open documents where it can be, so that a late edit is refused."""
    by_file: dict[str, list[types.TextEdit]] = {}
    for each in edits:
        edit = types.TextEdit(session.range_of(each.location), inserted_text(each))
        by_file.setdefault(each.location.file.path, []).append(edit)
    if not session.client_offers("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={session.uri_of(f): e for f, e in by_file.items()})
    changes = []
    for file, own in by_file.items():
        document = session.documents.get(Path(file))
        identifier = types.OptionalVersionedTextDocumentIdentifier(
            uri=session.uri_of(file), version=document.version if document else None
        )
        changes.append(types.TextDocumentEdit(identifier, own))
    return types.WorkspaceEdit(document_changes=changes)
