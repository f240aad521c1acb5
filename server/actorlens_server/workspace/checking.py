"""What is reported about a file, by the command and by the editor alike."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from actorlens_analysis import rules
from actorlens_analysis.diagnostics import Diagnostic, Edit, Fix
from actorlens_analysis.rules.silencing import unsilenced
from actorlens_analysis.syntax.lines import LINE_END
from actorlens_server.workspace.workspace import Analysed, Workspace


def diagnostics_of(
    workspace: Workspace, analysed: Analysed, ignored: Collection[str]
) -> list[Diagnostic]:
    """Without the silenced ones. A fetched dependency is neither reported on nor edited."""
    if workspace.is_fetched(Path(analysed.file.path)):
        return []

    def is_allowed(fix: Fix) -> bool:
        files = (edit.location.file for edit in fix.edits)
        return all(file.is_users and not workspace.is_fetched(Path(file.path)) for file in files)

    found = unsilenced(analysed.file, rules.check_file(analysed.program, analysed.file), ignored)
    return [replace(each, fixes=tuple(filter(is_allowed, each.fixes))) for each in found]


def inserted_text(edit: Edit) -> str:
    """With the line ends of the file that it goes into."""
    line_end = LINE_END.search(edit.location.file.text)
    return edit.text.replace("\n", line_end[0]) if line_end else edit.text
