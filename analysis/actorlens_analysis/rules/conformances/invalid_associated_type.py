"""The associated types of an actor, a system and its parts are there, and fit together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from actorlens_analysis.diagnostics import Note
from actorlens_analysis.rules.conformances.inventory import (
    PARTS,
    SYSTEM,
    is_of_system,
    serialization_of,
)
from actorlens_analysis.rules.conformances.matching import Conformance, is_written_type
from actorlens_analysis.rules.conformances.missing_witness import is_known_whole, may_be_supplied
from actorlens_analysis.rules.places import heading_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import extensions, generics, inheritance
from actorlens_analysis.semantics.conformance import Lacks, conforms
from actorlens_analysis.semantics.declarations import AliasDecl, Decl, NominalDecl
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import (
    ExistentialType,
    MemberType,
    NominalType,
    Type,
    UnknownType,
    contains,
    is_generic,
    member_path,
)

RULE = Rule("invalid-associated-type")

_REQUIREMENT = "SerializationRequirement"


def check(program: Program, conformance: Conformance, decl: Decl) -> Iterator[Finding]:
    nominal, protocol = conformance.nominal, conformance.protocol
    if decl is not conformance.holder:
        return
    problems = chain(_unstated(program, conformance), _unmet_constraints(program, conformance))
    if is_of_system(protocol):
        problems = chain(_of_system(program, conformance), problems)
    elif protocol.is_library("DistributedActor") and is_written_type(
        program, nominal, _REQUIREMENT
    ):
        problems = chain(_disagreements(program, nominal, ["ActorSystem"]), problems)
    for name, problem in islice(problems, 1):
        written = extensions.written_members(program, nominal, name)
        yield Finding(
            f"'{nominal.name}' does not conform to '{protocol.name}': {problem}",
            at=heading_of(conformance.holder),
            notes=tuple(Note(f"'{name}' is declared here", each.location) for each in written),
        )


def _of_system(program: Program, conformance: Conformance) -> Iterator[tuple[str, str]]:
    """Each is an associated type's name, and what is wrong with it."""
    nominal, protocol = conformance.nominal, conformance.protocol
    required = serialization_of(program, nominal)
    if not isinstance(required, ExistentialType | UnknownType) and not is_generic(required):
        yield (
            _REQUIREMENT,
            f"its '{_REQUIREMENT}' must be a protocol, and '{spell(required)}' is none",
        )
    if protocol.name == SYSTEM:
        yield from _disagreements(program, nominal, PARTS)


def _disagreements(
    program: Program, nominal: NominalDecl, partners: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """An actor, its system and the system's parts have one SerializationRequirement."""
    declared, required = (
        generics.declared_type(program, nominal),
        serialization_of(program, nominal),
    )
    for name in partners:
        part = project(program, declared, name, None)
        other = project(program, part, _REQUIREMENT, None)
        if _differ(program, required, other):
            yield (
                name,
                f"it requires '{spell(required)}', but '{spell(part)}' requires '{spell(other)}'",
            )


def _unstated(program: Program, conformance: Conformance) -> Iterator[tuple[str, str]]:
    nominal, protocol = conformance.nominal, conformance.protocol
    declared = generics.declared_type(program, nominal)
    for member in extensions.own_members(program, protocol) if is_known_whole(protocol) else ():
        if isinstance(member, AliasDecl) and member.is_associated_type:
            is_unknown = isinstance(project(program, declared, member.name, None), UnknownType)
            if is_unknown and not _may_be_inferred(program, conformance, member):
                yield member.name, f"it needs 'typealias {member.name} = ...'"


def _may_be_inferred(program: Program, conformance: Conformance, associated: AliasDecl) -> bool:
    nominal, name = conformance.nominal, associated.name
    # A system takes its requirement from its encoder, whose source may be absent.
    if associated.syntax.value or (name, conformance.protocol.name) == (_REQUIREMENT, SYSTEM):
        return True
    if name in ("ID", "ActorSystem") or may_be_supplied(program, conformance, name):
        return True
    # The compiler writes this requirement of a system, unless the user does.
    if any(
        extensions.written_members(program, nominal, n) for n in (name, "invokeHandlerOnReturn")
    ):
        return True
    protocols = inheritance.adoptions(program, nominal).protocols
    ours = [each for each in protocols if not each.module.is_library]
    holders = (*protocols, *(e for each in ours for e in extensions.extensions_of(program, each)))
    mentions = (
        *ours,
        *(member for each in holders for member in extensions.own_members(program, each)),
    )
    return any(name in each.header and each is not associated for each in mentions)


def _unmet_constraints(program: Program, conformance: Conformance) -> Iterator[tuple[str, str]]:
    nominal, protocol = conformance.nominal, conformance.protocol
    if protocol.module.is_library and protocol.module.name != "Distributed":
        return
    bindings = {protocol.generic_parameters[0]: generics.declared_type(program, nominal)}
    for stated in generics.own_requirements(program, protocol):
        sides = [each for each in (stated.subject, stated.other) if isinstance(each, MemberType)]
        names = [member_path(each)[1][0] for each in sides]
        if not names or not all(_is_settled(program, nominal, name) for name in names):
            continue
        bound = generics.substitute_requirement(program, stated, dict(bindings))
        path, actual = spell(stated.subject).removeprefix("Self."), spell(bound.subject)
        is_equation = stated.kind is generics.RequirementKind.SAME
        if stated.protocol and names != ["ActorSystem"]:
            if isinstance(
                conforms(program, bound.subject, stated.protocol, conformance.holder), Lacks
            ):
                yield names[0], f"its '{path}' is '{actual}', which is not '{stated.protocol.name}'"
        elif is_equation and bound.other and _differ(program, bound.subject, bound.other):
            yield names[0], f"its '{path}' is '{actual}', and must be '{spell(bound.other)}'"


def _is_settled(program: Program, nominal: NominalDecl, name: str) -> bool:
    if name == "ActorSystem" and nominal.is_distributed_actor:
        return isinstance(
            project(program, generics.declared_type(program, nominal), name, None), NominalType
        )
    return is_written_type(program, nominal, name)


def _differ(program: Program, a: Type, b: Type) -> bool:
    if any(is_generic(each) or contains(each, UnknownType) for each in (a, b)):
        return False
    if isinstance(a, ExistentialType) and isinstance(b, ExistentialType):
        first, second = (set(inheritance.most_refined(program, each.protocols)) for each in (a, b))
        return first != second
    return merge(a, b) is None
