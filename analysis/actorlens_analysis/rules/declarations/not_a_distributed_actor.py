"""Only a `distributed actor` can conform to `DistributedActor`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.rules.places import heading_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, inheritance
from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, NominalDecl
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program

RULE = Rule("not-a-distributed-actor")


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    nominal = extensions.nominal_of(program, decl)
    if nominal is None or nominal.is_protocol or nominal.is_distributed:
        return
    protocols = inheritance.adoptions(program, nominal).protocols
    holders = protocols.get(library_decl(program, "DistributedActor"), ())
    if decl in holders or (holders and decl is nominal and nominal.is_reference):
        assert isinstance(decl, NominalDecl | ExtensionDecl)
        edit = Edit(nominal.locate_node(nominal.syntax.keyword), "distributed actor")
        is_fixable = nominal.is_reference and nominal.module is decl.module
        yield Finding(
            f"the {nominal.kind.value} '{nominal.name}' cannot conform to 'DistributedActor': the "
            "compiler provides that only for a 'distributed actor'",
            at=heading_of(decl),
            fixes=(Fix(f"Make '{nominal.name}' a distributed actor", (edit,)),) * is_fixable,
        )
