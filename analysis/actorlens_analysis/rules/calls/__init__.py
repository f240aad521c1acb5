"""The rules about what function bodies do with distributed actors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.inference.relevance import functions_in, relevant_functions
from actorlens_analysis.inference.uses import Survey, survey
from actorlens_analysis.rules import typing
from actorlens_analysis.rules.calls import (
    cannot_suspend,
    isolated_key_path,
    isolated_method_value,
    isolated_mutation,
    local_distributed,
    local_only_method,
    local_only_state,
    misplaced_mark,
    missing_await,
    missing_try,
    reserved_local,
    typed_throws,
    unhandled_error,
)
from actorlens_analysis.semantics.declarations import FunctionDecl, SourceFile
from actorlens_analysis.semantics.program import Program

_MODULES = (
    local_only_method,
    local_only_state,
    missing_try,
    missing_await,
    misplaced_mark,
    cannot_suspend,
    unhandled_error,
    typed_throws,
    isolated_mutation,
    isolated_key_path,
    isolated_method_value,
    local_distributed,
    reserved_local,
)
RULES = (*(module.RULE for module in _MODULES), *typing.RULES)


def check(program: Program, file: SourceFile) -> Iterator[Diagnostic]:
    found = list(map(reserved_local.RULE.report, reserved_local.check_declarations(file.members)))
    for body in _surveys(program, relevant_functions(program, file)):
        found += typing.check(body)
        for module in _MODULES:
            found += map(module.RULE.report, module.check(program, body))
    # Names that are declared together share their modifiers, and perhaps their value.
    yield from dict.fromkeys(found)


def _surveys(program: Program, functions: Iterable[FunctionDecl]) -> Iterator[Survey]:
    for function in functions:
        yield (body := survey(program, function))
        yield from _surveys(program, functions_in(body.local_types))
