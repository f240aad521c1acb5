"""The rules about what function bodies do with distributed actors."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules.calls import missing_await, missing_try
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program

_MODULES = (missing_try, missing_await)
RULES = tuple(module.RULE for module in _MODULES)


def check(program: Program, file: SourceFile) -> Iterator[Diagnostic]:
    for module in _MODULES:
        yield from map(module.RULE.report, module.check(program, file))
