"""Rewrites `async let` into calls of the prelude, before a body is lowered.

    let child = _startChild { try await VALUE }
    defer { await _endChild(child) }

Each read of a variable becomes `{ let PATTERN = try await _awaitChild(child); variable }`. The
checker leaves the declaration as it is written, since its rules speak of that.
"""

from __future__ import annotations

from copy import copy
from dataclasses import fields
from typing import Any, TypeVar

from actorlens_analysis.inference import building, checked, traversal
from actorlens_analysis.inference.checked import CheckedBody, Expression, Variable
from actorlens_analysis.semantics.library import library_function, library_type
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import VOID, FunctionType, Type

Node = TypeVar("Node")


def without_async_lets(program: Program, body: CheckedBody) -> CheckedBody:
    if not body.decl.file.is_users or not any(map(_is_async_let, traversal.descendants(body))):
        return body
    return _Rewriter(program).rewrite(body)


def _is_async_let(node: object) -> bool:
    return isinstance(node, checked.Declare) and node.is_async


class _Rewriter:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._children: dict[Variable, tuple[Variable, checked.Pattern, Type]] = {}
        self._done: dict[int, Any] = {}  # a node that stands in two places stays one node

    def rewrite(self, node: Node) -> Node:
        if id(node) not in self._done:
            self._done[id(node)] = self._rewrite(node)
        found: Node = self._done[id(node)]
        return found

    def _rewrite(self, node: object) -> object:
        match node:
            case tuple():
                return tuple(part for each in node for part in self._expand(each))
            case checked.Local(variable=variable) if variable in self._children:
                return self._read(node)
        if not any(True for _ in traversal.children(node)):
            return node
        made: Any = copy(node)
        for field in fields(made):
            setattr(made, field.name, self.rewrite(getattr(node, field.name)))
        return made

    def _expand(self, node: object) -> tuple[object, ...]:
        if not isinstance(node, checked.Declare) or not node.is_async or node.value is None:
            return (self.rewrite(node),)
        value = self.rewrite(node.value)
        at, held = (value.start, value.end), value.type
        work = checked.Closure(
            *at,
            FunctionType((), held, is_async=True, throws=True),
            (),
            (),
            building.block(checked.Return(checked.Marked(*at, held, "await", value))),
            checked.Form.WRITTEN,
            frozenset({"Sendable"}),
        )
        started = self._call("_startChild", held, work, library_type(self._program, "_Child", held))
        declare, child = building.temporary(started)
        for each in traversal.descendants(node.pattern):
            if isinstance(each, checked.Bind):
                self._children[each.variable] = child.variable, node.pattern, held
        return declare, checked.Defer(building.block(self._call("_endChild", held, child, VOID)))

    def _read(self, node: checked.Local) -> Expression:
        child, pattern, held = self._children[node.variable]
        whole = self._call("_awaitChild", held, building.read(node, child), held)
        steps = checked.Declare(pattern, whole), checked.Produce(node)
        return building.block_expression(node, node.type, *steps)

    def _call(self, name: str, held: Type, argument: Expression, result: Type) -> checked.Call:
        callee = checked.Reference(library_function(self._program, name), (held,))
        effects = name != "_startChild", name == "_awaitChild"
        at = argument.start, argument.end
        return checked.Call(*at, result, callee, None, (argument,), *effects)
