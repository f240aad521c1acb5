"""What a file declares and what in it can be folded, from its text alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from actorlens_analysis.cursor.tokens import token_lists
from actorlens_analysis.semantics.declarations import (
    Decl,
    ExtensionDecl,
    InactiveDecl,
    Module,
    NominalDecl,
    SourceFile,
)
from actorlens_analysis.semantics.outline import outline
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.comments import line_comments
from actorlens_analysis.syntax.lexer import Token
from actorlens_analysis.syntax.parser import parse_file
from actorlens_analysis.syntax.scanner import scan

_NEXT_LINE = re.compile(r"[ \t]*(\r\n?|\n)[ \t]*")


def listed(decls: Iterable[Decl]) -> Iterator[Decl]:
    """Those with a name, and those of other builds' branches in their places."""
    for decl in decls:
        if isinstance(decl, InactiveDecl):
            assert isinstance(decl.name_node, tree.ConfigClause)
            yield from listed(outline(decl.file, decl.parent, decl.name_node.items))
        elif decl.name not in ("", "_"):
            yield decl


def members_of(decl: Decl) -> Iterator[Decl]:
    return listed(decl.members if isinstance(decl, NominalDecl | ExtensionDecl) else ())


def all_declarations(path: str, text: str) -> list[Decl]:
    """Of a file that no program need hold."""
    file = SourceFile(path, Module(""), text, parse_file(text))
    found = list(listed(outline(file, None, file.tree.members)))
    for decl in found:
        found += members_of(decl)
    return found


class FoldKind(Enum):
    BRACKETED = auto()  # it ends at a closer, which should stay in sight
    COMMENT = auto()
    IMPORTS = auto()


@dataclass(frozen=True, slots=True)
class Fold:
    start: int
    end: int
    kind: FoldKind = FoldKind.BRACKETED


def folds(file: SourceFile) -> Iterator[Fold]:
    """Also those that stand on one line."""
    text, source = file.text, scan(file.text)
    for tokens in token_lists(source, lambda token: token.kind == "block"):
        yield from _among(tokens)
    yield from (Fold(*each, FoldKind.COMMENT) for each in source.comment_ends.items())
    alone = (
        s
        for s in line_comments(text)
        if not text[s[0] - file.lines.position(s[0])[1] : s[0]].strip()
    )
    yield from _runs(text, alone, FoldKind.COMMENT)
    imports = (
        (each.offset + each.node.start, each.offset + each.node.end)
        for each in file.tree.members
        if isinstance(each, tree.Placed) and isinstance(each.node, tree.ImportDecl)
    )
    yield from _runs(text, imports, FoldKind.IMPORTS)


def _among(tokens: list[Token]) -> Iterator[Fold]:
    branches: list[int] = []
    for token in tokens:
        if token.kind in ("block", "string"):
            yield Fold(token.start, token.end)
        elif token.closer:
            yield Fold(token.start, tokens[token.closer].end)
        elif token.kind == "directive":
            if token.text != "#if" and branches:
                yield Fold(branches.pop(), token.start + 1)
            if token.text != "#endif":
                branches.append(token.start)


def _runs(text: str, spans: Iterable[tuple[int, int]], kind: FoldKind) -> list[Fold]:
    """Joins those on successive lines."""
    found: list[Fold] = []
    for start, end in spans:
        if found and _NEXT_LINE.fullmatch(text, found[-1].end, start):
            start = found.pop().start
        found.append(Fold(start, end, kind))
    return found
