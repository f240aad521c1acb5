"""Reads the prelude one declaration at a time, since a program needs few of them.

They are found by the layout of the text: each begins a line at its block's indentation, and all
its other lines are indented further or begin with a bracket or `where`. A test holds the prelude
to that.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib import resources
from typing import NamedTuple

from actorlens_analysis.semantics.declarations import Decl, ExtensionDecl, Module, SourceFile
from actorlens_analysis.semantics.outline import Site
from actorlens_analysis.syntax import tree
from actorlens_analysis.syntax.parser import parse_file, parse_members

_INDENTATION = "    "
_ATTRIBUTES = r"(?:@\w++(?:\([^)\n]*+\))?\s++)*+"
_HEAD = (
    rf"{_ATTRIBUTES}(?:[a-z]++(?:\(set\))? )*?"
    r"(?:(?P<keyword>struct|enum|protocol|actor|extension|class(?! func| var)) (?:\w++\.)*+"
    r"|func |(?=init\b|subscript\b|deinit\b)|(?P<lists>case|let|var) "
    r"|typealias |associatedtype |operator |precedencegroup )`?(?P<name>\w++|[^\s(:]++)"
)
# Apart, since a pattern that begins with a fixed word is found many times faster.
_ALIASES = (re.compile(r"typealias (\w+)"), re.compile(r"associatedtype (\w+)"))
_WORD = re.compile(r"\w+")


class _Piece(NamedTuple):
    """The text of one declaration."""

    path: str
    text: str
    start: int
    depth: int
    names: Sequence[str]  # all that it declares or extends, and perhaps others
    keyword: str | None  # if it has members


class _Catalog(NamedTuple):
    texts: dict[str, str]
    pieces: dict[str, list[_Piece]]  # by path
    declaring: dict[str, list[_Piece]]  # by name, as is the next
    extending: dict[str, list[_Piece]]
    aliases: Counter[str]


def packaged_texts(folder: str, module: str) -> dict[str, str]:
    entries = (resources.files("actorlens_analysis") / folder / module).iterdir()
    return {
        f"<{folder}>/{module}/{each.name}": each.read_text(encoding="utf-8")
        for each in sorted(entries, key=str)
        if each.name.endswith(".swift")
    }


@cache
def _catalog(module: str) -> _Catalog:
    """Like the trees, it never changes, so every program in a process shares it."""
    found = _Catalog(packaged_texts("prelude", module), {}, {}, {}, Counter())
    for path, text in found.texts.items():
        for pattern in _ALIASES:
            found.aliases.update(pattern.findall(text))
        found.pieces[path] = list(_pieces(path, "\n" + text, -1, 0))
        for piece in found.pieces[path]:
            index = found.extending if piece.keyword == "extension" else found.declaring
            for name in piece.names:
                index.setdefault(name, []).append(piece)
    return found


@cache
def _declaration_at(depth: int) -> re.Pattern[str]:
    margin = _INDENTATION * depth
    return re.compile(rf"\n{margin}({_HEAD}.*+(?:\n++{margin}(?:[ ){{}}]|where).*+)*+)")


def _pieces(path: str, text: str, start: int, depth: int) -> Iterator[_Piece]:
    for found in _declaration_at(depth).finditer(text):
        whole, keyword, lists, name = found.groups()
        names = list(set(_WORD.findall(whole.partition("{")[0]))) if lists else [name]
        yield _Piece(path, whole, start + found.start(1), depth, names, keyword)


@cache
def _syntax(text: str, depth: int) -> tuple[tree.Member, ...]:
    return parse_members(text, "member" if depth else "statement")


class _Reader:
    """Reads the declarations of one block, each of them once."""

    def __init__(self, file: SourceFile, parent: Decl | None, pieces: Iterable[_Piece]) -> None:
        self._file, self._parent, self._unlisted = file, parent, pieces
        self._read: dict[int, list[Decl]] = {}

    @cached_property
    def _pieces(self) -> list[_Piece]:
        return list(self._unlisted)

    @cached_property
    def _by_name(self) -> dict[str, list[_Piece]]:
        found = defaultdict(list)
        for piece in self._pieces:
            for name in piece.names:
                found[name].append(piece)
        return found

    def all(self) -> list[Decl]:
        return [decl for piece in self._pieces for decl in self.read(piece)]

    def named(self, name: str) -> list[Decl]:
        pieces = self._by_name.get(name)
        return [d for each in pieces for d in self.read(each) if d.name == name] if pieces else []

    def read(self, piece: _Piece) -> list[Decl]:
        if piece.start not in self._read:
            self._read[piece.start] = list(self._outline(piece))
        return self._read[piece.start]

    def _outline(self, piece: _Piece) -> Iterator[Decl]:
        text, parent = piece.text, self._parent
        header, opening, inside = text.partition("{\n")
        defers = piece.keyword and opening and "{" not in header
        if defers:
            text = f"{header}{{{' ' * len(inside)}}}"
        for placed in _syntax(text, piece.depth):
            assert isinstance(placed, tree.Placed)
            origin = piece.start + placed.offset
            site = Site(self._file, parent, origin - (parent.origin if parent else 0), origin)
            for decl in site.read(placed.node):
                if defers:
                    members = _pieces(piece.path, piece.text, piece.start, piece.depth + 1)
                    decl.defer_members(_Reader(self._file, decl, members))
                yield decl


class _LibraryFile(SourceFile):
    """It is never edited, and is read whole only if that is asked for."""

    def __init__(self, path: str, module: Module, text: str, pieces: list[_Piece]) -> None:
        self.path, self.module, self.text = path, module, text
        self.reader = _Reader(self, None, pieces)

    @cached_property
    def tree(self) -> tree.SourceTree:  # type: ignore[override]
        return parse_file(self.text)

    @cached_property
    def members(self) -> list[Decl]:  # type: ignore[override]
        return self.reader.all()


class LibraryModule(Module):
    def __init__(self, name: str) -> None:
        super().__init__(name, is_library=True)
        self._catalog = catalog = _catalog(name)
        self._readers = {}
        for path, text in catalog.texts.items():
            self.files[path] = file = _LibraryFile(path, self, text, catalog.pieces[path])
            self._readers[path] = file.reader

    @property
    def alias_names(self) -> Counter[str]:
        return self._catalog.aliases

    @property
    def extended_names(self) -> Collection[str]:
        return self._catalog.extending

    def declared_names(self) -> Collection[str]:
        return self._catalog.declaring

    def declared(self, name: str) -> Sequence[Decl]:
        if name not in self._catalog.declaring:
            return ()
        if name not in self.declarations:
            found = self._read(self._catalog.declaring[name])
            self.declarations[name] = [each for each in found if each.name == name]
        return self.declarations[name]

    def extensions(self, name: str) -> list[ExtensionDecl]:
        """Of the types that have this last name."""
        found = self._read(self._catalog.extending.get(name, ()))
        return [each for each in found if isinstance(each, ExtensionDecl)]

    def _read(self, pieces: Iterable[_Piece]) -> list[Decl]:
        return [decl for each in pieces for decl in self._readers[each.path].read(each)]
