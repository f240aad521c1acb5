"""What a rule is: a stable code and a severity, under which its findings are reported."""

from __future__ import annotations

from dataclasses import dataclass

from actorlens_analysis.diagnostics import Diagnostic, Note, Severity
from actorlens_analysis.semantics.declarations import Location


@dataclass(frozen=True, slots=True)
class Finding:
    message: str
    at: Location
    help: str | None = None
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    severity: Severity = Severity.ERROR

    def report(self, finding: Finding) -> Diagnostic:
        return Diagnostic(
            self.code, self.severity, finding.message, finding.at, finding.help, finding.notes
        )
