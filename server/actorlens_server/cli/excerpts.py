"""A diagnostic for a terminal: what is wrong, the line that shows it, and the way out."""

from __future__ import annotations

from rich.cells import cell_len

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.semantics.declarations import Location
from actorlens_server.cli.console import printable, shown_path

_TAB = "    "
# The code points shown on either side of the fault, where a line is very long.
_CONTEXT = 120


def render_diagnostic(diagnostic: Diagnostic) -> str:
    location = diagnostic.location
    heading = f"{diagnostic.severity.value}[{diagnostic.code}]: {diagnostic.message}"
    lines = [f"{_place(location)}: {heading}", *_excerpt(location)]
    for note in diagnostic.notes:
        place = f" ({_place(note.location)})" if note.location.file.is_users else ""
        lines.append(f"  note: {note.message}{place}")
    if diagnostic.help:
        lines.append(f"  help: {diagnostic.help}")
    return "\n".join(lines)


def _place(location: Location) -> str:
    return f"{shown_path(location.file.path)}:{location.line}:{location.column}"


def _excerpt(location: Location) -> list[str]:
    line_start = location.file.lines.offset(location.line - 1, 0)
    line_end = line_start + len(location.file.lines.line_text(location.line - 1))
    start = min(location.start, line_end)
    end = max(start, min(location.end, line_end, start + _CONTEXT))
    cuts = (max(line_start, start - _CONTEXT), start, end, min(line_end, end + _CONTEXT))
    before, marked, after = (
        printable(location.file.text[cuts[index] : cuts[index + 1]]).replace("\t", _TAB)
        for index in range(3)
    )
    number = str(location.line)
    carets = " " * cell_len(before) + "^" * max(cell_len(marked), 1)
    return [f"  {number} | {before}{marked}{after}", f"  {' ' * len(number)} | {carets}"]
