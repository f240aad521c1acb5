"""The compiler calls some methods of a system and its parts directly, so their shape is fixed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from actorlens_analysis.rules.conformances.inventory import is_of_system, serialization_of
from actorlens_analysis.rules.conformances.matching import (
    Conformance,
    Difference,
    constraint_node,
    difference_at,
    label_difference,
    pairings,
    word_difference,
)
from actorlens_analysis.rules.conformances.stubs import stubs_fix
from actorlens_analysis.rules.places import heading_of
from actorlens_analysis.rules.registry import Finding, Rule
from actorlens_analysis.semantics import environment, extensions, generics, inheritance, unseen
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, NominalDecl, NominalKind
from actorlens_analysis.semantics.library import is_marker
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.substitution import project
from actorlens_analysis.semantics.types import ExistentialType, GenericParameter, MemberType
from actorlens_analysis.syntax import tree

RULE = Rule("ad-hoc-requirement")

# These may ask more of the value than the system does.
_OPEN_ENDED = ("decodeNextArgument", "onReturn")


@dataclass(frozen=True, slots=True)
class _Fault:
    requirement: FunctionDecl
    near_misses: tuple[Difference, ...]
    is_witness: bool  # by the rules for ordinary requirements


def is_ad_hoc(requirement: Decl) -> bool:
    if not requirement.module.is_library:
        return False
    return requirement.name == "remoteCallVoid" or requirement.attribute("_adHoc") is not None


def check(program: Program, conformance: Conformance, decl: Decl) -> Iterator[Finding]:
    """The compiler blames the type, and an extension that declares the conformance in vain."""
    nominal, holder = conformance.nominal, conformance.holder
    if not is_of_system(conformance.protocol):
        return
    faults = _faults(program, nominal, conformance.protocol)
    is_blamed = decl is nominal or (decl is holder and not all(f.is_witness for f in faults))
    if not faults or not is_blamed:
        return
    required = serialization_of(program, nominal)
    constraint = spell_constraint(required) if isinstance(required, ExistentialType) else None
    absent = [each.requirement for each in faults if not each.near_misses]
    misshapen = [each.requirement for each in faults if each.near_misses]
    problems = [f"'{each.full_name}' is missing" for each in absent]
    problems += (f"'{each.name}' has the wrong shape" for each in misshapen)
    fixes = []
    if absent and constraint:
        fixes.append(stubs_fix(program, conformance, absent, constraint * (constraint != "Any")))
    yield Finding(
        f"'{nominal.name}' does not conform to '{conformance.protocol.name}': "
        + ", ".join(problems),
        at=heading_of(nominal if decl is nominal else holder),
        help="the compiler calls these methods directly, so it accepts just one shape, declared in "
        "the type itself or its extensions",
        notes=tuple(each.note for fault in faults for each in fault.near_misses),
        fixes=tuple(fixes),
    )


@query
def _faults(program: Program, nominal: NominalDecl, protocol: NominalDecl) -> tuple[_Fault, ...]:
    faults = []
    for pairing in pairings(program, nominal, protocol):
        requirement = pairing.requirement
        if not isinstance(requirement, FunctionDecl) or not is_ad_hoc(requirement):
            continue
        written = extensions.written_members(program, nominal, requirement.name)
        ordinary = {each.member: each for each in pairing.near_misses}
        found = [
            (isinstance(each, FunctionDecl) and _in_shape(program, nominal, requirement, each))
            or ordinary.get(each)
            for each in written
        ]
        if None in found or unseen.may_declare_member(program, nominal, requirement.name):
            continue
        inherited = (each for each in pairing.witnesses if each not in written)
        found += (
            difference_at(each, None, "an inherited one does not count") for each in inherited
        )
        is_witness = any(_is_plain_witness(program, requirement, w) for w in pairing.witnesses)
        faults.append(_Fault(requirement, tuple(filter(None, found)), is_witness))
    return tuple(faults)


def _is_plain_witness(program: Program, requirement: Decl, witness: Decl) -> bool:
    if not requirement.attribute("_adHoc") or not witness.generic_parameters:
        return True
    return not environment.bounds(program, witness.generic_parameters[-1], witness).protocols


def _in_shape(
    program: Program, nominal: NominalDecl, requirement: FunctionDecl, decl: FunctionDecl
) -> Difference | None:
    """What an ordinary witness may vary, and an ad-hoc one may not."""
    wanted, offered = signature(program, requirement), signature(program, decl)
    assert isinstance(decl.syntax, tree.FunctionDecl)
    if len(wanted.parameters) != len(offered.parameters):
        return None
    if found := label_difference(decl, wanted, offered):
        return found
    if decl.name == "recordArgument" and isinstance(offered.parameters[0].type, GenericParameter):
        wrapped = f"RemoteCallArgument<{spell(offered.parameters[0].type)}>"
        return difference_at(decl, decl.parameters[0].type, f"this should be '{wrapped}'")
    if wanted.is_async > offered.is_async:
        return word_difference(decl, "throws", "this must be 'async throws'")
    if decl.syntax.effects.throws is None:
        return word_difference(decl, "async", "this must be marked 'throws'")
    is_in_struct = decl.parent is nominal and nominal.kind is NominalKind.STRUCT
    if is_in_struct and wanted.mutates_self > offered.mutates_self:
        return difference_at(decl, decl.syntax.keyword, "in a struct, this must be 'mutating'")
    if len(decl.generic_parameters) != (count := len(requirement.generic_parameters)):
        return difference_at(
            decl, None, f"this must have {count} generic parameter{'s' * (count > 1)}"
        )
    found_in_parameters = (
        _in_parameter(program, nominal, requirement, decl, each) for each in decl.generic_parameters
    )
    return next(filter(None, found_in_parameters), None) or _in_identity(program, nominal, decl)


def _in_parameter(
    program: Program,
    nominal: NominalDecl,
    requirement: FunctionDecl,
    decl: FunctionDecl,
    parameter: GenericParameter,
) -> Difference | None:
    counterpart = requirement.generic_parameters[parameter.index]
    stated = environment.bounds(program, counterpart, requirement).protocols
    required = ExistentialType(stated) if stated else serialization_of(program, nominal)
    bounds = environment.bounds(program, parameter, decl)
    if not isinstance(required, ExistentialType) or bounds.unknown:
        return None
    needed = inheritance.most_refined(program, required.protocols)
    spelled = spell_constraint(ExistentialType(tuple(needed)))
    name, node = spell(parameter), constraint_node(decl, parameter)
    if any(each not in bounds.protocols for each in needed):
        return difference_at(decl, node, f"'{name}' must conform to '{spelled}'")
    if decl.name in _OPEN_ENDED or _may_refine_unseen(program, bounds.protocols):
        return None
    if len(inheritance.most_refined(program, bounds.protocols)) != len(needed):
        return difference_at(decl, node, f"'{name}' must be constrained to '{spelled}' alone")
    if not stated and (required.is_class_bound or (needed and all(map(is_marker, needed)))):
        reason = f"the compiler cannot match '{spell_constraint(required)}' here"
        return difference_at(decl, node, reason)
    return None


def _may_refine_unseen(program: Program, protocols: tuple[NominalDecl, ...]) -> bool:
    """Whether one of them is `Sendable` already is not known for all of the library's."""
    others = (p for p in protocols if p.module.name == "Foundation")
    return any(others) or any(inheritance.adoptions(program, p).unknown for p in protocols)


def _in_identity(program: Program, nominal: NominalDecl, decl: FunctionDecl) -> Difference | None:
    if not decl.name.startswith("remoteCall"):
        return None
    actor = decl.generic_parameters[0]
    identity = MemberType(actor, "ID")
    wanted = project(program, generics.declared_type(program, nominal), "ActorID", None)
    equations = [
        r
        for r in generics.own_requirements(program, decl)
        if r.kind is generics.RequirementKind.SAME
    ]
    for each in equations:
        sides = (each.subject, each.other or each.subject)
        if identity in sides and merge(wanted, sides[sides[0] == identity]) is not None:
            return None
    reason = f"this needs 'where {actor.name}.ID == ActorID'"
    return difference_at(decl, constraint_node(decl, actor), reason)
