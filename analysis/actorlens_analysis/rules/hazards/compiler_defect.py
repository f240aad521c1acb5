"""Some valid distributed code crashes the compiler, or is rejected by mistake."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.conformances.inventory import PARTS, SYSTEM
from actorlens_analysis.rules.conformances.matching import result_node
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import inheritance
from actorlens_analysis.semantics.declarations import Decl, NominalDecl
from actorlens_analysis.semantics.outline import opaque_nodes
from actorlens_analysis.semantics.program import Program

RULE = Rule("compiler-defect", Severity.WARNING)


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if isinstance(decl, NominalDecl):
        if decl.generic_parameters and not decl.is_protocol:
            yield from _generic_part(program, decl)
    elif decl.is_distributed and (result := result_node(decl)):
        for node in opaque_nodes(result):
            yield Finding(
                f"the compiler crashes on a distributed member that returns 'some' ({SEEN_ON})",
                at=decl.locate_node(node),
                help="name the type; a remote caller needs it to decode the result",
            )


def _generic_part(program: Program, decl: NominalDecl) -> Iterator[Finding]:
    if inheritance.adopts(program, decl, SYSTEM):
        outcome = "crashes on an actor system"
    elif inheritance.adopts(program, decl, PARTS["InvocationEncoder"]):
        outcome = "does not find 'recordArgument' in an encoder"
    else:
        return
    yield Finding(
        f"the compiler {outcome} that is generic ({SEEN_ON})",
        at=decl.location,
        help="store an existential in place of the generic parameter",
    )
