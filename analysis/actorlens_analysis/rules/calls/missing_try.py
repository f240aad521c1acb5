"""A call on a distributed actor that may be remote needs `try`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.isolation import Standing
from actorlens_analysis.inference.surroundings import Errors
from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("missing-try")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use in body.uses:
        if use.lacks_try and use.context.place.errors is not Errors.FORBIDDEN:
            is_remote = use.standing is Standing.REMOTE and use.member and use.member.is_distributed
            why = (
                "the actor may be remote, and reaching it can fail" if is_remote else "it can throw"
            )
            yield Finding(
                f"'{use.title}' needs 'try' here: {why}",
                at=body.function.locate(use.expression.start, use.expression.end),
                help=f"write '{fixes.missing_marks(use)}' before it",
                notes=reporting.notes(use.member),
                fixes=fixes.completing(body.function, use),
            )
