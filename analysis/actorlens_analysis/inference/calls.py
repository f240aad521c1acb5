"""Calls of functions, initializers, cases and function values, and uses of subscripts."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from actorlens_analysis.inference import (
    building,
    checked,
    closures,
    coercion,
    expressions,
    initializers,
    key_paths,
    names,
    overloads,
    places,
    receivers,
    spelled_types,
)
from actorlens_analysis.inference.arguments import Arguments
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    MismatchError,
    Solution,
    has_holes,
    unresolved,
)
from actorlens_analysis.semantics import classes, generics, storage
from actorlens_analysis.semantics.outline import is_operator
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    FunctionParameter,
    FunctionType,
    MetatypeType,
    NominalType,
    Type,
    UnknownType,
    first_unknown,
    is_library_type,
)
from actorlens_analysis.syntax import tree


def call(checker: Checker, node: tree.CallExpr, expected: Type) -> Solution:
    match node:
        case tree.CallExpr(
            callee=tree.NameExpr(name=tree.Word(text="_openExistential")),
            arguments=[value, tree.Argument(value=tree.NameExpr() | tree.MemberExpr() as function)],
        ):
            node = replace(node, callee=function, arguments=(value,))
            opened = Arguments(node, node.arguments, ignores_labels=True, opens=True)
            return _call(checker, node, opened, expected)
    return _call(checker, node, Arguments(node, node.arguments, node.trailing_closures), expected)


def _call(checker: Checker, node: tree.CallExpr, arguments: Arguments, expected: Type) -> Solution:
    callee = node.callee
    if initializers.is_delegation(checker, callee):
        return initializers.delegate(checker, callee, arguments)
    if not isinstance(callee, tree.NameExpr | tree.MemberExpr) or is_operator(callee.name.text):
        named = spelled_types.spelled_type(checker, callee)
        if named is not None:
            return construct(
                checker, Solution(building.type_value(callee, named)), arguments, expected
            )
        function = _called_closure(checker, node, expected) or expressions.check_in_chain(
            checker, callee
        )
        return _apply(checker, function, arguments, expected)
    is_unlabelled = arguments.ignores_labels or callee.labels is not None
    arguments.ignores_labels, arguments.name = is_unlabelled, callee.name

    def again(base: tree.Expr) -> Solution:
        assert isinstance(callee, tree.MemberExpr)
        return call(checker, replace(node, callee=replace(callee, base=base)), expected)

    base = callee.base if isinstance(callee, tree.MemberExpr) else None
    failure: MismatchError | None = None
    try:
        for meaning in names.meanings(checker, callee, expected):
            try:
                return _call_meaning(checker, callee, meaning, arguments, expected)
            except MismatchError as error:
                failure = failure or error
    except MismatchError as error:
        failure = error
    given = receivers.argument_types(checker, node.arguments)
    clues = chain(failure.clues if failure else (), [expected], given)
    if found := receivers.reread(checker, base, clues, again):
        return found
    if failure:
        raise failure
    found = key_paths.dynamic_member(checker, callee, HOLE) or names.missing(checker, callee)
    return _apply(checker, found, arguments, expected)


def _called_closure(checker: Checker, node: tree.CallExpr, expected: Type) -> Solution | None:
    """A closure that is called on the spot takes its types from the call."""
    if (
        not isinstance(node.callee, tree.ClosureExpr)
        or isinstance(expected, UnknownType)
        or node.trailing_closures
    ):
        return None
    given = [expressions.natural(checker, each.value) for each in node.arguments]
    inputs = tuple(FunctionParameter(each.type if each else HOLE) for each in given)
    with suppress(MismatchError):
        return closures.closure(
            checker,
            node.callee,
            FunctionType(inputs, expected, *closures.effects(checker, node.callee)),
        )
    return None


def _call_meaning(
    checker: Checker,
    callee: tree.Node,
    meaning: names.Meaning,
    arguments: Arguments,
    expected: Type,
) -> Solution:
    if isinstance(meaning, Solution):
        return _apply(checker, meaning, arguments, expected)
    stored = [each for each in meaning.candidates if names.is_plain_value(each.decl)]
    functions = [each for each in meaning.candidates if not names.is_plain_value(each.decl)]
    try:
        if functions:
            return overloads.resolve(checker, meaning.name, functions, arguments, expected)
    except MismatchError:
        if not stored:
            raise
    function = overloads.resolve(
        checker, meaning.name, stored, Arguments(callee, name=arguments.name), HOLE
    )
    return _apply(checker, function, arguments, expected)


def _with_unknown_callee(checker: Checker, callee: Solution, arguments: Arguments) -> Solution:
    held = callee.type.instance if isinstance(callee.type, MetatypeType) else callee.type
    assert isinstance(held, UnknownType)
    written = (*arguments.written, *arguments.trailing)
    values = (expressions.check(checker, each.value, held).expression for each in written)
    return unresolved(
        arguments.at, held.reason, [callee.expression, *map(building.passed_blindly, values)]
    )


def _apply(checker: Checker, callee: Solution, arguments: Arguments, expected: Type) -> Solution:
    if callee.is_unwrappable:
        callee = coercion.force_unwrap(callee)
    function, at = callee.type, arguments.at
    if isinstance(function, MetatypeType):
        return construct(checker, callee, arguments, expected)
    if isinstance(function, UnknownType):
        return _with_unknown_callee(checker, callee, arguments)
    if not isinstance(function, FunctionType) and (unknown := first_unknown(function)):
        # `[Widget]()`, where nothing tells that `Widget` is a type.
        hidden = unresolved(at, unknown.reason, [callee.expression])
        return _with_unknown_callee(checker, hidden, arguments)
    if not isinstance(function, FunctionType):
        found = names.member_overloads(checker, callee, "callAsFunction")
        if not found.candidates:
            raise MismatchError(f"a value of type '{spell(function)}' cannot be called")
        return overloads.resolve(checker, found.name, found.candidates, arguments, expected)
    nodes = [each.value for each in (*arguments.written, *arguments.trailing)]
    if len(nodes) != len(function.parameters):
        raise MismatchError(f"'{spell(function)}' does not take {len(nodes)} arguments")
    values = [
        places.inout_argument(checker, node, parameter.type, is_operand=False)
        if parameter.is_inout
        else expressions.check(checker, node, parameter.type)
        for node, parameter in zip(nodes, function.parameters, strict=True)
    ]
    passed = tuple(each.expression for each in values)
    applied = checked.Apply(at.start, at.end, function.result, callee.expression, passed)
    if unknown := first_unknown(function):
        return unresolved(at, unknown.reason, [applied], function.result)
    return Solution(applied, callee.cost + sum(each.cost for each in values))


def construct(
    checker: Checker, metatype: Solution, arguments: Arguments, expected: Type
) -> Solution:
    assert isinstance(metatype.type, MetatypeType)
    made = metatype.type.instance
    if isinstance(made, UnknownType):
        return _with_unknown_callee(checker, metatype, arguments)
    if found := _literal_as(checker, made, arguments):
        return found
    candidates = names.member_overloads(checker, metatype, "init").candidates
    if isinstance(made, NominalType) and made.decl.is_reference:
        heir = generics.declared_type(checker.program, made.decl)
        candidates = [c for c in candidates if classes.inherits(checker.program, heir, c.decl)]
    try:
        if not candidates and isinstance(made, NominalType):
            hidden = storage.hidden_storage(checker.program, made.decl)
            if hidden and not made.decl.is_distributed_actor:
                reason = f"the initializers of '{made.decl.name}' are not known: {hidden}"
                raise MismatchError(reason)
        found = overloads.resolve(checker, f"{spell(made)}.init", candidates, arguments, expected)
    except MismatchError as error:
        if expected != HOLE or not _cannot_fail(made, candidates):
            raise
        # Whichever initializer is meant, it makes this type.
        assert isinstance(arguments.at, tree.CallExpr)
        if initializers.is_delegation(checker, arguments.at.callee):
            raise
        parts = expressions.check(checker, arguments.at, UnknownType("_", error.reason))
        return unresolved(arguments.at, error.reason, [parts.expression], made)
    return found


def _cannot_fail(made: Type, initializers: list[Candidate]) -> bool:
    """Whether no known initializer is failable. If an unseen one is, its uses stay unresolved."""
    if not isinstance(made, NominalType) or has_holes(made) or made.decl.module.is_library:
        return False
    return not any(getattr(each.decl.syntax, "failability", None) for each in initializers)


def _literal_as(checker: Checker, made: Type, arguments: Arguments) -> Solution | None:
    """`UInt64(18446744073709551615)` is a literal of that type, not a conversion."""
    if len(arguments.written) != 1 or arguments.written[0].label or arguments.trailing:
        return None
    node = arguments.written[0].value
    signed = (
        node.operand if isinstance(node, tree.PrefixExpr) and node.operator.text == "-" else node
    )
    if not isinstance(signed, tree.NumberLiteral | tree.StringLiteral):
        return None
    if has_holes(made) or is_library_type(made, "Optional"):
        return None
    try:
        found = expressions.check(checker, node, made)
    except MismatchError:
        return None
    return Solution(found.expression) if found.type == made else None


def subscript(checker: Checker, node: tree.SubscriptExpr, expected: Type) -> Solution:
    base = expressions.check_in_chain(checker, node.base)
    brackets = tree.Node(node.base.end, node.end)
    arguments = Arguments(node, node.arguments, node.trailing_closures, name=brackets)
    if [each.label and each.label.text for each in node.arguments] == ["keyPath"]:
        return key_paths.application(checker, node, base)
    if isinstance(base.type, UnknownType):
        return _with_unknown_callee(checker, base, arguments)
    if base.is_unwrappable:
        base = coercion.force_unwrap(base)
    failures = []
    for reading in (base, *base.runners_up):
        candidates = names.member_overloads(checker, reading, "subscript").candidates
        try:
            return overloads.resolve(checker, "subscript", candidates, arguments, expected)
        except MismatchError as error:
            failures.append(error)
    raise failures[0]
