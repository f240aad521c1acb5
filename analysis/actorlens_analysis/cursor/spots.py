"""What is in scope at a cursor, in code that may be half-typed.

A name is put at the cursor, and the statement is finished in a few ways until it parses. The
program has its own text back afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from actorlens_analysis.cursor.mentions import units
from actorlens_analysis.cursor.scoping import Walker
from actorlens_analysis.cursor.symbols import Symbol
from actorlens_analysis.inference import checked
from actorlens_analysis.semantics.declarations import FunctionDecl, SourceFile
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.semantics.types import Type
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.lines import LINE_END

PLACEHOLDER = "actorlensCursor"
_ENDINGS = ("", " {}", " else {}", ": break", " : nil", " = nil {}")
_CLOSERS = {"(": ")", "[": "]"}


class _ArrivedError(Exception):
    """Ends the walk."""


class Spot(Walker):
    """A walk that has stopped at the cursor. `path` is empty where a new name is declared."""

    scopes: list[dict[str, checked.Variable | list[FunctionDecl]]]

    def _stop_at(self, word: tree.Word) -> None:
        if word.text == PLACEHOLDER:
            self.scopes = list(self.checker.scopes)
            raise _ArrivedError

    def on_name(self, node: tree.NameExpr | tree.MemberExpr) -> None:
        self._stop_at(node.name)

    def on_type(self, node: tree.NamedType) -> None:
        self._stop_at(node.name)

    def on_declaration(self, word: tree.Word, symbol: Symbol, held: Type | None = None) -> None:
        if word.text == PLACEHOLDER:
            self.path = []
        self._stop_at(word)

    def arrive(self) -> bool:
        try:
            self.walk()
        except _ArrivedError:
            self.checker.scopes = self.scopes
            return True
        return False


@contextmanager
def with_texts(program: Program, texts: Mapping[str, str]) -> Iterator[None]:
    """The files of these paths, where the program has them, are changed for a while."""
    files = [(file, file.text) for path in texts if (file := program.files.get(path))]
    try:
        for file, _ in files:
            program.set_file(file.path, texts[file.path], file.module.name)
        yield
    finally:
        for file, text in files:
            program.set_file(file.path, text, file.module.name)


def open_brackets(tokens: Sequence[Token], offset: int) -> list[Token]:
    """Those around the position, outermost first, whether or not they are closed later."""
    found: list[Token] = []
    for token in (each for each in tokens if each.end <= offset):
        if token.kind in _CLOSERS:
            found.append(token)
        elif found and token.kind == _CLOSERS[found[-1].kind]:
            found.pop()
    return found


@contextmanager
def spot_at(
    program: Program, file: SourceFile, tokens: Sequence[Token], start: int, end: int
) -> Iterator[Spot | None]:
    """The name takes the place of the text between `start` and `end`."""
    text = file.text
    line_end = found.start() if (found := LINE_END.search(text, end)) else len(text)
    unclosed = [each for each in open_brackets(tokens, start) if not each.closer]
    closers = "".join(_CLOSERS[each.kind] for each in reversed(unclosed))
    front, rest = text[:start] + PLACEHOLDER, text[end:line_end]
    # What follows on the line is given up last, but for a brace that something else needs.
    brace = "".join(each for each in rest if each in "{}")
    lines = [*([rest + closers] * bool(closers)), closers + rest]
    lines += (f"{closers}{each} {kept}" for kept in (rest, brace) for each in _ENDINGS)
    with with_texts(program, {file.path: text}):
        spot = None
        for line in dict.fromkeys(each.rstrip() for each in lines):
            program.set_file(file.path, front + line + text[line_end:], file.module.name)
            if spot := _find(program, file, start):
                break
        yield spot


def _find(program: Program, file: SourceFile, offset: int) -> Spot | None:
    around = list(units(program, file.members, lambda at: at.start <= offset < at.end))
    spots = (Spot(program, decl) for decl, _ in reversed(around))
    return next((each for each in spots if each.arrive()), None)
