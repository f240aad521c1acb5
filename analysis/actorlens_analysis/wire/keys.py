"""The keys and raw values that an enum's declaration gives its cases."""

from __future__ import annotations

from actorlens_analysis.semantics import derived, derived_coding, extensions, inheritance, storage
from actorlens_analysis.semantics.declarations import AliasDecl, NominalDecl, NominalKind
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.resolution import aliased_type
from actorlens_analysis.semantics.types import NominalType
from actorlens_analysis.syntax import tree

RawValue = str | int | float


class UnknownCodingError(Exception):
    """Its message is the reason."""


def json_keys(program: Program, owner: NominalDecl, name: str = "CodingKeys") -> dict[str, str]:
    """The key of each property or case that is coded, by its name in Swift."""
    written = next(iter(extensions.written_members(program, owner, name)), None)
    if written is None:
        return {each: each for each in derived_coding.coding_keys(program, owner, name)}
    if isinstance(written, AliasDecl):
        aliased = aliased_type(program, written)
        written = aliased.decl if isinstance(aliased, NominalType) else None
    if not isinstance(written, NominalDecl) or written.kind is not NominalKind.ENUM:
        raise UnknownCodingError(f"'{owner.name}.{name}' is not an enum whose source is available")
    if reason := storage.hidden_storage(program, written):
        raise UnknownCodingError(reason)
    if any(derived.is_written(program, written, each) for each in ("stringValue", "rawValue")):
        raise UnknownCodingError(f"'{owner.name}.{name}' computes its keys")
    raw = inheritance.raw_type(program, written)
    if raw is not None and raw.is_library("String"):
        return {case: str(value) for case, value in raw_values(program, written, is_text=True)}
    return {case.name: case.name for case in storage.enum_cases(program, written)}


def raw_values(program: Program, enum: NominalDecl, *, is_text: bool) -> list[tuple[str, RawValue]]:
    found: list[tuple[str, RawValue]] = []
    value: RawValue = -1
    for case in storage.enum_cases(program, enum):
        if case.element.raw_value is not None:
            value = _literal(case.element.raw_value, case.name)
        else:
            value = case.name if is_text or isinstance(value, str) else value + 1
        found.append((case.name, value))
    return found


def _literal(node: tree.Expr, case: str) -> RawValue:
    try:
        match node:
            case tree.StringLiteral() if all(isinstance(each, str) for each in node.segments):
                return "".join(map(str, node.segments))
            case tree.NumberLiteral():
                return _number(node)
            case tree.PrefixExpr(operator=tree.Word(text="-"), operand=tree.NumberLiteral() as n):
                return -_number(n)
    except (ValueError, OverflowError):
        pass
    raise UnknownCodingError(f"the raw value of '{case}' is not a plain number or string")


def _number(node: tree.NumberLiteral) -> int | float:
    digits = node.text.replace("_", "")
    if node.is_float:
        return float.fromhex(digits) if "x" in digits else float(digits)
    return int(digits, 10 if digits.isdigit() else 0)
