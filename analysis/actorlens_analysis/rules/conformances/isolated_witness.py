"""A member that is isolated to a distributed actor fulfils only what its callers can reach."""

from __future__ import annotations

from collections.abc import Iterator

from actorlens_analysis.diagnostics import Fix, Note
from actorlens_analysis.rules import edits
from actorlens_analysis.rules.conformances.matching import (
    Conformance,
    pairings,
    value_signature,
)
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import attributes, extensions, inheritance
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import first_unknown
from actorlens_analysis.syntax import tree

RULE = Rule("isolated-witness")


def check(program: Program, conformance: Conformance, decl: Decl) -> Iterator[Finding]:
    nominal, protocol = conformance.nominal, conformance.protocol
    if nominal.kind is not NominalKind.ACTOR or _is_excused(conformance):
        return
    for pairing in pairings(program, nominal, protocol, decl):
        requirement, witnesses = pairing.requirement, pairing.witnesses
        if not witnesses or witnesses[0].parent is not decl or not witnesses[0].file.is_users:
            continue
        if requirement.name in ("id", "actorSystem") or not _is_certain(
            program, requirement, witnesses[0]
        ):
            continue
        reasons = [_why_not(program, conformance, requirement, each) for each in witnesses]
        if all(reasons):
            witness = witnesses[0]
            yield Finding(
                f"'{witness.full_name}' cannot fulfil its requirement in '{protocol.name}': "
                f"{reasons[0]}",
                at=witness.location,
                help=_way_out(program, nominal, requirement, witness),
                notes=(Note("the requirement is here", requirement.location),)
                * requirement.file.is_users,
                fixes=tuple(_fixes(program, nominal, requirement, witness)),
            )


def _is_excused(conformance: Conformance) -> bool:
    """`@preconcurrency` on a conformance moves the check to run time."""
    marked = (e for e in conformance.holder.syntax.inherited if isinstance(e, tree.AttributedType))
    return any(each.name == "preconcurrency" for entry in marked for each in entry.attributes)


def _is_certain(program: Program, requirement: Decl, witness: Decl) -> bool:
    """An unknown type fits anything, so the member may be a mere overload."""
    wanted, offered = (
        value_signature(program, each).function_type for each in (requirement, witness)
    )
    return first_unknown(wanted) == first_unknown(offered)


def _is_isolated(program: Program, member: Decl) -> bool:
    """To the actor itself. An attribute that we do not know may be a global actor."""
    owner = extensions.owning_nominal(program, member)
    if (
        owner is None
        or member.is_static
        or isinstance(member, CaseDecl)
        or not member.file.is_users
    ):
        return False
    for each in (member, member.parent or member):
        if any(modifier.startswith("nonisolated") for modifier in each.modifiers):
            return False
        if each is not owner and _has_other_isolation(program, each):
            return False
    if owner.is_protocol:
        return inheritance.adopts(program, owner, "DistributedActor")
    return owner.is_distributed_actor or (
        isinstance(member, FunctionDecl) and member.name != "init"
    )


def _has_other_isolation(program: Program, decl: Decl) -> bool:
    return bool(attributes.global_actor(program, decl) or attributes.attached_macro(program, decl))


def _why_not(
    program: Program, conformance: Conformance, requirement: Decl, witness: Decl
) -> str | None:
    protocol = conformance.protocol
    if not _is_isolated(program, witness):
        return None
    if _has_other_isolation(program, requirement) or _has_other_isolation(program, protocol):
        return None
    if inheritance.adoptions(program, protocol).unknown:
        return None
    wanted = value_signature(program, requirement)
    if requirement.is_distributed:
        return None if witness.is_distributed else "the requirement is distributed, and this is not"
    is_of_actors = inheritance.adopts(program, protocol, "DistributedActor")
    if is_of_actors and "nonisolated" not in requirement.modifiers:
        return None
    if is_of_actors or not conformance.nominal.is_distributed_actor:
        return None if wanted.is_async else "it is isolated to the actor, and callers cannot wait"
    if not witness.is_distributed:
        return "it is local, and callers of the protocol may hold a remote reference"
    if not (wanted.is_async and wanted.throws):
        return "the actor may be remote, so the requirement must be 'async throws'"
    return None


def _can_be_distributed(
    program: Program, nominal: NominalDecl, requirement: Decl, witness: Decl
) -> bool:
    wanted = value_signature(program, requirement)
    if not nominal.is_distributed_actor or witness.is_distributed or witness.name == "init":
        return False
    is_computed = (
        isinstance(witness, PropertyDecl)
        and not witness.is_stored
        and not witness.accessor(FunctionKind.SETTER)
    )
    return (isinstance(witness, FunctionDecl) or is_computed) and (
        requirement.is_distributed or (wanted.is_async and wanted.throws)
    )


def _way_out(program: Program, nominal: NominalDecl, requirement: Decl, witness: Decl) -> str:
    if _can_be_distributed(program, nominal, requirement, witness):
        return "mark it 'distributed'"
    if witness.is_distributed:
        return "declare the requirement 'async throws', or 'distributed' in a protocol for actors"
    if requirement.is_distributed:
        return "fulfil it with a distributed method or computed property"
    return "fulfil it with a 'nonisolated' member, which cannot use the actor's state"


def _fixes(
    program: Program, nominal: NominalDecl, requirement: Decl, witness: Decl
) -> Iterator[Fix]:
    assert isinstance(witness.syntax, tree.FunctionDecl | tree.VariableDecl)
    keyword = witness.locate_node(witness.syntax.keyword)
    if _can_be_distributed(program, nominal, requirement, witness):
        yield Fix("Add 'distributed'", (edits.insert_before(keyword, "distributed "),))
    is_stored = isinstance(witness, PropertyDecl) and witness.is_stored
    if not (
        is_stored or witness.is_distributed or requirement.is_distributed or witness.name == "init"
    ):
        yield Fix("Add 'nonisolated'", (edits.insert_before(keyword, "nonisolated "),))
