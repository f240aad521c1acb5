"""For scripts: one object, whose keys are only ever added to."""

from __future__ import annotations

from actorlens_server.cli.console import print_json
from actorlens_server.cli.reports.entries import Change, Entry, Span


class Report:
    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def finish(self, summary: str) -> None:
        print_json({"diagnostics": list(map(_entry, self._entries))})


def _entry(entry: Entry) -> dict[str, object]:
    return {
        **_span(entry.span),
        "severity": entry.severity.value,
        "code": entry.code,
        "message": entry.message,
        "help": entry.help,
        "notes": [{**_span(note.span), "message": note.message} for note in entry.notes],
        "fixes": list(map(_fix, entry.fixes)),
        "url": entry.page.as_uri(),
    }


def _fix(fix: Change) -> dict[str, object]:
    edits = [{**_span(span), "text": text} for span, text in fix.replacements]
    return {"title": fix.title, "edits": edits}


def _span(span: Span | None) -> dict[str, object]:
    keys = ("file", "line", "column", "end_line", "end_column")
    return {key: getattr(span, key) for key in keys} if span else {}
