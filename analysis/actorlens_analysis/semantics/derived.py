"""Swift text for the derived conformances: equality, hashing, order, raw values and cases."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actorlens_analysis.semantics import (
    conformance,
    extensions,
    generics,
    inheritance,
    signatures,
    storage,
    substitution,
)
from actorlens_analysis.semantics.declarations import (
    CaseDecl,
    Decl,
    FunctionDecl,
    NominalDecl,
    NominalKind,
)
from actorlens_analysis.semantics.library import library_decl
from actorlens_analysis.semantics.types import NominalType
from actorlens_analysis.syntax import tree

if TYPE_CHECKING:
    from actorlens_analysis.semantics.program import Program

_PROTOCOL_OF = {
    "==": "Equatable",
    "hash": "Hashable",
    "<": "Comparable",
    "allCases": "CaseIterable",
    "rawValue": "RawRepresentable",
    "stringValue": "CodingKey",
    "intValue": "CodingKey",
}


def quoted(text: str) -> str:
    """A string literal with exactly this value."""
    return '"' + "".join(c if c.isalnum() or c == "_" else f"\\u{{{ord(c):x}}}" for c in text) + '"'


def case_pattern(case: CaseDecl, prefix: str) -> str:
    """`.name(let a0, let a1)`."""
    names = ", ".join(f"let {prefix}{i}" for i in range(len(case.element.payload or ())))
    return f".`{case.name}`({names})" if names else f".`{case.name}`"


def conditions_of(program: Program, nominal: NominalDecl, protocol: str) -> str:
    """The `where` clause under which the type adopts the protocol, for a derived member."""
    holders = inheritance.adoptions(program, nominal).protocols[library_decl(program, protocol)]
    holder = holders[0]
    if holder is nominal or not holder.syntax.requirements:
        return ""
    return "where " + ", ".join(holder.locate_node(n).text for n in holder.syntax.requirements)


def is_written(program: Program, nominal: NominalDecl, full_name: str) -> bool:
    """Whether the user gives this member, in the type or in a protocol extension of theirs."""
    name = full_name.partition("(")[0]
    protocols = inheritance.adoptions(program, nominal).protocols
    owners = [nominal, *(each for each in protocols if not each.module.is_library)]
    return any(
        member.full_name == full_name and not member.is_requirement and _fits(program, member)
        for owner in owners
        for member in extensions.written_members(program, owner, name)
    )


def _fits(program: Program, member: Decl) -> bool:
    """Tells a witness from an overload with the same labels, and from a case of its name."""
    if not isinstance(member, FunctionDecl) or not member.parameters:
        return not isinstance(member, CaseDecl)
    types = [each.type for each in signatures.signature(program, member).parameters]
    if member.name in ("==", "<"):
        return all(each == signatures.enclosing_self(program, member) for each in types)
    if member.labels in (("from",), ("to",)):
        return not isinstance(types[0], NominalType)
    return True


def _has_free_operator(program: Program, nominal: NominalDecl, name: str) -> bool:
    program.queries.watch(name)
    for decl in nominal.module.declared(name):
        if isinstance(decl, FunctionDecl):
            types = [each.type for each in signatures.signature(program, decl).parameters]
            if all(isinstance(each, NominalType) and each.decl is nominal for each in types):
                return True
    return False


def members(program: Program, nominal: NominalDecl, name: str) -> Iterator[str]:
    if nominal.kind not in (NominalKind.STRUCT, NominalKind.ENUM):
        return
    is_enum = nominal.kind is NominalKind.ENUM
    if name == "init" and is_enum:
        yield from _initializers(program, nominal)
    if name not in _PROTOCOL_OF or not inheritance.adopts(program, nominal, _PROTOCOL_OF[name]):
        return
    full_name = {"==": "==(_:_:)", "<": "<(_:_:)", "hash": "hash(into:)"}.get(name, name)
    if is_written(program, nominal, full_name) or storage.hidden_storage(program, nominal):
        return
    if name in ("==", "<", "hash"):
        if not _comes_from_elsewhere(program, nominal, name):
            conditions = conditions_of(program, nominal, _PROTOCOL_OF[name])
            yield _comparison(program, nominal, name, conditions)
    elif is_enum:
        yield from _enum_property(program, nominal, name)


def _comes_from_elsewhere(program: Program, nominal: NominalDecl, name: str) -> bool:
    if _has_free_operator(program, nominal, name):
        return True
    if name == "<":
        return nominal.kind is NominalKind.STRUCT or bool(inheritance.raw_type(program, nominal))
    if not nominal.module.is_library and _library_supplies(program, nominal, name):
        return True
    if nominal.module.is_library and nominal.kind is NominalKind.STRUCT:
        # A primitive or a declared-only type has no fields to compare.
        protocols = inheritance.adoptions(program, nominal).protocols
        defaults = (m for p in protocols for m in extensions.written_members(program, p, name))
        is_opaque = not storage.written_properties(program, nominal)
        return is_opaque or any(_is_unconditional(program, each) for each in defaults)
    return False


def _library_supplies(program: Program, nominal: NominalDecl, name: str) -> bool:
    """A default of the library's wins over derivation, even where it ignores some fields."""
    if name == "==" and inheritance.adopts(program, nominal, "Strideable"):
        return True
    if not inheritance.adopts(program, nominal, "RawRepresentable"):
        return False
    if inheritance.raw_type(program, nominal) and not is_written(program, nominal, "rawValue"):
        return False  # the cases' raw values differ, so comparing cases gives the same answer
    raw = substitution.project(program, generics.declared_type(program, nominal), "RawValue", None)
    return conformance.is_conforming(
        program, raw, library_decl(program, _PROTOCOL_OF[name]), nominal
    )


