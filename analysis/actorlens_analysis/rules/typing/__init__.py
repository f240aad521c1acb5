"""Plain type errors, in the members of distributed actors and where such actors are used.

Inference establishes them, since only it can tell what is certain. Each kind is one rule.
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import reporting
from actorlens_analysis.rules.typing import (
    extra_argument,
    missing_argument,
    unknown_member,
    wrong_label,
    wrong_type,
)

_MODULES = (wrong_label, missing_argument, extra_argument, wrong_type, unknown_member)
RULES = tuple(module.RULE for module in _MODULES)


def check(body: Survey) -> Iterator[Diagnostic]:
    for module in _MODULES:
        yield from map(module.RULE.report, reporting.faults(body, module.KIND))
