"""A small JSON value that a type's `Codable` conformance will accept.

The shape is read from declarations. For a hand-written `init(from:)` it is a best guess, which
the user can correct: a sample that does not decode is reported, like any other wrong argument.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from actorlens_analysis.semantics.conformance import is_conforming
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.derived_coding import payload_keys_name
from actorlens_analysis.semantics.generics import bindings_of
from actorlens_analysis.semantics.inheritance import superclass
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.queries import query
from actorlens_analysis.semantics.signatures import signature
from actorlens_analysis.semantics.storage import case_payload, enum_cases, stored_fields
from actorlens_analysis.semantics.substitution import substitute
from actorlens_analysis.semantics.types import (
    MemberType,
    NominalType,
    Type,
    UnknownType,
    is_library_type,
)
from actorlens_analysis.syntax import tree
from actorlens_codegen.execution.initializers import members_of

# Initializers tend to take capacities and limits, which the arguments should stay under.
INITIALIZER_SAMPLE = 10
_DEEPEST = 12
_MOST_VALUES = 2000
_INTEGER = re.compile(r"U?Int(8|16|32|64|128)?")
_DELEGATION = re.compile(r"= try [\w\[\]]+\(from: \w+\)")  # `id = try String(from: decoder)`
_FRACTIONS = frozenset({"Double", "Float", "Float16", "CGFloat", "Decimal"})
# Types of absent modules are listed by name too, so that the lens of such a method reads well.
_FIXED: dict[str, object] = {
    "Bool": True,
    "Data": "AQID",
    "Date": 0,
    "Duration": [0, 10**15],
    "LocalTestingActorID": "1",  # the first actor of a run, which is the one that is called
    "URL": "https://example.com",
    "UUID": "00000000-0000-4000-8000-000000000001",
}


class _EndlessError(Exception):
    """A value of this type would hold another, without end."""


@query
def sample_value(program: Program, subject: Type, name: str, number: int = 1) -> object:
    """Strings repeat `name`, and numbers are near `number`, to tell arguments apart."""
    try:
        return _Sampler(program).sample(subject, name, number, ())
    except _EndlessError:
        return None


def asks_for_new_actor(program: Program, subject: Type, text: str) -> bool:
    """Whether an argument's JSON holds an initializer's arguments, and not an actor's ID."""
    if not (_is_actor(subject) and text.startswith("{")):
        return False
    return text == "{}" or _has_text_as_id(program, subject)


def sample_argument(
    program: Program, subject: Type, name: str, number: int, called: Type | None
) -> object:
    """The called actor's ID can be guessed if it is text. Any other actor is built."""
    if _is_actor(subject) and not (subject == called and _has_text_as_id(program, subject)):
        return {}
    return sample_value(program, subject, name, number)


def _is_actor(subject: Type) -> bool:
    return isinstance(subject, NominalType) and subject.decl.is_distributed_actor


def _has_text_as_id(program: Program, actor: Type) -> bool:
    return isinstance(sample_value(program, actor, "id"), str)


