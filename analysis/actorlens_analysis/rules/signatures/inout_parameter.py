"""A distributed method cannot take an `inout` parameter."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree

RULE = Rule("inout-parameter")


def check(program: Program, target: Target, parameter: Parameter) -> Iterator[Finding]:
    written = parameter.syntax.type if parameter.syntax else None
    for word in written.specifiers if isinstance(written, tree.AttributedType) else ():
        if word.text == "inout":
            yield Finding(
                f"'{parameter.name}' cannot be 'inout': a distributed method may run in another "
                "process, where it would change only a copy",
                at=target.decl.locate_node(word),
                help="take it by value and return the new value",
            )
