"""For a terminal: what is wrong, the lines that show it, and the way out."""

from __future__ import annotations

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from actorlens_analysis.diagnostics import Severity
from actorlens_server.cli.console import print_text, printable, shown_path
from actorlens_server.cli.reports.entries import Entry, Span

_TAB = "    "
# The code points shown on either side of the fault, where a line is very long.
_CONTEXT = 120
_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow", Severity.HINT: "bold cyan"}
_ASIDE = "bold blue"


class Report:
    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)

    def add(self, entry: Entry) -> None:
        # rich would end the process at a closed pipe, with a status that means "errors found".
        with self._console.capture() as captured:
            self._console.print(Text("\n").join(_lines(entry)))
        print(captured.get())

    def finish(self, summary: str) -> None:
        print_text(summary)


def _lines(entry: Entry) -> Iterator[Text]:
    style = _STYLES[entry.severity]
    yield Text.assemble(
        (printable(f"{entry.span}: "), "bold"),
        (f"{entry.severity.value}[{entry.code}]", style),
        (printable(f": {entry.message}"), "bold"),
    )
    yield from _excerpt(entry.span, "^", style)
    shown = {(entry.span.file, entry.span.line)}
    for note in entry.notes:
        yield _aside("note", str(note))
        if note.span and (note.span.file, note.span.line) not in shown:
            shown.add((note.span.file, note.span.line))
            yield from _excerpt(note.span, "-", _ASIDE)
    if entry.help:
        yield _aside("help", entry.help)
    yield _aside("docs", shown_path(entry.page))


def _aside(label: str, text: str) -> Text:
    return Text.assemble("  ", (f"{label}:", _ASIDE), " ", printable(text))


def _excerpt(span: Span, mark: str, style: str) -> Iterator[Text]:
    if span.source is None:
        return
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(span.source)
    end = min(end, start + _CONTEXT)
    cuts = (max(0, start - _CONTEXT), start, end, end + _CONTEXT)
    before, marked, after = (
        printable(span.source[cuts[index] : cuts[index + 1]]).replace("\t", _TAB)
        for index in range(3)
    )
    number = str(span.line)
    yield Text.assemble((f"  {number} | ", _ASIDE), before, marked, after)
    marks = mark * max(cell_len(marked), 1)
    yield Text.assemble(
        (f"  {' ' * len(number)} | ", _ASIDE), " " * cell_len(before), (marks, style)
    )
