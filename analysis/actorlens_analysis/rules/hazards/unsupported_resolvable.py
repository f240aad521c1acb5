"""Some protocols get a `@Resolvable` stub that does not compile."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Note, Severity
from actorlens_analysis.rules.hazards.payloads import SEEN_ON
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, inheritance, scopes, unseen
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    FunctionDecl,
    NominalDecl,
    PropertyDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.program import Program

RULE = Rule("unsupported-resolvable", Severity.WARNING)


def check(program: Program, decl: Decl) -> Iterator[Finding]:
    if (
        not isinstance(decl, NominalDecl)
        or not decl.is_protocol
        or not decl.attribute("Resolvable")
    ):
        return
    if obstacles := tuple(_obstacles(program, decl)):
        yield Finding(
            f"the stub '${decl.name}' will not compile: {obstacles[0].message} ({SEEN_ON})",
            at=decl.location,
            notes=obstacles,
        )
    for member in decl.members:
        if isinstance(member, PropertyDecl) and member.is_distributed:
            yield Finding(
                f"code that reads '{member.name}' through the stub '${decl.name}' will not compile "
                f"({SEEN_ON})",
                at=member.location,
                help="declare a distributed method instead",
            )


def _obstacles(program: Program, protocol: NominalDecl) -> Iterator[Note]:
    if "private" in protocol.modifiers:
        yield Note("the protocol is 'private'; 'fileprivate' works", protocol.location)
    for each in inheritance.refinement_order(program, protocol):
        if each.module.is_library:
            continue
        for member in extensions.own_members(program, each):
            if problem := _problem(program, protocol, each, member):
                yield Note(problem, member.location)


def _problem(
    program: Program, stubbed: NominalDecl, owner: NominalDecl, member: Decl
) -> str | None:
    if isinstance(member, AliasDecl):
        is_open = member.is_associated_type and member.syntax.value is None
        if (
            is_open
            and member.name not in ("ActorSystem", "ID")
            and not _is_given(program, stubbed, member)
        ):
            return f"nothing gives it the associated type '{member.name}'"
    elif isinstance(member, FunctionDecl | StorageDecl):
        is_stubbed = owner.attribute("Resolvable") and member.name != "init"
        is_implicit = member.full_name in ("init(actorSystem:)", "id", "actorSystem")
        if not (is_stubbed or is_implicit or _is_given(program, stubbed, member)):
            return f"the macro does not write '{member.full_name}' of '{owner.name}'"
    return None


def _is_given(program: Program, stubbed: NominalDecl, requirement: Decl) -> bool:
    """By an extension, an alias or an equation anywhere among the stub's protocols."""
    name, protocols = requirement.name, inheritance.refinement_order(program, stubbed)
    is_foreign = requirement.module is not stubbed.module
    return (
        unseen.may_have_member(program, stubbed, name)
        or (is_foreign and bool(scopes.module_imports(program, stubbed.module).unread))
        or any(
            not each.is_requirement or (isinstance(each, AliasDecl) and each.syntax.value)
            for protocol in protocols
            for each in extensions.written_members(program, protocol, name)
        )
        or any(
            each.is_same_type and name in protocol.locate_node(each).text
            for protocol in protocols
            for each in protocol.syntax.requirements
        )
    )
