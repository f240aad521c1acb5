"""Literals take the type that is expected of them, and otherwise their default."""

from __future__ import annotations

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    joins,
    macros,
    spelled_types,
)
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    Solution,
    has_holes,
    needs_context,
    unresolved,
)
from actorlens_analysis.semantics import generics
from actorlens_analysis.semantics.library import primitive_of
from actorlens_analysis.semantics.matching import match
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    ANY,
    HOLE,
    ExistentialType,
    Hole,
    NominalType,
    Type,
    UnknownType,
    first_unknown,
    is_library_type,
    tuple_of,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


def literal(checker: Checker, node: tree.Expr, expected: Type) -> Solution:
    wanted = without_optionals(expected)
    if isinstance(wanted, UnknownType) and not isinstance(node, tree.MacroExpr):
        return expressions.give_up(checker, node, wanted.reason)
    if is_library_type(wanted, "AnyHashable") and not isinstance(node, tree.NilLiteral):
        return literal(checker, node, HOLE)
    is_erased = isinstance(wanted, ExistentialType)
    wanted = HOLE if is_erased else wanted
    match node:
        case tree.NumberLiteral():
            return number(checker, node, expected, node.text, node.is_float)
        case tree.BoolLiteral():
            value = building.truth(checker, node, node.value)
            if isinstance(wanted, Hole) or wanted == value.type:
                return Solution(value)
            _require(checker, wanted, "ExpressibleByBooleanLiteral", value.type)
            return _initialized(checker, node, wanted, "ExpressibleByBooleanLiteral", value)
        case tree.NilLiteral():
            return _nil(checker, node, expected)
        case tree.StringLiteral() if all(isinstance(each, str) for each in node.segments):
            return _text(checker, node, wanted, "".join(map(str, node.segments)))
        case tree.StringLiteral():
            return _interpolated(checker, node, wanted)
        case tree.ArrayExpr() if element := _bound_element(expected):
            return _collection(checker, node, checker.named("Array", element))
        case tree.ArrayExpr() | tree.DictionaryExpr() if is_erased:
            return _erased_collection(checker, node)
        case tree.ArrayExpr() | tree.DictionaryExpr():
            return _collection(checker, node, wanted)
        case tree.MacroExpr():
            return macros.macro(checker, node, node, expected)
        case tree.RegexLiteral():
            return unresolved(node, "regular expressions are not modelled")
        case _:
            raise MismatchError("a pattern stands where a value is needed")


def _bound_element(expected: Type) -> Type | None:
    wanted = without_optionals(expected)
    return dict(wanted.bindings).get("Element") if isinstance(wanted, ExistentialType) else None


def _require(checker: Checker, wanted: Type, protocol: str, default: Type) -> None:
    if not checker.conforms(wanted, protocol):
        reason = f"a literal of type '{spell(default)}' stands where '{spell(wanted)}' is needed"
        raise MismatchError(reason, [default, wanted])


def _initialized(
    checker: Checker, node: tree.Node, wanted: Type, protocol: str, value: checked.Expression
) -> Solution:
    if has_holes(wanted):
        raise needs_context(f"the generic arguments of '{spell(wanted)}'")
    call = building.requirement_call(checker, node, protocol, "init", wanted, None, value)
    return Solution(call, Cost.OTHER_LITERAL_TYPE)


def number(
    checker: Checker, node: tree.Node, expected: Type, text: str, is_float: bool
) -> Solution:
    default = checker.named("Double" if is_float else "Int")
    wanted = without_optionals(expected)
    is_flexible = isinstance(wanted, Hole | ExistentialType | UnknownType)
    wanted = default if is_flexible else wanted
    kind = "Float" if is_float else "Integer"
    _require(checker, wanted, f"ExpressibleBy{kind}Literal", default)
    is_primitive = checker.conforms(wanted, "_PrimitiveNumber")
    held = wanted if is_primitive else checker.member_type(wanted, f"{kind}LiteralType")
    digits = text.replace("_", "")
    value = digits if is_float else _integer(digits, held)
    constant = checked.Literal(node.start, node.end, held, value)
    if is_primitive:
        return Solution(constant, Cost.OTHER_LITERAL_TYPE * (wanted != default), is_flexible)
    return _initialized(checker, node, wanted, f"ExpressibleBy{kind}Literal", constant)


