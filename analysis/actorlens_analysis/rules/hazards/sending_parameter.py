"""A `sending` parameter breaks a distributed method."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.parameters import specifier_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target

RULE = Rule("sending-parameter", Severity.WARNING)


def check(program: Program, target: Target) -> Iterator[Finding]:
    for parameter in signature(program, target.function).parameters:
        if word := specifier_of(target.decl, parameter, "sending"):
            yield Finding(
                f"'sending' on '{parameter.name}' makes a remote call throw, or crashes the "
                f"compiler if the type holds a reference ({SEEN_ON})",
                at=word,
                help="drop it, and make the type 'Sendable'",
                fixes=(edits.removal(word),),
            )
