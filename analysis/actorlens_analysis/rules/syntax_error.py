"""The text is not Swift."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Location, SourceFile
from actorlens_analysis.semantics.program import Program

RULE = Rule("syntax-error")


def check(program: Program, file: SourceFile) -> Iterator[Finding]:
    for fault in file.tree.faults():
        yield Finding(fault.message, Location(file, fault.start, fault.end))
