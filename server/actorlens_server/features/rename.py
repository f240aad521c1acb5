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
from actorlens_server.features.cursors import cursor_at, finder
from actorlens_server.features.protocol import Refusal
from actorlens_server.features.reading_ahead import read_uses
from actorlens_server.features.session import Session
from actorlens_server.features.workspace_edits import workspace_edit

Answer = TypeVar("Answer")
_CONSEQUENCE = "Processes and stored data with the old name will no longer fit."
_AGREE = "Rename"


async def rename(session: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    await read_uses(session, params)
    planned = answer(session, lambda: _plan(session, params))
    if planned is None:
        return None
    edit = workspace_edit(session, planned.edits)
    return edit if not planned.warnings or await _ask(session, planned) else None


def _or_refuse(work: Callable[[], Answer]) -> Answer:
    try:
        return work()
    except RenameError as error:
        raise Refusal(f"Cannot rename: {error}.") from None


def prepare(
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


async def _ask(session: Session, planned: Rename) -> bool:
    """A change annotation would not do: VS Code's preview of the edits hides its text."""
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
