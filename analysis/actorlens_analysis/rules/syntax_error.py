"""The text is not Swift.

A fault costs the one member or statement that holds it; the rest of the file is still checked.

Rejected:  distributed func refill(_ amount: ) {}
Accepted:  distributed func refill(_ amount: Int) {}
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Location, SourceFile
from actorlens_analysis.semantics.program import Program

RULE = Rule("syntax-error")


def check(program: Program, file: SourceFile) -> Iterator[Finding]:
    for fault in file.tree.faults():
        yield Finding(fault.message, Location(file, fault.start, fault.end))
