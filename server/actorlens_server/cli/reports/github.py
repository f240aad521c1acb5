"""For GitHub Actions: a workflow command for each finding, which becomes an annotation."""

from __future__ import annotations

from pathlib import Path

from actorlens_analysis.diagnostics import Severity
from actorlens_server.cli.console import print_text
from actorlens_server.cli.reports.entries import Entry

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Report:
    def add(self, entry: Entry) -> None:
        span = entry.span
        properties = {
            "file": Path(span.file).as_posix(),
            "line": span.line,
            "endLine": span.end_line,
        }
        if span.end_line == span.line:  # columns are refused otherwise
            properties |= {"col": span.column, "endColumn": max(span.column, span.end_column - 1)}
        properties["title"] = f"actorlens: {entry.code}"
        listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
        lines = [entry.message, *(f"note: {note}" for note in entry.notes)]
        lines += [f"help: {entry.help}"] if entry.help else []
        message = "\n".join(lines).translate(_IN_MESSAGE)
        print_text(f"::{_COMMANDS[entry.severity]} {listed}::{message}")

    def finish(self, summary: str) -> None:
        pass
