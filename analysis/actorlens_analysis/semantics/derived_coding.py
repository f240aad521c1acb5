"""Swift text for a derived `Codable` conformance."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    derived,
    extensions,
    generics,
    inheritance,
    signatures,
    storage,
    substitution,
)
from actorlens_analysis.semantics import members as lookup
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    FunctionKind,
    NominalDecl,
    NominalKind,
    PropertyDecl,
)
from actorlens_analysis.semantics.library import library_decl, primitive_of
from actorlens_analysis.semantics.types import NominalType, Type, wrapped_type

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_MEMBERS = {"Decodable": "init(from:)", "Encodable": "encode(to:)"}


def members(program: Program, nominal: NominalDecl, name: str) -> Iterator[str]:
    if name not in ("init", "encode") and not name.endswith("CodingKeys"):
        return
    wanted = [protocol for protocol in _MEMBERS if is_derived(program, nominal, protocol)]
    if name == "init" and "Decodable" in wanted:
        conditions = derived.conditions_of(program, nominal, "Decodable")
        body = _decode_enum if nominal.kind is NominalKind.ENUM else _decode_fields
        yield (
            f"init(from decoder: any Swift.Decoder) throws {conditions} {{\n"
            f"let values = try decoder.container(keyedBy: CodingKeys.self)\n"
            f"{body(program, nominal)}\n}}"
        )
    elif name == "encode" and "Encodable" in wanted:
        conditions = derived.conditions_of(program, nominal, "Encodable")
        body = _encode_enum if nominal.kind is NominalKind.ENUM else _encode_fields
        yield (
            f"func encode(to encoder: any Swift.Encoder) throws {conditions} {{\n"
            f"var values = encoder.container(keyedBy: CodingKeys.self)\n"
            f"{body(program, nominal)}\n}}"
        )
    elif wanted and not extensions.written_members(program, nominal, name):
        keys = _default_keys(program, nominal, name)
        if keys is not None:
            cases = "".join(f"case `{key}`\n" for key in keys)
            yield f"private enum `{name}`: Swift.CodingKey {{\n{cases}}}"


def is_derived(program: Program, nominal: NominalDecl, protocol: str) -> bool:
    if nominal.kind is NominalKind.ACTOR or not inheritance.adopts(program, nominal, protocol):
        return False
    if nominal.module.is_library and not nominal.name.startswith("_"):
        return False
    if codes_raw(program, nominal, protocol):
        return False
    is_hidden = storage.hidden_storage(program, nominal) is not None
    return not is_hidden and not derived.is_written(program, nominal, _MEMBERS[protocol])


def codes_raw(program: Program, nominal: NominalDecl, protocol: str) -> bool:
    """The library codes a value as its raw value only where that is a number, Bool or String.

    The choice is made once, under the conditions of the conformance, and not for each instance.
    """
    if not inheritance.adopts(program, nominal, "RawRepresentable"):
        return False
    holder, *_ = inheritance.adoptions(program, nominal).protocols[library_decl(program, protocol)]
    declared = generics.declared_type(program, nominal)
    raw = substitution.project(program, declared, "RawValue", holder)
    return isinstance(raw, NominalType) and (
        raw.is_library("String") or bool(primitive_of(raw.decl))
    )


def payload_keys_name(case: CaseDecl) -> str:
    return f"{case.name[:1].upper()}{case.name[1:]}CodingKeys"


def _coded_properties(program: Program, nominal: NominalDecl) -> list[PropertyDecl]:
    return [p for p in storage.written_properties(program, nominal) if "lazy" not in p.modifiers]


def _default_keys(program: Program, nominal: NominalDecl, name: str) -> list[str] | None:
    cases = storage.enum_cases(program, nominal)
    if name == "CodingKeys":
        return [each.name for each in (*cases, *_coded_properties(program, nominal))]
    case = next((case for case in cases if payload_keys_name(case) == name), None)
    return [p.name for p in signatures.signature(program, case).parameters] if case else None


def coding_keys(program: Program, nominal: NominalDecl, name: str = "CodingKeys") -> list[str]:
    """The names of the cases of a keys enum, written or derived."""
    for written in extensions.written_members(program, nominal, name):
        if isinstance(written, NominalDecl):
            return [case.name for case in storage.enum_cases(program, written)]
    return _default_keys(program, nominal, name) or []


def _keyed_properties(program: Program, nominal: NominalDecl) -> list[PropertyDecl]:
    properties = {each.name: each for each in _coded_properties(program, nominal)}
    return [properties[key] for key in coding_keys(program, nominal) if key in properties]


def _read(program: Program, container: str, key: str, value: Type) -> str:
    """Users overload `decode`, to supply a value for a missing key. `_decode` checks faster."""
    method = "decodeIfPresent" if wrapped_type(value) else "decode"
    owner = generics.declared_type(program, library_decl(program, "KeyedDecodingContainer"))
    if all(
        each.decl.module.is_library for each in lookup.all_members(program, owner, method, None)
    ):
        return f"try {container}._{method}(.`{key}`)"
    return f"try {container}.{method}(_inferredType(), forKey: .`{key}`)"


def _write(container: str, key: str, value: Type, source: str) -> str:
    method = "encodeIfPresent" if wrapped_type(value) else "encode"
    return f"try {container}.{method}({source}, forKey: .`{key}`)"


def _decode_field(program: Program, decl: PropertyDecl) -> str:
    held, name = storage.field_type(program, decl), storage.field_name(program, decl)
    return f"self.`{name}` = {_read(program, 'values', decl.name, held)}"


def _decode_fields(program: Program, nominal: NominalDecl) -> str:
    return "\n".join(
        _decode_field(program, p)
        for p in _keyed_properties(program, nominal)
        if not (p.is_let and p.accessor(FunctionKind.INITIAL_VALUE))
    )


def _encode_fields(program: Program, nominal: NominalDecl) -> str:
    return "\n".join(
        _write(
            "values",
            p.name,
            storage.field_type(program, p),
            f"self.`{storage.field_name(program, p)}`",
        )
        for p in _keyed_properties(program, nominal)
    )


def _nested(case: CaseDecl) -> str:
    keys = payload_keys_name(case)
    return f"values.nestedContainer(keyedBy: `{keys}`.self, forKey: .`{case.name}`)"


def _decode_enum(program: Program, nominal: NominalDecl) -> str:
    arms = []
    coded = coding_keys(program, nominal)
    for case in (each for each in storage.enum_cases(program, nominal) if each.name in coded):
        keys = coding_keys(program, nominal, payload_keys_name(case))
        arguments = ", ".join(
            (f"`{each.label}`: " if each.label else "")
            + _read(program, "payload", each.name, each.type)
            for each in signatures.signature(program, case).parameters
            if each.name in keys
        )
        value = f".`{case.name}`({arguments})" if case.element.payload else f".`{case.name}`"
        arms.append(f"case .`{case.name}`:\nlet payload = try {_nested(case)}\nself = {value}")
    return derived.switch("try values._onlyKey(of: Self.self)", arms)


def _encode_enum(program: Program, nominal: NominalDecl) -> str:
    arms = []
    for case in storage.enum_cases(program, nominal):
        keys = coding_keys(program, nominal, payload_keys_name(case))
        lines = [f"case {derived.case_pattern(case, 'x')}:"]
        if case.name in coding_keys(program, nominal):
            lines.append(f"var payload = {_nested(case)}")
            for position, each in enumerate(signatures.signature(program, case).parameters):
                if each.name in keys:
                    lines.append(_write("payload", each.name, each.type, f"x{position}"))
        else:
            problem = derived.quoted(f"the case '{case.name}' has no coding key")
            context = f".init(codingPath: encoder.codingPath, debugDescription: {problem})"
            lines.append(f"throw Swift.EncodingError.invalidValue(self, {context})")
        arms.append("\n".join(lines))
    return derived.switch("self", arms)
