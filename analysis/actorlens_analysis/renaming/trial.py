"""Tries a rename out: afterwards every name must mean what it meant, and none be declared twice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from actorlens_analysis.cursor.mentions import mentions_in
from actorlens_analysis.cursor.search import Source
from actorlens_analysis.cursor.symbols import Key, Mention, Role, Symbol, declared
from actorlens_analysis.renaming.obstacles import RenameError, title
from actorlens_analysis.semantics import extensions, generics, members
from actorlens_analysis.semantics.declarations import Decl, FunctionDecl, StorageDecl, SubscriptDecl
from actorlens_analysis.semantics.program import Program


@dataclass(frozen=True, slots=True)
class Meaning:
    """What outlasts the text that it was read from."""

    key: Key | None
    place: str
    is_redeclaration: bool


def _mentions(sources: Sequence[Source], names: Sequence[str]) -> list[tuple[Program, Mention]]:
    return [
        (each.program, mention)
        for each in sources
        for mention in mentions_in(
            each.program, each.file, lambda at: any(n in at.text for n in names)
        )
        if mention.text in names
    ]


def meanings(sources: Sequence[Source], names: Sequence[str]) -> list[Meaning]:
    return [
        Meaning(
            each.symbol.key if each.symbol else None,
            each.location.short_place,
            each.is_redeclaration,
        )
        for _, each in _mentions(sources, names)
    ]


def verify(
    before: list[Meaning], sources: Sequence[Source], names: tuple[str, str], renamed: set[Key]
) -> None:
    """Called with the new texts in place. The mentions of both names pair off in order."""
    new_name, after = names[1], _mentions(sources, names)
    if len(before) != len(after):
        raise RenameError(f"Swift would not read '{new_name}' as a name in every place")
    forward: dict[Key | None, Key | None] = {None: None}
    backward: dict[Key | None, Key | None] = {None: None}
    pairs = list(zip(before, after, strict=True))
    ours = {
        new.symbol.key
        for old, (_, new) in pairs
        if old.key in renamed and new.symbol and new.is_declaration
    }
    # Declarations first, so that the use which goes astray is the one that is named.
    for old, (program, new) in sorted(pairs, key=lambda pair: not pair[1][1].is_declaration):
        key = new.symbol.key if new.symbol else None
        if new.is_redeclaration and not old.is_redeclaration:
            raise RenameError(f"'{new_name}' would be declared twice, at {old.place}")
        if new.is_declaration and new.symbol:
            for other in _namesakes(program, new.symbol):
                if (key in ours) != (other.key in ours):
                    raise RenameError(
                        f"it would clash with {title(other if key in ours else new.symbol)}"
                    )
        if forward.setdefault(old.key, key) != key or backward.setdefault(key, old.key) != old.key:
            raise RenameError(f"'{new_name}' at {old.place} would then mean something else")


def _namesakes(program: Program, symbol: Symbol) -> Iterator[Symbol]:
    """What it would redeclare, override or fulfil."""
    decl = symbol.decl
    if symbol.role is Role.GENERIC_PARAMETER:
        own = (each for each in getattr(decl.syntax, "generic_parameters", ()))
        yield from (
            Symbol(symbol.role, symbol.name, decl, p.name)
            for p in own
            if p.name.text == symbol.name
        )
        yield from (declared(each) for each in decl.members if each.name == symbol.name)
    elif symbol.role in (Role.DECLARATION, Role.LABEL):
        for other in _beside(program, decl):
            if other is decl or not _collides(decl, other):
                continue
            if symbol.role is Role.DECLARATION:
                yield declared(other)
            elif isinstance(other, FunctionDecl | SubscriptDecl) and other.parameters:
                written = other.parameters[symbol.position]
                yield Symbol(Role.LABEL, symbol.name, other, written.label or written.name)


def _beside(program: Program, decl: Decl) -> list[Decl]:
    owner = extensions.owning_nominal(program, decl)
    if owner:
        own = generics.self_type(program, owner)
        inherited = members.all_members(program, own, decl.name, generics.generic_scope(decl))
        return [
            *extensions.written_members(program, owner, decl.name),
            *(m.decl for m in inherited),
        ]
    if decl.parent:
        return [each for each in decl.parent.members if each.name == decl.name]
    found = decl.module.declared(decl.name)
    return [
        d for d in found if d.file is decl.file or not (d.is_file_private and decl.is_file_private)
    ]


def _collides(one: Decl, other: Decl) -> bool:
    """Types are not compared, so an overload that Swift might allow is refused too."""
    is_on_instance = [
        isinstance(d, FunctionDecl | StorageDecl) and not d.is_static for d in (one, other)
    ]
    same_name = one.full_name.removesuffix("()") == other.full_name.removesuffix("()")
    return same_name and (is_on_instance[0] == is_on_instance[1] or not one.is_member)
