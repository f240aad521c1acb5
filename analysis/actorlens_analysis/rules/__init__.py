"""The diagnostics, one file each. A rule reports only what is certain."""

from __future__ import annotations

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules import missing_await, missing_try, syntax_error
from actorlens_analysis.rules.signatures import check_signature
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import targets_in

_FILE_RULES = (
    (syntax_error.RULE, syntax_error.check),
    (missing_try.RULE, missing_try.check),
    (missing_await.RULE, missing_await.check),
)


def check_file(program: Program, file: SourceFile) -> list[Diagnostic]:
    found = [rule.report(each) for rule, check in _FILE_RULES for each in check(program, file)]
    for target in targets_in(program, file):
        found += check_signature(program, target)
    return sorted(found, key=lambda each: each.location.start)
