"""A remote call can throw any error, so `throws(E)` cannot pass it on."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell

RULE = Rule("typed-throws")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for use in body.uses:
        place = use.context.place
        if place.thrown is not None and use.effects.is_any_error and use.context.try_mark:
            span = use.expression.start, use.expression.end
            if (end := place.partial_catch_end) is not None:
                span = end - 1, end  # what the clauses let through is thrown from there
            thrown = spell(place.thrown)
            yield Finding(
                f"'{use.title}' can fail with any error, but {place.name} throws only '{thrown}'",
                at=body.function.locate(*span),
                help=f"catch every error and throw a '{thrown}' for it, or use plain 'throws'",
                notes=reporting.notes(use.member),
            )
