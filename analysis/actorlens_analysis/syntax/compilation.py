"""Has lark compile the grammar into LALR tables, and refuse it if it has any conflict.

This is the one module that knows lark's internals.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn

from lark import Lark
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from actorlens_analysis.syntax.tables import Rule, Tables


class _NoLexer(Lexer):
    """All terminals are declared, so lark has no patterns to make a lexer of."""

    __future_interface__ = 2

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object) -> NoReturn:
        raise TypeError("terminals are fed to an Automaton")


def compile_grammar(grammar: str, start_symbols: Sequence[str]) -> Tables:
    """Raises `lark.GrammarError` on a conflict."""
    lark: Any = Lark(grammar, parser="lalr", strict=True, start=list(start_symbols), lexer=_NoLexer)
    table = lark.parser.parser.parser.parse_table
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    return {
        "rules": [_describe(rule) for rule in lark.rules],
        "states": [
            {
                str(symbol): target if action is Shift else ~numbers[target]
                for symbol, (action, target) in table.states[state].items()
            }
            for state in range(len(table.states))
        ],
        "first_states": table.start_states,
        "final_states": table.end_states,
    }


def _describe(rule: Any) -> Rule:
    absent = [index for index, is_absent in enumerate(rule.options.empty_indices) if is_absent]
    passes_through = rule.options.expand1 and not rule.alias and len(rule.expansion) == 1
    return {
        "symbol": str(rule.origin.name),
        "length": len(rule.expansion),
        "builder": None if passes_through else str(rule.alias or rule.origin.name),
        "absent": absent,
    }
