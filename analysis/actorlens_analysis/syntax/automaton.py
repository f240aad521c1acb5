"""Runs the grammar's tables a terminal at a time, and tells which terminals could come next.

No rule of the grammar is empty, so a reduction replaces the top of the stack and never grows it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from platformdirs import user_cache_path

from actorlens_analysis.syntax.builders import BUILDERS
from actorlens_analysis.syntax.grammar import load_tables
from actorlens_analysis.syntax.terminal import Terminal

# A symbol, the number of symbols it replaces, their builder, and the parameters that get None.
_Reduction: TypeAlias = tuple[str, int, Callable[..., object], list[int]]

_END = "$END"


class _State:
    __slots__ = ("actions", "after")

    def __init__(self, actions: dict[str, int]) -> None:
        self.actions = actions
        # By a symbol made on top of this state and the next terminal: what `_Machine.follow` found.
        self.after: dict[str, dict[str, _State]] = {}


@dataclass(frozen=True, slots=True)
class _Machine:
    states: list[_State]
    reductions: list[_Reduction]  # in reverse, so that `~rule` indexes them
    first_states: dict[str, int]

    def follow(self, below: _State, symbol: str, terminal_type: str) -> _State:
        """Passes the reductions that only rename a value, which are half of all."""
        state = self.states[below.actions[symbol]]
        while (action := state.actions.get(terminal_type, 0)) < 0:
            renamed, _, build, _ = self.reductions[action]
            if build is not _same:
                break
            state = self.states[below.actions[renamed]]
        below.after.setdefault(symbol, {})[terminal_type] = state
        return state


def _same(value: object) -> object:
    return value


@cache
def _machine() -> _Machine:
    tables = load_tables(user_cache_path("actorlens"))
    for final_state in tables["final_states"].values():
        tables["states"][final_state][_END] = final_state
    reductions: list[_Reduction] = [
        (rule["symbol"], rule["length"], BUILDERS[name] if name else _same, rule["absent"])
        for rule in reversed(tables["rules"])
        for name in [rule["builder"]]
    ]
    return _Machine(list(map(_State, tables["states"])), reductions, tables["first_states"])


class RejectedError(Exception):
    """The terminal cannot come next."""


class Automaton:
    """One run of the parser, from a start symbol."""

    __slots__ = ("_machine", "_stack", "_values")

    def __init__(self, start_symbol: str) -> None:
        self._machine = machine = _machine()
        self._stack = [machine.states[machine.first_states[start_symbol]]]
        self._values: list[object] = []

    def feed(self, terminal_type: str, terminal: Terminal | None) -> None:
        machine, stack, values = self._machine, self._stack, self._values
        try:
            action = stack[-1].actions[terminal_type]
        except KeyError:
            raise RejectedError from None
        while action < 0:
            symbol, length, build, absent = machine.reductions[action]
            if length == 1 and not absent:
                values[-1] = build(values[-1])
            else:
                parts = values[-length:]
                for position in absent:
                    parts.insert(position, None)
                values[-length:] = (build(*parts),)
                del stack[len(values) + 1 :]
            try:
                stack[-1] = state = stack[-2].after[symbol][terminal_type]
            except KeyError:
                stack[-1] = state = machine.follow(stack[-2], symbol, terminal_type)
            try:
                action = state.actions[terminal_type]
            except KeyError:
                raise RejectedError from None
        stack.append(machine.states[action])
        values.append(terminal)

    def accepts(self, terminal_type: str) -> bool:
        """Whether this terminal can come next.

        The current state is not enough to tell, because LALR merges the lookaheads of different
        contexts. So the reductions are followed, without building anything, up to the shift.
        """
        state, below = self._stack[-1], -2
        while terminal_type in state.actions:
            if (action := state.actions[terminal_type]) >= 0:
                return True
            symbol, length, _, _ = self._machine.reductions[action]
            below -= length - 1
            try:
                state = self._stack[below].after[symbol][terminal_type]
            except KeyError:
                state = self._machine.follow(self._stack[below], symbol, terminal_type)
        return False

    def is_complete(self) -> bool:
        return self.accepts(_END)

    def finish(self) -> Any:
        """What the start symbol's builder made. Only where the automaton `is_complete`."""
        self.feed(_END, None)
        return self._values[0]
