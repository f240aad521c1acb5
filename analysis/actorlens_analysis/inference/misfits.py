"""Values that certainly cannot stand where a type is required."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from actorlens_analysis.inference import building, certainty, checked, closures, expressions, faults
from actorlens_analysis.inference.checked import Fault, FaultKind
from actorlens_analysis.inference.checker import (
    Checker,
    Cost,
    MismatchError,
    Solution,
    has_holes,
    prechecked,
)
from actorlens_analysis.inference.folding import fold
from actorlens_analysis.semantics import conformance, signatures
from actorlens_analysis.semantics.declarations import NominalKind
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    VOID,
    ExistentialType,
    FunctionType,
    NominalType,
    Type,
    first_unknown,
    is_generic,
    is_library_type,
    optional_depth,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_SCALARS = frozenset(
    [
        "Bool",
        "String",
        "Double",
        "Float",
        "Int",
        "Int8",
        "Int16",
        "Int32",
        "Int64",
        "UInt",
        "UInt8",
        "UInt16",
        "UInt32",
        "UInt64",
    ]
)
# Nothing converts to these by itself, and none is another's alias.
_PLAIN_TYPES = _SCALARS | {"Array", "Set", "Dictionary", "Data", "Date", "UUID"}
_LITERALS = tree.NumberLiteral | tree.StringLiteral | tree.BoolLiteral | tree.NilLiteral


def of_value(checker: Checker, node: tree.Expr, required: Type) -> Iterator[Fault]:
    core, target = _core(checker, node), without_optionals(required)
    if isinstance(core, tree.ClosureExpr):
        yield from _of_closure(checker, core, target)
    elif has_holes(required) or first_unknown(required) or _fits(checker, node, required):
        return
    elif isinstance(core, tree.MemberExpr) and core.base is None:
        if core.name.text not in ("none", "some"):
            yield from faults.absent_member(checker, target, core.name)
    elif isinstance(core, tree.CallExpr) and getattr(core.callee, "base", core) is None:
        assert isinstance(core.callee, tree.MemberExpr)
        if target == required:  # an optional has members of its own
            named = prechecked(building.type_value(core.callee, target))
            yield from faults.of_call(
                checker, replace(core, callee=replace(core.callee, base=named))
            )
    elif isinstance(core, tree.ArrayExpr) and is_library_type(target, "Array"):
        assert isinstance(target, NominalType)
        yield from (
            f for each in core.elements for f in of_value(checker, each, target.arguments[0])
        )
    elif what := _what_misfits(checker, node, core, required):
        message = f"{what} stands where '{spell(required)}' is needed"
        yield Fault(FaultKind.WRONG_TYPE, _blamed(checker, node), message)


def _core(checker: Checker, node: tree.Expr) -> tree.Expr:
    match node := fold(checker, node):
        case tree.MarkedExpr():
            return _core(checker, node.operand)
        case tree.TupleExpr(elements=(only,)):
            return _core(checker, only.value)
    return node


def _blamed(checker: Checker, node: tree.Expr) -> tree.Node:
    """swiftc blames an `await`, or else the name or the operator that makes the value."""
    match node := fold(checker, node):
        case tree.MarkedExpr() if node.keyword.text != "await":
            return _blamed(checker, node.operand)
        case tree.TupleExpr(elements=(only,)):
            return _blamed(checker, only.value)
        case tree.CallExpr():
            return _blamed(checker, node.callee)
        case tree.MemberExpr():
            return node.name
        case tree.BinaryExpr():
            return node.operator
    return node


def _fits(checker: Checker, node: tree.Expr, required: Type) -> bool:
    try:
        expressions.check(checker, node, required)
    except MismatchError:
        return False
    return True


def _of_closure(checker: Checker, node: tree.ClosureExpr, target: Type) -> Iterator[Fault]:
    if not isinstance(target, FunctionType):
        return
    is_async, throws = closures.effects(checker, node)
    brace = tree.Node(node.start, node.start + 1)
    if is_async and not target.is_async:
        message = "this closure awaits, but the one that is needed here is synchronous"
        advice = "use a loop instead, or start a 'Task' inside it"
        yield Fault(FaultKind.ASYNC_CLOSURE, brace, message, advice)
    elif throws and not target.throws:
        message = "this closure can throw, but the one that is needed here cannot"
        advice = "catch every error inside it, or write 'try?'"
        yield Fault(FaultKind.THROWING_CLOSURE, brace, message, advice)


def _what_misfits(checker: Checker, node: tree.Expr, core: tree.Expr, required: Type) -> str | None:
    found, target = expressions.natural(checker, node), without_optionals(required)
    if isinstance(core, _LITERALS | tree.ArrayExpr | tree.DictionaryExpr):
        if not _has_known_literals(checker, target):
            return None
        if isinstance(core, tree.NilLiteral):
            return "'nil'"
        # A collection or a number can also fail for what is in it.
        is_kind_wrong = isinstance(core, _LITERALS) or not getattr(target, "arguments", None)
        if found is None or not is_kind_wrong or _is_integer_for_integer(checker, found, target):
            return None
        return f"a literal of type '{spell(found.type)}'"
    if found is None or not _is_only_reading(checker, found):
        return None
    source = without_optionals(found.type) if found.is_unwrappable else found.type
    if not _are_disjoint(checker, source, required):
        return None
    return "no value" if source == VOID else f"'{spell(source)}'"


def _is_integer_for_integer(checker: Checker, found: Solution, target: Type) -> bool:
    return all(checker.conforms(each, "BinaryInteger") for each in (found.type, target))


def _has_known_literals(checker: Checker, target: Type) -> bool:
    program, context = checker.program, checker.context
    if target == VOID:
        return True
    if isinstance(target, NominalType) and target.decl.module.is_library:
        is_basic = target.decl.name in _SCALARS or target.decl.name == "Array"
        return is_basic and certainty.sees_all_modules(program, context.module)
    return isinstance(target, NominalType) and certainty.sees_all_members(
        program, target, "init", context
    )


def is_scalar(subject: Type) -> bool:
    return any(is_library_type(subject, name) for name in _SCALARS)


def _is_only_reading(checker: Checker, found: Solution) -> bool:
    """Whether no expected type could give the expression another type."""
    if found.cost >= Cost.UNRESOLVED or found.is_flexible or found.runners_up:
        return False
    value = found.expression
    while isinstance(value, checked.Marked | checked.ForceUnwrap | checked.OptionalChain):
        value = value.body if isinstance(value, checked.OptionalChain) else value.operand
        if isinstance(value, checked.MakeCase) and value.case.module.is_library and value.payload:
            value = value.payload[0]
    if isinstance(value, checked.Local | checked.TupleElement | checked.Tuple):
        return not getattr(value, "elements", None)
    program = checker.program
    if not certainty.sees_all_modules(program, checker.context.module):
        return False
    if isinstance(value, checked.Call):
        return _has_one_result(checker, value)
    if isinstance(value, checked.Access):
        return not value.storage.generic_parameters and (
            value.receiver is not None or not value.type_arguments
        )
    return isinstance(value, checked.MakeCase) and not getattr(value.type, "arguments", None)


def _has_one_result(checker: Checker, call: checked.Call) -> bool:
    function = call.callee.function
    has_generic_result = is_generic(signatures.signature(checker.program, function).result)
    if not function.module.is_library:
        return not has_generic_result or not (function.generic_parameters or call.receiver is None)
    # The prelude lacks overloads, but none that would give these scalars another type.
    if not is_scalar(call.type) or function.name == "init":
        return is_scalar(call.type)
    if is_operator(function.name):
        return all(is_scalar(each.type) for each in call.arguments)
    return call.receiver is not None and is_scalar(call.receiver.type) and not has_generic_result


def _is_plain(subject: Type) -> bool:
    if not isinstance(subject, NominalType):
        return subject == VOID
    return not subject.decl.module.is_library or subject.decl.name in _PLAIN_TYPES


def _are_disjoint(checker: Checker, source: Type, target: Type) -> bool:
    held, wanted = without_optionals(source), without_optionals(target)
    if isinstance(wanted, ExistentialType) and isinstance(held, NominalType):
        verdicts = (
            conformance.conforms(checker.program, held, each, checker.context)
            for each in wanted.protocols
        )
        return _is_plain(held) and any(isinstance(each, conformance.Lacks) for each in verdicts)
    if not _is_plain(wanted) or first_unknown(source) or has_holes(source):
        return False
    if optional_depth(source) > optional_depth(target):
        return True
    if not _is_plain(held):
        return isinstance(held, ExistentialType)
    if not isinstance(held, NominalType) or not isinstance(wanted, NominalType):
        return held != wanted
    if held.decl is wanted.decl:
        pairs = zip(held.arguments, wanted.arguments, strict=True)
        return any(_are_disjoint(checker, *pair) for pair in pairs)
    return not (held.decl.kind is wanted.decl.kind is NominalKind.CLASS)
