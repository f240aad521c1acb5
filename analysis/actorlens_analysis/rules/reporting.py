"""What the rules about bodies share in reading a survey and wording a finding."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Edit, Fix, Note
from actorlens_analysis.inference.checked import FaultKind
from actorlens_analysis.inference.isolation import Standing
from actorlens_analysis.inference.uses import Breach, Survey, Use
from actorlens_analysis.rules.registry import Finding
from actorlens_analysis.semantics.conditions import active_clause
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.walk import children

_FIX_TITLES = {
    FaultKind.WRONG_LABEL: "Correct the labels",
    FaultKind.UNKNOWN_MEMBER: "Correct the name",
}


def notes(member: Decl | None) -> tuple[Note, ...]:
    if member is None or not member.file.is_users:
        return ()
    what = "distributed" if member.is_distributed else "declared here"
    return (Note(f"'{member.full_name}' is {what}", member.location),)


def why_it_waits(use: Use) -> str:
    if use.standing is Standing.ISOLATED:
        return "it is async"
    where = "may be remote" if use.standing is Standing.REMOTE else "runs apart from this code"
    return f"the actor {where}, so the caller must wait for it"


def breaches(body: Survey, breach: Breach) -> Iterator[tuple[Use, Decl]]:
    return ((use, use.member) for use in body.uses if use.breach is breach and use.member)


def faults(body: Survey, kind: FaultKind) -> Iterator[Finding]:
    locate = body.function.locate_node
    for fault in body.faults:
        if fault.kind is kind:
            edits = tuple(Edit(locate(each), each.text) for each in fault.corrections)
            fixes = (Fix(_FIX_TITLES[kind], edits),) if edits else ()
            yield Finding(
                fault.message, locate(fault.at), fault.help, notes(fault.declaration), fixes
            )


def text_of(function: FunctionDecl) -> str:
    """Of its body. Searching it is far cheaper than walking the syntax."""
    return function.locate_node(function.body).text if function.body else ""


def syntax_of(function: FunctionDecl) -> Iterator[tree.Node]:
    """Every node of the body that is compiled as it is written."""
    pending: list[tree.Node] = [function.body] if function.body else []
    for node in pending:
        yield node
        if isinstance(node, tree.IfConfig):
            pending += filter(None, [active_clause(node, function.module.build)])
        elif not isinstance(node, tree.MacroExpr):
            pending += children(node)


def local_modifiers(
    function: FunctionDecl, name: str
) -> Iterator[tuple[tree.Declaration, tree.Modifier]]:
    for node in syntax_of(function) if name in text_of(function) else ():
        if isinstance(node, tree.Declaration):
            yield from ((node, each) for each in node.modifiers if each.name == name)