def _integer(digits: str, held: Type) -> int:
    try:
        value = int(digits, 0 if digits.lstrip("-")[1:2] in ("x", "o", "b") else 10)
    except ValueError:
        raise MismatchError("this number cannot be read") from None
    machine = primitive_of(held.decl) if isinstance(held, NominalType) else None
    if machine and machine[0] in "iu":
        bits, is_signed = int(machine[1:]), machine[0] == "i"
        lowest = -(1 << (bits - 1)) if is_signed else 0
        if not lowest <= value < lowest + (1 << bits):
            raise MismatchError(f"{digits} does not fit in '{spell(held)}'")
    return value


def _nil(checker: Checker, node: tree.Node, expected: Type) -> Solution:
    if has_holes(expected):
        raise needs_context("the type of this 'nil'")
    if wrapped_type(expected):
        return Solution(building.none(checker, node, expected))
    optional = checker.named("Optional", expected)
    if not checker.conforms(expected, "ExpressibleByNilLiteral"):
        raise MismatchError(f"'nil' stands where '{spell(expected)}' is needed", [optional])
    return _initialized(checker, node, expected, "ExpressibleByNilLiteral", building.void(node))


def _text(checker: Checker, node: tree.Node, wanted: Type, text: str) -> Solution:
    string = checker.named("String")
    if isinstance(wanted, Hole) or wanted == string:
        return Solution(checked.Literal(node.start, node.end, string, text), 0, wanted != string)
    import regex  # slow to import, and few literals get here

    kinds = ["String"]
    kinds += ["ExtendedGraphemeCluster"] * (regex.fullmatch(r"\X", text) is not None)
    kinds += ["UnicodeScalar"] * (len(text) == 1)
    kind = next(
        (k for k in kinds if checker.conforms(wanted, f"ExpressibleBy{k}Literal")), "String"
    )
    _require(checker, wanted, f"ExpressibleBy{kind}Literal", string)
    held = checker.member_type(wanted, f"{kind}LiteralType")
    if held == wanted or not isinstance(held, NominalType):
        return unresolved(node, f"literals of '{spell(wanted)}' are not modelled", (), wanted)
    value = _text(checker, node, held, text).expression
    return _initialized(checker, node, wanted, f"ExpressibleBy{kind}Literal", value)


def _interpolated(checker: Checker, node: tree.StringLiteral, wanted: Type) -> Solution:
    string, protocol = checker.named("String"), "ExpressibleByStringInterpolation"
    is_flexible = isinstance(wanted, Hole)
    wanted = string if is_flexible else wanted
    _require(checker, wanted, protocol, string)
    builder_type = checker.member_type(wanted, "StringInterpolation")
    sizes = (
        sum(len(each.encode()) for each in node.segments if isinstance(each, str)),
        sum(not isinstance(each, str) for each in node.segments),
    )
    counts = (checked.Literal(node.start, node.end, checker.named("Int"), n) for n in sizes)
    empty = building.requirement_call(
        checker, node, "StringInterpolationProtocol", "init", builder_type, None, *counts
    )
    declare, builder = building.temporary(empty, is_mutable=True)
    steps = [expressions.recover(checker, _append(builder, each)) for each in node.segments]
    made = _initialized(checker, node, wanted, protocol, builder)
    statements: list[checked.Statement] = [declare, *(step.expression for step in steps)]
    statements.append(checked.Produce(made.expression))
    cost = made.cost * (wanted != string) + Cost.UNRESOLVED * any(
        step.cost >= Cost.UNRESOLVED for step in steps
    )
    value = checked.BlockExpression(node.start, node.end, wanted, building.block(*statements), True)
    return Solution(value, cost, is_flexible)


