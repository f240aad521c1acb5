"""The JSON shape of any type, read from its declaration as Swift derives `Codable` from it.

Never a guess: coding that is written by hand, or that an absent source could supply, is unknown.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import count, islice, product

from actorlens_analysis.semantics import derived, extensions, inheritance, storage
from actorlens_analysis.semantics.conformance import Lacks, Undecided, conforms
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.derived_coding import codes_raw, payload_keys_name
from actorlens_analysis.semantics.generics import bindings_of
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.substitution import project, substitute
from actorlens_analysis.semantics.types import (
    GenericParameter,
    MemberType,
    MetatypeType,
    NominalType,
    Type,
    UnknownType,
    walk,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree
from actorlens_analysis.wire.keys import UnknownCodingError, json_keys, raw_values
from actorlens_analysis.wire.library_shapes import RAW_SCALARS, library_shape
from actorlens_analysis.wire.model import (
    ActorReference,
    Choice,
    Constants,
    Direction,
    Keyed,
    Member,
    Named,
    Record,
    Repeated,
    Scalar,
    Schema,
    Shape,
    UnknownShape,
    Variable,
)

# A generic type can nest itself with ever larger arguments.
_LARGEST_TYPE = 40
_MOST_DEFINITIONS = 1000
_REQUIREMENTS = {Direction.WRITTEN: "encode(to:)", Direction.READ: "init(from:)"}
# Derived code calls these by name, so an overload of the user's takes over.
_CONTAINERS = {
    Direction.WRITTEN: ("KeyedEncodingContainer", ("encode", "encodeIfPresent")),
    Direction.READ: ("KeyedDecodingContainer", ("decode", "decodeIfPresent")),
}


def json_schema(
    program: Program, subject: Type, direction: Direction, context: Decl | None
) -> Schema:
    """`context` supplies the requirements on generic parameters."""
    return traced_schema(program, subject, direction, context)[0]


@query
def traced_schema(
    program: Program, subject: Type, direction: Direction, context: Decl | None
) -> tuple[Schema, dict[str, NominalType]]:
    """With the type that each definition was read from."""
    return _Reader(program, direction, context).schema(subject)


class _Reader:
    def __init__(self, program: Program, direction: Direction, context: Decl | None) -> None:
        self._program, self._direction, self._context = program, direction, context
        self._protocol = library_decl(program, direction.value)
        self._names: dict[NominalType, str] = {}
        self._pending: deque[NominalType] = deque()

    def schema(self, subject: Type) -> tuple[Schema, dict[str, NominalType]]:
        root = self._shape(subject)
        definitions: dict[str, Shape] = {}
        while self._pending:
            nominal = self._pending.popleft()
            try:
                shape = self._definition(nominal)
            except UnknownCodingError as error:
                shape = UnknownShape(spell(nominal), str(error))
            definitions[self._names[nominal]] = shape
        return Schema(root, definitions), {name: each for each, name in self._names.items()}

    def _shape(self, subject: Type) -> Shape:
        name = spell(subject)
        match subject:
            case UnknownType():
                return UnknownShape(name, subject.reason, may_be_absent=True)
            case GenericParameter() | MemberType():
                return Variable(name)
            case NominalType() if subject.is_library("Dictionary"):
                return self._dictionary(subject)
            case NominalType() if subject.decl.module.is_library:
                arguments = [self._shape(each) for each in subject.arguments]
                return library_shape(subject.decl.name, arguments) or UnknownShape(
                    name, self._why_not_coded(subject) or f"how '{name}' is coded is not modelled"
                )
            case NominalType():
                return self._named(subject, name)
        return UnknownShape(name, f"'{name}' is not '{self._protocol.name}'")

    def _named(self, subject: NominalType, name: str) -> Shape:
        if subject not in self._names:
            is_huge = any(islice(walk(subject), _LARGEST_TYPE, None))
            if is_huge or len(self._names) >= _MOST_DEFINITIONS:
                return UnknownShape(subject.decl.name, "there are too many types to follow")
            # Types of different modules or files may be spelled alike.
            taken = set(self._names.values())
            names = (name if number == 1 else f"{name} ({number})" for number in count(1))
            self._names[subject] = next(each for each in names if each not in taken)
            self._pending.append(subject)
        return Named(self._names[subject])

    def _dictionary(self, subject: NominalType) -> Shape:
        key, value = subject.arguments
        representable = library_decl(self._program, "CodingKeyRepresentable")
        verdict = conforms(self._program, key, representable, self._context)
        if isinstance(key, NominalType) and key.decl.module.is_library:
            # Of the library's types, only `String` and `Int` conform, and the prelude says so.
            verdict = Lacks(key, representable) if isinstance(verdict, Undecided) else verdict
        elif isinstance(verdict, Lacks) and isinstance(key, GenericParameter | MemberType):
            return Variable(spell(subject), (self._shape(key), self._shape(value)))
        if isinstance(verdict, Undecided):
            return UnknownShape(spell(subject), verdict.reason)
        if isinstance(verdict, Lacks):
            return Repeated((self._shape(key), self._shape(value)))
        return Keyed(spell(key), self._shape(value), self._key(key))

    def _key(self, key: Type) -> Shape:
        """The library makes a key of a raw value, unless the type has a way of its own."""
        if not isinstance(key, NominalType) or key.decl.module.is_library:
            return self._shape(key)
        members = ("codingKey", "init(codingKey:)")
        if any(derived.is_written(self._program, key.decl, each) for each in members):
            return UnknownShape(spell(key), f"'{key.decl.name}' makes its own dictionary keys")
        return self._shape(key)

    def _why_not_coded(self, subject: NominalType) -> str | None:
        """Unless it is only a generic argument that stands in the way."""
        verdict = conforms(self._program, subject, self._protocol, self._context)
        if isinstance(verdict, Lacks) and isinstance(verdict.subject, NominalType):
            return f"'{spell(verdict.subject)}' is not '{self._protocol.name}'"
        return None

    def _definition(self, subject: NominalType) -> Shape:
        program, requirement = self._program, _REQUIREMENTS[self._direction]
        if subject.decl.module.is_stand_in:
            raise UnknownCodingError(f"the source of '{subject.decl.module.name}' is not available")
        # A subclass inherits the coding of the class that adopts it, and adds no property to it.
        chain = inheritance.class_chain(program, subject)
        adopters = [each for each in chain if self._adopts(each.decl)]
        for each in chain:
            if derived.is_written(program, each.decl, requirement):
                raise UnknownCodingError(f"'{each.decl.name}' has its own '{requirement}'")
            if unknown := inheritance.adoptions(program, each.decl).unknown:
                raise UnknownCodingError(
                    f"'{unknown[0].name}' may supply '{requirement}': {unknown[0].reason}"
                )
            if reason := storage.hidden_storage(program, each.decl):
                raise UnknownCodingError(reason)
        if subject.decl.is_distributed_actor:
            identity = project(program, subject, "ID", None)
            return ActorReference(spell(subject), self._shape(identity))
        if not adopters:
            raise UnknownCodingError(f"'{spell(subject)}' is not '{self._protocol.name}'")
        coded = adopters[-1]
        if raw := self._raw_shape(coded):
            return raw
        if coded.decl.kind is NominalKind.ENUM:
            keys = json_keys(program, coded.decl)
            cases = (c for c in storage.enum_cases(program, coded.decl) if c.name in keys)
            return Choice(tuple(Member(keys[c.name], c.name, self._case(coded, c)) for c in cases))
        return Record(tuple(self._properties(coded)))

    def _adopts(self, decl: NominalDecl) -> bool:
        return inheritance.adopts(self._program, decl, self._protocol.name)

    def _raw_shape(self, subject: NominalType) -> Scalar | Constants | None:
        program, decl = self._program, subject.decl
        if not inheritance.adopts(program, decl, "RawRepresentable"):
            return None
        raw = project(program, subject, "RawValue", None)
        if not isinstance(raw, NominalType):
            raise UnknownCodingError(f"the type of the raw value of '{decl.name}' is not known")
        if subject.arguments and not codes_raw(program, decl, self._protocol.name):
            return None
        scalar = RAW_SCALARS.get(raw.decl.name) if raw.decl.module.is_library else None
        is_listed = inheritance.raw_type(program, decl) is not None
        if scalar and _validates_raw_values(program, decl):
            raise UnknownCodingError(f"'{decl.name}' has its own 'init?(rawValue:)'")
        if scalar is None or not is_listed or derived.is_written(program, decl, "rawValue"):
            return scalar
        return Constants(scalar, tuple(raw_values(program, decl, is_text=scalar.kind == "string")))

    def _properties(self, subject: NominalType) -> Iterator[Member]:
        program = self._program
        stored = {each.name: each for each in storage.written_properties(program, subject.decl)}
        for name, key in json_keys(program, subject.decl).items():
            if (decl := stored.get(name)) is None:
                raise UnknownCodingError(f"the key '{name}' is no property of '{spell(subject)}'")
            is_fixed = decl.is_let and decl.accessor(FunctionKind.INITIAL_VALUE) is not None
            if not (is_fixed and self._direction is Direction.READ):
                yield self._member(subject, key, name, storage.field_type(program, decl))

    def _case(self, subject: NominalType, case: CaseDecl) -> Record:
        keys = json_keys(self._program, subject.decl, payload_keys_name(case))
        values = (each for each in signature(self._program, case).parameters if each.name in keys)
        return Record(tuple(self._member(subject, keys[v.name], v.name, v.type) for v in values))

    def _member(self, owner: NominalType, key: str, name: str, declared: Type) -> Member:
        """A `T` that is bound to an optional is not optional here: its nil is written as null."""
        present = wrapped_type(declared)
        held = substitute(self._program, present or declared, bindings_of(self._program, owner))
        for overload, coded in _overloads(self._program, self._direction):
            if _may_take(coded, present or declared):
                reason = f"an extension's own '{overload.full_name}' may code '{name}'"
                unknown = UnknownShape(spell(held), reason, may_be_absent=True)
                return Member(key, name, unknown, present is not None)
        return Member(key, name, self._shape(held), present is not None)


@query
def _overloads(program: Program, direction: Direction) -> list[tuple[FunctionDecl, Type]]:
    """The user's methods that derived code could call, each with the type that it codes."""
    container, methods = _CONTAINERS[direction]
    found = []
    for holder, method in product((container, f"{container}Protocol"), methods):
        for member in extensions.written_members(program, library_decl(program, holder), method):
            if not isinstance(member, FunctionDecl) or not member.file.is_users:
                continue
            if member.labels == (None, "forKey"):
                coded = signature(program, member).parameters[0].type
                found.append((member, coded.instance if isinstance(coded, MetatypeType) else coded))
    return found


def _validates_raw_values(program: Program, decl: NominalDecl) -> bool:
    return any(
        each.full_name == "init(rawValue:)"
        and isinstance(each.syntax, tree.FunctionDecl)
        and each.syntax.failability is not None
        for each in extensions.written_members(program, decl, "init")
    )


def _may_take(parameter: Type, held: Type) -> bool:
    parameter = without_optionals(parameter)
    if isinstance(parameter, NominalType) and isinstance(held, NominalType):
        return parameter.decl is held.decl and all(
            map(_may_take, parameter.arguments, held.arguments)
        )
    return isinstance(parameter, GenericParameter | UnknownType)
