"""Follows every path through an initializer, to see which stored properties it sets.

Invariant: code that could not be typed may set whatever it names, and may never return, so a
property is called unset only on a path that certainly exists.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from actorlens_analysis.inference import checked, traversal
from actorlens_analysis.semantics.declarations import PropertyDecl
from actorlens_analysis.semantics.types import UnknownType, is_library_type

IDENTITY = frozenset(("id", "actorSystem"))


@dataclass(frozen=True, slots=True)
class State:
    """A property that some paths set and others do not is in both."""

    unset: frozenset[str]
    assigned: frozenset[str] = frozenset()


def _join(states: Iterable[State | None]) -> State | None:
    """None stands for a place that is not reached."""
    reached = [each for each in states if each is not None]
    if not reached:
        return None
    return State(
        frozenset().union(*(each.unset for each in reached)),
        frozenset().union(*(each.assigned for each in reached)),
    )


class Assignments:
    def __init__(self, body: checked.CheckedBody, required: frozenset[str]) -> None:
        self._body = body
        self._jumps: dict[checked.Label, list[State]] = {}
        self.early_uses: list[tuple[checked.Expression, frozenset[str]]] = []  # and what is unset
        self.repeats: list[checked.Access] = []  # assignments of those two
        written = next(s for s in body.block.statements if isinstance(s, checked.Labeled))
        self.at_brace = self._run(written.body, State(required))
        self.at_returns = self._jumps.get(written.label, [])
        self.at_end = _join([self.at_brace, *self.at_returns])

    def _run(self, node: object, state: State | None) -> State | None:
        if state is None:
            return None
        match node:
            case checked.Closure() | checked.LocalFunction() | checked.Defer():
                return state
            case checked.Return() | checked.Throw() | checked.Fallthrough():
                return None
            case checked.Jump():
                self._jumps.setdefault(node.label, []).append(state)
                return None
            case checked.Block():
                return self._block(node, state)
            case checked.Labeled():
                return _join([self._run(node.body, state), *self._jumps.get(node.label, ())])
            case checked.If():
                state = self._each(node.conditions, state)
                return _join([self._run(node.then, state), self._run(node.otherwise, state)])
            case checked.Guard():
                state = self._each(node.conditions, state)
                self._run(node.otherwise, state)
                return state
            case checked.Switch():
                state = self._run(node.subject, state)
                return _join(self._run(arm.body, state) for arm in node.arms)
            case checked.Loop():
                return self._loop(node, state)
            case checked.Do():
                return self._do(node, state)
            case checked.Expression():
                return self._expression(node, state)
        return self._each(traversal.children(node), state) if node is not None else state

    def _each(self, nodes: Iterable[object], state: State | None) -> State | None:
        for node in nodes:
            state = self._run(node, state)
        return state

    def _block(self, block: checked.Block, state: State) -> State | None:
        after = self._each(block.statements, state)
        last = block.statements[-1] if block.statements else None
        if isinstance(last, checked.Expression) and isinstance(last.type, UnknownType):
            return after if _ASSIGNMENT.match(self._text(last)) else None
        return after

    def _loop(self, loop: checked.Loop, state: State) -> State | None:
        """What a loop sets counts as set: whether it runs at all may rest on a constant."""
        after = self._run(loop.body, self._each(loop.conditions, state))
        return _join([after, *self._jumps.get(loop.label, ())])

    def _do(self, node: checked.Do, state: State) -> State | None:
        after = self._run(node.body, state)
        # The error may be thrown after any of the assignments.
        caught = State(after.unset if after else frozenset(), state.assigned)
        return _join([after, *(self._run(arm.body, caught) for arm in node.catches)])

    def _expression(self, node: checked.Expression, state: State) -> State | None:
        match node:
            case checked.BlockExpression(is_written=False, body=checked.Block((first, *_))) if (
                isinstance(first, checked.Assign)
            ):
                # What follows is the compiler's own assignment of `id`.
                return self._run(first, state)
            case checked.Assign():
                after = self._run(node.value, state)
                return after and self._assign(node.place, after)
            case checked.Unresolved():
                may_assign = node.is_macro or _HAS_ASSIGNMENT.search(self._text(node))
                return self._after_unknown(node, state) if may_assign else state
            case checked.Access(storage=PropertyDecl(is_stored=True)) if name := self._own_name(
                node
            ):
                if name in IDENTITY & state.unset:
                    self.early_uses.append((node, frozenset(["actorSystem"])))
                return state
            case checked.Call(callee=callee) if callee.function.name == "type":
                return state
            case checked.Local() if node.variable is self._body.self_variable and state.unset:
                self.early_uses.append((node, state.unset - {"id"}))
        after = self._each(traversal.children(node), state)
        return None if is_library_type(node.type, "Never") else after

    def _assign(self, place: checked.Expression, state: State) -> State:
        if isinstance(place, checked.Tuple):
            for element in place.elements:
                state = self._assign(element, state)
        elif isinstance(place, checked.Unresolved):
            return self._after_unknown(place, state)
        elif isinstance(place, checked.Access) and (name := self._own_name(place)):
            if name in IDENTITY & state.assigned:
                self.repeats.append(place)
            names = IDENTITY if name == "actorSystem" else {name}
            return State(state.unset - names, state.assigned | names)
        return state

    def _after_unknown(self, node: checked.Unresolved, state: State) -> State:
        named = frozenset(re.findall(r"\w+", self._text(node)))
        named |= IDENTITY if "actorSystem" in named else set()
        return State(state.unset - named, state.assigned)

    def _own_name(self, access: checked.Access) -> str | None:
        receiver = access.receiver
        is_own = (
            isinstance(receiver, checked.Local) and receiver.variable is self._body.self_variable
        )
        return access.storage.name if is_own else None

    def _text(self, node: checked.Expression) -> str:
        return self._body.decl.locate(node.start, node.end).text


_HAS_ASSIGNMENT = re.compile(r"(?<![=!<>])=(?!=)")
_ASSIGNMENT = re.compile(r"[\w.`]+\s*=(?!=)")
