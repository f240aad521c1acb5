"""Report what is wrong with distributed code.

A file that cannot be read or checked costs only its own result.
"""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from actorlens_server.cli.console import (
    Status,
    complain,
    counted,
    print_json,
    print_text,
    shown_path,
)
from actorlens_server.cli.options import add_source_options
from actorlens_server.presentation.faults import describe_fault

if TYPE_CHECKING:
    from actorlens_analysis.diagnostics import Diagnostic
    from actorlens_analysis.semantics.declarations import Location
    from actorlens_server.workspace.texts import Unreadable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_options(parser)


def execute(options: argparse.Namespace) -> Status:
    from actorlens_analysis.rules import check_file
    from actorlens_server.cli.inputs import read_inputs
    from actorlens_server.workspace.workspace import Analysed

    inputs = read_inputs(options)
    report = _Report(is_text=options.format == "text")
    for path, fault in inputs.unreadable().items():
        report.add_unreadable(path, fault)
    checked = unchecked = 0
    for path in inputs.paths:
        try:
            analysed = inputs.workspace.analyse(path)
            if isinstance(analysed, Analysed):
                for diagnostic in check_file(analysed.program, analysed.file):
                    report.add(diagnostic)
                checked += 1
        except BrokenPipeError:
            raise
        except Exception as error:
            complain(f"{shown_path(path)} is unchecked: {describe_fault(error)}")
            unchecked += 1
            inputs.workspace.release()
    report.finish(checked)
    if unchecked:
        return Status.FAILED
    return Status.FOUND_FAULTS if report.counts["error"] else Status.CLEAN


class _Report:
    """Prints text as it comes, and JSON at the end."""

    def __init__(self, *, is_text: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._is_text = is_text
        self._entries: list[dict[str, object]] = []

    def add(self, diagnostic: Diagnostic) -> None:
        self.counts[diagnostic.severity.value] += 1
        if self._is_text:
            from actorlens_server.cli.excerpts import render_diagnostic

            print_text(render_diagnostic(diagnostic) + "\n")
            return
        notes = [
            {**_place(note.location), "message": note.message}
            if note.location.file.is_users
            else {"message": note.message}
            for note in diagnostic.notes
        ]
        self._entries.append(
            {
                **_place(diagnostic.location),
                "severity": diagnostic.severity.value,
                "code": diagnostic.code,
                "message": diagnostic.message,
                "help": diagnostic.help,
                "notes": notes,
            }
        )

    def add_unreadable(self, path: Path, fault: Unreadable) -> None:
        self.counts["error"] += 1
        file = shown_path(path)
        message = f"{path.name} is left out, because {fault.reason}"
        if self._is_text:
            print_text(f"{file}:{fault.line}:1: error[unreadable-file]: {message}\n")
            return
        self._entries.append(
            {
                "file": file,
                "line": fault.line,
                "column": 1,
                "severity": "error",
                "code": "unreadable-file",
                "message": message,
                "help": None,
                "notes": [],
            }
        )

    def finish(self, files: int) -> None:
        if self._is_text:
            found = ", ".join(counted(n, severity) for severity, n in sorted(self.counts.items()))
            print_text(f"Checked {counted(files, 'file')}: {found or 'no errors'}.")
        else:
            print_json({"diagnostics": self._entries})


def _place(location: Location) -> dict[str, object]:
    return {
        "file": shown_path(location.file.path),
        "line": location.line,
        "column": location.column,
    }
