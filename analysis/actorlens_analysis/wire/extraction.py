"""Reads a package's contract from its declarations, and remembers where each part came from.

Invariant: an edit to a body recomputes nothing here, unless that body codes a payload by hand.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePath

from actorlens_analysis.abi.mangling import UnknownIdentifier, identifier_of
from actorlens_analysis.abi.protocols import has_witness_table
from actorlens_analysis.semantics import extensions, generics, inheritance, substitution
from actorlens_analysis.semantics.declarations import NominalDecl, SourceFile
from actorlens_analysis.semantics.inventory import declarations_in
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell, spell_constraint
from actorlens_analysis.semantics.targets import (
    Target,
    qualified_name,
    serialization_requirement,
    targets_in,
)
from actorlens_analysis.semantics.types import (
    VOID,
    GenericParameter,
    MemberType,
    NominalType,
    Type,
    UnknownType,
    contains,
    walk,
)
from actorlens_analysis.wire.contract import Actor, Coding, Method, Package, Payload
from actorlens_analysis.wire.fingerprints import fingerprint
from actorlens_analysis.wire.model import (
    Choice,
    Constants,
    Direction,
    Named,
    Record,
    Shape,
    UnknownShape,
    map_inner,
)
from actorlens_analysis.wire.shapes import traced_schema

_CODABLE = {"Decodable", "Encodable"}


@dataclass(frozen=True, slots=True)
class Extracted:
    """A package's contract, and the declarations behind it."""

    program: Program
    package: Package
    actors: Mapping[Actor, NominalDecl]
    targets: Mapping[tuple[str, Method], Target]  # by the actor's full name
    types: Mapping[str, NominalType]


def extract(
    program: Program, files: Iterable[SourceFile], folder: str, *, is_module_assumed: bool = False
) -> Extracted:
    marked = [file for file in files if "distributed" in file.text]
    decls = (decl for file in marked for decl in declarations_in(program, file))
    actors = (each for each in decls if isinstance(each, NominalDecl) and each.is_distributed_actor)
    targets = (target for file in marked for target in targets_in(program, file))
    # A call through any other protocol carries the identifier of the implementation.
    called = (each for each in targets if each.is_resolvable or not each.is_requirement)
    return _extract(program, tuple(actors), tuple(called), folder, is_module_assumed)


@query
def _extract(
    program: Program,
    actors: tuple[NominalDecl, ...],
    targets: tuple[Target, ...],
    folder: str,
    is_module_assumed: bool,
) -> Extracted:
    for decl in (*actors, *(each.decl for each in targets)):
        program.queries.watch(decl)
    types = _Types(program)
    methods: dict[NominalDecl, dict[Hashable, tuple[Method, Target]]] = {a: {} for a in actors}
    for target in sorted(targets, key=lambda each: (each.name, not each.is_requirement)):
        method = _method(program, target, types)
        # A default implementation shares its requirement's identifier.
        own = methods.setdefault(target.actor, {})
        own.setdefault(method.identifier or method, (method, target))
    decls: dict[Actor, NominalDecl] = {}
    sources: dict[tuple[str, Method], Target] = {}
    for decl, own in methods.items():
        listed = sorted((method for method, _ in own.values()), key=_method_order)
        actor = _actor(program, decl, tuple(listed), is_module_assumed)
        decls[actor] = decl
        sources |= {(actor.full_name, method): target for method, target in own.values()}
    in_order = tuple(sorted(decls, key=lambda each: (each.module, each.name, each.file)))
    return Extracted(program, Package(folder, in_order, types.codings()), decls, sources, types.all)


def _method_order(method: Method) -> tuple[str, str, list[str]]:
    return method.name, method.identifier or "", [each.type for each in method.payloads]


def _actor(
    program: Program, decl: NominalDecl, methods: tuple[Method, ...], is_module_assumed: bool
) -> Actor:
    adopted = () if decl.is_protocol else inheritance.adoptions(program, decl).protocols
    stubs = (
        f"{each.module.name}.{_name(program, each)}"
        for each in adopted
        if each.attribute("Resolvable")
    )
    system = MemberType(generics.self_type(program, decl), "ActorSystem")
    return Actor(
        _name(program, decl),
        decl.module.name,
        PurePath(decl.file.path).name,
        spell(substitution.substitute(program, system, {}, decl)),
        methods,
        tuple(sorted(stubs)),
        is_module_assumed,
    )