class _Sampler:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._count = 0

    def sample(self, subject: Type, name: str, number: int, outer: tuple[Type, ...]) -> object:
        if isinstance(subject, UnknownType):
            return _FIXED.get(subject.name)
        if not isinstance(subject, NominalType):
            return None
        if subject.decl.module.is_stand_in and subject.decl.name == "ActorID":
            return _FIXED["LocalTestingActorID"]  # which it is in a run
        if subject.decl.module.is_library:
            return self._library_value(subject, name, number, outer)
        return self._declared_value(subject, name, number, outer)

    def _library_value(
        self, subject: NominalType, name: str, number: int, outer: tuple[Type, ...]
    ) -> object:
        def part(index: int, step: int = 0) -> object:
            if self._count > _MOST_VALUES:
                raise _EndlessError
            return self.sample(subject.arguments[index], name, number + step, outer)

        kind = subject.decl.name
        if _INTEGER.fullmatch(kind):
            return min(number, 100)
        if kind in _FRACTIONS:
            return number + 0.5
        if kind in _FIXED:
            return _FIXED[kind]
        match kind:
            case "String":
                return name
            case "Range" | "ClosedRange":
                return [part(0), part(0, 1)]
            case "PartialRangeFrom" | "PartialRangeUpTo" | "PartialRangeThrough":
                return [part(0)]
            case "Optional":
                try:
                    return part(0)
                except _EndlessError:
                    return None
            case "Array" | "ContiguousArray" | "Set":
                try:
                    first = part(0)
                except _EndlessError:
                    return []
                is_number = isinstance(first, int | float) and first != part(0, 1)
                return [first, part(0, 1), part(0, 2)] if is_number else [first]
            case "Dictionary":
                representable = library_decl(self._program, "CodingKeyRepresentable")
                is_keyed = is_conforming(self._program, subject.arguments[0], representable)
                try:
                    return {str(part(0)): part(1)} if is_keyed else [part(0), part(1)]
                except _EndlessError:
                    return {} if is_keyed else []
        return self._declared_value(subject, name, number, outer)

    def _declared_value(
        self, subject: NominalType, name: str, number: int, outer: tuple[Type, ...]
    ) -> object:
        if subject in outer or len(outer) > _DEEPEST:
            raise _EndlessError
        self._count += 1
        outer = (*outer, subject)
        program = self._program
        if subject.decl.is_distributed_actor:
            identity = substitute(program, MemberType(subject, "ID"), {})
            return self.sample(identity, name, number, outer)
        if is_conforming(program, subject, library_decl(program, "RawRepresentable")):
            raw = substitute(program, MemberType(subject, "RawValue"), {})
            cases = enum_cases(program, subject.decl)
            if cases and _has_raw_type(subject.decl, cases):
                return _raw_value(cases[0], is_text=is_library_type(raw, "String"))
            return self.sample(raw, name, number, outer)
        if subject.decl.kind is NominalKind.ENUM:
            return self._enum_value(subject, outer)
        values = {
            key: self.sample(field_type, key, number + index, outer)
            for index, (key, field_type) in enumerate(self._coded_fields(subject))
        }
        decoding = self._decoding_text(subject.decl)
        is_single = "singleValueContainer" in decoding or _DELEGATION.search(decoding)
        if is_single and "keyedBy" not in decoding:
            return next(iter(values.values()), None)
        if "unkeyedContainer" in decoding and "keyedBy" not in decoding:
            return list(values.values())
        return values

    def _enum_value(self, subject: NominalType, outer: tuple[Type, ...]) -> object:
        keys = self._coding_keys(subject.decl, "CodingKeys")
        for case in enum_cases(self._program, subject.decl):
            if keys is not None and case.name not in keys:
                continue
            own_keys = self._coding_keys(subject.decl, payload_keys_name(case))
            types = case_payload(self._program, subject, case)
            payload = {}
            try:
                for index, element in enumerate(signature(self._program, case).parameters):
                    if key := element.name if own_keys is None else own_keys.get(element.name):
                        hint = element.label or case.name
                        payload[key] = self.sample(types[index], hint, index + 1, outer)
            except _EndlessError:
                continue
            return {case.name if keys is None else keys[case.name]: payload}
        raise _EndlessError

    def _coded_fields(self, subject: NominalType, depth: int = 0) -> Iterator[tuple[str, Type]]:
        program = self._program
        parent = superclass(program, subject.decl)
        if isinstance(parent, NominalType) and depth < _DEEPEST:
            inherited = substitute(program, parent, bindings_of(program, subject))
            assert isinstance(inherited, NominalType)
            yield from self._coded_fields(inherited, depth + 1)
        fields = stored_fields(program, subject)
        keys = self._coding_keys(subject.decl, "CodingKeys")
        for field in () if isinstance(fields, UnknownType) else fields:
            is_fixed = field.decl.is_let and field.decl.accessor(FunctionKind.INITIAL_VALUE)
            key = field.decl.name if keys is None else keys.get(field.decl.name)
            if key is not None and not is_fixed and "lazy" not in field.decl.modifiers:
                yield key, field.type

    def _coding_keys(self, decl: NominalDecl, name: str) -> dict[str, str] | None:
        """JSON keys by Swift name, if the type spells them out."""
        for member in members_of(self._program, decl):
            if isinstance(member, NominalDecl) and member.name == name:
                cases = enum_cases(self._program, member)
                return {case.name: _written_text(case) or case.name for case in cases}
        return None

    def _decoding_text(self, decl: NominalDecl) -> str:
        for member in members_of(self._program, decl):
            if isinstance(member, FunctionDecl) and member.full_name == "init(from:)":
                self._program.queries.watch(("body", member))
                return member.locate_node(member.syntax).text
        return ""


def _has_raw_type(decl: NominalDecl, cases: tuple[CaseDecl, ...]) -> bool:
    """As opposed to a conformance written by hand."""
    is_by_hand = any(member.name == "rawValue" for member in decl.members)
    return bool(decl.syntax.inherited) and not is_by_hand and not cases[0].element.payload


def _written_text(case: CaseDecl) -> str | None:
    literal = case.element.raw_value
    if isinstance(literal, tree.StringLiteral):
        return "".join(each for each in literal.segments if isinstance(each, str))
    return None


def _raw_value(first: CaseDecl, *, is_text: bool) -> object:
    literal, sign = first.element.raw_value, 1
    if isinstance(literal, tree.PrefixExpr):
        literal, sign = literal.operand, -1
    if isinstance(literal, tree.NumberLiteral):
        digits = literal.text.replace("_", "")
        try:
            if literal.is_float:
                return sign * (float.fromhex(digits) if "x" in digits else float(digits))
            return sign * int(digits, 10 if digits.isdigit() else 0)
        except ValueError:
            return 0
    written = _written_text(first)
    if written is not None:
        return written
    return first.name if is_text else 0
