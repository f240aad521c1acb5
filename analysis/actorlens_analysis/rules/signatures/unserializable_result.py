"""The result of a distributed method or property must meet the `SerializationRequirement` too."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.serialization import unserializable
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
