"""A call on a distributed actor from outside its isolation needs `await`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("missing-await")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use in body.uses:
        if use.lacks_await and use.context.place.can_await:
            call = body.function.locate(use.expression.start, use.expression.end)
            # The compiler blames the line on which the whole expression starts.
            whole = body.function.locate(use.context.anchor, use.expression.end)
            yield Finding(
                f"'{use.title}' needs 'await' here: {reporting.why_it_waits(use)}",
                at=call if call.line == whole.line else whole,
                help=f"write '{fixes.missing_marks(use)}' before it",
                notes=reporting.notes(use.member),
                fixes=fixes.completing(body.function, use),
            )
