"""Loads the LALR tables of `swift.lark` and runs them, a terminal at a time.

The tables are built once and kept in the user's cache directory. A cache that is missing,
damaged, unwritable or being written by another process only costs the time to build them.
This is the one module that knows lark's internals.
"""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, NoReturn

import lark
from lark.exceptions import UnexpectedToken
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState
from platformdirs import user_cache_path

from actorlens_analysis.syntax.builders import BUILDERS
from actorlens_analysis.syntax.terminal import Terminal

START_SYMBOLS = (
    "accessor",
    "case_label",
    "closure_signature",
    "expression",
    "interpolation",
    "member",
    "relation",
    "statement",
    "type",
)
_END = Terminal("$END", "", 0, 0)


class _NoLexer(Lexer):
    """Terminals are pushed into the parser, so lark never asks for any."""

    __future_interface__ = 2

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object) -> NoReturn:
        raise TypeError("this grammar is fed through Automaton")


def grammar_text() -> str:
    return files(__package__).joinpath("swift.lark").read_text(encoding="utf-8")


def build_parser(grammar: str, cache_file: Path | None = None) -> lark.Lark:
    """Raises `lark.GrammarError` if the grammar has a conflict."""
    return lark.Lark(
        grammar,
        parser="lalr",
        strict=True,
        start=list(START_SYMBOLS),
        lexer=_NoLexer,
        transformer=SimpleNamespace(**{name: _spread(make) for name, make in BUILDERS.items()}),
        cache=str(cache_file) if cache_file else False,
    )


def _spread(builder: Callable[..., object]) -> Callable[[list[object]], object]:
    return lambda children: builder(*children)


def load_parser(cache_directory: Path) -> lark.Lark:
    grammar = grammar_text()
    identity = f"{grammar}{START_SYMBOLS}{lark.__version__}{sys.version_info[:2]}"
    cached = cache_directory / f"grammar-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    parser = None
    with suppress(OSError):
        if cached.is_file():
            return build_parser(grammar, cached)
        cache_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Renaming a finished file means that no other process can read half of one.
        with TemporaryDirectory(dir=cache_directory) as scratch:
            draft = Path(scratch, cached.name)
            parser = build_parser(grammar, draft)
            draft.replace(cached)
    return parser or build_parser(grammar)


@cache
def _configurations() -> dict[str, ParseConf[int]]:
    frontend: Any = load_parser(user_cache_path("actorlens")).parser
    tables = frontend.parser.parser
    return {
        start: ParseConf(tables.parse_table, tables.callbacks, start) for start in START_SYMBOLS
    }


class RejectedError(Exception):
    """The terminal cannot come next."""


class Automaton:
    """One run of the parser, from a start symbol."""

    def __init__(self, start_symbol: str) -> None:
        configuration = _configurations()[start_symbol]
        self._state: Any = ParserState(configuration, None)  # type: ignore[arg-type]
        self._stack: list[int] = self._state.state_stack
        self._table: Any = configuration.states
        self._final_state = configuration.end_state

    def feed(self, terminal: Terminal) -> None:
        try:
            self._state.feed_token(terminal)
        except UnexpectedToken:
            raise RejectedError from None

    def finish(self) -> Any:
        """What the start symbol's builder made. Only where the automaton `is_complete`."""
        return self._state.feed_token(_END, True)

    def is_complete(self) -> bool:
        return self.accepts(_END.type)

    def accepts(self, terminal_type: str) -> bool:
        """Whether this terminal can come next.

        A row of the table is not enough to tell, because LALR merges the lookaheads of different
        contexts. So the reductions are tried out on a copy of the stack.
        """
        table = self._table
        action = table[self._stack[-1]].get(terminal_type)
        if action is None:
            return False
        stack = self._stack[:]
        while action is not None and action[0] is not Shift:
            rule = action[1]
            del stack[len(stack) - len(rule.expansion) :]
            state = table[stack[-1]][rule.origin.name][1]
            if state == self._final_state and terminal_type == _END.type:
                return True
            stack.append(state)
            action = table[state].get(terminal_type)
        return action is not None
