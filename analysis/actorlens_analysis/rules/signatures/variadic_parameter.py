"""A distributed method cannot take a variadic parameter."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.parameters import blamed
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.targets import Target

RULE = Rule("variadic-parameter")


def check(program: Program, target: Target, parameter: Parameter) -> Iterator[Finding]:
    if (node := parameter.syntax) and node.ellipsis:
        decl = target.decl
        array = f"[{decl.locate_node(node.type).text}]"
        edit = Edit(decl.locate(node.type.start, node.ellipsis.end), array)
        yield Finding(
            f"'{parameter.name}' cannot be variadic: a remote call carries exactly one value "
            "for each parameter",
            at=blamed(decl, parameter, decl.locate(node.start, node.ellipsis.end)),
            help=f"take an array: '{array}'",
            fixes=(Fix(f"Take '{array}'", (edit,)),),
        )
