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
_Reduction: TypeAlias = tuple[str, int, Callable[..., object] | None, list[int]]

_END = Terminal("$END", "", 0, 0)


@dataclass(frozen=True, slots=True)
class _Machine:
    states: list[dict[str, int]]
    reductions: list[_Reduction]  # in reverse, so that `~rule` indexes them
    first_states: dict[str, int]


@cache
def _machine() -> _Machine:
    tables = load_tables(user_cache_path("actorlens"))
    states = tables["states"]
    for final_state in tables["final_states"].values():
        states[final_state][_END.type] = final_state
    reductions: list[_Reduction] = [
        (rule["symbol"], rule["length"], BUILDERS[name] if name else None, rule["absent"])
        for rule in reversed(tables["rules"])
        for name in [rule["builder"]]
    ]
    return _Machine(states, reductions, tables["first_states"])


class RejectedError(Exception):
    """The terminal cannot come next."""


class Automaton:
    """One run of the parser, from a start symbol."""

    __slots__ = ("_reductions", "_stack", "_states", "_values")

    def __init__(self, start_symbol: str) -> None:
        machine = _machine()
        self._states = machine.states
        self._reductions = machine.reductions
        self._stack = [machine.states[machine.first_states[start_symbol]]]
        self._values: list[object] = []

    def feed(self, terminal: Terminal) -> None:
        states, stack, values, kind = self._states, self._stack, self._values, terminal.type
        action = stack[-1].get(kind)
        while action is not None and action < 0:
            symbol, length, build, absent = self._reductions[action]
            if build is not None:
                if length == 1 and not absent:
                    values[-1] = build(values[-1])
                else:
                    parts = values[-length:]
                    for position in absent:
                        parts.insert(position, None)
                    values[-length:] = (build(*parts),)
                    del stack[len(values) + 1 :]
            stack[-1] = state = states[stack[-2][symbol]]
            action = state.get(kind)
        if action is None:
            raise RejectedError
        stack.append(states[action])
        values.append(terminal)

    def accepts(self, terminal_type: str) -> bool:
        """Whether this terminal can come next.

        The current state is not enough to tell, because LALR merges the lookaheads of different
        contexts. So the reductions are followed, without building anything, up to the shift.
        """
        stack, top = self._stack, -1
        action = stack[top].get(terminal_type)
        while action is not None and action < 0:
            symbol, length, _, _ = self._reductions[action]
            top -= length - 1
            action = self._states[stack[top - 1][symbol]].get(terminal_type)
        return action is not None

    def is_complete(self) -> bool:
        return self.accepts(_END.type)

    def finish(self) -> Any:
        """What the start symbol's builder made. Only where the automaton `is_complete`."""
        self.feed(_END)
        return self._values[0]
