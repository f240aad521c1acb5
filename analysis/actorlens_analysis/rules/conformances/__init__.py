"""The rules about the conformances of distributed actors, actor systems and their parts."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Diagnostic
from actorlens_analysis.rules.conformances import (
    ad_hoc_requirement,
    inaccessible_witness,
    invalid_associated_type,
    isolated_witness,
    missing_witness,
)
from actorlens_analysis.rules.conformances.inventory import conformances_of
from actorlens_analysis.rules.guard import guarded
from actorlens_analysis.semantics import extensions, inheritance
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.inventory import declarations_in
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import ANY_EDIT

_MODULES = (
    ad_hoc_requirement,
    missing_witness,
    invalid_associated_type,
    inaccessible_witness,
    isolated_witness,
)
RULES = tuple(module.RULE for module in _MODULES)


def check(program: Program, decl: Decl) -> Iterator[Diagnostic]:
    """What stands in this type or extension, wherever the conformance is declared."""
    nominal = extensions.nominal_of(program, decl)
    if nominal is None:
        return
    if nominal.is_protocol:
        yield from _check_defaults(program, decl, nominal)
        return
    found = {}
    for conformance in conformances_of(program, nominal):
        for module in _MODULES:
            findings = module.check(program, conformance, decl)
            for each in guarded(decl, map(module.RULE.report, findings)):
                # Two protocols may state one requirement, and its witness is blamed once.
                is_of_type = each.location.end == decl.location.end
                found[each.code, each.message if is_of_type else each.location] = each
    yield from found.values()


def _check_defaults(program: Program, decl: Decl, protocol: NominalDecl) -> Iterator[Diagnostic]:
    """A member of a protocol's extension is blamed once some actor takes it for a witness."""
    if not isinstance(decl, ExtensionDecl) or not inheritance.adopts(
        program, protocol, "DistributedActor"
    ):
        return
    protocols = inheritance.refinement_order(program, protocol)
    required = {m.name for each in protocols for m in extensions.own_members(program, each)}
    if required.isdisjoint(member.name for member in decl.members):
        return
    program.queries.watch(ANY_EDIT)
    found = {
        finding.at.start: isolated_witness.RULE.report(finding)
        for file in decl.module.files.values()
        for actor in declarations_in(program, file)
        if isinstance(actor, NominalDecl) and actor.is_distributed_actor
        for conformance in conformances_of(program, actor)
        for finding in isolated_witness.check(program, conformance, decl)
    }
    yield from found.values()
