"""The declarations that a syntax error has cost.

A body that does not parse stops a run that reaches it. A declaration that does not parse is
simply absent, so whoever runs or lists the others must be told.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lines import LineIndex


@dataclass(frozen=True, slots=True)
class Gap:
    file: str
    line: int
    column: int
    message: str


def gaps_in(file: str, text: str, source: tree.SourceTree) -> Iterator[Gap]:
    """Bodies are parsed only in a file that has such a declaration."""
    for start, end in _broken_spans(source.members, 0):
        # There is no fault in a branch of `#if` that a compiler would not read.
        if fault := next((each for each in source.faults() if start <= each.start <= end), None):
            line, column = LineIndex(text).position(fault.start)
            message = f"this is left out, because it does not parse: {fault.message}"
            yield Gap(file, line + 1, column + 1, message)


def warnings_json(gaps: Sequence[Gap]) -> dict[str, object]:
    """What a run's JSON gains."""
    return {"warnings": [asdict(gap) for gap in gaps]} if gaps else {}


def _broken_spans(members: Iterable[object], origin: int) -> Iterator[tuple[int, int]]:
    for member in members:
        match member:
            case tree.Placed(offset, tree.Broken() as node):
                yield origin + offset + node.start, origin + offset + node.end
            case tree.Placed(offset, tree.TypeDecl() | tree.ExtensionDecl() as holder):
                yield from _broken_spans(holder.members, origin + offset)
            case tree.IfConfig():
                for clause in member.clauses:
                    yield from _broken_spans(clause.items, origin)