def _is_unconditional(program: Program, member: Decl) -> bool:
    if member.is_requirement or member.parent is None or member.generic_parameters:
        return False
    return not generics.own_requirements(program, member.parent)


def _comparison(program: Program, nominal: NominalDecl, name: str, conditions: str) -> str:
    if nominal.kind is NominalKind.ENUM:
        body = _enum_comparison(storage.enum_cases(program, nominal), name)
    else:
        properties = storage.written_properties(program, nominal)
        fields = [
            f"`{storage.field_name(program, each)}`"
            for each in properties
            if "lazy" not in each.modifiers
        ]
        if name == "hash":
            body = "\n".join(f"hasher.combine(self.{field})" for field in fields)
        else:
            body = _all_equal([(f"a.{field}", f"b.{field}") for field in fields])
    if name == "hash":
        return f"func hash(into hasher: inout Swift.Hasher) {conditions} {{\n{body}\n}}"
    return f"static func {name} (a: Self, b: Self) -> Swift.Bool {conditions} {{\n{body}\n}}"


def _all_equal(pairs: list[tuple[str, str]]) -> str:
    checks = (f"guard _areEqual({a}, {b}) else {{ return false }}\n" for a, b in pairs)
    return "".join(checks) + "return true"


def _enum_comparison(cases: tuple[CaseDecl, ...], name: str) -> str:
    arms = []
    for position, case in enumerate(cases):
        indices = range(len(case.element.payload or ()))
        pattern = f"case ({case_pattern(case, 'x')}, {case_pattern(case, 'y')}):\n"
        if name == "hash":
            parts = "".join(f"hasher.combine(x{i})\n" for i in indices)
            arms.append(f"case {case_pattern(case, 'x')}:\nhasher.combine({position})\n{parts}")
        elif name == "==":
            arms.append(pattern + _all_equal([(f"x{i}", f"y{i}") for i in indices]))
        else:
            steps = "".join(f"if x{i} != y{i} {{ return x{i} < y{i} }}\n" for i in indices)
            arms.append(f"{pattern}{steps}return false")
            arms.append(f"case (.`{case.name}`, _): return true")
            arms.append(f"case (_, .`{case.name}`): return false")
    if name == "hash":
        return switch("self", arms)
    return switch("(a, b)", [*arms, "default: return false"])


