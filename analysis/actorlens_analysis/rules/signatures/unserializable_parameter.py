"""Each parameter of a distributed method must meet its system's `SerializationRequirement`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.rules.signatures.serialization import unserializable
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.targets import Target, serialization_requirement
from actorlens_analysis.semantics.types import ExistentialType
from actorlens_analysis.syntax import tree

RULE = Rule("unserializable-parameter")


def check(program: Program, target: Target, parameter: Parameter) -> Iterator[Finding]:
    if parameter.syntax is not None:
        written = target.decl.locate_node(parameter.syntax.type)
        role = f"the parameter '{parameter.name}'"
        node = parameter.syntax.type
        if isinstance(node, tree.PrefixedType) and node.keyword == "repeat":
            yield from _pack(program, target, role)
        elif finding := unserializable(program, target, parameter.type, written, role):
            yield finding


def _pack(program: Program, target: Target, role: str) -> Iterator[Finding]:
    requirement = serialization_requirement(program, target)
    if isinstance(requirement, ExistentialType) and requirement.protocols:
        yield Finding(
            f"{role} is a pack, and a remote call carries exactly one value for each parameter",
            at=target.decl.location,
            help="pass the values in one struct or array",
        )
