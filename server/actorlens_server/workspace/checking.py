"""What is reported about a file, by the command and by the editor alike."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from actorlens_analysis import rules
from actorlens_analysis.diagnostics import Diagnostic, Edit, Fix
from actorlens_analysis.rules.silencing import unsilenced
from actorlens_analysis.syntax.lines import LINE_END
from actorlens_server.workspace.workspace import Analysed, Workspace


def diagnostics_of(
    workspace: Workspace, analysed: Analysed, ignored: Collection[str]
) -> list[Diagnostic]:
    found = chain.from_iterable(check_in_steps(workspace, analysed))
    return reported(workspace, analysed, found, ignored)


def check_in_steps(workspace: Workspace, analysed: Analysed) -> Iterator[Iterable[Diagnostic]]:
    if not workspace.is_fetched(Path(analysed.file.path)):
        yield from rules.check_in_steps(analysed.program, analysed.file)


def reported(
    workspace: Workspace, analysed: Analysed, found: Iterable[Diagnostic], ignored: Collection[str]
) -> list[Diagnostic]:
    """Without the silenced ones. A fetched dependency is neither reported on nor edited."""
    if workspace.is_fetched(Path(analysed.file.path)):
        return []

    def is_allowed(fix: Fix) -> bool:
        files = (edit.location.file for edit in fix.edits)
        return all(file.is_users and not workspace.is_fetched(Path(file.path)) for file in files)

    kept = unsilenced(analysed.file, rules.in_order(found), ignored)
    return [replace(each, fixes=tuple(filter(is_allowed, each.fixes))) for each in kept]


def inserted_text(edit: Edit) -> str:
    """With the line ends of the file that it goes into."""
    line_end = LINE_END.search(edit.location.file.text)
    return edit.text.replace("\n", line_end[0]) if line_end else edit.text
