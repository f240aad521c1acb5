"""What a rule is: a stable code and a severity, under which its findings are reported.

Each rule has a page, `docs/rules/CODE.md`, whose examples run as tests.
"""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.diagnostics import Diagnostic, Fix, Note, Severity
from actorlens_analysis.semantics.declarations import Location


@dataclass(frozen=True, slots=True)
class Finding:
    message: str
    at: Location
    help: str | None = None
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    severity: Severity = Severity.ERROR

    def report(self, finding: Finding) -> Diagnostic:
        return Diagnostic(
            self.code,
            self.severity,
            finding.message,
            finding.at,
            finding.help,
            finding.notes,
            finding.fixes,
        )
