"""A distributed member of a protocol's extension needs a requirement in that protocol."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Severity
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, unseen
from actorlens_analysis.semantics.declarations import ExtensionDecl, FunctionDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.targets import Target
from actorlens_analysis.syntax import tree

RULE = Rule("extension-only-target", Severity.WARNING)


def check(program: Program, target: Target) -> Iterator[Finding]:
    decl, protocol = target.decl, target.actor
    if not protocol.is_protocol or target.is_requirement:
        return
    namesakes = extensions.written_members(program, protocol, decl.name)
    if any(each.is_requirement and each.full_name == decl.full_name for each in namesakes):
        return
    if not unseen.may_declare_member(program, protocol, decl.name):
        yield Finding(
            f"a remote call of '{decl.full_name}' will throw: the receiver finds no accessor for "
            f"what only an extension of '{protocol.name}' declares ({SEEN_ON})",
            at=decl.location,
            help="declare it in the protocol too, or move it into each actor",
            fixes=tuple(_require(target)),
        )


def _require(target: Target) -> Iterator[Fix]:
    decl, protocol, syntax = target.decl, target.actor, target.decl.syntax
    is_constrained = isinstance(decl.parent, ExtensionDecl) and decl.parent.syntax.requirements
    if not isinstance(decl, FunctionDecl) or protocol.module is not decl.module or is_constrained:
        return
    if isinstance(syntax, tree.FunctionDecl) and not any(
        each.default for each in syntax.parameters
    ):
        header = " ".join(decl.header[syntax.keyword.start - syntax.start :].split())
        edit = edits.add_members(protocol, [f"distributed {header}"])
        yield Fix(f"Declare it in '{protocol.name}' too", (edit,))
