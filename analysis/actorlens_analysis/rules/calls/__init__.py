"""The rules about what function bodies do with distributed actors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.inference.relevance import functions_in, relevant_functions
from actorlens_analysis.inference.uses import survey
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
from actorlens_analysis.rules.guard import guarded
from actorlens_analysis.semantics.declarations import FunctionDecl, SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query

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


def check_in_steps(program: Program, file: SourceFile) -> Iterator[Iterable[Diagnostic]]:
    yield map(reserved_local.RULE.report, reserved_local.check_declarations(file.members))
    for function in relevant_functions(program, file):
        yield () if _is_sound(program, function) else _check_function(program, function)


@query
def _is_sound(program: Program, function: FunctionDecl) -> bool:
    """As for declarations, only the absence of findings outlasts an edit elsewhere."""
    return not any(_check_function(program, function))


def _check_function(program: Program, function: FunctionDecl) -> Iterator[Diagnostic]:
    return guarded(function, _run_rules(program, function))


def _run_rules(program: Program, function: FunctionDecl) -> Iterator[Diagnostic]:
    body = survey(program, function)
    yield from guarded(function, typing.check(body))
    for module in _MODULES:
        yield from guarded(function, map(module.RULE.report, module.check(program, body)))
    for local in functions_in(body.local_types):
        yield from _check_function(program, local)
