"""The generic arguments of a closure's parameter that only its body tells.

In `AsyncStream { $0.yield(1) }` or `reduce(into: []) { $0.append($1) }` a parameter's type is known
but for its holes. The body is read once with those unknown, up to the first use that fills them.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from actorlens_analysis.inference import (
    accumulators,
    building,
    calls,
    checked,
    coercion,
    results,
    traversal,
)
from actorlens_analysis.inference.checker import Checker, MismatchError, has_holes
from actorlens_analysis.semantics.extensions import owning_nominal
from actorlens_analysis.semantics.matching import merge
from actorlens_analysis.semantics.types import (
    HOLE,
    VOID,
    FunctionParameter,
    FunctionType,
    NominalType,
    Type,
    UnknownType,
    first_unknown,
    without_optionals,
)
from actorlens_analysis.syntax import tree

_CONTINUATIONS = ("CheckedContinuation", "UnsafeContinuation")


class _ToldError(Exception):
    """No fault: it ends the reading."""

    def __init__(self, probe: _Probe, found: Type) -> None:
        self.probe, self.found = probe, found


@dataclass(slots=True, eq=False)
class _Probe:
    checker: Checker
    variable: checked.Variable
    partial: NominalType

    def __call__(self, node: tree.Expr, expected: Type) -> None:
        if self._is_named(node):
            self._consider(without_optionals(expected))
        callee = node.callee if isinstance(node, tree.CallExpr) else None
        if isinstance(callee, tree.MemberExpr) and self._is_named(callee.base):
            assert isinstance(node, tree.CallExpr)
            with suppress(MismatchError):
                self._consider(self._receiver_of(node, callee.name.text))
        self._consider(accumulators.told_by(self.checker, node, self._is_named))

    def _is_named(self, node: tree.Expr | None) -> bool:
        is_name = isinstance(node, tree.NameExpr) and node.name.text == self.variable.name
        return is_name and self.checker.local(self.variable.name) is self.variable

    def _receiver_of(self, node: tree.CallExpr, name: str) -> Type:
        receiver = building.read(node, replace(self.variable, type=self.partial))
        call = replace(node, callee=building.member_syntax(receiver, name))
        found = traversal.unwrapped(calls.call(self.checker, call, HOLE).expression)
        if not isinstance(found, checked.Call):
            return HOLE
        if owning_nominal(self.checker.program, found.callee.function) is not self.partial.decl:
            return HOLE
        return NominalType(self.partial.decl, found.callee.arguments[: len(self.partial.arguments)])

    def _consider(self, found: Type) -> None:
        if isinstance(found, NominalType) and found.decl is self.partial.decl:
            merged = merge(self.partial, found)
            if merged and not has_holes(merged) and not first_unknown(merged):
                raise _ToldError(self, merged)


def is_needed(node: tree.ClosureExpr, wanted: FunctionType) -> bool:
    count = node.anonymous_parameter_count if node.parameters is None else len(node.parameters)
    if count != len(wanted.parameters) or any(each.type for each in node.parameters or ()):
        return False
    partial = {each.type for each in wanted.parameters if has_holes(each.type)}
    return len(partial) == 1 and isinstance(partial.pop(), NominalType)


def completed(checker: Checker, node: tree.ClosureExpr, wanted: FunctionType) -> FunctionType:
    """To be called in a scope of its own, which holds the closure's captures."""
    partial = next(each.type for each in wanted.parameters if has_holes(each.type))
    assert isinstance(partial, NominalType)
    written = [each.name.text for each in node.parameters or ()]
    names = written or [f"${position}" for position, _ in enumerate(wanted.parameters)]
    found: Type = partial
    if names == ["_"] and any(map(partial.is_library, _CONTINUATIONS)):
        found = coercion.fill_holes(partial, VOID)
    elif names != ["_"]:
        found = _read(checker, node, dict(zip(names, wanted.parameters, strict=True)), partial)
    parameters = (replace(p, type=found) if p.type == partial else p for p in wanted.parameters)
    return replace(wanted, parameters=tuple(parameters))


def _read(
    checker: Checker,
    node: tree.ClosureExpr,
    parameters: dict[str, FunctionParameter],
    partial: NominalType,
) -> Type:
    probes = []
    for name, each in parameters.items():
        vague = coercion.fill_holes(each.type, UnknownType("_", "it is being inferred"))
        variable = checker.declare(checked.Variable(name, vague, is_inout=each.is_inout))
        probes += [_Probe(checker, variable, partial)] * (each.type == partial)
    outer = checker.probes
    checker.probes = [*outer, *probes]
    try:
        with suppress(MismatchError):
            results.closure_body(checker, node)
    except _ToldError as told:
        if told.probe not in probes:
            raise
        return told.found
    finally:
        checker.probes = outer
    return partial
