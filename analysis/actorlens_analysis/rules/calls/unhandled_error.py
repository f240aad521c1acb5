"""The error of a call that may be remote must have somewhere to go."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.inference.surroundings import Errors
from actorlens_analysis.inference.uses import Survey, Use
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program

RULE = Rule("unhandled-error")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    function, seen = body.function, set()
    for use in body.uses:
        place, mark = use.context.place, use.context.try_mark
        at = function.locate(use.expression.start, use.expression.end)
        # Clauses that are not for every error may still cover all of one type.
        if not use.effects.throws or (place.partial_catch_end and not use.effects.is_any_error):
            continue
        if place.errors is Errors.UNHANDLED and mark and mark not in seen:
            seen.add(mark)
            at = function.locate(mark.start, mark.start + len(mark.keyword))
            why = f"{place.name} does not throw"
            if place.partial_catch_end is not None:
                why = f"no 'catch' takes every error, and {why}"
        elif place.errors is Errors.FORBIDDEN:
            why = f"no error can leave {place.name}"
        elif place.errors is Errors.ONLY_RETHROWN and mark and _is_own_error(use):
            why = f"{place.name} may only pass on the errors of its arguments"
        else:
            continue
        declare = f", or declare {place.name} 'throws'" * fixes.can_declare_effects(place)
        yield Finding(
            f"'{use.title}' can fail, but {why}",
            at=at,
            help=f"catch every error, write 'try?'{declare}",
            notes=reporting.notes(use.member),
            fixes=fixes.completing(function, use),
        )
    yield from reporting.faults(body, FaultKind.THROWING_CLOSURE)


def _is_own_error(use: Use) -> bool:
    return use.effects.is_any_error and not use.effects.may_be_passed_on
