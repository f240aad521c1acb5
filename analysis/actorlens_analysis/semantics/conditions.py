"""Which branch of an `#if` is compiled.

The build is that of Swift 6 on Linux x86-64 with no `-D` flag, the platform whose layouts are
measured. A condition that build settings could change is false, and marked as uncertain.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from actorlens_analysis.syntax import tree

_COMPILER_VERSION = (6, 0, 3)
_PLATFORM = {
    "os": "Linux",
    "arch": "x86_64",
    "_endian": "little",
    "_pointerBitWidth": "_64",
    "_runtime": "_Native",
}
_TOOLCHAIN_MODULES = frozenset(
    [
        "Swift",
        "_Concurrency",
        "Distributed",
        "Foundation",
        "FoundationEssentials",
        "FoundationNetworking",
        "Dispatch",
        "Glibc",
        "Observation",
        "Synchronization",
        "RegexBuilder",
        "XCTest",
        "Testing",
    ]
)


class _Truth(NamedTuple):
    value: bool
    is_certain: bool


def active_clause(config: tree.IfConfig) -> tree.ConfigClause | None:
    return next((clause for clause, truth in _truths(config) if truth.value), None)


def doubtful_clauses(config: tree.IfConfig) -> Iterator[tree.ConfigClause]:
    """The inactive branches that another platform or flag could make active."""
    active = active_clause(config)
    for clause, truth in _truths(config):
        if clause is not active and (truth.value or not truth.is_certain):
            yield clause
        if truth.value and truth.is_certain:
            return


def _truths(config: tree.IfConfig) -> Iterator[tuple[tree.ConfigClause, _Truth]]:
    for clause in config.clauses:
        yield clause, _evaluate(clause.condition) if clause.condition else _Truth(True, True)


def _evaluate(condition: tree.Expr) -> _Truth:
    match condition:
        case tree.BoolLiteral():
            return _Truth(condition.value, True)
        case tree.TupleExpr(elements=(only,)):
            return _evaluate(only.value)
        case tree.PrefixExpr() if condition.operator.text == "!":
            inner = _evaluate(condition.operand)
            return _Truth(not inner.value, inner.is_certain)
        case tree.SequenceExpr():
            return _combine(condition)
        case tree.CallExpr(callee=tree.NameExpr(name=function), arguments=(first, *_)):
            return _ask(function.text, first.value)
        case _:
            return _Truth(False, False)


def _combine(sequence: tree.SequenceExpr) -> _Truth:
    alternatives = [[_evaluate(sequence.first)]]
    for tail in sequence.tails:
        if isinstance(tail, tree.OperatorTail):
            if tail.operator.text == "||":
                alternatives.append([])
            alternatives[-1].append(_evaluate(tail.operand))
    return _Truth(
        any(all(truth.value for truth in terms) for terms in alternatives),
        all(truth.is_certain for terms in alternatives for truth in terms),
    )


def _ask(function: str, argument: tree.Expr) -> _Truth:
    if function in ("swift", "compiler") and isinstance(argument, tree.PrefixExpr):
        version = tuple(map(int, re.findall(r"\d+", _text(argument.operand))))
        is_reached = version <= _COMPILER_VERSION
        return _Truth(is_reached == (argument.operator.text == ">="), version < (5, 7))
    if function == "canImport":
        return _Truth(_text(argument) in _TOOLCHAIN_MODULES, False)
    return _Truth(_PLATFORM.get(function) == _text(argument), False)


def _text(node: tree.Expr | None) -> str:
    match node:
        case tree.NumberLiteral():
            return node.text
        case tree.NameExpr():
            return node.name.text
        case tree.MemberExpr():
            return f"{_text(node.base)}.{node.name.text}"
        case _:
            return ""
