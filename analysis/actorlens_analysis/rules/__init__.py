"""The diagnostics, one file each, in groups. A rule reports only what is certain."""

from __future__ import annotations

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules import calls, signatures, syntax_error
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program

_GROUPS = (signatures, calls)
RULES = {
    rule.code: rule for rule in (syntax_error.RULE, *(r for group in _GROUPS for r in group.RULES))
}


def check_file(program: Program, file: SourceFile) -> list[Diagnostic]:
    found = list(map(syntax_error.RULE.report, syntax_error.check(program, file)))
    found += (each for group in _GROUPS for each in group.check(program, file))
    return sorted(found, key=lambda each: each.location.start)
