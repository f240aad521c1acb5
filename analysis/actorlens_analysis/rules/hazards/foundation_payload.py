"""An identifier that names a Foundation type differs between Linux and Apple's platforms."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.abi.library_names import library_symbol
from actorlens_analysis.diagnostics import Severity
from actorlens_analysis.rules.hazards.payloads import named_types
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import NominalType

RULE = Rule("foundation-payload", Severity.HINT)


def check(program: Program, target: Target) -> Iterator[Finding]:
    for part, place in named_types(program, target):
        if not isinstance(part, NominalType) or not part.decl.module.is_library:
            continue
        here, on_apple = library_symbol(part.decl), library_symbol(part.decl, on_apple=True)
        if here and here != on_apple:
            yield Finding(
                f"Linux and Apple peers may not find each other's '{target.decl.full_name}': its "
                f"identifier places '{part.decl.name}' in '{here.module}' with Swift 6.0.3 on "
                "Linux, and elsewhere on Apple's platforms (not measured)",
                at=place,
                help="if you have both kinds of peer, wrap the value in a struct of your own",
            )
            return
