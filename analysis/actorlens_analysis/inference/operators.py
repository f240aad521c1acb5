"""Operators and assignments. An operator is looked for in the types around it, and globally."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from actorlens_analysis.inference import (
    building,
    checked,
    expressions,
    folding,
    initializers,
    literals,
    overloads,
    places,
    spelled_types,
)
from actorlens_analysis.inference.arguments import Arguments, labels_of, unlabelled
from actorlens_analysis.inference.checker import (
    Candidate,
    Checker,
    Mismatch,
    MismatchError,
    Solution,
    has_holes,
    unresolved,
)
from actorlens_analysis.semantics import members, scopes
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl
from actorlens_analysis.semantics.spelling import spell
from actorlens_analysis.semantics.types import (
    HOLE,
    ExistentialType,
    GenericParameter,
    MemberType,
    NominalType,
    TupleType,
    Type,
    UnknownType,
    parts,
    without_optionals,
    wrapped_type,
)
from actorlens_analysis.syntax import tree


def binary(checker: Checker, node: tree.BinaryExpr, expected: Type) -> Solution:
    name = node.operator.text
    is_assignment = folding.is_assignment(checker, name)
    if name == "=":
        found = _assignment(checker, node)
    elif name in ("&&", "||") and (logical := _short_circuit(checker, node)):
        return logical
    elif name in ("==", "!=") and (test := _nil_test(checker, node)):
        return test
    else:
        hint = HOLE if is_assignment else expected
        found = apply(
            checker, node, name, (node.left, node.right), hint, is_assignment=is_assignment
        )
    if is_assignment and expressions.has_chain(node.left):
        return expressions.as_chain(checker, found)
    return found


def prefix(checker: Checker, node: tree.PrefixExpr, expected: Type) -> Solution:
    name, operand = node.operator.text, node.operand
    if name == "-" and isinstance(operand, tree.NumberLiteral):
        return literals.number(checker, node, expected, f"-{operand.text}", operand.is_float)
    if name == "&":
        raise MismatchError("'&' stands before an argument that is not 'inout'")
    return apply(checker, node, name, (operand,), expected, fixity="prefix")


def postfix(checker: Checker, node: tree.PostfixExpr, expected: Type) -> Solution:
    name = node.operator.text
    if name not in ("?", "!"):
        return apply(checker, node, name, (node.operand,), expected, fixity="postfix")
    if named := spelled_types.spelled_type(checker, node):
        return Solution(building.type_value(node, named))
    call = node.operand
    if isinstance(call, tree.CallExpr) and initializers.is_delegation(checker, call.callee):
        given = Arguments(call, call.arguments, call.trailing_closures)
        return initializers.delegate(checker, call.callee, given, is_forced=True)
    try:
        operand = expressions.check_in_chain(checker, node.operand)
    except MismatchError:
        operand = expressions.check_in_chain(
            checker, node.operand, checker.named("Optional", expected)
        )
    if isinstance(operand.type, UnknownType):
        return operand
    wrapped = wrapped_type(operand.type)
    if wrapped is None:
        raise MismatchError(f"'{spell(operand.type)}' is not optional")
    kind = checked.ChainUnwrap if name == "?" else checked.ForceUnwrap
    return Solution(kind(node.start, node.end, wrapped, operand.expression), operand.cost)


def apply(
    checker: Checker,
    at: tree.Node,
    name: str,
    operands: tuple[tree.Expr, ...],
    expected: Type,
    *,
    fixity: str | None = None,
    is_assignment: bool = False,
) -> Solution:
    found = [expressions.natural(checker, each) for each in operands]
    if is_assignment:
        found[0] = expressions.check_in_chain(checker, operands[0])
    for each in found:
        if each is not None and isinstance(each.type, UnknownType):
            first, *rest = (expressions.check(checker, n, each.type).expression for n in operands)
            return unresolved(at, each.type.reason, [first, *map(building.passed_blindly, rest)])
    types = [each.type for each in found if each is not None]
    if any(each is None for each in found) or all(each and each.is_flexible for each in found):
        types += (expected, *parts(expected))
    candidates = [
        Candidate(decl) for decl in _declarations(checker, name, types) if _fixity(decl) == fixity
    ]
    if all(map(_is_no_tuple, found)):
        # Each comparison has five such overloads, which cost more to refute than all the others.
        candidates = [each for each in candidates if not _compares_tuples(each.decl)]
    arguments = Arguments(at, unlabelled(*operands), is_operator=True)
    try:
        return overloads.resolve(checker, name, candidates, arguments, expected)
    except MismatchError as error:
        if error.kind is Mismatch.CONSTANT:
            raise
        for operand in operands:
            _refuse_if_unreadable(checker, operand, (*types, *error.clues))
        spelled = " and ".join(f"'{spell(each.type)}'" for each in found if each is not None)
        reason = f"no operator '{name}' that actorlens knows takes {spelled or 'these operands'}"
        kind = Mismatch.MISFIT if spelled else Mismatch.NEEDS_CONTEXT
        raise MismatchError(reason, (*types, *error.clues), kind) from None


def _refuse_if_unreadable(checker: Checker, operand: tree.Expr, clues: tuple[Type, ...]) -> None:
    """An operand that fails on its own says more than the operator around it."""
    try:
        expressions.check_in_chain(checker, operand)
    except MismatchError as error:
        if error.kind is not Mismatch.NEEDS_CONTEXT:
            raise error.with_clues(clues) from None


def _fixity(decl: Decl) -> str | None:
    if "prefix" in decl.modifiers:
        return "prefix"
    return "postfix" if "postfix" in decl.modifiers else None


def _is_no_tuple(operand: Solution | None) -> bool:
    if operand is None or operand.runners_up:
        return False
    return isinstance(without_optionals(operand.type), NominalType | GenericParameter | MemberType)


def _compares_tuples(decl: Decl) -> bool:
    if not (decl.module.is_library and decl.parent is None and isinstance(decl, FunctionDecl)):
        return False
    return isinstance(decl.parameters[0].type, tree.TupleType)


def _declarations(checker: Checker, name: str, types: list[Type]) -> list[Decl]:
    program = checker.program
    owners = dict.fromkeys((*types, *map(without_optionals, types)))
    found = [
        member.decl
        for owner in owners
        if not isinstance(owner, ExistentialType)
        for member in members.lookup_members(program, owner, name, checker.context)
    ]
    found += scopes.top_level(program, checker.context.file, name)
    return [decl for decl in dict.fromkeys(found) if isinstance(decl, FunctionDecl)]


def _short_circuit(checker: Checker, node: tree.BinaryExpr) -> Solution | None:
    boolean = checker.named("Bool")
    try:
        left, right = (
            expressions.check(checker, side, boolean) for side in (node.left, node.right)
        )
    except MismatchError:
        return None
    is_and = node.operator.text == "&&"
    decided = building.truth(checker, node, not is_and)
    then, otherwise = (right.expression, decided) if is_and else (decided, right.expression)
    value = checked.Conditional(
        node.start, node.end, boolean, left.expression, then, otherwise, True
    )
    return Solution(value, left.cost + right.cost)


def _nil_test(checker: Checker, node: tree.BinaryExpr) -> Solution | None:
    """Comparing with nil needs no conformance of the wrapped type."""
    sides = [side for side in (node.left, node.right) if not isinstance(side, tree.NilLiteral)]
    subject = expressions.natural(checker, sides[0]) if len(sides) == 1 else None
    if subject is None or wrapped_type(subject.type) is None:
        return None
    absent = checked.CasePattern(building.optional_case(checker, "none"), ())
    is_equal = node.operator.text == "=="
    answers = (building.truth(checker, node, answer) for answer in (is_equal, not is_equal))
    return Solution(building.matching(node, subject.expression, absent, *answers), subject.cost)


def _assignment(checker: Checker, node: tree.BinaryExpr) -> Solution:
    if initializers.sets_unset(checker, node.left):
        return Solution(building.void(node))
    try:
        place = _destination(checker, node.left)
    except MismatchError as error:
        told = error.kind is Mismatch.NEEDS_CONTEXT and _typed_by_value(checker, node)
        if not told:
            raise
        place = told
    value = expressions.check(checker, node.right, place.type)
    assigned = building.assign(_retyped(place.expression, value.type), value.expression)
    return Solution(initializers.after_assignment(checker, assigned), place.cost + value.cost)


def _typed_by_value(checker: Checker, node: tree.BinaryExpr) -> Solution | None:
    """A generic subscript whose type only the assigned value tells."""
    value = expressions.natural(checker, node.right)
    for wanted in (value.type, checker.named("Optional", value.type)) if value else ():
        with suppress(MismatchError):
            place = expressions.check_in_chain(checker, node.left, wanted)
            if isinstance(place.expression, checked.Access):
                places.for_mutation(checker, place.expression)
                return place
    return None


def _destination(checker: Checker, node: tree.Expr) -> Solution:
    if isinstance(node, tree.NameExpr) and node.name.text == "_":
        return Solution(checked.Discard(node.start, node.end, HOLE))
    if isinstance(node, tree.TupleExpr) and len(node.elements) > 1:
        found = [_destination(checker, each.value) for each in node.elements]
        whole = TupleType(tuple(each.type for each in found), labels_of(node.elements))
        value = checked.Tuple(node.start, node.end, whole, tuple(e.expression for e in found))
        return Solution(value, sum(each.cost for each in found))
    place = expressions.check_in_chain(checker, node)
    places.for_mutation(checker, place.expression)
    return place


def _retyped(place: checked.Expression, found: Type) -> checked.Expression:
    """Gives each `_` the type of what it discards."""
    if not has_holes(place.type):
        return place
    if isinstance(place, checked.Tuple) and isinstance(found, TupleType):
        return replace(
            place, type=found, elements=tuple(map(_retyped, place.elements, found.elements))
        )
    return replace(place, type=found)
