"""A call on a distributed actor from outside its isolation needs `await`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.isolation import crossings_in
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program

RULE = Rule("missing-await")


def check(program: Program, file: SourceFile) -> Iterator[Finding]:
    for crossing in crossings_in(program, file):
        if not crossing.has_await:
            name, call = crossing.member.full_name, crossing.location
            # The compiler blames the line on which the whole expression starts.
            whole = crossing.caller.locate(crossing.statement_start, crossing.use.end)
            where = "may be remote" if crossing.may_be_remote else "runs apart from this closure"
            needs_try = crossing.may_be_remote and not crossing.has_try
            yield Finding(
                f"'{name}' needs 'await' here: the actor {where}, so the caller must wait for it",
                at=call if call.line == whole.line else whole,
                help=f"write '{'try ' * needs_try}await' before it",
                notes=crossing.notes,
            )
