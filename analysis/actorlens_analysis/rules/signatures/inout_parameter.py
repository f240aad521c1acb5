"""A distributed method cannot take an `inout` parameter."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.by_value import take_by_value
from actorlens_analysis.rules.signatures.parameters import blamed, specifier_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.targets import Target

RULE = Rule("inout-parameter")


def check(program: Program, target: Target, parameter: Parameter) -> Iterator[Finding]:
    if word := specifier_of(target.decl, parameter, "inout"):
        yield Finding(
            f"'{parameter.name}' cannot be 'inout': a distributed method may run in another "
            "process, where it would change only a copy",
            at=blamed(target.decl, parameter, word),
            help="take it by value and return the new value",
            fixes=(take_by_value(program, target.function, parameter, word),),
        )
