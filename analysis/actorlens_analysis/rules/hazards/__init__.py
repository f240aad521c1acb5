"""Warnings about code that passes the type checker and fails later, as experiments show."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules.group import DeclarationRule, run
from actorlens_analysis.rules.guard import guarded
from actorlens_analysis.rules.hazards import (
    compiler_defect,
    dependent_payload,
    extension_only_target,
    extra_constraint,
    foundation_payload,
    nested_generics,
    private_payload,
    sending_parameter,
    unsupported_resolvable,
)
from actorlens_analysis.rules.hazards.payloads import has_accessor
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target

_OF_TARGETS = (
    private_payload,
    dependent_payload,
    sending_parameter,
    extension_only_target,
    nested_generics,
    extra_constraint,
    foundation_payload,
)
_OF_DECLARATIONS: tuple[DeclarationRule, ...] = (unsupported_resolvable, compiler_defect)
RULES = (*(each.RULE for each in _OF_TARGETS), *(each.RULE for each in _OF_DECLARATIONS))


def check(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    return run(program, decl, _OF_DECLARATIONS)


def check_target(program: Program, target: Target) -> Iterator[Diagnostic]:
    for rule in _OF_TARGETS if has_accessor(target) else ():
        yield from guarded(target.decl, map(rule.RULE.report, rule.check(program, target)))
