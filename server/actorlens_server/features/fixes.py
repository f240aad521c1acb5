"""Quick fixes. They are worked out from the texts as they stand, not from what was reported."""

from __future__ import annotations

from pathlib import Path

from lsprotocol import types

from actorlens_analysis.diagnostics import Diagnostic, Fix
from actorlens_analysis.rules.silencing import silencing_fix
from actorlens_server.features.findings import convert, find_in_steps
from actorlens_server.features.run_actions import run_actions
from actorlens_server.features.session import Session
from actorlens_server.features.slices import in_slices, unless_edited
from actorlens_server.features.workspace_edits import workspace_edit
from actorlens_server.workspace.texts import read_text

_KIND = types.CodeActionKind.QuickFix


async def code_actions(
    session: Session, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    if params.context.only and not {_KIND.value, ""} & {*params.context.only}:
        return []
    with unless_edited(session, params.text_document.uri):
        found = await _on_lines(session, params)
        if any(_is_stale(session, fix) for each in found for fix in each.fixes):
            session.attempt(session.files.refresh, lambda _: None)
            found = await _on_lines(session, params)
    return session.attempt(lambda: _actions(session, params, found), lambda _: [])


def _actions(
    session: Session, params: types.CodeActionParams, found: list[Diagnostic]
) -> list[types.CodeAction | types.Command]:
    offers = [(each, fix) for each in found for fix in each.fixes]
    offers += [(each, fix) for each in found if (fix := silencing_fix(each))]
    actions: dict[Fix, types.CodeAction] = {}
    for diagnostic, fix in offers:
        if fix not in actions:
            is_first = diagnostic.fixes[:1] == (fix,)
            edit = workspace_edit(session, fix.edits)
            actions[fix] = types.CodeAction(fix.title, _KIND, edit=edit, is_preferred=is_first)
        actions[fix].diagnostics = [*(actions[fix].diagnostics or ()), convert(session, diagnostic)]
    if session.offers_run_actions and not params.context.only:
        runs = run_actions(session, params.text_document.uri, params.range.start.line)
        return [*actions.values(), *runs]
    return list(actions.values())


async def _on_lines(session: Session, params: types.CodeActionParams) -> list[Diagnostic]:
    """Whole lines count, since many editors send only the cursor."""
    first, last = params.range.start.line, params.range.end.line
    found: list[Diagnostic] = []
    await in_slices(session, find_in_steps(session, params.text_document.uri, found))
    ranges = ((each, session.range_of(each.location)) for each in found)
    return [each for each, at in ranges if at.start.line <= last and first <= at.end.line]


def _is_stale(session: Session, fix: Fix) -> bool:
    """A closed file has no version to guard an edit, and word of a change may be on its way."""
    texts = {Path(edit.location.file.path): edit.location.file.text for edit in fix.edits}
    return any(read_text(path) != texts[path] for path in texts.keys() - session.documents.keys())
