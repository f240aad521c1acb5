"""The calls to and from a function. A use of a distributed property is a call too."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from actorlens_analysis.cursor.mentions import mentions_at, mentions_in
from actorlens_analysis.cursor.search import Search, Source, references
from actorlens_analysis.cursor.symbols import Key, Mention, Role, declared, is_part
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, StorageDecl


@dataclass(frozen=True, slots=True)
class Calls:
    decl: Decl  # the other end
    mentions: list[Mention]


def _called(mention: Mention, *, or_variable: bool = False) -> Decl | None:
    symbol = mention.initializer or mention.symbol
    if symbol is None or symbol.role is not Role.DECLARATION or symbol.location is None:
        return None
    decl = symbol.decl
    is_storage = isinstance(decl, StorageDecl) and (decl.is_distributed or or_variable)
    return decl if is_storage or isinstance(decl, FunctionDecl) else None


def callable_at(source: Source, offset: int, *, or_variable: bool = False) -> Decl | None:
    found = mentions_at(source.program, source.file, offset)
    return _called(found[0], or_variable=or_variable) if found else None


def callers(search: Search) -> list[Calls]:
    uses = (m for m in references(search) if not m.is_declaration)
    return _grouped(
        (m.owner.parent or m.owner if is_part(m.owner) else m.owner, m)
        for m in uses
        if not m.is_label
    )


def callees(source: Source, decl: Decl) -> list[Calls]:
    whole = decl.locate_node(decl.syntax)
    around = mentions_in(
        source.program, decl.file, lambda at: at.start < whole.end and whole.start < at.end
    )
    uses = (
        m for m in around if not m.is_declaration and whole.start <= m.location.start < whole.end
    )
    return _grouped((called, each) for each in uses if (called := _called(each)))


def _grouped(pairs: Iterable[tuple[Decl, Mention]]) -> list[Calls]:
    found: dict[Key, Calls] = {}
    for decl, mention in pairs:
        found.setdefault(declared(decl).key, Calls(decl, [])).mentions.append(mention)
    return list(found.values())