def switch(subject: str, arms: list[str]) -> str:
    return f"switch {subject} {{\n" + "\n".join(arms) + "\n}"


def raw_values(program: Program, nominal: NominalDecl) -> list[tuple[CaseDecl, str]]:
    """Each case with the Swift text of its raw value."""
    raw = inheritance.raw_type(program, nominal)
    is_text = raw is not None and raw.is_library("String")
    found = []
    last, steps = "0", 0
    for case in storage.enum_cases(program, nominal):
        node: tree.Expr | None = case.element.raw_value
        if node is not None:
            last, steps = _literal_text(node), 0
        if node is None and is_text:
            found.append((case, quoted(case.name)))
        else:
            found.append((case, f"({last} + {steps})" if steps else last))
        steps += 1
    return found


def _literal_text(node: tree.Expr) -> str:
    """Spelled afresh: generated code sees the builtins, so no user's expression may enter it."""
    match node:
        case tree.StringLiteral() if all(isinstance(each, str) for each in node.segments):
            return quoted("".join(map(str, node.segments)))
        case tree.NumberLiteral():
            return node.text
        case tree.PrefixExpr(operand=tree.NumberLiteral(text=digits)) if node.operator.text == "-":
            return f"-{digits}"
        case tree.BoolLiteral():
            return str(node.value).lower()
    return f"_unsupported({quoted('a raw value that is not a literal')})"


def _coding_strings(program: Program, nominal: NominalDecl) -> list[tuple[CaseDecl, str]]:
    raw = inheritance.raw_type(program, nominal)
    if raw is not None and raw.is_library("String"):
        return raw_values(program, nominal)
    return [(case, quoted(case.name)) for case in storage.enum_cases(program, nominal)]


def _has_integer_keys(program: Program, nominal: NominalDecl) -> bool:
    raw = inheritance.raw_type(program, nominal)
    return raw is not None and raw.is_library("Int")


def _lookup_table(name: str, result: str, values: list[tuple[CaseDecl, str]]) -> str:
    arms = [f"case .`{case.name}`: return {value}" for case, value in values]
    return f"var {name}: {result} {{\n{switch('self', arms)}\n}}"


def _enum_property(program: Program, nominal: NominalDecl, name: str) -> Iterator[str]:
    if name == "allCases":
        cases = ", ".join(f".`{case.name}`" for case in storage.enum_cases(program, nominal))
        yield f"static var allCases: [Self] {{ [{cases}] }}"
    elif name == "stringValue":
        yield _lookup_table(name, "Swift.String", _coding_strings(program, nominal))
    elif name == "intValue":
        value = "rawValue" if _has_integer_keys(program, nominal) else "nil"
        yield f"var intValue: Swift.Int? {{ {value} }}"
    elif inheritance.raw_type(program, nominal):
        yield _lookup_table(name, "RawValue", raw_values(program, nominal))


def _initializers(program: Program, nominal: NominalDecl) -> Iterator[str]:
    wanted: list[tuple[str, str, list[tuple[CaseDecl, str]]]] = []
    if inheritance.raw_type(program, nominal):
        wanted.append(("rawValue", "RawValue", raw_values(program, nominal)))
    if inheritance.adopts(program, nominal, "CodingKey"):
        wanted.append(("stringValue", "Swift.String", _coding_strings(program, nominal)))
        numbers = raw_values(program, nominal) if _has_integer_keys(program, nominal) else []
        wanted.append(("intValue", "Swift.Int", numbers))
    for label, parameter_type, values in wanted:
        if not is_written(program, nominal, f"init({label}:)"):
            tests = "".join(
                f"if value == {value} {{ self = .`{case.name}`; return }}\n"
                for case, value in values
            )
            yield f"init?({label} value: {parameter_type}) {{\n{tests}return nil\n}}"
