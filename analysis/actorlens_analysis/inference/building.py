"""Small pieces of checked code and of syntax, from which sugar is rebuilt."""

from __future__ import annotations

from typing import TypeAlias

from actorlens_analysis.inference import checked
from actorlens_analysis.inference.checker import Checker, prechecked
from actorlens_analysis.semantics import extensions, library, signatures, storage
from actorlens_analysis.semantics.declarations import CaseDecl, FunctionDecl
from actorlens_analysis.semantics.types import (
    VOID,
    FunctionParameter,
    FunctionType,
    MetatypeType,
    Type,
    parts,
)
from actorlens_analysis.syntax import tree

Spanned: TypeAlias = tree.Node | checked.Expression


def read(at: Spanned, variable: checked.Variable) -> checked.Local:
    return checked.Local(at.start, at.end, variable.type, variable)


def void(at: Spanned) -> checked.Tuple:
    return checked.Tuple(at.start, at.end, VOID, ())


def truth(checker: Checker, at: Spanned, value: bool) -> checked.Literal:
    return checked.Literal(at.start, at.end, checker.named("Bool"), value)


def type_value(at: Spanned, instance: Type) -> checked.TypeValue:
    return checked.TypeValue(at.start, at.end, MetatypeType(instance))


def assign(place: checked.Expression, value: checked.Expression) -> checked.Assign:
    return checked.Assign(place.start, value.end, VOID, place, value)


def inout(place: checked.Expression) -> checked.InOut:
    return checked.InOut(place.start, place.end, place.type, place)


def converted(value: checked.Expression, how: checked.Conversion, target: Type) -> checked.Convert:
    return checked.Convert(value.start, value.end, target, how, value)


def block(*statements: checked.Statement) -> checked.Block:
    return checked.Block(statements)


def block_expression(at: Spanned, result: Type, *body: checked.Statement) -> checked.Expression:
    return checked.BlockExpression(at.start, at.end, result, checked.Block(body))


def element_at(whole: checked.Expression, path: tuple[int, ...]) -> checked.Expression:
    for index in path:
        whole = checked.TupleElement(whole.start, whole.end, parts(whole.type)[index], whole, index)
    return whole


def temporary(
    value: checked.Expression, *, is_mutable: bool = False
) -> tuple[checked.Declare, checked.Local]:
    variable = checked.Variable("<temporary>", value.type, is_mutable)
    return checked.Declare(checked.Bind(variable), value), read(value, variable)


def optional_case(checker: Checker, name: str) -> CaseDecl:
    return storage.optional_case(checker.program, name)


def some(checker: Checker, value: checked.Expression) -> checked.Expression:
    optional = checker.named("Optional", value.type)
    return checked.MakeCase(
        value.start, value.end, optional, optional_case(checker, "some"), (value,)
    )


def none(checker: Checker, at: Spanned, optional: Type) -> checked.Expression:
    return checked.MakeCase(at.start, at.end, optional, optional_case(checker, "none"), ())


def some_pattern(checker: Checker, pattern: checked.Pattern) -> checked.Pattern:
    return checked.CasePattern(optional_case(checker, "some"), (pattern,))


def passed_blindly(argument: checked.Expression) -> checked.Expression:
    reason = "it is not known what this is passed to"
    return checked.Unresolved(
        argument.start, argument.end, argument.type, reason, (argument,), may_be_autoclosure=True
    )


def matching(
    at: Spanned,
    value: checked.Expression,
    pattern: checked.Pattern,
    then: checked.Expression,
    otherwise: checked.Expression,
) -> checked.Expression:
    """`if case pattern = value { then } else { otherwise }`; `otherwise` may be `Never`."""
    last = checked.Produce(otherwise) if otherwise.type == then.type else otherwise
    choice = checked.If((checked.Match(pattern, value),), block(checked.Produce(then)), block(last))
    return block_expression(at, then.type, choice)


def requirement_call(
    checker: Checker,
    at: Spanned,
    protocol: str,
    name: str,
    conformer: Type,
    receiver: checked.Expression | None,
    *arguments: checked.Expression,
) -> checked.Call:
    """A call through a conformance, which no overload of the user's can intercept."""
    program = checker.program
    decl = library.library_decl(program, protocol)
    members = extensions.written_members(program, decl, name)
    function = next(m for m in members if m.is_requirement and isinstance(m, FunctionDecl))
    signature = signatures.signature(program, function)
    result = checker.substitute(signature.result, {decl.generic_parameters[0]: conformer})
    reference = checked.Reference(function, (conformer,))
    effects = signature.is_async, signature.throws
    return checked.Call(at.start, at.end, result, reference, receiver, arguments, *effects)


def library_call(
    checker: Checker,
    at: Spanned,
    name: str,
    types: tuple[Type, ...],
    *arguments: checked.Expression,
) -> checked.Call:
    """Of a function of the prelude that neither throws nor suspends."""
    function = library.library_function(checker.program, name)
    bindings = dict(zip(function.generic_parameters, types, strict=True))
    result = checker.substitute(signatures.signature(checker.program, function).result, bindings)
    return checked.Call(
        at.start, at.end, result, checked.Reference(function, types), None, arguments, False, False
    )


def closure(
    at: Spanned, parameters: tuple[checked.Variable, ...], value: checked.Expression
) -> checked.Closure:
    inputs = tuple(FunctionParameter(each.type, each.is_inout) for each in parameters)
    return checked.Closure(
        at.start,
        at.end,
        FunctionType(inputs, value.type),
        (),
        parameters,
        block(checked.Return(value)),
    )


def word(at: Spanned, text: str) -> tree.Word:
    return tree.Word(at.start, at.end, text)


def member_syntax(base: checked.Expression, name: str) -> tree.MemberExpr:
    return tree.MemberExpr(base.start, base.end, prechecked(base), word(base, name))


def call_syntax(callee: tree.Expr, *arguments: tuple[str | None, tree.Expr]) -> tree.CallExpr:
    written = tuple(
        tree.Argument(value.start, value.end, word(value, label) if label else None, value)
        for label, value in arguments
    )
    return tree.CallExpr(callee.start, callee.end, callee, written)
