"""Report what is wrong with distributed code.

A file that cannot be read or checked costs only its own result.
"""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import CommandError, Status, complain, counted, shown_path
from actorlens_server.cli.forking import usable_cores
from actorlens_server.cli.options import add_source_options
from actorlens_server.cli.progress import FileProgress
from actorlens_server.cli.reports import FORMATS, start_report

if TYPE_CHECKING:
    from actorlens_server.cli.file_checks import FileResult
    from actorlens_server.cli.inputs import Inputs
    from actorlens_server.cli.reports.entries import Entry
    from actorlens_server.workspace.texts import Unreadable

# Each process works out again what the others also need, and takes memory for it.
_USUAL_JOBS = 4
_FILES_PER_JOB = 20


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
    parser.add_argument(
        "--jobs",
        type=_count,
        default=_USUAL_JOBS,
        metavar="N",
        help="use at most N processes, and no more than there are cores (default: %(default)s)",
    )


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("it must be a whole number, 1 or more")
    return int(text)


def execute(options: argparse.Namespace) -> Status:
    from platformdirs import user_cache_path

    from actorlens_server.cli import generated_methods

    with generated_methods.kept_in(user_cache_path("actorlens"), only_dataclasses=True):
        from actorlens_analysis.rules.silencing import code_fault
        from actorlens_server.cli.inputs import read_inputs

        if fault := next(filter(None, map(code_fault, options.ignore)), None):
            raise CommandError(f"--ignore: {fault}")
        return _Check(read_inputs(options), options).run()


class _Check:
    def __init__(self, inputs: Inputs, options: argparse.Namespace) -> None:
        self._inputs = inputs
        self._ignored = options.ignore
        self._jobs = min(options.jobs, usable_cores(), len(inputs.paths) // _FILES_PER_JOB)
        self._report = start_report(options.format)
        self._counts: Counter[str] = Counter()
        self._checked = self._unchecked = 0
        self._doubts: dict[str, None] = {}

    def run(self) -> Status:
        from actorlens_server.cli.file_checks import FileChecks

        checks, paths = FileChecks(self._inputs.workspace, self._ignored), self._inputs.paths
        with FileProgress("Checking", len(paths)) as progress:
            unreadable = self._inputs.unreadable()
            self._show([_unreadable_entry(*each) for each in unreadable.items()], progress)
            for result in checks.results(paths, self._jobs):
                self._take(result, progress)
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

    def _take(self, result: FileResult, progress: FileProgress) -> None:
        from actorlens_analysis.rules.guard import INTERNAL_ERROR

        if result.failure:
            complain(f"{shown_path(result.path)} is unchecked: {result.failure}")
            self._unchecked += 1
        elif result.entries is not None:
            self._checked += 1
            self._unchecked += any(each.code == INTERNAL_ERROR for each in result.entries)
            self._show(result.entries, progress)
        if result.doubt:
            self._doubts[result.doubt] = None


def _unreadable_entry(path: Path, fault: Unreadable) -> Entry:
    from actorlens_analysis.diagnostics import Severity
    from actorlens_server.cli.reports.entries import Entry, Span
    from actorlens_server.presentation.pages import page_of

    code, message = "unreadable-file", f"{path.name} is left out, because {fault.reason}"
    span = Span(shown_path(path), fault.line, 1, fault.line, 1)
    return Entry(code, Severity.ERROR, message, span, page_of(code))
