"""Rename. One that changes what goes over the wire is made only once the user has agreed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lsprotocol import types

from actorlens_analysis.renaming.obstacles import RenameError
from actorlens_analysis.renaming.plan import Rename, plan_rename, renamable_at
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_server.features.commands import answer
from actorlens_server.features.editing import Editing, cursor_at, finder
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.session import Session

Answer = TypeVar("Answer")
_ANNOTATION = "wire"
_CONSEQUENCE = "Processes and stored data with the old name will no longer fit."
_AGREE = "Rename"


def register(editing: Editing) -> None:
    session = editing.session
    editing.feature(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare)

    @session.feature(types.TEXT_DOCUMENT_RENAME)
    async def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not session.is_editing:
            return None
        await read_uses(session, params)
        planned = answer(session, lambda: _plan(session, params))
        if planned is None:
            return None
        edit = _workspace_edit(session, planned)
        is_agreed = (
            not planned.warnings or _takes_annotations(session) or await _ask(session, planned)
        )
        return edit if is_agreed else None


def _or_refuse(work: Callable[[], Answer]) -> Answer:
    try:
        return work()
    except RenameError as error:
        raise Refusal(f"Cannot rename: {error}.") from None


def _prepare(
    session: Session, params: types.PrepareRenameParams
) -> types.PrepareRenamePlaceholder | None:
    cursor = cursor_at(session, params)
    if cursor is None:
        return None
    mention, _ = _or_refuse(lambda: renamable_at(cursor.source, cursor.offset))
    return types.PrepareRenamePlaceholder(session.range_of(mention.location), mention.text)


def _plan(session: Session, params: types.RenameParams) -> Rename | None:
    def is_editable(file: SourceFile) -> bool:
        return not session.files.is_fetched(Path(file.path))

    cursor = cursor_at(session, params)
    if cursor is None:
        return None
    return _or_refuse(
        lambda: plan_rename(
            cursor.source, cursor.offset, params.new_name, finder(session), is_editable
        )
    )


def _takes_annotations(session: Session) -> bool:
    needed = ("document_changes", "change_annotation_support")
    return all(session.client_offers(f"workspace.workspace_edit.{each}") for each in needed)


async def _ask(session: Session, planned: Rename) -> bool:
    versions = {path: each.version for path, each in session.documents.items()}
    question = types.ShowMessageRequestParams(
        types.MessageType.Warning,
        " ".join((*planned.warnings, _CONSEQUENCE)),
        [types.MessageActionItem(_AGREE), types.MessageActionItem("Cancel")],
    )
    chosen = await session.window_show_message_request_async(question)
    if chosen is None or chosen.title != _AGREE:
        return False
    if any(
        versions.get(path, each.version) != each.version for path, each in session.documents.items()
    ):
        raise Refusal("Cannot rename: a file was edited in the meantime.")
    return True


def _workspace_edit(session: Session, planned: Rename) -> types.WorkspaceEdit:
    """One annotation covers every edit, so that they are accepted or declined together."""
    is_annotated = bool(planned.warnings) and _takes_annotations(session)
    edits: dict[str, list[types.TextEdit]] = {}
    for each in planned.edits:
        edit = types.TextEdit(session.range_of(each.location), each.text)
        edits.setdefault(each.location.file.path, []).append(edit)
    if not session.client_offers("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={session.uri_of(path): edits[path] for path in edits})
    changes = []
    for path, own in edits.items():
        document = session.documents.get(Path(path))
        name = types.OptionalVersionedTextDocumentIdentifier(
            session.uri_of(path), document.version if document else None
        )
        annotated = [types.AnnotatedTextEdit(_ANNOTATION, e.range, e.new_text) for e in own]
        changes.append(types.TextDocumentEdit(name, annotated if is_annotated else own))
    warning = types.ChangeAnnotation(" ".join(planned.warnings), True, _CONSEQUENCE)
    return types.WorkspaceEdit(
        document_changes=changes,
        change_annotations={_ANNOTATION: warning} if is_annotated else None,
    )
