"""A call on a distributed actor that may be remote needs `try`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.isolation import crossings_in
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import SourceFile
from actorlens_analysis.semantics.program import Program

RULE = Rule("missing-try")


def check(program: Program, file: SourceFile) -> Iterator[Finding]:
    for crossing in crossings_in(program, file):
        if crossing.may_be_remote and not crossing.has_try:
            name = crossing.member.full_name
            yield Finding(
                f"'{name}' needs 'try' here: the actor may be remote, and reaching it can fail",
                at=crossing.location,
                help="write 'try' before it"
                if crossing.has_await
                else "write 'try await' before it",
                notes=crossing.notes,
            )