def _name(program: Program, decl: NominalDecl) -> str:
    outer, dot, own = qualified_name(program, decl).rpartition(".")
    return f"{outer}{dot}{'$' * decl.is_protocol}{own}"


def _method(program: Program, target: Target, types: _Types) -> Method:
    identifier, header = identifier_of(program, target), signature(program, target.function)
    result = header.result
    return Method(
        target.decl.full_name,
        identifier if isinstance(identifier, str) else None,
        tuple(types.payload(each.type, target) for each in header.parameters),
        Payload("Void", None) if result == VOID else types.payload(result, target),
        tuple(map(spell, generics.parameters_in_scope(program, target.decl))),
        identifier.reason if isinstance(identifier, UnknownIdentifier) else None,
        _coding_doubt(program, target),
        isinstance(serialization_requirement(program, target), UnknownType),
    )


def _coding_doubt(program: Program, target: Target) -> str | None:
    required = serialization_requirement(program, target)
    if required is None:
        return "the actor is generic over what its system requires of a payload"
    if isinstance(required, UnknownType):
        return f"what the actor system requires of a payload is not known: {required.reason}"
    refined = {
        p for each in required.protocols for p in inheritance.refinement_order(program, each)
    }
    codable = {each for each in refined if each.module.is_library and each.name in _CODABLE}
    # A protocol that asks for nothing gives the system no other way to code a value.
    others = (each for each in refined - codable if has_witness_table(each))
    entries = inheritance.refined_entries(program, required.protocols)
    if (
        len(codable) < len(_CODABLE)
        or any(isinstance(each, UnknownType) for each in entries)
        or any(each.file.is_users and extensions.own_members(program, each) for each in others)
    ):
        return f"the actor system requires '{spell_constraint(required)}', and not just 'Codable'"
    return None


class _Types:
    """Gathers the definitions of many schemas, under names that hold for them all."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._names: dict[Hashable, str] = {}
        self._shapes: dict[Direction, dict[str, Shape]] = {each: {} for each in Direction}
        self.all: dict[str, NominalType] = {}

    def payload(self, subject: Type, target: Target) -> Payload:
        roots = [self._gather(subject, direction, target) for direction in Direction]
        is_exact = not contains(subject, (UnknownType, GenericParameter))
        return Payload(spell(subject), roots[0], is_exact)

    def codings(self) -> dict[str, Coding]:
        written, read = (self._shapes[each] for each in Direction)
        # A type that is reached in one direction only is never asked for the other.
        return {
            name: Coding(written.get(name) or read[name], read.get(name) or written[name])
            for name in sorted(self.all)
        }

    def _gather(self, subject: Type, direction: Direction, target: Target) -> Shape:
        schema, origins = traced_schema(self._program, subject, direction, target.decl)
        names = {local: self._name(origin) for local, origin in origins.items()}

        def stored(shape: Shape) -> Shape:
            if isinstance(shape, Named):
                return Named(names[shape.name])
            return _in_order(map_inner(shape, stored))

        for local, shape in schema.definitions.items():
            if names[local] not in self._shapes[direction]:
                if isinstance(shape, UnknownShape):
                    shape = replace(shape, fingerprint=fingerprint(self._program, origins[local]))
                self._shapes[direction][names[local]] = stored(shape)
        return stored(schema.root)

    def _name(self, subject: NominalType) -> str:
        key = tuple(p.decl if isinstance(p, NominalType) else spell(p) for p in walk(subject))
        if key not in self._names:
            name = f"{subject.decl.module.name}.{spell(subject)}"
            names = (name if number == 1 else f"{name} ({number})" for number in count(1))
            self._names[key] = next(each for each in names if each not in self.all)
            self.all[self._names[key]] = subject
        return self._names[key]


def _in_order(shape: Shape) -> Shape:
    match shape:
        case Record(members):
            return Record(tuple(sorted(members, key=lambda each: each.key)))
        case Choice(cases):
            return Choice(tuple(sorted(cases, key=lambda each: each.key)))
        case Constants(raw, values):
            return Constants(raw, tuple(sorted(values, key=lambda each: each[0])))
    return shape
