"""Workspace symbols: any declaration by name, and a method by what a log says of a remote call."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lsprotocol import types

from actorlens_analysis.cursor.contents import all_declarations
from actorlens_analysis.cursor.descriptions import container_of
from actorlens_analysis.semantics.declarations import ExtensionDecl
from actorlens_server.features.document_symbols import symbol_kind
from actorlens_server.features.reading_ahead import read_targets
from actorlens_server.features.session import Session
from actorlens_server.features.slices import in_slices
from actorlens_server.workspace.identifiers import Nearest, Spelling, look_up
from actorlens_server.workspace.targets import Found, targets_of

_MOST_DECLARATIONS = 300


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    qualified: str
    kind: types.SymbolKind
    range: types.Range


class _Declarations:
    """Read from each file's text alone, and again only when a search finds that changed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._known: dict[Path, tuple[str, list[_Entry]]] = {}

    def read_ahead(self) -> Iterator[None]:
        for path, text in self._session.texts():
            self._known[path] = self._read(path, text)
            yield

    def search(self, query: str) -> list[types.SymbolInformation]:
        self._known = {path: self._read(path, text) for path, text in self._session.texts()}
        found = [
            (path, each)
            for path, (_, entries) in self._known.items()
            for each in entries
            if _abbreviates(query, each.qualified)
        ]
        sought = query.casefold()
        found.sort(key=lambda each: (sought not in each[1].name.casefold(), len(each[1].name)))
        return [
            types.SymbolInformation(
                types.Location(self._session.uri_of(str(path)), each.range),
                each.qualified,
                each.kind,
            )
            for path, each in found[:_MOST_DECLARATIONS]
        ]

    def _read(self, path: Path, text: str) -> tuple[str, list[_Entry]]:
        if path in self._known and self._known[path][0] == text:
            return self._known[path]
        return text, [
            _Entry(
                decl.name,
                ".".join(filter(None, (container_of(decl), decl.full_name))),
                symbol_kind(decl),
                self._session.range_of(decl.location),
            )
            for decl in all_declarations(str(path), text)
            if not isinstance(decl, ExtensionDecl)
        ]


@cache
def _declarations_of(session: Session) -> _Declarations:
    return _Declarations(session)


async def symbols(
    session: Session, params: types.WorkspaceSymbolParams
) -> list[types.SymbolInformation]:
    query = params.query.strip()
    await read_targets(session)
    if query and session.is_editing:
        await in_slices(session, _declarations_of(session).read_ahead())
    return session.attempt(lambda: _search(session, query), lambda _: [])


def _search(session: Session, query: str) -> list[types.SymbolInformation]:
    found = _targets(session, query)
    others = _declarations_of(session).search(query) if query and session.is_editing else []
    places = [each.location for each in found]
    return found + [each for each in others if each.location not in places]


def _targets(session: Session, query: str) -> list[types.SymbolInformation]:
    candidates = targets_of(session.analyse_mentioning("distributed"))
    if named := [each for each in candidates if _abbreviates(query, each.target.name)]:
        # Whatever serves the general features finds these too, but for a whole pasted name.
        wanted = (each for each in named if session.is_editing or query == each.target.name)
        return [_symbol(session, each, each.target.name, "") for each in wanted]
    lookup = look_up(query, candidates)

    def pasted(found: Found, title: str, remark: str) -> types.SymbolInformation:
        # Editors drop a result whose name does not hold the query.
        return _symbol(session, found, f"{title}{found.target.name} · {query}", remark)

    # Half a name, still being typed, is near to everything.
    is_whole = lookup.decoded or lookup.fault or (lookup.sought or "").endswith(")")
    if lookup.nearest and is_whole:
        return [pasted(lookup.nearest.found, "Nearest: ", "; ".join(_differences(lookup.nearest)))]
    on_apple = {Spelling.APPLE_IDENTIFIER: "by Apple's spelling, which is not measured"}
    return [pasted(each.found, "", on_apple.get(each.spelling, "")) for each in lookup.matches]


def _abbreviates(query: str, name: str) -> bool:
    letters = iter(name.casefold())
    return all(each in letters for each in query.casefold() if not each.isspace())


def _differences(nearest: Nearest) -> Iterator[str]:
    for each in nearest.differences:
        yield f"{each.aspect} is {each.actual} here, not {each.given}"
        if each.aspect == "module" and nearest.found.assumed_module:
            yield "that name is only assumed, and the 'module' setting changes it"
    if nearest.doubt:
        yield f"its own identifier is unknown: {nearest.doubt}"


def _symbol(session: Session, found: Found, name: str, remark: str) -> types.SymbolInformation:
    decl = found.target.decl
    return types.SymbolInformation(
        name=name,
        kind=symbol_kind(decl),
        location=types.Location(
            uri=session.uri_of(decl.file.path), range=session.range_of(decl.location)
        ),
        container_name=remark or decl.module.name,
    )
