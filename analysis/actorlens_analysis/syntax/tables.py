"""The LALR tables of the grammar, as plain data that can be cached as JSON."""

from __future__ import annotations

from typing import TypedDict


class Rule(TypedDict):
    symbol: str
    length: int
    builder: str | None  # None where the value of the only symbol passes through
    absent: list[int]  # the builder's parameters that stand for optional symbols left out


class Tables(TypedDict):
    rules: list[Rule]
    states: list[dict[str, int]]  # by symbol: the state to shift to, or `~` the rule to reduce by
    first_states: dict[str, int]  # by start symbol
    final_states: dict[str, int]
