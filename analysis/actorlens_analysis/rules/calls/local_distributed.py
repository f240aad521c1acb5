"""Inside a body, only an actor can be `distributed`."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.inference.uses import Survey
from actorlens_analysis.rules import edits, reporting
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree

RULE = Rule("local-distributed")


def check(program: Program, body: Survey) -> Iterator[Finding]:
    for node, modifier in reporting.local_modifiers(body.function, "distributed"):
        if not (isinstance(node, tree.TypeDecl) and node.keyword.text == "actor"):
            at = body.function.locate_node(modifier)
            yield Finding(
                "a local declaration cannot be 'distributed': no remote caller could name it",
                at=at,
                help="make it a member of a distributed actor, or remove 'distributed'",
                fixes=(edits.removal(at),),
            )
