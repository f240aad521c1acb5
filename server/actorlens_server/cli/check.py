"""Report what is wrong with distributed code.

A file that cannot be read or checked costs only its own result.
"""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_analysis.failures import describe_failure
from actorlens_server.cli.console import CommandError, Status, complain, counted, shown_path
from actorlens_server.cli.options import add_source_options
from actorlens_server.cli.progress import FileProgress
from actorlens_server.cli.reports import FORMATS, start_report

if TYPE_CHECKING:
    from actorlens_server.cli.inputs import Inputs
    from actorlens_server.cli.reports.entries import Entry
    from actorlens_server.workspace.texts import Unreadable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser, FORMATS)
    parser.add_argument(
        "--ignore",
        action="extend",
        type=lambda codes: [code.strip() for code in codes.split(",")],
        default=[],
        metavar="CODE",
        help="leave out this warning or hint; may be repeated",
    )


def execute(options: argparse.Namespace) -> Status:
    from actorlens_analysis.rules.silencing import code_fault
    from actorlens_server.cli.inputs import read_inputs

    if fault := next(filter(None, map(code_fault, options.ignore)), None):
        raise CommandError(f"--ignore: {fault}")
    return _Check(read_inputs(options), options).run()


class _Check:
    def __init__(self, inputs: Inputs, options: argparse.Namespace) -> None:
        self._inputs = inputs
        self._ignored = options.ignore
        self._report = start_report(options.format)
        self._counts: Counter[str] = Counter()
        self._checked = self._unchecked = 0
        self._doubts: dict[str, None] = {}

    def run(self) -> Status:
        with FileProgress("Checking", len(self._inputs.paths)) as progress:
            unreadable = self._inputs.unreadable()
            self._show([_unreadable_entry(*each) for each in unreadable.items()], progress)
            for path in self._inputs.workspace.in_turn(self._inputs.paths):
                self._show(self._entries_of(path), progress)
                progress.advance()
        found = ", ".join(counted(n, severity) for severity, n in sorted(self._counts.items()))
        total = f"Checked {counted(self._checked, 'file')}: {found or 'no errors'}."
        self._report.finish("\n".join([*self._doubts, total]))
        if self._unchecked:
            return Status.FAILED
        return Status.FOUND_FAULTS if self._counts["error"] else Status.CLEAN

    def _show(self, entries: list[Entry], progress: FileProgress) -> None:
        self._counts.update(entry.severity.value for entry in entries)
        if entries:
            with progress.hidden():
                for entry in entries:
                    self._report.add(entry)

    def _entries_of(self, path: Path) -> list[Entry]:
        from actorlens_analysis.rules.guard import INTERNAL_ERROR
        from actorlens_server.cli.reports.entries import entry_of
        from actorlens_server.workspace.checking import diagnostics_of
        from actorlens_server.workspace.workspace import Analysed

        workspace = self._inputs.workspace
        try:
            analysed = workspace.analyse(path)
            if not isinstance(analysed, Analysed):
                return []
            entries = list(map(entry_of, diagnostics_of(workspace, analysed, self._ignored)))
        except Exception as error:
            complain(f"{shown_path(path)} is unchecked: {describe_failure(error)}")
            self._unchecked += 1
            workspace.release()
            return []
        self._checked += 1
        self._unchecked += any(each.code == INTERNAL_ERROR for each in entries)
        module = analysed.file.module
        if module.incomplete and "distributed" in analysed.file.text:
            doubt = f"In {module.name}, errors that another file could cure are left out: "
            self._doubts[f"{doubt}{module.incomplete}."] = None
        return entries


def _unreadable_entry(path: Path, fault: Unreadable) -> Entry:
    from actorlens_analysis.diagnostics import Severity
    from actorlens_server.cli.reports.entries import Entry, Span
    from actorlens_server.presentation.pages import page_of

    code, message = "unreadable-file", f"{path.name} is left out, because {fault.reason}"
    span = Span(shown_path(path), fault.line, 1, fault.line, 1)
    return Entry(code, Severity.ERROR, message, span, page_of(code))
