"""Finds a variable or a stored property that is left without a value, which Swift rejects.

Run as it stands, such code would read zeros. Invariant: no valid program is refused, so whatever a
loop or a `do` block assigns anywhere counts as assigned after it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics.declarations import StorageDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.storage import stored_properties
from actorlens_analysis.semantics.types import NominalType, is_library_type
from actorlens_codegen.lowering import patterns

_Home: TypeAlias = checked.Variable | StorageDecl
_Unset: TypeAlias = frozenset[_Home]  # empty also where control cannot arrive


@dataclass(frozen=True, slots=True)
class MissingValue:
    message: str
    use: checked.Expression | None  # None for an initializer's end


def missing_value(program: Program, body: checked.CheckedBody) -> MissingValue | None:
    own, statements = body.self_variable if body.makes_self else None, body.block.statements
    fields = []
    if own and isinstance(own.type, NominalType) and not body.delegates:
        fields = stored_properties(program, own.type.decl)
        statements = statements[:-1]  # the last one returns `self`
    flow = _Flow(own)
    unset = flow.through(checked.Block(statements), frozenset(fields))
    # An actor's `id` comes with its system, so it is not the one to blame.
    left = sorted((each for each in fields if each in unset), key=lambda each: each.name == "id")
    if own and left and isinstance(own.type, NominalType):
        message = f"an initializer of '{own.type.decl.name}' can leave '{left[0].name}' unset"
        flow.found.append(MissingValue(f"{message}, which Swift rejects", None))
    return flow.found[0] if flow.found else None


class _Flow:
    def __init__(self, own: checked.Variable | None) -> None:
        self.found: list[MissingValue] = []
        self._own = own
        self._at_jumps: dict[checked.Label, _Unset] = {}

    def through(self, node: object, unset: _Unset) -> _Unset:
        match node:
            case checked.Unresolved():
                return frozenset()  # the run stops here, and its parts may be assignments
            case checked.Declare(value=None):
                return unset.union(patterns.variables_of(node.pattern))
            case checked.Assign() if homes := set(self._assigned(node.place)):
                return self.through(node.value, unset) - homes
            case checked.Local() | checked.Access() if (home := self._home(node)) in unset:
                message = (
                    f"'{home and home.name}' may be used before it is set, which Swift rejects"
                )
                self.found.append(MissingValue(message, node))
                return unset
            case checked.Defer() | checked.LocalFunction() | checked.Closure():
                return unset - self._assigned_within(node)
            case checked.If():
                unset = self._in_turn(node.conditions, unset)
                return self.through(node.then, unset) | self.through(node.otherwise, unset)
            case checked.Conditional():
                unset = self.through(node.condition, unset)
                return self.through(node.then, unset) | self.through(node.otherwise, unset)
            case checked.Guard():
                unset = self._in_turn(node.conditions, unset)
                self.through(node.otherwise, unset)
                return unset
            case checked.Switch():
                return self._any_of(node.arms, self.through(node.subject, unset))
            case checked.Do():
                caught = unset - self._assigned_within(node.body)
                return self.through(node.body, unset) | self._any_of(node.catches, caught)
            case checked.Loop():
                parts = (*node.conditions, node.body)
                self._in_turn(parts if node.tests_first else parts[::-1], unset)
                return unset - self._assigned_within(node) if _can_end(node) else frozenset()
            case checked.Labeled():
                return self.through(node.body, unset) | self._at_jumps.get(node.label, frozenset())
            case checked.Jump():
                self._at_jumps[node.label] = unset | self._at_jumps.get(node.label, frozenset())
                return frozenset()
        unset = self._in_turn(tuple(traversal.children(node)), unset)
        return frozenset() if _never_completes(node) else unset

    def _in_turn(self, nodes: tuple[object, ...], unset: _Unset) -> _Unset:
        for node in nodes:
            unset = self.through(node, unset)
        return unset

    def _any_of(self, arms: tuple[checked.Arm, ...], unset: _Unset) -> _Unset:
        return frozenset().union(*(self.through(arm, unset) for arm in arms))

    def _home(self, place: checked.Expression) -> _Home | None:
        match place:
            case checked.Local():
                return place.variable
            case checked.Access(receiver=checked.Local(variable=base)) if base is self._own:
                return place.storage
        return None

    def _assigned(self, place: checked.Expression) -> Iterator[_Home]:
        if isinstance(place, checked.Tuple):
            yield from (home for each in place.elements for home in self._assigned(each))
        elif isinstance(place, checked.TupleElement):
            yield from self._assigned(place.base)
        elif home := self._home(place):
            yield home

    def _assigned_within(self, node: object) -> set[_Home]:
        found = (each for each in traversal.descendants(node) if isinstance(each, checked.Assign))
        return {home for each in found for home in self._assigned(each.place)}


def _can_end(loop: checked.Loop) -> bool:
    """By its condition: a `break` counts as not ending it, which refuses less."""
    return not all(isinstance(each, checked.Literal) and each.value for each in loop.conditions)


def _never_completes(node: object) -> bool:
    if isinstance(node, checked.Expression):
        return is_library_type(node.type, "Never")
    return isinstance(node, checked.Return | checked.Throw | checked.Fallthrough)
