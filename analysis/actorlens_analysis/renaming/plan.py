"""The edits of a rename.

Invariant: they cover every use, and leave every other name its meaning. Otherwise there are none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from actorlens_analysis.cursor.mentions import mentions_at
from actorlens_analysis.cursor.search import Finder, Search, Source, reached
from actorlens_analysis.cursor.spots import with_texts
from actorlens_analysis.cursor.symbols import Key, Mention, Role, Symbol, declared
from actorlens_analysis.cursor.tokens import spelled, tokens_around
from actorlens_analysis.diagnostics import Edit
from actorlens_analysis.renaming import obstacles, trial, wire_changes
from actorlens_analysis.renaming.obstacles import RenameError, title
from actorlens_analysis.semantics.declarations import FunctionDecl, SourceFile, SubscriptDecl
from actorlens_analysis.semantics.program import Program
from actorlens_analysis.syntax import tree

_RESERVED = (
    "_",
    "self",
    "Self",
    "super",
    "init",
    "deinit",
    "subscript",
    "Any",
    "Type",
    "Protocol",
    "await",
)
_ESCAPED_LABELS = ("inout", "let", "var")


@dataclass(frozen=True, slots=True)
class Rename:
    edits: list[Edit]
    warnings: list[str]  # what changes on the wire


def renamable_at(origin: Source, offset: int) -> tuple[Mention, Symbol]:
    """Looks no further than the name and its declaration."""
    found = mentions_at(origin.program, origin.file, offset)
    if not found or found[0].symbol is None:
        doubt = found[0].doubt if found else None
        raise RenameError(
            f"its declaration is not known: {doubt.reason}"
            if doubt
            else "nothing here can be renamed"
        )
    _refuse(obstacles.of_symbol(origin.program, found[0].symbol))
    # Whether an override has a base takes a search, so that is left for later.
    if "override" not in found[0].symbol.decl.modifiers:
        _refuse(obstacles.of_hidden_bases(origin.program, found[0].symbol, has_base=False))
    return found[0], found[0].symbol


def plan_rename(
    origin: Source,
    offset: int,
    new_name: str,
    find: Finder,
    is_editable: Callable[[SourceFile], bool],
) -> Rename:
    """Raises RenameError where it cannot be sure."""
    _, symbol = renamable_at(origin, offset)
    new_name = _checked_name(new_name)
    if new_name == symbol.name:
        return Rename([], [])
    search = Search(origin, symbol, find)
    family, programs = _family(search)
    for each in family.values():
        if not is_editable(each.decl.file):
            raise RenameError(f"{title(each)} belongs to a dependency")
    _refuse(obstacles.of_uses(search, family))
    mentions = [m for _, m in search.mentions if m.symbol and m.symbol.key in family]
    if outside := next((each for each in mentions if not is_editable(each.owner.file)), None):
        raise RenameError(f"a dependency uses it, at {outside.location.short_place}")
    edits = list(
        {
            (e.location.file.path, e.location.start): e for e in _edits(mentions, family, new_name)
        }.values()
    )
    keys = [
        w for k, s in family.items() for w in wire_changes.changed_key(programs[k], s, new_name)
    ]
    return Rename(edits, [*_try_out(search, family, new_name, edits), *keys])


def _refuse(reasons: Iterable[str]) -> None:
    for reason in reasons:
        raise RenameError(reason)


def _checked_name(text: str) -> str:
    name = text.strip()
    name = name[1:-1] if len(name) > 2 and name[0] == name[-1] == "`" else name
    match tokens_around(name, 0):
        case [word] if word.kind == "word" and word.text == name and name[0] not in "$`":
            if name not in _RESERVED:
                return name
            raise RenameError(f"'{name}' has a meaning of its own in Swift")
    raise RenameError(f"'{text}' is not a Swift identifier")


def _family(search: Search) -> tuple[dict[Key, Symbol], dict[Key, Program]]:
    """All that must keep one name, each with a program that knows it."""
    start = search.symbol
    programs = {start.key: search.origin.program}
    ties: list[tuple[Symbol, Symbol]] = []
    with_base: set[Key] = set()
    for program, link in search.links():
        ties.append((link.base, link.derived))
        programs |= {link.base.key: program, link.derived.key: program}
        if not link.base.decl.is_requirement:
            with_base.add(link.derived.key)
    for source, mention in search.mentions:
        if mention.is_declaration and mention.symbol and mention.symbol.role is Role.DECLARATION:
            for coded, case in obstacles.written_keys(source.program, mention.symbol.decl):
                ties.append((declared(coded), declared(case)))
                programs |= {each.key: source.program for each in ties[-1]}
    family = reached(start, (*ties, *((other, one) for one, other in ties)))
    # A library's requirement explains more than a member that was derived for it.
    for key, symbol in sorted(family.items(), key=lambda each: not each[1].decl.module.is_library):
        for reason in obstacles.of_symbol(programs[key], symbol):
            raise RenameError(
                reason
                if symbol is start
                else f"it must match a declaration that cannot change: {reason}"
            )
        _refuse(obstacles.of_hidden_bases(programs[key], symbol, key in with_base))
    # Where one word is both the label and the parameter, it stays one.
    for symbol in list(family.values()):
        if symbol.role is Role.LABEL and (node := _parameter(symbol)) and node.label is None:
            own = Symbol(Role.PARAMETER, symbol.name, symbol.decl, node.name)
            family[own.key], programs[own.key] = own, programs[symbol.key]
    return family, programs


def _parameter(symbol: Symbol) -> tree.Parameter | None:
    decl, word = symbol.decl, symbol.word
    written = decl.parameters if isinstance(decl, FunctionDecl | SubscriptDecl) and word else ()
    return next((p for p in written if word and p.start <= word.start <= p.name.start), None)


def _edits(mentions: list[Mention], family: dict[Key, Symbol], new_name: str) -> Iterator[Edit]:
    labels = {
        (each.decl.file.path, each.key[1]) for each in family.values() if each.role is Role.LABEL
    }
    for mention in mentions:
        at, symbol = mention.location, mention.symbol
        assert symbol is not None
        is_derived = at.file.text.endswith(("$", "_"), 0, at.start)
        is_label = mention.is_label or symbol.role is Role.LABEL
        is_bare = is_derived or (is_label and new_name not in _ESCAPED_LABELS)
        text = new_name if is_bare else spelled(new_name)
        node = _parameter(symbol) if mention.is_declaration else None
        if node and isinstance(symbol.decl, FunctionDecl | SubscriptDecl):
            label = symbol.decl.labels[symbol.decl.parameters.index(node)]
            other = node.name.text if symbol.role is Role.LABEL else label
            if node.label is None and label and (at.file.path, at.start) not in labels:
                text = f"{at.text} {text}"  # callers keep their label
            elif node.label and other == new_name and isinstance(symbol.decl, FunctionDecl):
                at = symbol.decl.locate(node.label.start, node.name.end)
        yield Edit(at, text)


def _try_out(
    search: Search, family: dict[Key, Symbol], new_name: str, edits: list[Edit]
) -> list[str]:
    """Returns the warnings about identifiers."""
    names = search.symbol.name, new_name
    sources = list(
        {s.file.path: s for s in (*search.sources_with(new_name), *search.sources)}.values()
    )
    programs = list(dict.fromkeys(each.program for each in sources))
    is_local = all(each.is_local for each in family.values())
    texts: dict[str, str] = {}
    for edit in sorted(edits, key=lambda each: -each.location.start):
        at = edit.location
        text = texts.get(at.file.path, at.file.text)
        texts[at.file.path] = text[: at.start] + edit.text + text[at.end :]
    before = trial.meanings(sources, names)
    identities = wire_changes.identities([] if is_local else programs)
    renamed = set(family)
    with ExitStack() as stack:
        for program in programs:
            stack.enter_context(with_texts(program, texts))
        trial.verify(before, sources, names, renamed)
        changed = wire_changes.identities([] if is_local else programs)
    return list(wire_changes.changed_identifiers(identities, changed))
