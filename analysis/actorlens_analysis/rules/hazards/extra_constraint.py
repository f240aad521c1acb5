"""Some constraints that a method adds to its actor's parameters reach it as the wrong ones."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.generic_arguments import witness_tables_of
from actorlens_analysis.abi.generic_signature import UnknownRequirements, added_requirements
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.generics import parameters_in_scope
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.targets import Target

RULE = Rule("extra-constraint", Severity.WARNING)


def check(program: Program, target: Target) -> Iterator[Finding]:
    """The accessor takes as many tables as the method adds, from the whole signature's start."""
    decl, actor = target.decl, target.actor
    if actor.is_protocol or decl.generic_parameters or not parameters_in_scope(program, actor):
        return
    expected, whole = witness_tables_of(program, target), added_requirements(program, decl, None)
    if isinstance(expected, UnknownRequirements) or isinstance(whole, UnknownRequirements):
        return
    passed = (each for each in whole if each.protocol and has_witness_table(each.protocol))
    for table, given in zip(expected, passed, strict=False):
        if given.protocol and (table.subject, table.protocol) != (given.subject, given.protocol):
            yield Finding(
                f"a remote call of '{decl.full_name}' will crash where it uses "
                f"'{spell(table.subject)}: {table.protocol.name}': it is handed "
                f"'{spell(given.subject)}: {given.protocol.name}' instead ({SEEN_ON})",
                at=decl.location,
                help=f"put the constraint on '{actor.name}' itself",
            )
            return
