"""Finds a symbol's uses and relatives in many files, which may belong to different programs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from actorlens_analysis.cursor import relations
from actorlens_analysis.cursor.access import Access, access_of
from actorlens_analysis.cursor.mentions import mentions_in, mentions_named
from actorlens_analysis.cursor.relations import Holder, Link
from actorlens_analysis.cursor.symbols import Key, Mention, Role, Symbol, declared
from actorlens_analysis.semantics import extensions
from actorlens_analysis.semantics.declarations import LocalBlock, NominalDecl, SourceFile, ancestors
from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Source:
    program: Program
    file: SourceFile


Finder: TypeAlias = Callable[[str], Sequence[Source]]  # the files whose text holds a word


def is_confined(symbol: Symbol) -> bool:
    """Whether no other file can name it or stand in for it."""
    if symbol.role is Role.GENERIC_PARAMETER and not isinstance(symbol.decl, NominalDecl):
        return True
    is_free = not symbol.decl.is_member and symbol.role is not Role.GENERIC_PARAMETER
    return symbol.is_local or (is_free and access_of(symbol.decl) <= Access.FILE)


class Search:
    """All the mentions of one symbol's name."""

    def __init__(self, origin: Source, symbol: Symbol, find: Finder) -> None:
        self.origin, self.symbol, self._find = origin, symbol, find
        self.sources = self.sources_with(symbol.name)
        self.mentions = [
            (each, mention)
            for each in self.sources
            for mention in mentions_named(each.program, each.file, symbol.name)
        ]

    def sources_with(self, word: str) -> list[Source]:
        if is_confined(self.symbol):
            return [self.origin]
        found = {each.file.path: each for each in (self.origin, *self._find(word))}
        # A file outside the folders that were searched may still be in a module that was read.
        for program in dict.fromkeys(each.program for each in list(found.values())):
            for path, file in program.files.items():
                if file.is_users and word in file.text:
                    found.setdefault(path, Source(program, file))
        return list(found.values())

    def links(self) -> Iterator[tuple[Program, Link]]:
        symbol = self.symbol
        if symbol.is_local or not (symbol.decl.is_member or symbol.role is Role.GENERIC_PARAMETER):
            return
        # A module may declare a conformance without naming any of its members.
        self._find(f"import {symbol.decl.module.name}")
        for program in dict.fromkeys(each.program for each in self.sources):
            own = [m.symbol for s, m in self.mentions if s.program is program and m.is_declaration]
            decls = [each.decl for each in own if each and not each.is_local]
            local = [
                a for each in decls for a in ancestors(each) if isinstance(a.parent, LocalBlock)
            ]
            callees = {each.decl.name for each in own if each and each.role is Role.LABEL}
            yield from ((program, each) for each in relations.links(program, symbol.name, local))
            for callee in sorted({"init", *callees}):
                found = relations.links(program, callee, local, symbol.name)
                yield from ((program, each) for each in found)


def reached(start: Symbol, steps: Iterable[tuple[Symbol, Symbol]]) -> dict[Key, Symbol]:
    following: dict[Key, list[Symbol]] = {}
    for one, other in steps:
        following.setdefault(one.key, []).append(other)
    found, pending = {start.key: start}, [start]
    for symbol in pending:
        for each in following.get(symbol.key, ()):
            if each.key not in found:
                found[each.key] = each
                pending.append(each)
    return found


def references(search: Search) -> list[Mention]:
    """With those of what it stands in for, and of what stands in for it."""
    origin, symbol = search.origin, search.symbol
    certain = [each for _, each in search.links() if each.is_certain]
    keys = {
        *reached(symbol, ((each.base, each.derived) for each in certain)),
        *reached(symbol, ((each.derived, each.base) for each in certain if each.base.location)),
    }
    found = [m for _, m in search.mentions if m.symbol and m.symbol.key in keys]
    owner = extensions.owning_nominal(origin.program, symbol.decl)
    if symbol.name == "init" and owner:
        for each in search.sources_with(owner.name):
            named = mentions_named(each.program, each.file, owner.name)
            found += (m for m in named if m.initializer and m.initializer.key in keys)
    return found


def implementations(origin: Source, symbol: Symbol, find: Finder) -> list[Symbol]:
    """A protocol's conformers, a class's subclasses, or a member's witnesses and overrides."""
    search, base = Search(origin, symbol, find), symbol.decl
    if symbol.role is not Role.DECLARATION:
        return []
    if not isinstance(base, NominalDecl):
        steps = ((each.base, each.derived) for _, each in search.links() if each.is_certain)
        found = list(reached(symbol, steps).values())[1:]
        return [each for each in found if not each.decl.is_requirement]
    find(f"import {base.module.name}")
    heirs: dict[Key, Symbol] = {}
    for program in dict.fromkeys(each.program for each in search.sources):
        local = (m.owner for s, m in search.mentions if s.program is program)
        among = (*relations.holders(program), *(each for each in local if isinstance(each, Holder)))
        heirs |= {declared(h).key: declared(h) for h in relations.heirs(program, base, among)}
    return list(heirs.values())


def highlights(source: Source, symbol: Symbol) -> list[Mention]:
    """In one file."""
    if not symbol.is_local:
        found = mentions_named(source.program, source.file, symbol.name)
    else:
        whole = symbol.decl.locate_node(symbol.decl.syntax)
        found = mentions_in(
            source.program, source.file, lambda at: at.start < whole.end and whole.start < at.end
        )
    if symbol.role is not Role.DECLARATION and symbol.word is None:
        # Each closure has a `$0` of its own, and no place to tell them by.
        return [each for each in found if each.symbol is symbol]
    return [each for each in found if each.symbol and each.symbol.key == symbol.key]
