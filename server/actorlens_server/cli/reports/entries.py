"""A finding as plain values. Lines and columns count from 1, and a column counts code points."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from actorlens_analysis.diagnostics import Diagnostic, Severity
from actorlens_analysis.semantics.declarations import Location
from actorlens_server.cli.console import shown_path
from actorlens_server.presentation.pages import page_of
from actorlens_server.workspace.checking import inserted_text


@dataclass(frozen=True, slots=True)
class Span:
    file: str  # as shown
    line: int
    column: int
    end_line: int
    end_column: int  # past the last character
    source: str | None = None  # the text of the first line

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Remark:
    message: str
    span: Span | None

    def __str__(self) -> str:
        return f"{self.message} ({self.span})" if self.span else self.message


@dataclass(frozen=True, slots=True)
class Change:
    title: str
    replacements: tuple[tuple[Span, str], ...]


@dataclass(frozen=True, slots=True)
class Entry:
    code: str
    severity: Severity
    message: str
    span: Span
    page: Path
    help: str | None = None
    notes: tuple[Remark, ...] = ()
    fixes: tuple[Change, ...] = ()


def entry_of(diagnostic: Diagnostic) -> Entry:
    notes = (
        Remark(note.message, span_of(note.location) if note.location.file.is_users else None)
        for note in diagnostic.notes
    )
    fixes = (
        Change(fix.title, tuple((span_of(e.location), inserted_text(e)) for e in fix.edits))
        for fix in diagnostic.fixes
    )
    return Entry(
        diagnostic.code,
        diagnostic.severity,
        diagnostic.message,
        span_of(diagnostic.location),
        page_of(diagnostic.code),
        diagnostic.help,
        tuple(notes),
        tuple(fixes),
    )


def span_of(location: Location) -> Span:
    file = location.file
    end = Location(file, location.end, location.end)
    source = file.lines.line_text(location.line - 1)
    return Span(shown_path(file.path), location.line, location.column, end.line, end.column, source)
