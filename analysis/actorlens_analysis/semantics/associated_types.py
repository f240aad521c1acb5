"""The types that a concrete type has as members: nested, aliased, or inferred for a protocol."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    extensions,
    generics,
    inheritance,
    resolution,
    scopes,
    signatures,
    substitution,
    synthesis,
)
from actorlens_analysis.semantics.declarations import (
    AliasDecl,
    Decl,
    FunctionDecl,
    NominalDecl,
    NominalKind,
    PropertyDecl,
    SubscriptDecl,
)
from actorlens_analysis.semantics.library import library_decl, library_type
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.queries import query, query_or
from actorlens_analysis.semantics.types import (
    GenericParameter,
    Hole,
    MemberType,
    NominalType,
    Type,
    UnknownType,
    contains,
    walk,
)

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program


def protocol_aliases(program: Program, protocol: NominalDecl, name: str) -> tuple[AliasDecl, ...]:
    """The associated types and aliases of this name in a protocol and those it refines."""
    # Few names are any alias's. Those of a protocol inside a body are not counted.
    if protocol.parent is None and not program.alias_names.get(name):
        program.queries.watch(name)
        return ()
    return _protocol_aliases(program, protocol, name)


@query
def _protocol_aliases(program: Program, protocol: NominalDecl, name: str) -> tuple[AliasDecl, ...]:
    return tuple(
        member
        for each in inheritance.refinement_order(program, protocol)
        for member in extensions.written_members(program, each, name)
        if isinstance(member, AliasDecl)
    )


def nested_types(program: Program, base: NominalType, name: str) -> tuple[NominalType, list[Decl]]:
    """The types declared under this name, and the class in `base`'s chain that declares them."""
    program.queries.watch(name)
    # The body comes first and alone, since finding extensions may need this very answer.
    in_body: list[Decl] = list(filter(_is_type, base.decl.members_named(name)))
    if in_body:
        return base, in_body
    for owner in inheritance.class_chain(program, base):
        found = [m for m in extensions.written_members(program, owner.decl, name) if _is_type(m)]
        if not found and name.endswith("CodingKeys"):
            found = list(synthesis.synthesized_members(program, owner.decl, name))
        if found:
            return owner, found
    return base, []


def _is_type(decl: Decl) -> bool:
    return isinstance(decl, NominalDecl | AliasDecl)


def may_be_inferred(program: Program, base: NominalType, name: str) -> bool:
    """Each name that is written inside a type is looked for in it, and few can be a member."""
    program.queries.watch(name)
    decl = base.decl
    has_parameters = bool(decl.generic_parameters) or decl.kind is NominalKind.CLASS  # or inherits
    return has_parameters or bool(program.alias_names.get(name)) or decl.is_local


def member_type(program: Program, base: NominalType, name: str) -> Type | None:
    # Equal function types may differ in their attributes, so they cannot share an answer.
    return (_of_concrete_type if base.is_concrete else _substituted)(program, base, name)


def _substituted(program: Program, base: NominalType, name: str) -> Type | None:
    for owner in inheritance.class_chain(program, base):
        if found := _member_type(program, owner.decl, name):
            return substitution.substitute(program, found, generics.bindings_of(program, owner))
    return None


_of_concrete_type = query(_substituted)


@query_or(lambda *_: None)
def _member_type(program: Program, nominal: NominalDecl, name: str) -> Type | None:
    """In terms of the type's own generic parameters."""
    declared = generics.declared_type(program, nominal)
    owner, nested = nested_types(program, declared, name)
    if nested:
        return resolution.Resolver(program, nominal, in_header=False).choose(nested[:1], owner, ())
    parameter = next((each for each in nominal.generic_parameters if each.name == name), None)
    if parameter and nominal.module.is_library:
        return parameter
    protocols = list(inheritance.adoptions(program, nominal).protocols)
    aliases = [alias for each in protocols for alias in protocol_aliases(program, each, name)]
    if parameter:
        return _despite_parameter(program, declared, parameter, protocols) if aliases else parameter
    if not aliases:
        return None
    if not any(alias.is_associated_type for alias in aliases):
        return _for_conformer(program, resolution.aliased_type(program, aliases[0]), declared)
    unknown = None
    for found in _inferences(program, declared, name, protocols, aliases):
        if not contains(found, (UnknownType, Hole)):
            return found
        unknown = unknown or found
    return unknown or UnknownType(name, f"nothing tells the '{name}' of '{nominal.name}'")


def _despite_parameter(
    program: Program,
    declared: NominalType,
    parameter: GenericParameter,
    protocols: list[NominalDecl],
) -> Type:
    """A generic parameter of the same name is the answer unless the members all say otherwise."""
    other = None
    for infer in (_from_witnesses, _from_equations):
        for found in infer(program, declared, parameter.name, protocols):
            if found == parameter:
                return parameter
            if not contains(found, (UnknownType, Hole)):
                other = other or found
    return other or parameter


def _for_conformer(program: Program, written: Type, conformer: NominalType) -> Type:
    selves = {
        part: conformer
        for part in walk(written)
        if isinstance(part, GenericParameter) and part.name == "Self"
    }
    return substitution.substitute(program, written, dict(selves))


