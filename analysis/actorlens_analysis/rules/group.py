"""Runs the rules that look at one declaration at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules.guard import guarded
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.declarations import Decl
from actorlens_analysis.semantics.program import Program


class DeclarationRule(Protocol):
    """A rule's module."""

    RULE: Rule

    def check(self, program: Program, decl: Decl) -> Iterator[Finding]: ...


def run(program: Program, decl: Decl, rules: Iterable[DeclarationRule]) -> Iterator[Diagnostic]:
    for rule in rules:
        yield from guarded(decl, map(rule.RULE.report, rule.check(program, decl)))
