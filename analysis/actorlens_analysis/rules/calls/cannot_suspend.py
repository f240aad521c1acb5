"""Only async code can wait for a distributed actor."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.inference.surroundings import Surroundings
from actorlens_analysis.inference.uses import Breach, Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.calls import fixes
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree

RULE = Rule("cannot-suspend")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    function = body.function
    reported: dict[checked.Marked | None, Finding] = {}
    for use in body.uses:
        place = use.context.place
        if use.breach is Breach.SYNCHRONOUS or (use.effects.is_async and not place.can_await):
            is_named = use.breach is Breach.SYNCHRONOUS or place.forbids_await
            at = use.name if is_named else tree.Node(use.expression.start, use.expression.end)
            why = f"{reporting.why_it_waits(use)}, but {_why_not(place)}"
            reported[use.context.await_mark] = finding = Finding(
                f"'{use.title}' cannot be used here: {why}",
                at=function.locate_node(at),
                help=_way_out(place),
                notes=reporting.notes(use.member),
                fixes=fixes.completing(function, use),
            )
            yield finding
    for mark, place in body.idle_awaits:
        keyword = function.locate(mark.start, mark.start + len(mark.keyword))
        if mark not in reported or reported[mark].at.line != keyword.line:
            yield Finding(f"'await' cannot stand here: {_why_not(place)}", keyword, _way_out(place))
    yield from reporting.faults(body, FaultKind.ASYNC_CLOSURE)


def _why_not(place: Surroundings) -> str:
    return f"{place.name} {'cannot suspend' if place.function is None else 'is not async'}"


def _way_out(place: Surroundings) -> str:
    if fixes.can_declare_effects(place):
        return f"declare {place.name} 'async', or make the call in a 'Task'"
    return "make the call beforehand, or in a 'Task'"
