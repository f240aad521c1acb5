"""A parameter of a distributed method has no ownership or isolation of its own."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.by_value import take_by_value
from actorlens_analysis.rules.signatures.parameters import blamed, specifier_of
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.targets import Target

RULE = Rule("parameter-specifier")

_REASONS = {
    **dict.fromkeys(
        ("borrowing", "consuming", "__owned", "__shared"),
        "a remote callee gets a decoded copy, never the caller's own value",
    ),
    "isolated": "a distributed method is isolated to its own actor",
    "_const": "a remote callee decodes its arguments at run time",
}


def check(program: Program, target: Target, parameter: Parameter) -> Iterator[Finding]:
    if word := specifier_of(target.decl, parameter, *_REASONS):
        yield Finding(
            f"'{parameter.name}' cannot be '{word.text}': {_REASONS[word.text]}",
            at=blamed(target.decl, parameter, word),
            fixes=(take_by_value(program, target.function, parameter, word),),
        )
