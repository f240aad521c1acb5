"""What runs when a protocol requirement is called on a concrete type."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from actorlens_analysis.inference import (
    checked,
    forwarding,
    ranking,
    traversal,
)
from actorlens_analysis.inference.bodies import checked_body
from actorlens_analysis.inference.checker import (
    MismatchError,
)
from actorlens_analysis.semantics import (
    conformance,
    extensions,
    generics,
    inheritance,
    members,
    scopes,
    signatures,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    StorageDecl,
)
from actorlens_analysis.semantics.matching import match, merge
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    FunctionType,
    NominalType,
    OpaqueType,
    Substitution,
    Type,
    UnknownType,
    walk,
    wrapped_type,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Witness:
    decl: Decl
    arguments: tuple[Type, ...]  # in terms of the conformer's and the requirement's parameters


def instantiable_body(program: Program, reference: checked.Reference) -> checked.CheckedBody | None:
    """The generic body of a function; for a requirement, one that forwards to the witness."""
    if reference.function.is_requirement and reference.function.body is None:
        return _forwarding_body(program, reference)
    return checked_body(program, reference.function)


def underlying_type(program: Program, opaque: OpaqueType) -> Type:
    owner = opaque.owner
    function = owner.accessor(FunctionKind.GETTER) if isinstance(owner, StorageDecl) else owner
    body = checked_body(program, function) if isinstance(function, FunctionDecl) else None
    for node in traversal.descendants(body) if body else ():
        if isinstance(node, checked.Convert) and isinstance(node.type, OpaqueType):
            parameters = generics.parameters_in_scope(program, owner)
            bindings = dict(zip(parameters, opaque.arguments, strict=True))
            return substitute(program, node.operand.type, bindings)
    return UnknownType(spell(opaque), f"the type that '{owner.name}' returns is not known")


@query
def find_witness(
    program: Program, conformer: Type, requirement: Decl, scope: Decl | None
) -> Witness | None:
    # A conformance is settled in its own module, so a later module's member cannot take part.
    found = [
        witness
        for member in members.all_members(program, conformer, requirement.name, scope)
        if not member.decl.is_requirement
        and (scope is None or scopes.loads(program, scope.module, member.decl))
        and (witness := as_witness(program, conformer, requirement, member, scope))
    ]
    positions = tuple(range(len(getattr(requirement, "labels", ()))))

    def is_beaten(witness: Witness) -> bool:
        others = (each.decl for each in found if each is not witness)
        return any(
            ranking.is_preferred(program, o, positions, witness.decl, positions) for o in others
        )

    return next((each for each in found if not is_beaten(each)), found[0] if found else None)


def as_witness(
    program: Program, conformer: Type, requirement: Decl, member: members.Member, scope: Decl | None
) -> Witness | None:
    decl = member.decl
    if not isinstance(decl, CaseDecl) and (
        decl.full_name != requirement.full_name or decl.is_static != requirement.is_static
    ):
        return None
    if {"prefix", "postfix"} & (decl.modifiers ^ requirement.modifiers):
        return None
    own_self = generics.parameters_in_scope(program, requirement)[0]
    wanted = substitute(
        program, signatures.written_type(program, requirement), {own_self: conformer}, scope
    )
    offered = signatures.written_type(program, decl)
    if isinstance(wanted, FunctionType) and isinstance(offered, FunctionType):
        if offered.is_async > wanted.is_async:
            return None
        if decl.name == "init":
            wanted, offered = _ignoring_failure(wanted), _ignoring_failure(offered)
    bindings = member.bindings(program)
    if not match(offered, wanted, bindings):
        return None
    parameters = generics.parameters_in_scope(program, decl)
    if any(each not in bindings for each in parameters):
        return None
    if merge(wanted, substitute(program, offered, bindings, scope)) is None:
        return None
    if not _meets_conditions(program, requirement, decl, bindings, scope):
        return None
    return Witness(decl, tuple(bindings[each] for each in parameters))


def _ignoring_failure(initializer: FunctionType) -> FunctionType:
    return FunctionType(
        initializer.parameters, wrapped_type(initializer.result) or initializer.result
    )


def _meets_conditions(
    program: Program, requirement: Decl, decl: Decl, bindings: Substitution, scope: Decl | None
) -> bool:
    """Those on the requirement's own parameters are judged by what it says of them."""
    for condition in generics.requirements_in_scope(program, decl):
        bound = generics.substitute_requirement(program, condition, bindings, scope)
        is_own = any(part in requirement.generic_parameters for part in walk(bound.subject))
        if is_own and condition.protocol is None:
            continue
        verdict = conformance.satisfies(program, [bound], {}, requirement if is_own else scope)
        is_ad_hoc = is_own and requirement.module.name == "Distributed"
        if isinstance(verdict, conformance.Lacks) and not is_ad_hoc:
            return False
    return True


def _select(
    program: Program, conformer: Type, requirement: Decl
) -> tuple[Witness, Substitution] | None:
    """Swift chooses once for a conformance, with the type's generic parameters still open."""
    protocol = requirement.parent
    assert isinstance(protocol, NominalDecl)
    chain = (
        inheritance.class_chain(program, conformer) if isinstance(conformer, NominalType) else []
    )
    # A subclass cannot conform again, though it may adopt a refinement.
    for owner in reversed(chain):
        bindings = generics.bindings_of(program, owner)
        for holder in inheritance.adoptions(program, owner.decl).protocols.get(protocol, ()):
            declared = substitute(program, generics.declared_type(program, owner.decl), {}, holder)
            if witness := find_witness(program, declared, requirement, holder):
                return witness, bindings
    witness = find_witness(program, conformer, requirement, None)
    return (witness, {}) if witness else None


@query
def _forwarding_body(program: Program, reference: checked.Reference) -> checked.CheckedBody:
    function, conformer = reference.function, reference.arguments[0]
    requirement = forwarding.member_of(function)

    def find() -> forwarding.Destination:
        selected = _select(program, conformer, requirement)
        if selected is None:
            raise MismatchError(
                f"'{spell(conformer)}' has no '{requirement.full_name}' that can run"
            )
        witness, outer = selected
        parameters = generics.parameters_in_scope(program, function)
        bindings = dict(zip(parameters, reference.arguments, strict=True)) | outer
        types = tuple(substitute(program, each, bindings) for each in witness.arguments)
        owner = extensions.owning_nominal(program, witness.decl)
        if owner is not None and owner.is_protocol:
            types = (conformer, *types[1:])  # a default is given the subclass
        return forwarding.Destination(witness.decl, types, conformer)

    has_receiver = signatures.signature(program, function).self_type is not None
    return forwarding.forwarding_body(program, reference, conformer if has_receiver else None, find)