def _inferences(
    program: Program,
    declared: NominalType,
    name: str,
    protocols: list[NominalDecl],
    aliases: list[AliasDecl],
) -> Iterator[Type]:
    """Answers in the order of Swift's preference."""
    nominal = declared.decl
    if name == "RawValue" and (raw := inheritance.raw_type(program, nominal)):
        yield raw
    for alias in aliases:
        if alias.is_requirement and not alias.is_associated_type:
            yield _for_conformer(program, resolution.aliased_type(program, alias), declared)
    if not nominal.is_distributed_actor or name not in ("ID", "ActorSystem"):
        yield from _from_witnesses(program, declared, name, protocols)
    yield from _from_equations(program, declared, name, protocols)
    if name == "ActorSystem" and nominal.is_distributed_actor:
        yield from _default_system(program, nominal)
    elif name == "SerializationRequirement" and any(
        protocol.is_library("DistributedActorSystem") for protocol in protocols
    ):
        encoder = substitution.project(program, declared, "InvocationEncoder", None)
        yield substitution.project(program, encoder, name, None)
    elif name == "Indices" and _has_integer_indices(program, declared):
        yield library_type(program, "Range", library_type(program, "Int"))
    elif name == "Failure" and any(p.is_library("AsyncIteratorProtocol") for p in protocols):
        yield from _thrown_by_next(program, nominal)
    elif name == "AllCases":
        yield library_type(program, "Array", declared)
    elif name in ("Iterator", "AsyncIterator") and any(
        protocol.is_library(f"{name}Protocol") for protocol in protocols
    ):
        yield declared
    # A refinement's default is more specific than that of the protocol it refines.
    for alias in sorted(aliases, key=lambda each: -_refinement_depth(program, each)):
        if alias.syntax.value is not None:
            yield _for_conformer(program, resolution.aliased_type(program, alias), declared)


def _has_integer_indices(program: Program, declared: NominalType) -> bool:
    """Whether it has random access by `Int` wherever it is a collection."""
    adopted = inheritance.adoptions(program, declared.decl).protocols
    plain = adopted.get(library_decl(program, "Collection"), [])
    return any(
        holder in plain[:1] or not generics.own_requirements(program, holder)
        for holder in adopted.get(library_decl(program, "RandomAccessCollection"), [])
    ) and member_type(program, declared, "Index") == library_type(program, "Int")


def _thrown_by_next(program: Program, iterator: NominalDecl) -> Iterator[Type]:
    for member in extensions.written_members(program, iterator, "next"):
        if isinstance(member, FunctionDecl) and member.labels in ((), ("isolation",)):
            signature = signatures.signature(program, member)
            if not signature.throws:
                yield library_type(program, "Never")
            elif signature.thrown:
                yield signature.thrown


def _refinement_depth(program: Program, alias: AliasDecl) -> int:
    protocol = extensions.owning_nominal(program, alias)
    return len(inheritance.refinement_order(program, protocol)) if protocol else 0


def _default_system(program: Program, actor: NominalDecl) -> Iterator[Type]:
    name = "DefaultDistributedActorSystem"
    if unknown := inheritance.adoptions(program, actor).unknown:
        yield UnknownType("ActorSystem", f"'{unknown[0].name}' may choose the actor system")
    decls = list(scopes.top_level(program, actor.file, name))
    found = resolution.Resolver(program, actor, in_header=True).choose(decls, None, ())
    yield found or UnknownType("ActorSystem", scopes.why_missing(program, actor.file, name))


def _from_equations(
    program: Program, declared: NominalType, name: str, protocols: list[NominalDecl]
) -> Iterator[Type]:
    for protocol in protocols:
        wanted = MemberType(protocol.generic_parameters[0], name)
        for requirement in generics.own_requirements(program, protocol):
            if requirement.kind is generics.RequirementKind.SAME and requirement.other:
                sides = (requirement.subject, requirement.other)
                if wanted in sides:
                    other = sides[sides[0] == wanted]
                    if _has_default_base(program, other, declared):
                        continue
                    yield _for_conformer(program, other, declared)


def _has_default_base(program: Program, path: Type, declared: NominalType) -> bool:
    """`SubSequence.Index` tells nothing where `SubSequence` is itself derived from the type."""
    if not isinstance(path, MemberType) or not isinstance(path.base, MemberType):
        return False
    base = _for_conformer(program, path.base, declared)
    return base != declared and declared in walk(base) and _is_library(base)


def _is_library(subject: Type) -> bool:
    return isinstance(subject, NominalType) and subject.decl.module.is_library


def _from_witnesses(
    program: Program, declared: NominalType, name: str, protocols: list[NominalDecl]
) -> Iterator[Type]:
    requirements = [
        member
        for protocol in protocols
        for member in extensions.own_members(program, protocol)
        if isinstance(member, FunctionDecl | PropertyDecl | SubscriptDecl) and name in member.header
    ]
    # Properties have no overloads to tell apart, and subscripts have the most.
    order = (PropertyDecl, FunctionDecl, SubscriptDecl)
    for requirement in sorted(requirements, key=lambda each: order.index(type(each))):
        written = extensions.written_members(program, declared.decl, requirement.name)
        candidates = [
            each
            for each in written
            if each.full_name == requirement.full_name and type(each) is type(requirement)
        ]
        answers = (_answer(program, requirement, each, name, declared) for each in candidates)
        found = list(dict.fromkeys(answer for answer in answers if answer))
        if len(found) == 1:
            yield found[0]


def _answer(
    program: Program, requirement: Decl, candidate: Decl, name: str, declared: NominalType
) -> Type | None:
    """What `Self.name` is if `candidate` fulfils `requirement`."""
    members: dict[str, Type] = {}

    def note(member: MemberType, actual: Type) -> None:
        if isinstance(member.base, GenericParameter) and member.base.name == "Self":
            members[member.name] = actual

    wanted = signatures.written_type(program, requirement)
    if not match(wanted, signatures.written_type(program, candidate), {}, note):
        return None
    answer = members.pop(name, None)
    if answer is None or any(part in candidate.generic_parameters for part in walk(answer)):
        return None
    if isinstance(requirement, SubscriptDecl):
        known = ((member_type(program, declared, other), t) for other, t in members.items())
        if any(a and not contains(a, UnknownType) and a != b for a, b in known):
            return None
    return answer
