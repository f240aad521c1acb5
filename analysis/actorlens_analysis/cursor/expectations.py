"""What the code around an expression wants of it: which types, and which of a call's parameters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from actorlens_analysis.cursor import candidates
from actorlens_analysis.cursor.scoping import UNKNOWN, Walker
from actorlens_analysis.inference import overloads
from actorlens_analysis.inference.arguments import labels_of
from actorlens_analysis.inference.checker import Candidate
from actorlens_analysis.inference.key_paths import is_key_path
from actorlens_analysis.semantics import signatures
from actorlens_analysis.semantics.declarations import CaseDecl, FunctionDecl, ancestors
from actorlens_analysis.semantics.signatures import Parameter
from actorlens_analysis.semantics.types import (
    HOLE,
    FunctionType,
    NominalType,
    TupleType,
    Type,
    without_optionals,
)
from actorlens_analysis.syntax import tree

Path = Sequence[tree.Node]


def next_parameters(
    parameters: Sequence[Parameter], labels: Sequence[str | None]
) -> list[int] | None:
    """The positions that an argument after these could fill. None if they do not fit."""
    position, variadic = 0, None
    for label in labels:
        if label is None and variadic is not None:
            continue
        found = next(
            (p for p in _reachable(parameters, position) if parameters[p].label == label), None
        )
        if found is None:
            return None
        position, variadic = found + 1, found if parameters[found].is_variadic else None
    return [*([] if variadic is None else [variadic]), *_reachable(parameters, position)]


def _reachable(parameters: Sequence[Parameter], first: int) -> Iterator[int]:
    for position in range(first, len(parameters)):
        yield position
        if not (parameters[position].default or parameters[position].is_variadic):
            return


def callees_at(walker: Walker, path: Path) -> list[Candidate]:
    """Of the call that ends the path."""
    call = path[-1]
    assert isinstance(call, candidates.Call)
    is_implicit = isinstance(call, tree.CallExpr) and getattr(call.callee, "base", call) is None
    hints = expected_types(walker, path) if is_implicit else [HOLE]
    found = (each for hint in hints for each in candidates.callees(walker.checker, call, hint))
    return candidates.distinct(walker.checker, found)


def expected_types(walker: Walker, path: Path) -> list[Type]:
    """Of the node that ends the path; several where overloads differ."""
    checker, node = walker.checker, path[-1]
    match path[-2] if path[1:] else None:
        case None:
            return _result(walker, path)
        case tree.Argument():
            return _of_argument(walker, path[:-1])
        case tree.Binding(type=written) | tree.OptionalBinding(type=written):
            return [checker.resolve(written)] if written else []
        case tree.BinaryExpr(left=left, right=right):
            return [
                candidates.value_of(
                    checker, left if node is not left else right, is_whole=True
                ).type
            ]
        case tree.CaseCondition(value=value) if node is not value:
            return [candidates.value_of(checker, value, is_whole=True).type]
        case tree.SwitchCase():
            switch = next(each for each in reversed(path) if isinstance(each, tree.SwitchExpr))
            return [candidates.value_of(checker, switch.subject, is_whole=True).type]
        case tree.ExitStmt(keyword="return") | tree.Block(statements=(_,)):
            return _result(walker, path)
        case tree.ArrayExpr() | tree.DictionaryExpr() as literal:
            is_value = any(node is value for _, value in getattr(literal, "entries", ()))
            wholes = map(without_optionals, expected_types(walker, path[:-1]))
            # An option set is written as an array of itself.
            return [
                each.arguments[-1 if is_value else 0] if each.arguments else each
                for each in wholes
                if isinstance(each, NominalType)
            ]
        case tree.TernaryExpr() | tree.MarkedExpr() | tree.BindingExpr() | tree.CallExpr():
            return expected_types(walker, path[:-1])
    return []


def key_path_root(walker: Walker, path: Path) -> Type:
    """The type that the key path which ends `path` starts from."""
    node = path[-1]
    assert isinstance(node, tree.KeyPathExpr)
    if node.root:
        return walker.checker.resolve(node.root)
    for wanted in map(without_optionals, expected_types(walker, path)):
        if isinstance(wanted, FunctionType) and len(wanted.parameters) == 1:
            return wanted.parameters[0].type
        if isinstance(wanted, NominalType) and is_key_path(wanted) and wanted.arguments:
            return wanted.arguments[0]
    return UNKNOWN


def _result(walker: Walker, path: Path) -> list[Type]:
    context = walker.checker.context
    for node in reversed(path):
        if isinstance(node, tree.FunctionDecl):
            break
        if isinstance(node, tree.ClosureExpr):
            closure = walker.typings.closures.get(node.start)
            return (
                [closure.type.result] if closure and isinstance(closure.type, FunctionType) else []
            )
    functions = [each for each in ancestors(context) if isinstance(each, FunctionDecl)]
    return [signatures.signature(walker.program, each).result for each in functions[:1]]


def _of_argument(walker: Walker, path: Path) -> list[Type]:
    argument, whole, checker = path[-1], path[-2], walker.checker
    assert isinstance(argument, tree.Argument)
    if isinstance(whole, tree.TupleExpr):
        outer, index = expected_types(walker, path[:-1]), whole.elements.index(argument)
        if len(whole.elements) == 1:
            return outer
        return [t.elements[index] for t in outer if isinstance(t, TupleType) and t.elements[index:]]
    if not isinstance(whole, candidates.Call) or argument not in whole.arguments:
        return []
    index = whole.arguments.index(argument)
    *before, own = labels_of(whole.arguments[: index + 1])
    found: list[Type] = []
    for callee in callees_at(walker, path[:-1]):
        parameters = overloads.signature_of(checker, callee.decl).parameters
        places = [
            p for p in next_parameters(parameters, before) or () if parameters[p].label == own
        ]
        if isinstance(callee.decl, CaseDecl) and index < len(parameters):
            places = [index]  # a pattern may leave the labels out
        found += (checker.substitute(parameters[p].type, callee.bindings) for p in places[:1])
    return found
