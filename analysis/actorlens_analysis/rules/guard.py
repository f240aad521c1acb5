"""Keeps a failure from costing more than the rule or the body in which it happened."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator

from actorlens_analysis.diagnostics import Diagnostic, Severity
from actorlens_analysis.failures import describe_failure, is_limit
from actorlens_analysis.semantics.declarations import Decl

INTERNAL_ERROR, PAST_LIMIT = "internal-error", "past-limit"

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # a command prints no traceback


def guarded(decl: Decl, found: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """`found` does its work as it is iterated. After a failure, a warning says what is lost."""
    try:
        yield from found
    except Exception as error:
        if not is_limit(error):
            _log.exception("internal error in '%s'", decl.full_name)
        code = PAST_LIMIT if is_limit(error) else INTERNAL_ERROR
        message = f"this is not fully checked: {describe_failure(error)}"
        yield Diagnostic(code, Severity.WARNING, message, decl.location)


def is_failure(diagnostic: Diagnostic) -> bool:
    return diagnostic.code in (INTERNAL_ERROR, PAST_LIMIT)


def without_repeats(found: Iterable[Diagnostic]) -> list[Diagnostic]:
    """One cause can stop many rules on many declarations, and is told at the first."""
    kept, causes = [], set()
    for each in found:
        if each.message not in causes:
            kept.append(each)
        if is_failure(each):
            causes.add(each.message)
    return kept