def _append(builder: checked.Expression, segment: str | tree.Interpolation) -> tree.Expr:
    if isinstance(segment, str):
        text = tree.StringLiteral(builder.start, builder.end, (segment,))
        return building.call_syntax(building.member_syntax(builder, "appendLiteral"), (None, text))
    callee = building.member_syntax(builder, "appendInterpolation")
    start = segment.arguments[0].value.start if segment.arguments else segment.start
    return tree.CallExpr(start, segment.end, callee, segment.arguments)


def _erased_collection(checker: Checker, node: tree.ArrayExpr | tree.DictionaryExpr) -> Solution:
    """In `print([1, "a"])`, elements that share no type are each an `Any`."""
    try:
        return _collection(checker, node, HOLE)
    except MismatchError:
        if isinstance(node, tree.ArrayExpr):
            return _collection(checker, node, checker.named("Array", ANY))
        return _collection(checker, node, checker.named("Dictionary", HOLE, ANY))


def _collection(
    checker: Checker, node: tree.ArrayExpr | tree.DictionaryExpr, wanted: Type
) -> Solution:
    if named := spelled_types.spelled_type(checker, node):
        return Solution(building.type_value(node, named))
    if isinstance(node, tree.ArrayExpr):
        default, members = checker.named("Array", HOLE), ["ArrayLiteralElement"]
        columns = [list(node.elements)]
    else:
        default, members = checker.named("Dictionary", HOLE, HOLE), ["Key", "Value"]
        columns = [[key for key, _ in node.entries], [value for _, value in node.entries]]
    is_flexible = isinstance(wanted, Hole)
    wanted = default if is_flexible else wanted
    protocol = f"ExpressibleBy{default.decl.name}Literal"
    _require(checker, wanted, protocol, default)
    is_array = is_library_type(wanted, "Array")
    types = list(wanted.arguments) if is_array and isinstance(wanted, NominalType) else []
    types = types or [checker.member_type(wanted, member) for member in members]
    found = [joins.common_type(checker, c, t) for c, t in zip(columns, types, strict=True)]
    types = [
        each[0].type if each and has_holes(t) else t for each, t in zip(found, types, strict=True)
    ]
    rows = [tuple(each.expression for each in row) for row in zip(*found, strict=True)]
    if unknown := first_unknown(tuple_of(*types)):
        filled = filled_in(checker, wanted, members, types)
        return unresolved(node, unknown.reason, (each for row in rows for each in row), filled)
    element = types[0] if len(types) == 1 else tuple_of(*types)
    elements = (
        r[0] if len(r) == 1 else checked.Tuple(r[0].start, r[1].end, element, r) for r in rows
    )
    array = checked.ArrayLiteral(
        node.start, node.end, checker.named("Array", element), tuple(elements)
    )
    cost = sum(each.cost for column in found for each in column)
    is_flexible = is_flexible or any(each.is_flexible for column in found for each in column)
    if is_array:
        return Solution(array, cost, is_flexible)
    made = _initialized(checker, node, filled_in(checker, wanted, members, types), protocol, array)
    is_default = is_library_type(wanted, default.decl.name)
    return Solution(made.expression, cost + made.cost * (not is_default), is_flexible)


def filled_in(checker: Checker, wanted: Type, members: list[str], types: list[Type]) -> Type:
    """`Set<_>` with the generic arguments that give its member types these values."""
    if not has_holes(wanted) or not isinstance(wanted, NominalType):
        return wanted
    declared = generics.declared_type(checker.program, wanted.decl)
    bindings = generics.bindings_of(checker.program, wanted)
    for member, found in zip(members, types, strict=True):
        match(checker.member_type(declared, member), found, bindings)
    return NominalType(wanted.decl, tuple(bindings.values()))
