"""For code scanning: one run in SARIF 2.1.0."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import quote

from actorlens_analysis.diagnostics import Severity
from actorlens_server import __version__
from actorlens_server.cli.console import print_json
from actorlens_server.cli.reports.entries import Change, Entry, Span

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.HINT: "note"}
_BASE = "%SRCROOT%"


class Report:
    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def finish(self, summary: str) -> None:
        rules = {entry.code: _rule(entry) for entry in self._entries}
        driver = {"name": "actorlens", "version": __version__, "rules": list(rules.values())}
        run = {
            "tool": {"driver": driver},
            "originalUriBaseIds": {_BASE: {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}},
            "columnKind": "unicodeCodePoints",
            "results": list(map(_result, self._entries)),
        }
        print_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.code,
        "helpUri": entry.page.as_uri(),
        "defaultConfiguration": {"level": _LEVELS[entry.severity]},
    }


def _result(entry: Entry) -> dict[str, object]:
    lines = [entry.message, *(f"note: {note}" for note in entry.notes if note.span is None)]
    lines += [f"help: {entry.help}"] if entry.help else []
    related = [
        {"id": index, "message": _message(note.message), **_location(note.span)}
        for index, note in enumerate(entry.notes)
        if note.span
    ]
    return {
        "ruleId": entry.code,
        "level": _LEVELS[entry.severity],
        "message": _message("\n".join(lines)),
        "locations": [_location(entry.span)],
        "relatedLocations": related,
        "fixes": list(map(_fix, entry.fixes)),
    }


def _fix(fix: Change) -> dict[str, object]:
    by_file: dict[str, list[object]] = {}
    for span, text in fix.replacements:
        replacement = {"deletedRegion": _region(span), "insertedContent": {"text": text}}
        by_file.setdefault(span.file, []).append(replacement)
    changes = [{"artifactLocation": _artifact(f), "replacements": r} for f, r in by_file.items()]
    return {"description": _message(fix.title), "artifactChanges": changes}


def _message(text: str) -> dict[str, str]:
    """Single braces would mark placeholders."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(span: Span) -> dict[str, object]:
    return {"physicalLocation": {"artifactLocation": _artifact(span.file), "region": _region(span)}}


def _artifact(file: str) -> dict[str, str]:
    path = Path(file)
    if path.is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": _BASE}


def _region(span: Span) -> dict[str, int]:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
