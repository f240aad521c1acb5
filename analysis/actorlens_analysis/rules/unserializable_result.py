"""The result of a distributed method or property must meet the `SerializationRequirement` too.

`Void` is the exception, since nothing is sent back.

Rejected:  distributed func bounds() -> (low: Int, high: Int) { (0, 9) }
Accepted:  distributed func bounds() -> ClosedRange<Int> { 0...9 }
"""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.serialization import unserializable
from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.semantics.types import VOID
from actorlens_analysis.syntax import tree

RULE = Rule("unserializable-result")


def check(program: Program, target: Target) -> Iterator[Finding]:
    decl, result = target.decl, signature(program, target.function).result
    node = decl.syntax.result if isinstance(decl.syntax, tree.FunctionDecl) else None
    node = decl.annotation if isinstance(decl, PropertyDecl) else node
    if node is not None and result != VOID:
        role = f"'{decl.name}'" if isinstance(decl, PropertyDecl) else "the result"
        if finding := unserializable(program, target, result, decl.locate_node(node), role):
            yield finding
